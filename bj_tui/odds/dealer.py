"""How the dealer's hand ends, for thousands of shoes at once.

The chance of drawing a set of cards does not depend on their order. So the sets on which the
dealer stands are listed once, each with its number of legal orders, and a shoe only weighs them.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bj_tui.game.cards import ACE, TEN
from bj_tui.game.rules import Rules
from bj_tui.odds.drawing import ORDERS, PER_ORDER, Floats, Ints, distinct
from bj_tui.odds.values import DEALER_TOTALS

BLACKJACK_CARD = {ACE: TEN, TEN: ACE}
"""By up card, the second card that makes a blackjack."""

# Many hands share their aces to threes, or their fours to tens, so each half is worked out once.
_HALVES = (slice(0, 3), slice(3, TEN))
# Products at a time: few enough to stay in the processor's cache, and for BLAS to use one thread.
_BLOCK = 16_000

# What each of the dealer's totals takes from the 2 bets that a winner gets back, by player's total.
_TAKEN = 1.0 + np.sign(np.array(DEALER_TOTALS) - np.arange(22)[:, None])


def points_of(hard: int, has_ace: bool) -> int:
    return hard + 10 if has_ace and hard <= 11 else hard


@dataclass(frozen=True)
class Dealer:
    up: int
    hits_soft_17: bool
    peeked: bool

    def no_blackjack(self, shoes: Ints) -> Floats:
        if self.up not in BLACKJACK_CARD:
            return np.ones(len(shoes))
        chance: Floats = shoes[:, BLACKJACK_CARD[self.up] - 1] / shoes.sum(axis=1).clip(1)
        return 1 - chance

    def weight(self, shoes: Ints) -> Floats:
        """The share of all deals that the peek has not ruled out."""
        return self.no_blackjack(shoes) if self.peeked else np.ones(len(shoes))

    def standing(self, points: Ints, shoes: Ints) -> Floats:
        """What standing pays back for a bet of 1, where a dealer's blackjack pays back nothing."""
        taken: Floats = np.einsum("ij,ij->i", self.totals(shoes), _TAKEN[points])
        return 2 * self.no_blackjack(shoes) - taken

    def totals(self, shoes: Ints) -> Floats:
        """For each shoe, the chance of each of DEALER_TOTALS. A blackjack is none of them."""
        stands = _stands(self.up, self.hits_soft_17)
        sizes = shoes.sum(axis=1)
        by_size = sizes.argsort(kind="stable")
        shoes, sizes = shoes[by_size], sizes[by_size]
        (low, low_row), (high, high_row) = (
            _ways(shoes[:, half], *drawn)
            for half, drawn in zip(_HALVES, stands.halves, strict=True)
        )
        totals = np.empty((len(shoes), len(DEALER_TOTALS)))
        step = _BLOCK // len(stands.sizes)
        for first, last in pairwise([*np.flatnonzero(np.diff(sizes, prepend=-1)), len(shoes)]):
            weights = (stands.orders * PER_ORDER[sizes[first]].take(stands.sizes)).T
            for start in range(first, last, step):
                block = slice(start, min(start + step, last))
                ways = low.take(low_row[block], axis=0)
                ways *= high.take(high_row[block], axis=0)
                np.dot(ways, weights, out=totals[block])
        return np.take(totals, np.argsort(by_size), axis=0)


def _ways(shoes: Ints, drawn: Ints, drawn_row: Ints) -> tuple[Floats, Ints]:
    """A table of the ways to draw each set from each different shoe, and each shoe's row in it."""
    shoes, shoe_row = distinct(shoes)
    ways = np.ones((len(shoes), len(drawn)))
    for have, take in zip(shoes.T, drawn.T, strict=True):
        ways *= ORDERS.take(have, axis=0).take(take, axis=1)
    return ways.take(drawn_row, axis=1), shoe_row


class _Stands(NamedTuple):
    """Every set of draws on which the dealer stands."""

    halves: list[tuple[Ints, Ints]]  # of each half, the different ones and which each set has
    sizes: Ints
    orders: Floats  # by total and set, the number of legal orders


@cache
def _stands(up: int, hits_soft_17: bool) -> _Stands:
    rules = Rules(dealer_hits_soft_17=hits_soft_17)
    drawing: Counter[tuple[int, ...]] = Counter({(): 1})
    standing: Counter[tuple[tuple[int, ...], int]] = Counter()
    while drawing:
        shorter, drawing = drawing, Counter()
        for cards, orders in shorter.items():
            for card in range(ACE, min(TEN, 21 - up - sum(cards)) + 1):
                drawn = tuple(sorted((*cards, card)))
                hard = up + sum(drawn)
                points = points_of(hard, ACE in (up, drawn[0]))
                if rules.dealer_draws(points, points > hard):
                    drawing[drawn] += orders
                elif cards or points < 21:
                    standing[drawn, points] += orders
    sets = np.array([np.bincount(cards, minlength=TEN + 1)[1:] for cards, _ in standing])
    ends_on = np.equal.outer(DEALER_TOTALS, [points for _, points in standing])
    halves = [distinct(sets[:, half]) for half in _HALVES]
    return _Stands(halves, sets.sum(axis=1), ends_on * np.array([*standing.values()], dtype=float))
