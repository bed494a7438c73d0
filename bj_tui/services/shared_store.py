"""Commits to a shared table, which several processes write.

Each request first catches up with the other players. If one of them commits before it does, the
request runs again on the new state. Every process also applies what is due, such as a deadline,
and the first commit wins.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import TypeVar

from bj_tui.clock import Clock
from bj_tui.refusal import Refusal
from bj_tui.services.clock_jumps import JumpWatch
from bj_tui.services.held_seat import HeldSeat
from bj_tui.services.idling import with_broke_players_idle
from bj_tui.services.rounds import House, TableState
from bj_tui.services.store import TableStore, without_setbacks
from bj_tui.services.strategy import Strategy
from bj_tui.services.turns import apply_what_is_due
from bj_tui.storage.live_session import LiveSession, Overtaken

T = TypeVar("T")


class SharedStore(TableStore):
    """One player's connection to a shared table."""

    def __init__(self, live: LiveSession, seat: HeldSeat, strategy: Strategy, clock: Clock) -> None:
        self._live, self._seat, self._login = live, seat, seat.login
        self._strategy, self._clock, self._jumps = strategy, clock, JumpWatch(clock)
        self._watch = live.watch()
        self.trouble = None
        self._load()
        self.present = {self.player_id}

    @property
    def name(self) -> str:
        return self._live.row.name

    def run_with_retry(self, request: Callable[[], T]) -> T:
        while True:
            with suppress(Overtaken):
                self._catch_up()
                return request()

    def commit(self, state: TableState) -> None:
        self._save(self._with_what_is_due(without_setbacks(state, self.player_id)))

    def sync(self) -> None:
        try:
            self.run_with_retry(lambda: None)
        except Refusal as refusal:
            if refusal.ends_the_game:  # anything else is in `trouble`
                raise

    def may_have_news(self) -> bool:
        return self._watch.may_have_changed()

    def save_settings(self, changes: Mapping[str, object]) -> None:
        # They are kept with the seat, because one config.toml serves all who share an account.
        settings = {**self.state.session.member(self.player_id).settings, **changes}
        self.commit(self.state.with_member(self.player_id, settings=settings))

    def back_up(self, *, now: bool = False) -> None:
        self._live.back_up(now=now)

    def close(self) -> None:
        self._login.close()

    def _catch_up(self) -> None:
        with self._noting_trouble():
            self._live.refresh()
            self._seat.keep(self._live)
        if self._live.state is not self.state.session:
            self._load()
        session = self.state.session
        logins = {each: session.member(each).login for each in session.seated}
        self.present = {each for each, token in logins.items() if self._login.sees(token)}
        stuck = [logins[each] for each in self.present if self._login.is_stuck(logins[each])]
        if self.trouble or stuck:
            # Nobody loses time that the saves took from them: the first write starts a new clock.
            self._save(self._with_what_is_due(self.state.with_deadline(None)))
            self.trouble = None
            for token in stuck:
                self._login.unmark(token)
        elif (due := self._with_what_is_due(self.state)).session is not session:
            self._save(due)

    def _load(self) -> None:
        session = self._live.state
        # The id can change, if the seat was lost with the saves and has been taken again.
        self.player_id, self.state = (
            session.player_called(self._seat.name),
            TableState.load(session),
        )
        for setback in session.players[self.player_id].setbacks:
            self._live.report(setback)

    def _save(self, state: TableState) -> None:
        with self._noting_trouble():
            self._live.save(state.session)
        self.state = state

    @contextmanager
    def _noting_trouble(self) -> Iterator[None]:
        """Remember a failure of the saves, and let the other players' processes see it."""
        try:
            yield
        except Refusal as refusal:
            if not refusal.ends_the_game:
                self.trouble = refusal
                self._login.mark_stuck()
            raise

    def _with_what_is_due(self, state: TableState) -> TableState:
        house = House(self._clock.now(), self._strategy.chart)
        state = self._jumps.corrected(state)
        due = apply_what_is_due(state, self.present, house)
        if due.session.rounds > self.state.session.rounds:
            due = with_broke_players_idle(due)
        return due if due.session is state.session else self._jumps.stamped(due)
