"""The table service: everything that a player can do at a table, alone or with friends.

A request runs the engine, commits through the table's store, and only then returns views. A
request that is refused changes nothing.
"""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial, wraps
from threading import RLock
from typing import Concatenate, ParamSpec, TypeVar

from bj_tui.clock import Clock
from bj_tui.game.bets import (
    Circles,
    bets_in,
    check_bets,
    check_chips,
    check_offered,
    check_seats,
    circles_for,
    seats_for,
)
from bj_tui.game.chips import BetChange, less_top_chip
from bj_tui.game.money import DOLLAR, Cents
from bj_tui.game.position import QUESTIONS, Action, Phase, Position
from bj_tui.game.seats import Seat
from bj_tui.game.tournament import DEFAULT_ROUNDS
from bj_tui.parsing.talk import Phrase
from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.services.coaching import Coaching
from bj_tui.services.idling import awake
from bj_tui.services.rounds import House, TableState, fresh_shoe, make_move, open_round
from bj_tui.services.store import TableStore
from bj_tui.services.strategy import Strategy
from bj_tui.services.talk import with_message
from bj_tui.services.tournament_play import place_bet
from bj_tui.services.tournament_requests import (
    check_may_change_bet,
    check_outside_tournament,
    check_turn_to_bet,
    with_acceptance,
)
from bj_tui.services.view import View
from bj_tui.services.view_feed import ViewFeed
from bj_tui.settings import Settings
from bj_tui.storage.round_records import CountCheck, Move, Person
from bj_tui.storage.session_records import Player, Session
from bj_tui.training.counting import SystemName

POLL_SECONDS = 0.04  # how often a front should ask `may_have_news` at a shared table
_UNDO_LIMIT = 100

P = ParamSpec("P")
T = TypeVar("T")


def _request(
    method: Callable[Concatenate["TableService", P], T],
) -> Callable[Concatenate["TableService", P], T]:
    """Mark a method that commits at most once, and so is safe for the store to run again."""

    @wraps(method)
    def run(table: "TableService", /, *arguments: P.args, **options: P.kwargs) -> T:
        with table._lock:
            return table._store.run_with_retry(partial(method, table, *arguments, **options))

    return run


