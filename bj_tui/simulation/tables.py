"""The rules and the strategy as look-up tables, filled in by asking the real game and strategy.

Hands that play and pay alike are one *kind*, which has a number. A card is its value less 1. A
*move* is written as the kind that takes the next card, after any double or split. If the hand takes
no more cards, the move is ~kind, which is negative.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from bj_tui.game.cards import TEN, VALUE_NAMES, Card, full_counts, is_natural
from bj_tui.game.hand import Hand, Outcome
from bj_tui.game.position import Action, Phase, Position
from bj_tui.game.rules import Rules
from bj_tui.odds.chart import Chart
from bj_tui.odds.drawing import Flags
from bj_tui.simulation.plan import DeckEstimate, Plan, Seating
from bj_tui.simulation.results import TENTHS
from bj_tui.simulation.shoes import COUNTS
from bj_tui.training.counting import System
from bj_tui.training.indices import IndexPlay, counted_play, plays_for

Int16s = NDArray[np.int16]

CARDS = tuple(map(Card, VALUE_NAMES))

# Kinds 0 to 9 are one card after a split, and 10 to 19 a hand's first card. 20 is an empty seat.
FIRST_CARD, NO_BET = TEN, 2 * TEN
_FIRST_KINDS = (
    *(Hand(0, TENTHS, (card,), from_split=True) for card in CARDS),
    *(Hand(0, TENTHS, (card,)) for card in CARDS),
    Hand(0, 0, outcome=Outcome.PUSH),
)

# The same hand may move differently at each of these stages. At SEAT_FULL it may not split again,
# and AFTER_BLACKJACK the dealer's blackjack has ended the round.
PLAYING, SEAT_FULL, BEFORE_PEEK, AFTER_BLACKJACK = _STAGES = np.arange(4, dtype=np.int16)

BY_COUNT = 10_000  # above any kind


@dataclass(frozen=True)
class Moves:
    """One player's strategy, as look-up tables."""

    fixed: Int16s  # [stage, up card, kind]: a move, or BY_COUNT plus a row of `by_count`
    by_count: Int16s  # [row, index in COUNTS]: a move


@dataclass(frozen=True)
class LookupTables:
    """Everything that the simulation looks up while it plays."""

    rules: Rules
    system: System
    seating: Seating
    estimate: DeckEstimate
    with_card: Int16s  # [kind, card]: the kind that the card makes
    players_moves: Moves
    computers_moves: Moves
    insure_from: float | None  # the lowest count at which the player insures
    is_blackjack: Flags  # [kind]
    is_surrendered: Flags  # [kind]
    is_standing: Flags  # [kind]: the dealer has to draw against it
    dealer_draws: Flags  # [kind]
    net: Int16s  # [kind, the dealer's kind], in tenths of the first bet


def tables_for(plan: Plan) -> LookupTables:
    """Build the look-up tables for a plan."""
    rules, seating, kinds = plan.rules, plan.seating, _Kinds(plan.rules)
    moves = _moves(kinds, plan.chart, plan.indices)
    has_computers = seating.computers or seating.enter is not None
    return LookupTables(
        rules,
        plan.system,
        seating,
        plan.estimate,
        np.array(kinds.with_card, dtype=np.int16),
        moves,
        _moves(kinds, plan.chart, ()) if plan.indices and has_computers else moves,
        next((play.index for play in plan.indices if not play.cell), None),
        np.array([hand.is_blackjack for hand in kinds.hands]),
        np.array([hand.outcome is Outcome.SURRENDER for hand in kinds.hands]),
        np.array([not hand.is_decided(rules) for hand in kinds.hands]),
        np.array([rules.dealer_draws(*hand.total) for hand in kinds.hands]),
        _nets(kinds.hands, rules),
    )


