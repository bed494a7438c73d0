"""Whose rounds `history` and `stats` are about."""

from typing import Any

from bj_tui.services.context import Context
from bj_tui.services.sessions import Sessions
from bj_tui.storage.rows import SavedSession
from bj_tui.wording.language import _


def nothing_played(context: Context) -> str:
    if any(entry.state.is_shared for entry in context.saves.entries()):
        return _("No finished rounds yet. For a shared table, give --session TABLE --as NAME.")
    return _("No finished rounds yet. Run bj-tui to play.")


def chosen_entries(context: Context, arguments: Any) -> list[SavedSession]:
    """The named session, or all of one's own, or else the one of those played last."""
    sessions = Sessions(context)
    if arguments.session is not None:
        return [sessions.find_as(arguments.session, arguments.player)]
    if arguments.player is not None:
        arguments.command.error(_("--as needs --session, with the name of a shared table"))
    return sessions.own_entries() if arguments.all else list(filter(None, [sessions.latest_own()]))