class TableService:
    """One player's seat at one table. It owns the settings in force there.

    At a shared table, the views that a request returns begin with whatever the other players
    have done since the last ones. Any thread may call it.
    """

    def __init__(
        self, store: TableStore, settings: Settings, strategy: Strategy, clock: Clock
    ) -> None:
        self._store, self._strategy, self._clock = store, strategy, clock
        self._feed, self._lock = ViewFeed(store), RLock()
        self._earlier_bets: deque[Circles] = deque(maxlen=_UNDO_LIMIT)
        self._has_raised_trouble = False
        self.rounds_on_arrival = self._session.rounds
        self._use_settings(settings)

    @property
    def view(self) -> View:
        """The table as it stands."""
        return self._feed.current()

    # Bets

    @_request
    def change_bet(self, change: BetChange, circle: int) -> list[View]:
        """Apply one of the changes in `game.chips` to a betting circle, from 0 at the left."""
        before = self._player.circles_cents
        views = self._put_chips(change(self._position, before, circle))
        if self._player.circles_cents != before:
            self._earlier_bets.append(before)
        return views

    @_request
    def undo_bet(self, circle: int) -> list[View]:
        """Take back the last change since the deal or, with none left, the circle's top chip."""
        if not self._earlier_bets:
            circles = self._player.circles_cents
            return self._put_chips(less_top_chip(self._position, circles, circle))
        views = self._put_chips(self._earlier_bets[-1])
        self._earlier_bets.pop()
        return views

    @_request
    def bet(self, bets: Sequence[Cents]) -> list[View]:
        """Set the bet on each spot for the next deal."""
        self._check_may_change_bet()
        check_seats(self._position, seats_for(bets, self.view.side_bets))
        return self._put_chips(circles_for(bets))

    @_request
    def side_bet(self, name: str, amount: Cents) -> list[View]:
        """Put a side bet beside each spot that has a bet. An amount of 0 takes it off."""
        self._check_is_ordinary_play()
        position, before = self._position, self._player.side_bets_cents
        check_chips(position, ())  # refuses during a round, or if a rebuy is needed
        check_offered(position, name)
        wanted = {**before, name: amount}
        side_bets = {each: wanted[each] for each in position.rules.side_bets if wanted.get(each)}
        if not 0 <= amount <= before.get(name, 0) or amount % DOLLAR:  # less is always allowed
            check_seats(position, seats_for(bets_in(self._player.circles_cents), side_bets))
        return self._change_stakes(side_bets_cents=side_bets)

    @_request
    def rebuy(self) -> list[View]:
        """Buy in again. Only a player who cannot cover the minimum may."""
        check_outside_tournament(self._session)
        position = self._position
        if not position.is_broke:
            playing = position.phase is not Phase.BETTING
            reason = Reason.ROUND_IN_PLAY if playing else Reason.REBUY_NOT_NEEDED
            raise Refusal(reason, minimum_cents=position.rules.min_cents)
        return self._change_stakes(
            bankroll_cents=position.bankroll + self._session.setup.buy_in_cents,
            rebuys=self._player.rebuys + 1,
            rebuy_at=self._clock.now().replace(microsecond=0),
        )

    # Rounds

    @_request
    def deal(self) -> list[View]:
        """Deal a round on the chips in the circles. At a shared table, be ready for one.

        In a tournament, make the bet final. The round is dealt once everyone has done so.
        """
        bets = bets_in(self._player.circles_cents)
        if self._session.uses_chips:
            views = self._bet_in_tournament(bets)
        elif self._session.is_over:
            raise Refusal(Reason.DAILY_OVER)
        else:
            seats = seats_for(bets, self._player.side_bets_cents)
            check_seats(self._position, seats)
            views = self._join_next_round(seats)
        self._earlier_bets.clear()
        return views

    @_request
    def watch(self) -> list[View]:
        """Let one round be dealt without the player."""
        self._check_is_ordinary_play()
        return self._join_next_round(())

    @_request
    def act(self, action: Action) -> list[View]:
        """Make a move on the active hand."""
        position = self._position
        if position.active is not None and not position.is_own_turn:
            raise Refusal(Reason.NOT_YOUR_TURN)
        if position.is_own_turn and self._feed.has_unshown_timeout():
            raise Refusal(Reason.CLOCK_RAN_OUT)  # the move was meant for the hand before
        if position.is_own_turn and self._feed.is_shown_decision_stale():
            raise Refusal(Reason.SAVE_FAILED, Cause.HAND_CHANGED)
        standard, hinted = self.coaching.settings.standard, self._player.hinted
        move = Move(action=action, standard=standard, hinted=hinted, owner=position.viewer)
        state = self._store.state
        if self.coaching.settings.coach and position.is_own_turn:
            state = state.with_entrant(self._store.player_id, is_helped=True)
        return self._commit(make_move(state, move, self._house))

    def answer_for_all(self, action: Action) -> list[View]:
        """Give the same answer on every spot that is still to be asked this question."""
        phase, views = self._position.phase, self.act(action)
        while phase in QUESTIONS and self._position.phase is phase and self._position.is_own_turn:
            views += self.act(action)
        return views

    @_request
    def change_shoe(self) -> list[View]:
        """Walk to a freshly shuffled shoe, at a table of one's own."""
        assert not self._session.is_shared
        self._check_is_ordinary_play()
        return self._commit(fresh_shoe(self._store.state))

    @_request
    def give_up_seat(self) -> list[View]:
        """Leave a shared table. The bankroll waits for the player's return."""
        if self._session.mid_hand and self._position.own_hands:
            raise Refusal(Reason.ROUND_IN_PLAY)
        store = self._store
        return self._commit(store.state.with_member(store.player_id, has_left=True, ready=None))

    # Company

    @_request
    def say(self, words: str | Phrase) -> None:
        """Say something at a shared table. The speaker hears it as all do, with the next views."""
        store = self._store
        if not self._session.is_shared:
            raise Refusal(Reason.NOT_SHARED, table=store.name)
        state = with_message(store.state, store.player_id, words, self._clock.time())
        store.commit(awake(state, store.player_id))

    @_request
    def propose_tournament(self, rounds: int = DEFAULT_ROUNDS) -> list[View]:
        """Propose a tournament at a shared table, or accept the one that is proposed."""
        session = with_acceptance(self._session, self._store.player_id, rounds)
        return self._commit(self._store.state._replace(session=session))

    @_request
    def wake(self) -> None:
        """Have a shared table wait for the player again, if it had stopped."""
        if (member := self._player.membership) and member.is_idle:
            self._store.commit(awake(self._store.state, self._store.player_id))

    # What review will want to know

    @_request
    def record_check(self, check: CountCheck) -> None:
        """Keep the answer to a count check. It goes into the history with the next round."""
        self._store.commit(self._with_player(checks=(*self._player.checks, check)))

    def record_hint(self, position: Position) -> None:
        """Note that advice on this move or tournament bet was shown, so it is not unaided."""
        with suppress(Refusal):  # the move itself will meet the trouble, and report it
            self._record_hint(position)

    # Settings

    def change_settings(self, changes: Mapping[str, object]) -> None:
        """Apply these settings at once, in memory. `save_settings` keeps them."""
        self._use_settings(self.settings.but(changes))

    @_request
    def save_settings(self, keys: Iterable[str]) -> None:
        """Save these settings: in config.toml or, at a shared table, with the seat."""
        self._store.save_settings(self.settings.model_dump(include=set(keys)))

    # Keeping up with other processes

    def may_have_news(self) -> bool:
        """Return whether another player may have done something. It never waits for a lock."""
        return self._store.may_have_news()

    def sync(self) -> None:
        """Take in what other processes have written. Refuse if this login has lost the session."""
        with self._lock:
            self._store.sync()

    def take_new_views(self) -> list[View]:
        """Return the views of what `sync` has found and no request has returned yet."""
        with self._lock:
            return self._feed.take_new()

    def poll(self) -> list[View]:
        """Sync, and return the views of whatever is new. Mostly there are none.

        When a shared table comes to a stop because it cannot be saved, this refuses, once.
        """
        with self._lock:
            self.sync()
            trouble, is_known = self.trouble, self._has_raised_trouble
            self._has_raised_trouble = trouble is not None
            if trouble and not is_known:
                raise trouble
            return self.take_new_views()

    @property
    def trouble(self) -> Refusal | None:
        """The reason why a shared table is stopped, for as long as it cannot be saved."""
        if (failure := self._store.trouble) is None:
            return None
        return Refusal(failure.reason, Cause.TABLE_STOPPED, cause=failure)

    def back_up(self, *, now: bool = False) -> None:
        """Update the spare copy of the saves if that is due. Call it after showing a result."""
        with self._lock:
            self._store.back_up(now=now)

    def prepare(self) -> None:
        """Derive the chart now if play will need it, so that the first deal need not wait."""
        if self._session.setup.computers or self._session.is_shared or self._session.tournament:
            self._strategy.chart(self._session.setup.rules)

    def close(self) -> None:
        """Update the spare copy, and let any other players see that this one has gone."""
        with suppress(Refusal):
            self.sync()  # the last chance to restore what only this process remembers
        self.back_up(now=True)
        self._store.close()

    @property
    def _session(self) -> Session:
        return self._store.state.session

    @property
    def _player(self) -> Player:
        return self._session.players[self._store.player_id]

    @property
    def _position(self) -> Position:
        return self._feed.position()

    @property
    def _house(self) -> House:
        return House(self._clock.now(), self._strategy.chart)

    @property
    def _count_system(self) -> SystemName:
        return self.coaching.settings.judging_system or self.coaching.settings.count_system

    def _use_settings(self, settings: Settings) -> None:
        self.settings = settings  # as the player chose them; `coaching.settings` apply to play
        is_daily = self._session.setup.day is not None
        self.coaching = Coaching(self._strategy, settings, is_daily=is_daily)

    @_request
    def _record_hint(self, position: Position) -> None:
        tournament = self.view.running_tournament
        is_betting = tournament is not None and tournament.is_own_turn_to_bet
        if position != self._position or not (position.is_own_turn or is_betting):
            return
        state = self._store.state.with_entrant(self._store.player_id, is_helped=True)
        if position.is_own_turn:
            state = state.with_player(self._store.player_id, hinted=True)
        if state.session != self._session:
            self._store.commit(state)

    def _put_chips(self, circles: Circles) -> list[View]:
        """Save the chips in the circles. A bet may be below the minimum until it is dealt."""
        self._check_may_change_bet()
        bets, session = bets_in(circles), self._session
        if session.is_shared or session.uses_chips:
            if len(bets) > 1:
                cause = Cause.ONE_SPOT if session.is_shared else Cause.ONE_SPOT_IN_TOURNAMENT
                raise Refusal(Reason.TOO_MANY_SPOTS, cause)
            circles = circles_for(bets)
        check_chips(self._position, bets)
        return self._change_stakes(circles_cents=circles)

    def _change_stakes(self, **changes: object) -> list[View]:
        state = self._with_player(**changes)
        if self._session.is_shared:  # whoever touches their chips is no longer ready
            state = state.with_member(self._store.player_id, ready=None)
        return self._commit(state)

    def _join_next_round(self, seats: Sequence[Seat]) -> list[View]:
        """Deal at once when alone. A shared table deals when everyone is ready (see `turns`)."""
        if self._session.mid_hand:
            cause = Cause.OTHERS_PLAYING if self._position.is_watched else None
            raise Refusal(Reason.ROUND_IN_PLAY, cause)
        state, player, player_id = self._store.state, self._player, self._store.player_id
        person = Person(
            player=player_id,
            bankroll_cents=player.bankroll_cents,
            rebuy_at=player.rebuy_at,
            ramp_bet_cents=self.coaching.ramp_bet(self._position),
            other_ramp_bets_cents=self.coaching.other_ramp_bets(self._position),
            system=self._count_system,
            checks=player.checks,
        )
        if self._session.is_shared:
            return self._commit(state.with_member(player_id, ready=person, sits_out=not seats))
        return self._commit(open_round(state, [person], seats, self._house))

    def _bet_in_tournament(self, bets: Sequence[Cents]) -> list[View]:
        check_turn_to_bet(self._session, self._store.player_id)
        check_bets(self._position, bets)
        state = self._store.state.with_entrant(self._store.player_id, system=self._count_system)
        return self._commit(place_bet(state, bets[0], self._house))

    def _with_player(self, **changes: object) -> TableState:
        return self._store.state.with_player(self._store.player_id, **changes)

    def _commit(self, state: TableState) -> list[View]:
        self._store.commit(awake(state, self._store.player_id))
        return self._feed.take_new() or [self.view]

    def _check_may_change_bet(self) -> None:
        if self._session.uses_chips:
            check_may_change_bet(self._session, self._store.player_id)
        else:
            self._check_is_ordinary_play()

    def _check_is_ordinary_play(self) -> None:
        if self._session.setup.day:
            raise Refusal(Reason.NOT_IN_DAILY)
        check_outside_tournament(self._session)
