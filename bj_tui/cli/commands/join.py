"""`bj-tui join`: sit down at a shared table, opening it if it is new."""

from typing import Any

from bj_tui.cli.commands.play import play, session_options
from bj_tui.services.context import Context


def run(context: Context, arguments: Any) -> int:
    """Play at the shared table, and return the exit status."""
    table, player, options = arguments.shared_table, arguments.player, session_options(arguments)
    return play(context, lambda sessions: sessions.join(table, player, options), arguments)