class _Kinds:
    """Finds and numbers every kind of hand that can arise under these rules."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.hands: list[Hand] = []  # one of each kind
        self.with_card: list[list[int]] = []
        self.moves: list[dict[Action, int]] = []  # by kind; empty if there is nothing to decide
        self._numbers: dict[Hashable, int] = {}
        for hand in _FIRST_KINDS:
            self._number(hand)
        for hand in self.hands:  # the list grows as new kinds turn up
            is_over = bool(hand.outcome) or (hand.doubled and len(hand.cards) > 2)
            self.with_card.append(
                [self._number(hand if is_over else hand.with_card(c)) for c in CARDS]
            )
            self.moves.append(self._moves_of(hand))

    def _number(self, hand: Hand) -> int:
        """Return the number of the hand's kind, adding the kind if it is new."""
        kind: Hashable = hand.outcome, hand.bet
        if not hand.outcome:
            cards = min(len(hand.cards), max(self.rules.charlie, 3))
            kind = hand.total, cards, hand.doubled, hand.is_split_ace
            if cards <= 2:
                kind = kind, hand.is_pair, hand.from_split
        if kind not in self._numbers:
            self._numbers[kind] = len(self.hands)
            self.hands.append(hand)
        return self._numbers[kind]

    def _moves_of(self, hand: Hand) -> dict[Action, int]:
        """Return the move that each action means for this hand, whether legal or not."""
        if hand.doubled or len(hand.cards) < 2 or hand.stands_by_itself(self.rules):
            return {}
        kind = self._number(hand)
        moves = {Action.HIT: kind, Action.STAND: ~kind, Action.DECLINE: ~kind}
        if len(hand.cards) == 2:
            moves |= {
                Action.DOUBLE: self._number(replace(hand, bet=2 * hand.bet, doubled=True)),
                Action.SPLIT: hand.cards[0].value - 1,
                Action.SURRENDER: ~self._number(
                    hand.with_outcome(Outcome.SURRENDER, -hand.bet // 2)
                ),
            }
        return moves


def _moves(kinds: _Kinds, chart: Chart, indices: Sequence[IndexPlay]) -> Moves:
    """Tabulate what a player of this chart and these index plays does with every hand."""
    rules, unseen = kinds.rules, full_counts(1)
    finished = ~np.arange(len(kinds.hands), dtype=np.int16)
    fixed = np.tile(finished, (len(_STAGES), TEN, 1))
    by_count: list[Int16s] = []
    for up, up_card in enumerate(CARDS):
        plays = [play for play in indices if play.cell and play.cell.up == VALUE_NAMES[up]]
        for kind, (hand, moves) in enumerate(zip(kinds.hands, kinds.moves, strict=True)):
            for stages, phase, in_seat in _turns(hand, up_card, rules) if moves else ():
                hands = (hand,) * in_seat
                position = Position(rules, (TENTHS,), unseen, phase, hands, (up_card,), active=0)
                if not (relevant := plays_for(position, chart, plays)):
                    fixed[stages, up, kind] = moves[counted_play(position, chart, plays, 0)]
                    continue
                row = np.empty(len(COUNTS), dtype=np.int16)
                for count in sorted({COUNTS.start, *(int(play.index) for play in relevant)}):
                    row[COUNTS.index(count) :] = moves[counted_play(position, chart, plays, count)]
                fixed[stages, up, kind] = BY_COUNT + len(by_count)
                by_count.append(row)
    return Moves(fixed, np.array(by_count, dtype=np.int16))


def _turns(hand: Hand, up: Card, rules: Rules) -> list[tuple[list[np.int16], Phase, int]]:
    """List the turns that a hand can face, as (stages, phase, number of hands in the seat)."""
    turns = [([PLAYING, SEAT_FULL], Phase.PLAYING, 1)]
    if hand.from_split and hand.is_pair:
        turns.append(([SEAT_FULL], Phase.PLAYING, rules.max_hands))
    if not hand.from_split and len(hand.cards) == 2 and rules.asks_surrender_before_peek(up.value):
        turns.append(([BEFORE_PEEK], Phase.SURRENDER, 1))
    return turns


def _nets(hands: list[Hand], rules: Rules) -> Int16s:
    """Tabulate the result of every kind of hand against every kind of dealer's hand.

    All the dealer's totals below 17 count as one: the dealer stops there only if it does not
    matter.
    """
    ends = [(max(hand.total.points, 16), is_natural(hand.cards)) for hand in hands]
    dealers = dict(zip(ends, hands, strict=True))
    against = {
        end: [hand.settled(dealer.cards, rules).net for hand in hands]
        for end, dealer in dealers.items()
    }
    return np.array([against[end] for end in ends], dtype=np.int16).T.copy()
