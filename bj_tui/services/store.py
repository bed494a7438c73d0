"""How a table commits its state: the protocol, and the two stores for playing alone."""

from collections.abc import Callable, Collection, Mapping
from typing import Protocol, TypeVar

from bj_tui.game.seats import FIRST_PLAYER, PlayerId
from bj_tui.refusal import Refusal
from bj_tui.services.preferences import Preferences
from bj_tui.services.rounds import TableState
from bj_tui.storage.claim import Claim
from bj_tui.storage.live_session import Overtaken
from bj_tui.storage.session_records import Session

T = TypeVar("T")


class TableStore(Protocol):
    """Holds the last committed state of a table, for one of its players."""

    player_id: PlayerId
    state: TableState
    present: Collection[PlayerId]  # the players who are connected
    trouble: Refusal | None = None  # the failure of the saves that is holding up a shared table

    @property
    def name(self) -> str:
        """The session's name."""

    def run_with_retry(self, request: Callable[[], T]) -> T:
        """Run a request that commits at most once, and again if another process wrote first."""

    def commit(self, state: TableState) -> None:
        """Save the state durably, or refuse and change nothing."""

    def sync(self) -> None:
        """Take in what other processes have written. Refuse if this login has lost its seat."""

    def may_have_news(self) -> bool:
        """Return whether another player may have written. It is cheap enough to call often."""

    def save_settings(self, changes: Mapping[str, object]) -> None:
        """Keep these settings for the next time that the player sits here."""

    def back_up(self, *, now: bool = False) -> None:
        """Update the spare copy of the saves if that is due, or `now` in any case."""

    def close(self) -> None:
        """Let the other players see that this one has gone."""


class SoloStore(TableStore):
    """Commits to a saved session that only this login may write. Settings go to config.toml."""

    def __init__(self, claim: Claim, preferences: Preferences) -> None:
        self._claim, self._preferences = claim, preferences
        self.player_id, self.present = FIRST_PLAYER, {FIRST_PLAYER}
        self._load()

    @property
    def name(self) -> str:
        return self._claim.live.row.name

    def run_with_retry(self, request: Callable[[], T]) -> T:
        while True:
            try:
                return request()
            except Overtaken:  # the session was renamed, repaired or taken
                self._catch_up(patient=True)

    def commit(self, state: TableState) -> None:
        state = without_setbacks(state, self.player_id)
        self._claim.save(state.session)
        self.state = state

    def sync(self) -> None:
        try:
            self._catch_up(patient=False)
        except Refusal as refusal:
            if refusal.ends_the_game:  # anything else can wait for the next write to report it
                raise

    def may_have_news(self) -> bool:
        return False

    def save_settings(self, changes: Mapping[str, object]) -> None:
        self._preferences.save_settings(changes)

    def back_up(self, *, now: bool = False) -> None:
        self._claim.live.back_up(now=now)

    def close(self) -> None:
        pass

    def _catch_up(self, *, patient: bool) -> None:
        self._claim.refresh(patient=patient)
        if self._claim.live.state is not self.state.session:
            self._load()

    def _load(self) -> None:
        self.state = TableState.load(self._claim.live.state)
        for setback in self.state.session.setbacks:
            self._claim.live.report(setback)


class MemoryStore(TableStore):
    """Keeps a session in memory alone, for the lesson."""

    def __init__(self, name: str, session: Session) -> None:
        self._name, self.state = name, TableState.load(session)
        self.player_id, self.present = FIRST_PLAYER, {FIRST_PLAYER}

    @property
    def name(self) -> str:
        return self._name

    def run_with_retry(self, request: Callable[[], T]) -> T:
        return request()

    def commit(self, state: TableState) -> None:
        self.state = state

    def may_have_news(self) -> bool:
        return False

    def sync(self) -> None:
        pass

    def save_settings(self, changes: Mapping[str, object]) -> None:
        pass

    def back_up(self, *, now: bool = False) -> None:
        pass

    def close(self) -> None:
        pass


def without_setbacks(state: TableState, player_id: PlayerId) -> TableState:
    """Drop a player's setbacks. By the time they play on, their process has reported them."""
    has_any = state.session.players[player_id].setbacks
    return state.with_player(player_id, setbacks=()) if has_any else state
