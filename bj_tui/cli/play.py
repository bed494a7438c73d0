"""`bj-tui` with no command: open a session, and hand it to one of the fronts."""

import os
import signal
import sys
from typing import Any

from bj_tui.cli.output import ProgressBar
from bj_tui.game.bets import MAX_COMPUTERS
from bj_tui.game.cards import parse_cards
from bj_tui.game.shoe import MAX_SEED
from bj_tui.reading.amounts import read_money
from bj_tui.reading.fields import number_within
from bj_tui.services.casino import Casino
from bj_tui.services.sessions import SessionOptions, Sessions


def run(casino: Casino, arguments: Any) -> int:
    if hasattr(signal, "SIGHUP"):  # nohup may have masked it; all is saved, so just die
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
    with ProgressBar(1) as bar:  # the first write moves older saves on to the present format
        casino.saves.on_migrating = bar.update
        table = Sessions(casino).open(arguments.session, _options(arguments))
    casino.saves.on_migrating = lambda _share: None  # it must not draw over the table
    if arguments.json or arguments.plain or not _can_draw():
        from bj_tui.cli.line_mode import play_by_lines

        play_by_lines(casino, table, as_json=bool(arguments.json))
        return 0
    from bj_tui.ui.launch import launch

    return launch(casino, table)


def _options(arguments: Any) -> SessionOptions:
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
    )


def _can_draw() -> bool:
    on_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return on_terminal and os.environ.get("TERM") not in ("dumb", "unknown")
