"""Parses the command line, runs one command, and turns every failure into a line and a status."""

import errno
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from bj_tui.cli.output import apply_output_settings, report_repairs, set_up_output, warn
from bj_tui.cli.parser import parse
from bj_tui.clock import Clock
from bj_tui.refusal import Reason, Refusal
from bj_tui.services.context import Context, open_context
from bj_tui.storage.files import log_crash
from bj_tui.wording.language import _
from bj_tui.wording.plain_text import wants_ascii
from bj_tui.wording.refusals import explain
from bj_tui.wording.repairs import guessed_encoding

_NOT_BAD_INPUT = {  # these exit with status 1, and any other refusal with 2
    Reason.SESSION_TAKEN,
    Reason.SESSION_DELETED,
    Reason.FILE_ERROR,
    Reason.SAVE_FAILED,
    Reason.SAVES_LOCKED,
    Reason.SAVES_TOO_NEW,
    Reason.UNREADABLE_SAVE,
    Reason.WORKER_LOST,
}
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None, clock: Clock | None = None) -> int:
    """Run the command line, and return its exit status."""
    is_guest = False
    try:
        set_up_output(ascii_only=wants_ascii("auto"))
        try:
            arguments = parse(sys.argv[1:] if argv is None else argv)
        finally:
            sys.stdout.flush()  # `--help` and `--version` print, and then exit from here
        is_guest = arguments.module == "guest"
        context = open_context(flags=arguments.flags, is_guest=is_guest, clock=clock)
        status = _run_command(context, arguments)
        sys.stdout.flush()
    except Refusal as refusal:
        warn(explain(refusal, for_guest=is_guest))
        mistyped_path = isinstance(refusal.__cause__, FileNotFoundError | IsADirectoryError)
        return 1 if refusal.reason in _NOT_BAD_INPUT and not mistyped_path else 2
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:  # files report their own errors, so this one is from the output
        # Discard what is still buffered, or Python would fail to write it again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if _is_closed_pipe(error):
            return 0
        warn(_("Cannot write the output: {cause}.").format(cause=error.strerror))
        return 1
    except Exception as error:
        warn(_("Something went wrong inside bj-tui. Your game is saved; start it again to go on."))
        if (path := log_crash(error)) and not is_guest:
            warn(_("The details are in {path}.").format(path=path))
        return 1
    return status


def _run_command(context: Context, arguments: Any) -> int:
    apply_output_settings(context.preferences.settings)
    if name := context.preferences.config.doubtful_name:
        warn(guessed_encoding(name))
    # Only this command's module is imported, because some of the others load NumPy.
    command = import_module(f"bj_tui.cli.commands.{arguments.module}")
    try:
        return int(command.run(context, arguments) or 0)
    finally:
        report_repairs(context)


def _is_closed_pipe(error: OSError) -> bool:
    # Windows reports a write to a pipe that has no reader as "Invalid argument".
    is_windows_error = sys.platform == "win32" and error.errno == errno.EINVAL
    return is_windows_error or isinstance(error, BrokenPipeError)
