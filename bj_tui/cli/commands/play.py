"""`bj-tui` with no command: open a session, and hand it to one of the fronts."""

import os
import signal
import sys
from collections.abc import Callable
from typing import Any

from bj_tui.cli.output import ProgressBar, apply_output_settings, print_lines
from bj_tui.game.bets import MAX_COMPUTERS
from bj_tui.game.cards import parse_cards
from bj_tui.game.shoe import MAX_SEED
from bj_tui.parsing.amounts import read_money
from bj_tui.parsing.fields import number_within
from bj_tui.services.context import Context
from bj_tui.services.sessions import AUTOMATIC_NAME, SessionOptions, Sessions
from bj_tui.services.table import TableService
from bj_tui.storage.records import MAX_CLOCK
from bj_tui.wording.language import _


def run(context: Context, arguments: Any) -> int:
    """Resume the last session, or start the one that the options ask for."""

    def sit_down(sessions: Sessions) -> TableService:
        # A bot expects to bet and to be given hints, so it never lands in a daily or a tournament.
        options = session_options(arguments)
        name = AUTOMATIC_NAME if _is_line_mode(arguments) else _("game")
        return sessions.open(
            arguments.session, options, contests_too=not arguments.json, automatic_name=name
        )

    return play(context, sit_down, arguments)


def play(context: Context, sit_down: Callable[[Sessions], TableService], arguments: Any) -> int:
    """Open a table, play it in line mode or on the full screen, and return the exit status."""
    # Exit when the terminal hangs up, even under nohup. Everything is saved already.
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
    sessions = Sessions(context)
    with ProgressBar(1) as bar:  # the first write migrates any saves of an older format
        context.saves.on_migrating = bar.update
        table = sit_down(sessions)
    context.saves.on_migrating = lambda _share: None  # the bar must not draw over the table
    apply_output_settings(table.settings)
    if _is_line_mode(arguments):
        from bj_tui.cli.line.mode import LineMode  # noqa: PLC0415 - the table has no use for it

        LineMode(context, table, as_json=bool(arguments.json)).play()
        return 0

    from bj_tui.ui.launch import launch  # noqa: PLC0415 - Textual would double line mode's start

    status, table = launch(context, sessions, table)
    if status == 0:
        from bj_tui.cli.farewell import farewell  # noqa: PLC0415 - it loads all of review

        print_lines(farewell(context, table))
    return status


def _is_line_mode(arguments: Any) -> bool:
    return bool(arguments.json or arguments.plain or not _can_draw())


def session_options(arguments: Any) -> SessionOptions:
    """Return what the command line asks of a new session. Refuse a value that cannot be read."""

    def whole_number(option: str, high: int) -> int | None:
        text = getattr(arguments, option)
        return None if text is None else number_within(f"--{option}", text, 0, high)

    return SessionOptions(
        table=arguments.table,
        rules=tuple(arguments.rule or ()),
        buy_in=None if arguments.bankroll is None else read_money(arguments.bankroll),
        seed=whole_number("seed", MAX_SEED),
        cards=None if arguments.cards is None else parse_cards(arguments.cards),
        computers=whole_number("computers", MAX_COMPUTERS),
        clock=whole_number("clock", MAX_CLOCK),
    )


def _can_draw() -> bool:
    on_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return on_terminal and os.environ.get("TERM") not in ("dumb", "unknown")
