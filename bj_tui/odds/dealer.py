"""The chances of the dealer's final totals, computed for thousands of shoes at once.

The chance of drawing a set of cards does not depend on their order. So the sets on which the dealer
stands are listed once, each with the number of orders in which the dealer can draw it. For a given
shoe, all that remains is to add up the chances of those sets.
"""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bj_tui.game.cards import ACE, TEN, Counts
from bj_tui.game.rules import Rules
from bj_tui.odds.drawing import ORDERS, PER_ORDER, Floats, Ints, chance_in_order, distinct
from bj_tui.odds.values import DEALER_TOTALS

BLACKJACK_CARD = {ACE: TEN, TEN: ACE}
"""By up card, the second card that makes a blackjack."""

CHARLIE = 22
"""The points that a Charlie is given, so that it beats any total of the dealer's."""

_CARDS = range(ACE, TEN + 1)
# Many shoes have the same counts of aces to threes, or of fours to tens. So a shoe is cut into
# those two halves, and each different half is computed once.
_HALVES = (slice(0, 3), slice(3, TEN))
# How many products are computed at a time. They fit the processor's cache, and BLAS stays on
# one thread.
_BLOCK_SIZE = 24_000

# A winner gets 2 bets back. [player's total, dealer's total] gives how many of them are lost:
# 0 for a win, 1 for a push and 2 for a loss.
_LOST_TO_TOTAL = 1.0 + np.sign(np.array(DEALER_TOTALS) - np.arange(CHARLIE + 1)[:, None])


def points_of(hard: int, has_ace: bool) -> int:
    """Return a hand's best total, given its total with every ace as 1."""
    return hard + 10 if has_ace and hard <= 11 else hard


class BlackjackEffect(Enum):
    """What a dealer's blackjack would do to the hand that is being valued."""

    RULED_OUT = auto()  # the dealer has peeked, and has none
    TAKES_ALL = auto()  # it takes doubles and splits too
    TAKES_ONE_BET = auto()  # before the peek, or where only original bets are lost
    TAKES_NOTHING = auto()  # the original bet is on an earlier hand of the split


@dataclass(frozen=True)
class DealerOdds:
    """The dealer's chances with one up card. `shoes` has a row of counts for each shoe.

    See `odds.hands` for the meaning of a payback.
    """

    up: int
    hits_soft_17: bool
    blackjack: BlackjackEffect

    @property
    def peeked(self) -> bool:
        return self.blackjack is BlackjackEffect.RULED_OUT

    def no_blackjack(self, shoes: Ints) -> Floats:
        """Return, for each shoe, the chance that the dealer's second card makes no blackjack."""
        if self.up not in BLACKJACK_CARD:
            return np.ones(len(shoes))
        chance: Floats = shoes[:, BLACKJACK_CARD[self.up] - 1] / shoes.sum(axis=1).clip(1)
        return 1 - chance

    def weight(self, shoes: Ints) -> Floats:
        """Return, for each shoe, the share of deals in which the player's moves matter."""
        if self.blackjack is BlackjackEffect.TAKES_ALL:
            return np.ones(len(shoes))
        return self.no_blackjack(shoes)

    def result(self, payback: float, weight: float) -> float:
        """Turn a payback into a mean result. A deal that the peek has ruled out counts as 0."""
        is_spared = self.blackjack in (BlackjackEffect.RULED_OUT, BlackjackEffect.TAKES_NOTHING)
        return payback - (weight if is_spared else 1)

    def ev(self, result: float, weight: float) -> float:
        """Turn a mean result into an expected value, given what the peek has shown."""
        return result / weight if self.peeked else result

    def ends(self, unseen: Counts) -> Floats:
        """Return the chance of each of DEALER_ENDS for one shoe, ignoring any peek."""
        stands, shoe = _standing_sets(self.up, self.hits_soft_17), np.array([unseen])
        totals = (stands.orders * chance_in_order(stands.sets, shoe)).sum(axis=1)
        no_blackjack = self.no_blackjack(shoe)[0]
        return np.array([*totals, max(no_blackjack - totals.sum(), 0), 1 - no_blackjack])

    def standing(self, points: Ints, shoes: Ints) -> Floats:
        """Return the payback of standing on `points` in each shoe. A blackjack pays back 0."""
        if not len(shoes):
            return np.zeros(0)
        taken: Floats = np.einsum("ij,ij->i", self._totals(shoes), _LOST_TO_TOTAL[points])
        return 2 * self.no_blackjack(shoes) - taken

    def _totals(self, shoes: Ints) -> Floats:
        """Return the chance of each of DEALER_TOTALS for each shoe. A blackjack is not a 21."""
        stands = _standing_sets(self.up, self.hits_soft_17)
        shoes, shoe_row = distinct(shoes)
        sizes = shoes.sum(axis=1)
        (low, low_row), (high, high_row) = (
            _ways_to_draw(shoes[:, half], *drawn)
            for half, drawn in zip(_HALVES, stands.halves, strict=True)
        )
        totals = np.empty((len(DEALER_TOTALS), len(shoes), 1))
        step = _BLOCK_SIZE // stands.orders.size
        # The shoes are sorted by size, and each run of one size shares its weights.
        for first, last in pairwise([0, *np.flatnonzero(sizes[1:] > sizes[:-1]) + 1, len(shoes)]):
            weights = (stands.orders * PER_ORDER[sizes[first]].take(stands.sizes))[..., None]
            for start in range(first, last, step):
                block = slice(start, min(start + step, last))
                ways = low.take(low_row[block], axis=0)
                ways *= high.take(high_row[block], axis=0)
                by_total = ways.reshape(-1, *stands.orders.shape).swapaxes(0, 1)
                np.matmul(by_total, weights, out=totals[:, block])
        return totals[:, shoe_row, 0].T


