"""`bj-tui daily`: the daily challenge."""

from typing import Any

from bj_tui.cli.commands.play import play
from bj_tui.services.context import Context
from bj_tui.services.daily import Daily


def run(context: Context, arguments: Any) -> int:
    """Start or resume today's challenge, and return the exit status."""
    return play(context, lambda _sessions: Daily(context).open(), arguments)
