"""Runs the app in a real terminal, and makes sure that it lets go of it."""

import os
import signal
from contextlib import suppress

from bj_tui.services.casino import Casino
from bj_tui.services.table import TableService
from bj_tui.ui.app import BlackjackApp


def launch(casino: Casino, table: TableService) -> int:
    driver = None
    if os.name == "posix":
        from bj_tui.ui.terminal import Terminal

        driver = Terminal
    app = BlackjackApp(casino, table, driver)
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda number, _frame: app.leave_on_signal(number))
    app.run(mouse=casino.settings.mouse)
    with suppress(AttributeError):  # Windows has no alarm
        signal.alarm(0)
    if app.failure:
        raise app.failure
    app.table.back_up(now=True)
    return app.return_code or 0
