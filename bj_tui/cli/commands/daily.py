"""`bj-tui daily`: the day's shoe."""

from typing import Any

from bj_tui.cli.commands.play import play
from bj_tui.services.context import Context
from bj_tui.services.daily import Daily


def run(context: Context, arguments: Any) -> int:
    return play(context, lambda _sessions: Daily(context).open(), arguments)
