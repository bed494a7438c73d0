"""Runs the app in a real terminal, and makes sure that it lets go of it."""

import signal
import sys

from bj_tui.services.context import Context
from bj_tui.services.sessions import Sessions
from bj_tui.services.table import TableService
from bj_tui.ui.app import BlackjackApp
from bj_tui.ui.environment import correct_environment

if sys.platform == "win32":
    from bj_tui.ui.input.windows_driver import WindowsDriver as SystemDriver
else:
    from bj_tui.ui.input.posix_driver import PosixDriver as SystemDriver

# A thread of its own writes each paint. By default it would wait up to 5 ms for its turn to run.
_SWITCH_SECONDS = 0.0002


def launch(context: Context, sessions: Sessions, table: TableService) -> tuple[int, TableService]:
    """Play until the player quits. Return the exit status, and the last table played."""
    correct_environment()
    sys.setswitchinterval(_SWITCH_SECONDS)
    app = BlackjackApp(context, sessions, table, SystemDriver)
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda number, _frame: app.exit_on_signal(number))
    failure = app.run(mouse=False) or app.crash  # `TerminalOutput` switches the mouse on
    if sys.platform != "win32":
        signal.alarm(0)
    if failure:
        raise failure
    app.table.close()
    return app.return_code or 0, app.table
