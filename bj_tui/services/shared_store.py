"""Commits to a shared table, which several processes write.

Each request first catches up with the other players. If one of them commits before it does, the
request runs again on the new state. Every process also applies what is due, such as a deadline,
and the first commit wins.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TypeVar

from bj_tui.clock import Clock
from bj_tui.game.seats import PlayerId
from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.services.rounds import House, TableState
from bj_tui.services.store import TableStore
from bj_tui.services.strategy import Strategy
from bj_tui.services.turns import apply_what_is_due
from bj_tui.storage.logins import Login
from bj_tui.storage.shared_claim import Overtaken, SharedClaim

T = TypeVar("T")


class SharedStore(TableStore):
    """One player's connection to a shared table."""

    def __init__(
        self,
        claim: SharedClaim,
        login: Login,
        player_id: PlayerId,
        strategy: Strategy,
        clock: Clock,
    ) -> None:
        self._claim, self._login, self._strategy, self._clock = claim, login, strategy, clock
        self.player_id, self.present = player_id, {player_id}
        self.state = TableState.load(claim.state)

    @property
    def name(self) -> str:
        return self._claim.name

    def run_with_retry(self, request: Callable[[], T]) -> T:
        while True:
            with suppress(Overtaken):
                self._catch_up()
                return request()

    def commit(self, state: TableState) -> None:
        state = self._with_what_is_due(state)
        self._claim.save(state.session)
        self.state = state

    def sync(self) -> None:
        try:
            self.run_with_retry(lambda: None)
        except Refusal as refusal:
            if refusal.ends_the_game:  # anything else can wait for the next write to report it
                raise

    def may_have_news(self) -> bool:
        return self._claim.file_has_changed()

    def save_settings(self, changes: Mapping[str, object]) -> None:
        # They are kept with the seat, because one config.toml serves all who share an account.
        settings = {**self.state.session.member(self.player_id).settings, **changes}
        self.commit(self.state.with_member(self.player_id, settings=settings))

    def back_up(self, *, now: bool = False) -> None:
        self._claim.back_up(now=now)

    def close(self) -> None:
        self._login.close()

    def _catch_up(self) -> None:
        if self._claim.refresh():
            self.state = TableState.load(self._claim.state)
        self._check_seat()
        session = self.state.session
        self.present = {
            each for each in session.seated if self._login.sees(session.member(each).login)
        }
        if (due := self._with_what_is_due(self.state)).session is not session:
            self.commit(due)

    def _check_seat(self) -> None:
        """Refuse if the player was removed, or has sat down again from another terminal."""
        session = self.state.session
        # The player is missing altogether if an older copy of the saves was put back.
        member = session.member(self.player_id) if self.player_id in session.player_ids else None
        if member is None or member.login != self._login.token:
            cause = Cause.REMOVED if member and member.has_left else Cause.SEAT_TAKEN
            raise Refusal(Reason.SESSION_TAKEN, cause, name=self.name)

    def _with_what_is_due(self, state: TableState) -> TableState:
        house = House(self._clock.now(), self._strategy.chart)
        return apply_what_is_due(state, self.present, house)
