"""Positions that are made up rather than dealt, for the `odds` command and for flash cards."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement
from random import Random

from bj_tui.game.cards import (
    ACE,
    DECK,
    SUITS,
    TEN,
    VALUE_NAMES,
    Card,
    Total,
    full_counts,
    is_natural,
    total_of,
    without,
)
from bj_tui.game.hand import Hand
from bj_tui.game.position import Phase, Position
from bj_tui.game.rules import Rules
from bj_tui.odds.chart import Cell
from bj_tui.refusal import Cause, Reason, Refusal

_AMPLE_BETS = 100  # more than any splits and doubles can take


def situation(
    rules: Rules, cards: Sequence[Card], up: Card, removed: Sequence[Card] = ()
) -> Position:
    """Return this hand's turn after the peek, in a full shoe less the `removed` cards.

    Refuse a hand that could not have a decision to make.
    """
    unseen = without(full_counts(rules.decks), [*cards, up, *removed])
    hand = Hand(seat=0, bet=rules.min_cents, cards=tuple(cards))
    points, left = hand.total.points, sum(unseen)
    blackjack_cards = {ACE: unseen[TEN - 1], TEN: unseen[ACE - 1]}.get(up.value)
    faults = {
        Cause.TOO_FEW_CARDS: len(cards) < 2,
        Cause.BUST: points > 21,
        Cause.TWENTY_ONE: points == 21 and hand.stands_by_itself(rules),
        Cause.CHARLIE: hand.is_charlie(rules),
        Cause.NO_CARDS_LEFT: left == 0,
        Cause.DEALER_HAS_BLACKJACK: rules.hole_card and blackjack_cards == left,
    }
    for cause, applies in faults.items():
        if applies:
            raise Refusal(Reason.IMPOSSIBLE_HAND, cause)
    return Position(
        rules,
        bankrolls=(_AMPLE_BETS * rules.min_cents,),
        unseen=unseen,
        phase=Phase.PLAYING,
        hands=(hand,),
        dealer=(up,),
        hole_down=rules.hole_card,
        active=0,
    )


def before_the_peek(position: Position) -> Position | None:
    """Return the offer of early surrender that came before this turn, or None if none did."""
    is_asked = position.rules.asks_surrender_before_peek(position.dealer[0].value)
    is_first = len(position.hand.cards) == 2
    return replace(position, phase=Phase.SURRENDER) if is_asked and is_first else None


def hands_in(cell: Cell) -> list[tuple[Card, ...]]:
    """Return the shortest hands that fall in a cell's row, as cards without suits."""
    if cell.section == "pair":
        return [(Card(cell.row),) * 2]
    total = Total(int(cell.row), soft=cell.section == "soft")
    for size in (2, 3):
        hands = _by_total(size)[total]
        if unpaired := [cards for cards in hands if size > 2 or cards[0] != cards[1]]:
            return unpaired
    return hands_in(Cell("pair", "A" if total.soft else "2", cell.up))  # soft 12 and hard 4


def long_hands_in(cell: Cell, size: int) -> list[tuple[Card, ...]]:
    """Return the cell's hands of `size` cards that one deck can deal beside the up card."""
    hands = _by_total(size)[Total(int(cell.row), soft=cell.section == "soft")]
    up = Card(cell.up)
    return [cards for cards in hands if max(map((*cards, up).count, cards)) <= len(SUITS)]


@cache
def _by_total(size: int) -> dict[Total, list[tuple[Card, ...]]]:
    hands = defaultdict(list)
    for cards in combinations_with_replacement(map(Card, VALUE_NAMES), size):
        hands[total_of(cards)].append(cards)
    return hands


def example(rules: Rules, cell: Cell, rng: Random, size: int | None = None) -> Position:
    """Return a random hand of this cell, with ranks and suits. Refuse one with no decision."""
    wanted = rng.choice(long_hands_in(cell, size) if size else hands_in(cell))
    deck = rng.sample(DECK, len(DECK))
    dealt: list[Card] = []
    for like in (Card(cell.up), *rng.sample(wanted, len(wanted))):
        dealt.append(next(card for card in deck if card.value == like.value and card not in dealt))
    up, *cards = dealt
    if is_natural(cards[:2]):  # nobody draws to a blackjack
        cards.sort(key=lambda card: card.value)
    return situation(rules, cards, up)
