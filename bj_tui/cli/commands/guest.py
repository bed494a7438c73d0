"""`bj-tui guest`, which an invitation's line runs: one seat at one table, and nothing else."""

import os
import signal
from typing import Any
from urllib.parse import unquote

from bj_tui.cli.commands.play import play
from bj_tui.cli.output import apply_output_settings
from bj_tui.services.context import Context


def run(context: Context, arguments: Any) -> int:
    """Play at the table that the invitation names, and return the exit status."""
    # In line mode, Ctrl+Z and Ctrl+\ would otherwise suspend the process or dump its core.
    for key_signal in ("SIGTSTP", "SIGQUIT"):
        if hasattr(signal, key_signal):
            signal.signal(getattr(signal, key_signal), signal.SIG_IGN)
    # Many SSH clients send no locale at all, though their terminals show UTF-8.
    os.environ.setdefault("LANG", "C.UTF-8")
    apply_output_settings(context.preferences.settings)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or NumPy would take every core of the host's
    table, player = unquote(arguments.shared_table), unquote(arguments.player)
    return play(context, lambda sessions: sessions.join(table, player, may_open=False), arguments)