def _ways_to_draw(shoes: Ints, drawn: Ints, drawn_row: Ints) -> tuple[Floats, Ints]:
    """Return the ways to draw each set from each different shoe, and each shoe's row in that."""
    shoes, shoe_row = distinct(shoes)
    ways = np.ones((len(shoes), len(drawn)))
    for have, take in zip(shoes.T, drawn.T, strict=True):
        ways *= ORDERS.take(have, axis=0).take(take, axis=1)
    return ways.take(drawn_row, axis=1), shoe_row


class _StandingSets(NamedTuple):
    """Every set of drawn cards on which the dealer stands, with a row for each total."""

    sets: Ints
    sizes: Ints
    orders: Floats  # in how many orders the dealer can draw each set; 0 for padding
    halves: list[tuple[Ints, Ints]]  # the result of `distinct` for each of _HALVES


@cache
def _standing_sets(up: int, hits_soft_17: bool) -> _StandingSets:
    by_total = _legal_orders(up, Rules(dealer_hits_soft_17=hits_soft_17))
    orders = np.zeros((len(by_total), max(map(len, by_total))))
    sets = np.zeros((*orders.shape, TEN), dtype=np.intp)
    for row, found in enumerate(by_total):
        orders[row, : len(found)] = list(found.values())
        sets[row, : len(found)] = [[cards.count(card) for card in _CARDS] for cards in found]
    halves = [distinct(sets.reshape(-1, TEN)[:, half]) for half in _HALVES]
    return _StandingSets(sets, sets.sum(axis=-1), orders, halves)


def _legal_orders(up: int, rules: Rules) -> list[Counter[tuple[int, ...]]]:
    """For each of DEALER_TOTALS, count the orders in which each set of cards reaches it."""
    drawing: Counter[tuple[int, ...]] = Counter({(): 1})
    standing: dict[int, Counter[tuple[int, ...]]] = {total: Counter() for total in DEALER_TOTALS}
    while drawing:
        shorter, drawing = drawing, Counter()
        for cards, orders in shorter.items():
            for card in _CARDS[: 21 - up - sum(cards)]:
                drawn = tuple(sorted((*cards, card)))
                hard = up + sum(drawn)
                points = points_of(hard, ACE in (up, drawn[0]))
                if rules.dealer_draws(points, points > hard):
                    drawing[drawn] += orders
                elif cards or points < 21:
                    standing[points][drawn] += orders
    return list(standing.values())
