"""Playing one round at every shoe in lock-step. Each step works on the shoes that still draw.

Hands and moves are the numbers that `simulation.tables` describes. A move of 0 or more is the
hand that draws next. A negative move is ~hand: that hand is finished.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from bj_tui.game.cards import ACE, TEN
from bj_tui.game.seats import computers_before
from bj_tui.odds.drawing import Flags, Ints
from bj_tui.simulation.results import TENTHS
from bj_tui.simulation.shoes import ALL_SHOES, COUNTS, Cards, Selection, Shoes
from bj_tui.simulation.tables import (
    AFTER_BLACKJACK,
    BEFORE_PEEK,
    BY_COUNT,
    FIRST_CARD,
    NO_BET,
    SEAT_FULL,
    Int16s,
    LookupTables,
    Moves,
)


class RoundResults(NamedTuple):
    """The results of one round at each of the shoes in `shoes`."""

    shoes: Ints
    counts: Int16s  # before the deal
    nets: Int16s  # of all the player's spots together, in tenths of one spot's bet


@dataclass
class _SeatArrays:
    """One seat of the table, with its hand at every shoe."""

    is_players: bool
    moves: Moves
    taken: Selection  # the shoes at which someone sits in it
    hands: Int16s  # after a split, the last hand
    earlier: tuple[Ints, Int16s] = field(init=False)  # the other split hands, as (shoes, hands)


def play_to_cut_card(shoes: Shoes, tables: LookupTables) -> Iterator[RoundResults]:
    """Yield round after round, until every shoe has reached its cut card or been left."""
    leave = tables.seating.leave
    while len(shoes.in_play):
        counts = shoes.counts(ALL_SHOES)
        yield RoundResults(shoes.in_play, counts, _LockstepRound(shoes, tables, counts).play())
        shoes.begin_round()
        if leave is not None:
            shoes.keep(shoes.counts(ALL_SHOES) >= leave)


class _LockstepRound:
    """One round at every shoe that is in play. It follows `game.round` step by step."""

    def __init__(self, shoes: Shoes, tables: LookupTables, counts: Int16s) -> None:
        self._shoes, self._tables = shoes, tables
        self._seats = _seats(tables, counts)
        for seat in self._seats:
            seat.hands[seat.taken] = FIRST_CARD + shoes.draw(seat.taken)
        self._up = shoes.draw(ALL_SHOES).astype(np.int16)
        self._up_card_offset = self._up * len(tables.with_card)  # into `Moves.fixed`
        for seat in self._seats:
            seat.hands[seat.taken] = self._with_cards(
                seat.hands[seat.taken], shoes.draw(seat.taken)
            )
        self._dealer = FIRST_CARD + self._up
        if tables.rules.hole_card:
            self._dealer = self._with_cards(self._dealer, shoes.draw_face_down())

    def play(self) -> Int16s:
        """Play the dealt round to its end, and return the player's net at each shoe."""
        tables, mine = self._tables, [seat for seat in self._seats if seat.is_players]
        if tables.rules.asks_surrender_before_peek(TEN):
            for seat in self._seats:
                seat.hands = ~self._decide(seat.moves, ALL_SHOES, seat.hands, BEFORE_PEEK)
        insuring = self._insuring()
        insured = [self._insured(seat, insuring) for seat in mine]

        stage = tables.is_blackjack.take(self._dealer) * AFTER_BLACKJACK
        for seat in self._seats:
            self._play_seat(seat, stage)
        self._play_dealer()

        nets = sum(map(self._net, mine[1:]), self._net(mine[0]))
        if len(insuring):
            pays = np.where(tables.is_blackjack.take(self._dealer[insuring]), TENTHS, -TENTHS // 2)
            nets[insuring] += pays * np.count_nonzero(insured, axis=0)
        return nets

    def _insuring(self) -> Ints:
        """Return the shoes at which insurance is offered and the count calls for it."""
        if self._tables.insure_from is None:
            return np.arange(0)
        offered = _where(self._up == ACE - 1)
        return offered.compress(self._shoes.readings(offered) >= self._tables.insure_from)

    def _insured(self, seat: _SeatArrays, insuring: Ints) -> Flags:
        hands = seat.hands.take(insuring)
        insured: Flags = (hands != NO_BET) & ~self._tables.is_surrendered.take(hands)
        return insured

    def _play_seat(self, seat: _SeatArrays, stage: Int16s) -> None:
        """Play a seat to its end. Split hands are played in turn, each from its one card."""
        first_moves = self._decide(seat.moves, ALL_SHOES, seat.hands, stage)
        moves = first_moves.copy()
        waiting = np.zeros(len(moves), dtype=np.int8)  # split hands that are yet to be played
        splits_left = waiting + (self._tables.rules.max_hands - 1)
        shoes, hands = [], []
        while True:
            is_drawing = moves >= 0
            # A hand below FIRST_CARD is one card of a split pair.
            splits = (is_drawing & (moves < FIRST_CARD)).view(np.int8)
            waiting += splits
            splits_left -= splits
            shoes.append(turning := _where(~is_drawing & (waiting > 0)))
            hands.append(moves.take(turning))
            moves[turning] = first_moves.take(turning)  # a split's move is the pair's one card
            waiting[turning] -= 1
            if not len(at := _where(moves >= 0)):
                break
            drawn = self._with_cards(moves.take(at), self._shoes.draw(at))
            moves[at] = self._decide(seat.moves, at, drawn, (splits_left.take(at) == 0) * SEAT_FULL)
        seat.hands, seat.earlier = ~moves, (np.concatenate(shoes), ~np.concatenate(hands))

    def _decide(
        self, by: Moves, selected: Selection, hands: Int16s, stage: Int16s | np.int16
    ) -> Int16s:
        """Look up the move of each hand, using its shoe's count where an index play applies."""
        moves: Int16s = by.fixed.take(
            stage * by.fixed[0].size + self._up_card_offset[selected] + hands
        )
        if len(by.by_count) and len(asking := _where(moves >= BY_COUNT)):
            counts = self._shoes.counts(
                asking if isinstance(selected, slice) else selected.take(asking)
            )
            moves[asking] = by.by_count[moves.take(asking) - BY_COUNT, counts - COUNTS.start]
        return moves

    def _play_dealer(self) -> None:
        tables, shoes = self._tables, self._shoes
        if not tables.rules.hole_card:
            self._dealer = self._with_cards(self._dealer, shoes.draw(ALL_SHOES))
        contested = np.zeros(len(self._dealer), dtype=bool)
        for seat in self._seats:
            contested |= tables.is_standing.take(seat.hands)
            at, hands = seat.earlier
            contested[at.compress(tables.is_standing.take(hands))] = True
        at = _where(contested & tables.dealer_draws.take(self._dealer))
        while len(at):
            self._dealer[at] = drawn = self._with_cards(self._dealer.take(at), shoes.draw(at))
            at = at.compress(tables.dealer_draws.take(drawn))

    def _net(self, seat: _SeatArrays) -> Int16s:
        tables, dealer = self._tables, self._dealer
        nets: Int16s = tables.net.take(seat.hands.astype(np.intp) * len(tables.net) + dealer)
        at, hands = seat.earlier
        np.add.at(nets, at, tables.net[hands, dealer.take(at)])
        if tables.rules.original_bets_only:
            np.maximum(nets, -TENTHS, out=nets, where=tables.is_blackjack.take(dealer))
        return nets

    def _with_cards(self, hands: Int16s, cards: Cards) -> Int16s:
        return self._tables.with_card.take(hands * TEN + cards)


def _seats(tables: LookupTables, counts: Int16s) -> list[_SeatArrays]:
    """Return the seats from the left, in the order in which the real game deals to them."""
    seating = tables.seating

    def seat(is_players: bool, taken: Selection = ALL_SHOES) -> _SeatArrays:
        hands = np.full(len(counts), NO_BET, dtype=np.int16)
        moves = tables.players_moves if is_players else tables.computers_moves
        return _SeatArrays(is_players, moves, taken, hands)

    playing = ALL_SHOES if seating.enter is None else _where(counts >= seating.enter)
    seats = [seat(False) for _ in range(seating.computers)]
    if seating.enter is not None and not seats:
        seats = [seat(False, _where(counts < seating.enter))]  # plays while the player watches
    left = computers_before(len(seats))
    return [*seats[:left], *(seat(True, playing) for _ in range(seating.spots)), *seats[left:]]


def _where(flags: Flags) -> Ints:
    return flags.nonzero()[0]  # the overhead of np.flatnonzero is more than the work itself
