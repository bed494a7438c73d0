"""Taking a seat at a shared table."""

from collections.abc import Callable

from bj_tui.parsing.names import is_reserved
from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.services.context import Context
from bj_tui.services.held_seat import HeldSeat
from bj_tui.services.shared_store import SharedStore
from bj_tui.services.table import TableService
from bj_tui.storage.live_session import LiveSession, Overtaken
from bj_tui.storage.logins import Login
from bj_tui.storage.rows import SavedSession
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
        write_with_retry(live, sit_down)
    except Refusal:
        seat.login.close()
        raise
    store = SharedStore(live, seat, context.strategy, context.clock)
    store.sync()
    kept = store.state.session.member(store.player_id).settings
    settings = context.preferences.settings_for_seat(kept)
    return TableService(store, settings, context.strategy, context.clock)


def check_name(session: Session | None, name: str) -> None:
    """Refuse a name that could be mistaken for someone else. None is a table not yet opened."""
    if session and (taken := session.name_like(name)):
        raise Refusal(Reason.NAME_TAKEN, taken=taken)
    # Release 2 took these names, so a seat that has one already keeps it.
    if is_reserved(name) and not (session and name in session.names):
        raise Refusal(Reason.BAD_NAME, Cause.RESERVED_NAME, name=name)


def write_with_retry(live: LiveSession, write: Callable[[], None]) -> None:
    """Run a write, and run it again on the newer session whenever another process wrote first."""
    while True:
        try:
            return write()
        except Overtaken:
            live.refresh()
