"""Who sits at a shared table: taking a seat, and being removed from one."""

from collections.abc import Callable

from bj_tui.refusal import Reason, Refusal
from bj_tui.services.context import Context
from bj_tui.services.held_seat import HeldSeat, next_login_at
from bj_tui.services.shared_store import SharedStore
from bj_tui.services.table import TableService
from bj_tui.storage.live_session import LiveSession, Overtaken
from bj_tui.storage.logins import Login
from bj_tui.storage.rows import SavedSession
from bj_tui.storage.saves import Saves
from bj_tui.storage.session_records import Session


def take_seat(context: Context, saved: SavedSession, name: str) -> TableService:
    """Seat the player with this name, adding them if they are new.

    The newest login under a name gets that name's seat and bankroll.
    """
    live, seat = LiveSession(context.saves, saved), HeldSeat(name, Login(context.saves.path))

    def sit_down() -> None:
        check_name(live.state, name)
        seat.take(live, context.clock)

    try:
        _write_with_retry(live, sit_down)
    except Refusal:
        seat.login.close()
        raise
    store = SharedStore(live, seat, context.strategy, context.clock)
    store.sync()
    kept = store.state.session.member(store.player_id).settings
    settings = context.preferences.settings_for_seat(kept)
    return TableService(store, settings, context.strategy, context.clock)


def remove_player(saves: Saves, saved: SavedSession) -> None:
    """Take the player `saved.player_id` off the table. The house plays out any hand of theirs."""
    live, name = LiveSession(saves, saved), saved.state.member(saved.player_id).name

    def remove() -> None:
        if name in (session := live.state).names:  # or the saves have just gone back
            player_id = session.player_called(name)
            now = next_login_at(session.member(player_id), saves.clock)
            changes = {"login": "", "login_at": now, "ready": None, "has_left": True}
            live.save(session.with_member(player_id, **changes))

    _write_with_retry(live, remove)


def check_name(session: Session, name: str) -> None:
    """Refuse a name that could be mistaken for another player's."""
    if taken := session.name_like(name):
        raise Refusal(Reason.NAME_TAKEN, taken=taken)


def _write_with_retry(live: LiveSession, write: Callable[[], None]) -> None:
    while True:
        try:
            return write()
        except Overtaken:
            live.refresh()
