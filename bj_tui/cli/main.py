"""Parses the command line, runs one command, and turns every failure into a line and a status."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from bj_tui.cli.output import report_repairs, set_up_output, speak_as, warn
from bj_tui.cli.parser import parse
from bj_tui.refusal import Reason, Refusal
from bj_tui.wording.language import _
from bj_tui.wording.plain_text import wants_ascii
from bj_tui.wording.refusals import explain, keep_paths_private, paths_are_private
from bj_tui.wording.repairs import guessed_encoding

_NOT_BAD_INPUT = {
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


def main(argv: Sequence[str] | None = None) -> int:
    try:
        status = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except Refusal as refusal:
        warn(explain(refusal))
        mistyped_path = isinstance(refusal.__cause__, FileNotFoundError | IsADirectoryError)
        return 1 if refusal.reason in _NOT_BAD_INPUT and not mistyped_path else 2
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:  # files report their own, so this is the output
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit would try again
        if isinstance(error, BrokenPipeError):
            return 0
        warn(_("Cannot write the output: {cause}.").format(cause=error.strerror))
        return 1
    except Exception as error:
        return _crashed(error)
    return status


def _run(argv: Sequence[str]) -> int:
    set_up_output(ascii_only=wants_ascii("auto"))
    arguments = parse(argv)

    from bj_tui.services.casino import Casino

    keep_paths_private(is_guest := arguments.module == "guest")
    casino = Casino(flags=arguments.flags, is_guest=is_guest)
    speak_as(casino.settings)
    if name := casino.config.doubtful_name:
        warn(guessed_encoding(name))
    try:
        return int(import_module(f"bj_tui.cli.{arguments.module}").run(casino, arguments) or 0)
    finally:
        report_repairs(casino)


def _crashed(error: Exception) -> int:
    from bj_tui.storage.files import log_crash

    warn(_("Something went wrong inside bj-tui. Your game is saved; start it again to go on."))
    if (path := log_crash(error)) and not paths_are_private():
        warn(_("The details are in {path}.").format(path=path))
    return 1
