"""Who sits at a shared table: taking a seat, and being removed from one."""

from collections.abc import Callable
from contextlib import suppress

from bj_tui.game.bets import MAX_PEOPLE
from bj_tui.parsing.names import look_alike
from bj_tui.refusal import Reason, Refusal
from bj_tui.services.context import Context
from bj_tui.services.shared_store import SharedStore
from bj_tui.services.table import TableService
from bj_tui.storage.logins import Login
from bj_tui.storage.rows import SavedSession
from bj_tui.storage.saves import Saves
from bj_tui.storage.session_records import Membership, Player, Session
from bj_tui.storage.shared_claim import Overtaken, SharedClaim


def take_seat(context: Context, saved: SavedSession, name: str) -> TableService:
    """Seat the player with this name, adding them if they are new.

    The newest login under a name gets that name's seat and bankroll.
    """
    claim, login = SharedClaim(context.saves, saved), Login(context.home)

    def seated(session: Session) -> Session:
        check_name(session, name)
        if name not in session.names:
            newcomer = Player.new(session.setup, Membership(name=name, has_left=True))
            session = session.model_copy(update={"players": (*session.players, newcomer)})
        me = session.player_called(name)
        others = [session.member(each) for each in session.seated if each != me]
        if len(others) >= MAX_PEOPLE:
            raise Refusal(Reason.TABLE_FULL, table=claim.name, limit=MAX_PEOPLE)
        login.sees(session.member(me).login)  # which clears the old login's file, if it is dead
        if not any(login.sees(other.login) for other in others):
            session = session.model_copy(update={"deadline": None})  # nobody was kept waiting
        return session.with_member(me, login=login.token, ready=None, has_left=False)

    try:
        _update(claim, seated)
    except Refusal:
        login.close()
        raise
    player_id = claim.state.player_called(name)
    store = SharedStore(claim, login, player_id, context.strategy, context.clock)
    store.sync()
    settings = context.preferences.settings_for_seat(claim.state.member(player_id).settings)
    return TableService(store, settings, context.strategy, context.clock)


def remove_player(saves: Saves, saved: SavedSession) -> None:
    """Take the player `saved.player_id` off the table. The house plays out any hand of theirs."""
    _update(
        SharedClaim(saves, saved),
        lambda session: session.with_member(saved.player_id, login="", ready=None, has_left=True),
    )


def check_name(session: Session, name: str) -> None:
    """Refuse a name that could be mistaken for another player's."""
    for taken in session.names:
        if taken != name and look_alike(taken, name):
            raise Refusal(Reason.NAME_TAKEN, taken=taken)


def _update(claim: SharedClaim, change: Callable[[Session], Session]) -> None:
    while True:
        claim.refresh()
        with suppress(Overtaken):
            claim.save(change(claim.state))
            return
