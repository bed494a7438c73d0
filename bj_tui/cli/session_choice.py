"""Chooses the sessions, and the player, that `history` and `stats` report on."""

from typing import Any

from bj_tui.services.context import Context
from bj_tui.services.sessions import Sessions
from bj_tui.storage.rows import SavedSession
from bj_tui.storage.saves import Saves
from bj_tui.wording.language import _


def no_rounds_message(saves: Saves, named_session: str | None) -> str:
    """Return what to tell a player who has no finished rounds to show."""
    if named_session is not None:
        return _("No finished rounds yet.")
    if any(saved.state.is_shared for saved in saves.sessions()):
        return _("No finished rounds yet. For a shared table, give --session TABLE --as NAME.")
    return _("No finished rounds yet. Run bj-tui to play.")


def chosen_sessions(context: Context, arguments: Any) -> list[SavedSession]:
    """Return the session named by `--session`, every solo one for `--all`, or the last played."""
    sessions = Sessions(context)
    if arguments.session is not None:
        return [sessions.find_as(arguments.session, arguments.player)]
    if arguments.player is not None:
        arguments.command_parser.error(_("--as needs --session, with the name of a shared table"))
    if arguments.all:
        return sessions.solo_sessions()
    latest = sessions.latest_solo()
    return [latest] if latest else []
