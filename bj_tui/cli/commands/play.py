"""`bj-tui` with no command: open a session, and hand it to one of the fronts."""

import os
import signal
import sys
from collections.abc import Callable
from typing import Any

from bj_tui.cli.line.mode import LineMode
from bj_tui.cli.output import ProgressBar, print_lines, speak_as
from bj_tui.game.bets import MAX_COMPUTERS
from bj_tui.game.cards import parse_cards
from bj_tui.game.shoe import MAX_SEED
from bj_tui.parsing.amounts import read_money
from bj_tui.parsing.fields import number_within
from bj_tui.services.context import Context
from bj_tui.services.daily import Daily
from bj_tui.services.results import summary
from bj_tui.services.sessions import SessionOptions, Sessions
from bj_tui.services.table import TableService
from bj_tui.storage.records import MAX_CLOCK
from bj_tui.wording import daily, results


def run(context: Context, arguments: Any) -> int:
    """Resume the last session, or start the one that the options ask for."""

    def sit_down(sessions: Sessions) -> TableService:
        # A bot expects to bet and to be given hints, so it never lands in the daily challenge.
        options = session_options(arguments)
        return sessions.open(arguments.session, options, daily_too=not arguments.json)

    return play(context, sit_down, arguments)


def play(context: Context, sit_down: Callable[[Sessions], TableService], arguments: Any) -> int:
    """Open a table, play it in line mode or on the full screen, and return the exit status."""
    if hasattr(signal, "SIGHUP"):  # nohup may have masked it; all is saved, so just die
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
    sessions = Sessions(context)
    with ProgressBar(1) as bar:  # the first write moves older saves on to the present format
        context.saves.on_migrating = bar.update
        table = sit_down(sessions)
    context.saves.on_migrating = lambda _share: None  # it must not draw over the table
    speak_as(table.settings)
    if arguments.json or arguments.plain or not _can_draw():
        LineMode(context, table, as_json=bool(arguments.json)).play()
        return 0

    from bj_tui.ui.launch import launch  # noqa: PLC0415 - Textual would double line mode's start

    status, table = launch(context, sessions, table)
    if status == 0:
        print_lines(_farewell(context, table))
    return status


def _farewell(context: Context, table: TableService) -> list[str]:
    view = table.view
    if view.is_over:
        score = Daily(context).score(view.session)
        return [" ".join(daily.verdict(score)), daily.share_line(score)]
    if view.day:
        return []
    played = summary(context, table.settings, view.session, table.rounds_on_arrival, view.player_id)
    return results.farewell(played) if played else []


def session_options(arguments: Any) -> SessionOptions:
    def whole(option: str, high: int) -> int | None:
        text = getattr(arguments, option)
        return None if text is None else number_within(f"--{option}", text, 0, high)

    return SessionOptions(
        table=arguments.table,
        rules=tuple(arguments.rule or ()),
        buy_in=None if arguments.bankroll is None else read_money(arguments.bankroll),
        seed=whole("seed", MAX_SEED),
        cards=None if arguments.cards is None else parse_cards(arguments.cards),
        computers=whole("computers", MAX_COMPUTERS),
        clock=whole("clock", MAX_CLOCK),
    )


def _can_draw() -> bool:
    on_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return on_terminal and os.environ.get("TERM") not in ("dumb", "unknown")
