"""Cards: their text form ("Th"), the total of a hand, and counts of cards by value."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bj_tui.refusal import Reason, Refusal

RANKS = "A23456789TJQK"
SUITS = "shdc"
ACE, TEN = 1, 10
VALUE_NAMES = RANKS[:TEN]

Counts = tuple[int, ...]
"""How many cards there are of each value: aces at index 0, all ten-values at index 9."""

_VALUES = {rank: min(number, TEN) for number, rank in enumerate(RANKS, start=1)}
_TYPED_CARD = re.compile(r"(10|[a2-9tjqk])([shdc]?)")
_SUIT_LETTERS = str.maketrans("♠♥♦♣", SUITS, "\ufe0f")


class Card(NamedTuple):
    """A playing card. Its rank is a character of RANKS, and its suit one of SUITS."""

    rank: str
    suit: str = ""  # empty if the card was typed without a suit

    @property
    def value(self) -> int:
        """The card's value, from 1 for an ace to 10 for a ten or a face card."""
        return _VALUES[self.rank]

    def __str__(self) -> str:
        return self.rank + self.suit


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)


class Total(NamedTuple):
    """The best total of a hand."""

    points: int
    soft: bool  # whether an ace counts as 11


def total_of(cards: Sequence[Card]) -> Total:
    """Return the total of the cards, counting one ace as 11 if that does not bust."""
    values = [card.value for card in cards]
    soft = ACE in values and sum(values) <= 11
    return Total(sum(values) + 10 * soft, soft)


def is_natural(cards: Sequence[Card]) -> bool:
    """Return whether the cards are just an ace and a ten-value."""
    return len(cards) == 2 and total_of(cards).points == 21


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards as people type them: "A k, 10h", "AK5T", "8-8"."""
    cards = []
    for word in re.findall(r"[^\s,;/+–-]+", text):
        letters = word.lower().translate(_SUIT_LETTERS)
        if not letters or _TYPED_CARD.sub("", letters):
            raise Refusal(Reason.UNKNOWN_CARD, text=word)
        for rank, suit in _TYPED_CARD.findall(letters):
            cards.append(Card(rank.replace("10", "T").upper(), suit))
    return tuple(cards)


def format_cards(cards: Iterable[Card]) -> str:
    """Write cards in the form that `parse_cards` reads: "As Th"."""
    return " ".join(map(str, cards))


def count_values(cards: Iterable[Card]) -> Counts:
    """Count the cards of each value."""
    counts = [0] * TEN
    for card in cards:
        counts[card.value - 1] += 1
    return tuple(counts)


def full_counts(decks: int) -> Counts:
    """Return the number of cards of each value in a full shoe."""
    return (4 * decks,) * 9 + (16 * decks,)


def without(counts: Counts, cards: Iterable[Card]) -> Counts:
    """Return the counts with these cards removed. Refuse a card of which none is left."""
    left = list(counts)
    for card in cards:
        left[card.value - 1] -= 1
        if left[card.value - 1] < 0:
            raise Refusal(Reason.CARD_NOT_IN_SHOE, card=str(card))
    return tuple(left)
