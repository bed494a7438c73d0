"""What only the host may do to a shared table: change its clock, and remove a player."""

from bj_tui.game.seats import PlayerId
from bj_tui.parsing.names import checked_name
from bj_tui.refusal import Reason, Refusal
from bj_tui.services.context import Context
from bj_tui.services.held_seat import vacated
from bj_tui.services.seating import write_with_retry
from bj_tui.storage.live_session import LiveSession
from bj_tui.storage.records import Setup
from bj_tui.storage.rows import SavedSession


class Hosting:
    """The host's controls for one shared table. A guest is refused them.

    They write to the saves as another process would, so an open table learns of it by its poll.
    """

    def __init__(self, context: Context, saved: SavedSession) -> None:
        if context.is_guest:
            raise Refusal(Reason.HOST_ONLY)
        if not saved.state.is_shared:
            raise Refusal(Reason.NOT_SHARED, table=saved.name)
        self._context, self._saved = context, saved

    def set_clock(self, seconds: int) -> None:
        """Give each decision this long, or no limit for 0. A turn in play starts its time anew."""
        live = LiveSession(self._context.saves, self._saved)

        def write() -> None:
            if (session := live.state).setup.clock_seconds != seconds:
                setup = Setup.model_validate(dict(session.setup) | {"clock_seconds": seconds})
                live.save(session.model_copy(update={"setup": setup, "deadline": None}))

        write_with_retry(live, write)

    def remove(self, player: str) -> str:
        """Take a player off the table, and return their exact name. The house plays their hand."""
        name = self._saved.state.member(find_player(self._saved, player)).name
        live = LiveSession(self._context.saves, self._saved)

        def write() -> None:
            if name in (session := live.state).names:  # or the saves have just gone back
                live.save(vacated(session, session.player_called(name), self._context.clock))

        write_with_retry(live, write)
        return name


def find_player(saved: SavedSession, name: str) -> PlayerId:
    """Return the id of the player with this name, in any case and with or without its accents."""
    session, name = saved.state, checked_name(name)
    if known := name if name in session.names else session.name_like(name):
        return session.player_called(known)
    raise Refusal(Reason.UNKNOWN_PLAYER, name=name, table=saved.name, choices=session.names)
