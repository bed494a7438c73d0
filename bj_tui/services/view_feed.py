"""Turns a table's state into views for one player, and tracks which have been handed out."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from bj_tui.game.events import Event, Kind
from bj_tui.game.position import Position
from bj_tui.game.seats import PlayerId
from bj_tui.services.rounds import TableState
from bj_tui.services.store import TableStore
from bj_tui.services.tournament_views import tournament_at, tournament_now, with_bets_in_turn
from bj_tui.services.view import Proposal, SeatedPlayer, SharedState, View
from bj_tui.storage.session_records import Session


class _MarkedEvent(NamedTuple):
    event: Event
    by_house: bool  # it is a move that the house made for a person
    timed_out: frozenset[int]  # the seats at which the house has played so far


class ViewFeed:
    """Gives a front each event once and in order, whichever player or process caused it."""

    def __init__(self, store: TableStore) -> None:
        self._store, session = store, store.state.session
        self._round_on_arrival = session.round if store.player_id in session.round_players else None
        self._shown_state, self._shown_view = store.state, self.current()

    def current(self) -> View:
        """Return the view of the table as it stands."""
        return self._view_of(self._store.state)

    def position(self) -> Position:
        """Return the position as it stands, as this player sees it."""
        state = self._store.state
        return self._seen_by_player(state.game.position, state.session)

    def take_new(self) -> list[View]:
        """Return a view for each new event. With none, return the current view if it changed."""
        state = self._store.state
        view = self._view_of(state)
        views = [self._view_at(each, view, state.session) for each in self._unshown(state)]
        if view.tournament:
            views = with_bets_in_turn(self._shown_view, views, view)
        has_changed = view != self._shown_view
        self._shown_state, self._shown_view = state, view
        return views or ([view] if has_changed else [])

    def has_unshown_timeout(self) -> bool:
        """Return whether the house has moved for this player in an event not handed out yet."""
        state = self._store.state
        unshown = self._unshown(state)
        return any(each.by_house and self._is_own(each.event, state.session) for each in unshown)

    def is_shown_decision_stale(self) -> bool:
        """Return whether the player was last shown a decision that is no longer the one to make."""
        is_changed = self._store.state.session.round != self._shown_state.session.round
        return is_changed and self._shown_view.position.is_own_turn

    def _unshown(self, state: TableState) -> Iterator[_MarkedEvent]:
        is_same_deal = _is_same_deal(state.session, self._shown_state.session)
        shown = len(self._shown_state.events) if is_same_deal else 0
        for each in islice(_marked_events(state), shown, None):
            is_private = each.event.kind is Kind.NO_MONEY_TO_INSURE
            if not is_private or self._is_own(each.event, state.session):
                yield each

    def _view_of(self, state: TableState) -> View:
        session, player_id = state.session, self._store.player_id
        player, last = session.players[player_id], session.round
        position = self._seen_by_player(state.game.position, session)
        is_same_money = last and last.is_tournament == session.uses_chips
        staked = last.stake_cents(position.viewer) if last and last.result and is_same_money else 0
        is_new_shoe = session.rounds > 0 and not session.tournament  # if the felt is clear
        shared = None
        if session.is_shared:
            timed_out = frozenset[int]().union(*(e.timed_out for e in _marked_events(state)))
            shared = self._shared_state(session, position, timed_out)
        return View(
            session=self._store.name,
            table=session.setup.table,
            position=position,
            round=last.number if last else session.rounds,
            circles=player.circles_cents,
            side_bets={} if session.uses_chips else player.side_bets_cents,
            computers=0 if session.tournament else session.setup.computers,
            buy_in=session.setup.buy_in_cents,
            bought_in=session.bought_in_cents(player),
            shuffled=bool(last.result and last.result.shuffled if last else is_new_shoe),
            bet_lowered=staked > position.bankroll,
            shared=shared,
            player_id=player_id,
            day=session.setup.day,
            tournament=tournament_now(session, position, player_id),
            is_over=session.is_over,
            is_resumed=last is not None and last == self._round_on_arrival,
        )

    def _view_at(self, marked: _MarkedEvent, latest: View, session: Session) -> View:
        position = self._seen_by_player(marked.event.position, session)
        return replace(
            latest,
            position=position,
            event=replace(marked.event, position=position),
            by_house=marked.by_house,
            tournament=tournament_at(session, position, self._store.player_id),
            shared=latest.shared and self._shared_state(session, position, marked.timed_out),
        )

    def _seen_by_player(self, position: Position, session: Session) -> Position:
        """Set the viewer and the names. A player who is not in the round is added, with no seat."""
        if not (session.is_shared or session.tournament):
            return position
        me, people, bankrolls = self._store.player_id, session.round_players, position.bankrolls
        names = session.round_names
        if me not in people:
            people, names = [*people, me], (*names, session.member(me).name)
            bankrolls += (session.players[me].bankroll_cents,)
        return replace(position, bankrolls=bankrolls, viewer=people.index(me), names=names)

    def _is_own(self, event: Event, session: Session) -> bool:
        assert event.hand is not None
        return self._seen_by_player(event.position, session).owns(event.position.hands[event.hand])

    def _shared_state(
        self, session: Session, position: Position, timed_out: frozenset[int]
    ) -> SharedState:
        return SharedState(
            players=tuple(self._seated_player(session, each, position) for each in session.seated),
            deadline=session.deadline.timestamp() if session.deadline else None,
            timed_out=timed_out,
            is_rigged=session.setup.seed is not None or bool(session.setup.cards),
            clock_seconds=session.setup.clock_seconds or 0,
            messages=session.messages,
            proposal=_proposal(session, self._store.player_id),
            winners=_winners(session),
        )

    def _seated_player(
        self, session: Session, player_id: PlayerId, position: Position
    ) -> SeatedPlayer:
        player, member = session.players[player_id], session.member(player_id)
        owner = session.round.owner_of(player_id) if session.round else None
        bankroll, staked = player.bankroll_cents, 0
        if owner is not None and not session.tournament:
            # Money is taken from the position, so that it gives no result away while cards fall.
            bankroll, staked = position.bankrolls[owner], position.seen_by(owner).staked
        return SeatedPlayer(
            player_id=player_id,
            name=member.name,
            owner=owner,
            bankroll=bankroll,
            result=bankroll + staked - session.bought_in_cents(player),
            bet=sum(player.circles_cents),
            is_present=player_id in self._store.present,
            is_ready=member.ready is not None,
            sits_out=member.ready is not None and member.sits_out,
            is_idle=member.is_idle,
        )


def _proposal(session: Session, viewer: PlayerId) -> Proposal | None:
    if (proposal := session.proposal) is None:
        return None
    names = tuple(session.member(each).name for each in proposal.accepted)
    return Proposal(proposal.rounds, names, viewer in proposal.accepted)


def _winners(session: Session) -> tuple[tuple[str, int], ...]:
    members = sorted(map(session.member, session.player_ids), key=lambda m: -m.tournaments_won)
    return tuple((each.name, each.tournaments_won) for each in members if each.tournaments_won)


def _is_same_deal(session: Session, earlier: Session) -> bool:
    """Return whether the session's events begin with the earlier one's.

    A round with the same number may be a different one, if the saves have gone back.
    """
    if session.round and earlier.round:
        return session.round.continues(earlier.round)
    return session.round == earlier.round and session.shuffles == earlier.shuffles


def _marked_events(state: TableState) -> Iterator[_MarkedEvent]:
    moves = iter(state.session.round.moves if state.session.round else ())
    timed_out = frozenset[int]()
    for event in state.events:
        if by_house := event.kind is Kind.MOVE and next(moves).by_house:
            timed_out |= {event.position.hand.seat}
        yield _MarkedEvent(event, by_house, timed_out)
