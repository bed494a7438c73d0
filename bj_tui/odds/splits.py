"""The value of splitting, resplits included.

Each split hand is played as the same cards would be if they had been dealt unsplit. Its result then
depends on the other hands only through which of them paired again with their second card. By
inclusion and exclusion, the whole split reduces to one hand, dealt from shoes that lack 0 to 4
cards of the pair's value.
"""

from functools import cache
from math import comb

import numpy as np

from bj_tui.game.cards import ACE, TEN
from bj_tui.game.rules import Rules
from bj_tui.odds.drawing import ONE_CARD, Flags, Floats, Ints, chance_in_order
from bj_tui.odds.hands import HandValues
from bj_tui.odds.limits import resplits_allowed
from bj_tui.odds.values import TIE

_UNPAIRED = 0  # a second card is of two kinds: 0 does not pair the hand again, and 1 does
_MOST_REMOVED = 4  # cards of the pair's value that the sums for four hands take from the shoe


class SplitValues:
    """The values of splitting a pair of `value`.

    `single` is the index in `hands` of the hand that holds just one card of the pair.
    """

    def __init__(self, rules: Rules, hands: HandValues, single: int, value: int) -> None:
        self._hands, self._single = hands, single
        seconds = hands.after[single]
        pair = seconds[value - 1]

        hits, doubles = _way_of_playing(rules, hands, seconds, value)
        kinds = np.array([seconds != pair, seconds == pair])
        starts = ((seconds[kind & ~doubles], seconds[kind & doubles]) for kind in kinds)
        stakes = np.array([self._stakes(played, doubled, hits) for played, doubled in starts])

        unseen = hands.shoes[pair]
        most_gone = min(2 * resplits_allowed(rules, value, 2), unseen[value - 1])
        gone = np.arange(most_gone + 1)[:, None] * ONE_CARD[value - 1]
        shoes = (unseen - gone)[:, None]
        results = self._paid_back(shoes, stakes) - self._staked(shoes, kinds * (1.0 + doubles))
        self._results = results * chance_in_order(gone, unseen)[:, None]

    def result(self, waiting: int, resplits: int) -> float:
        """Return the mean result of `waiting` one-card hands that resplit up to this often."""
        return float((_terms(waiting, resplits)[: len(self._results)] * self._results).sum())

    def best_result(self, waiting: int, resplits: int) -> float:
        """Return the best `result` with at most `resplits`. It can pay to stop, as with tens."""
        return max(self.result(waiting, limit) for limit in range(resplits + 1))

    def _stakes(self, played: Ints, doubled: Ints, hits: Flags) -> Floats:
        """Return, for each final hand, its stake times the number of ways to reach it.

        The starting hands in `played` draw as `hits` says. Those in `doubled` take one card.
        """
        after, size = self._hands.after, len(hits)
        stakes = 2 * np.bincount(after[doubled].ravel(), minlength=size).astype(np.float64)
        orders = np.bincount(played, minlength=size)
        while len(reached := np.flatnonzero(orders > 0)):
            drawing, resting = reached[hits[reached]], reached[~hits[reached]]
            stakes[resting] += orders[resting]
            orders = np.bincount(after[drawing].ravel(), orders[drawing].repeat(TEN), size)
        return stakes[:-1]  # a bust pays nothing back

    def _paid_back(self, shoes: Ints, stakes: Floats) -> Floats:
        """Return one hand's mean payback, by shoe and by kind of second card."""
        hands = self._hands
        ends = np.flatnonzero(stakes.any(axis=0))
        drawn = hands.drawn[ends] - hands.drawn[self._single]
        paid = chance_in_order(drawn, shoes)
        shoe, end = paid.nonzero()
        left = shoes[shoe, 0] - drawn[end]
        paid[shoe, end] *= hands.dealer.standing(hands.points[ends[end]], left)
        return paid @ stakes[:, ends].T

    def _staked(self, shoes: Ints, stakes: Floats) -> Floats:
        """Return one hand's mean stake, by shoe and by kind of second card."""
        weights = self._hands.dealer.weight((shoes - ONE_CARD).clip(0).reshape(-1, TEN))
        return (chance_in_order(ONE_CARD, shoes) * weights.reshape(-1, TEN)) @ stakes.T


def _way_of_playing(
    rules: Rules, hands: HandValues, seconds: Ints, value: int
) -> tuple[Flags, Flags]:
    """Return which of all the hands are hit, and which of the hands in `seconds` are doubled."""
    may_draw = value != ACE or rules.hit_split_aces
    may_double = may_draw and rules.double_after_split
    doubles = np.array([may_double and rules.may_double_on(n) for n in hands.points[seconds]])
    doubles &= hands.double[seconds] > np.maximum(hands.stand, hands.hit)[seconds] + TIE
    return may_draw & (hands.hit > hands.stand + TIE), doubles


@cache
def _terms(waiting: int, resplits: int) -> Floats:
    """Return the weight of one hand's result, by pair cards removed and kind of second card."""
    terms = np.zeros((_MOST_REMOVED + 1, 2))

    def walk(waiting: int, paired: int, others: int) -> None:
        if waiting and paired < resplits:
            walk(waiting + 1, paired + 1, others)
            walk(waiting - 1, paired, others + 1)
            return
        # For each of the other hands, P(not a pair card) = P(any card) - P(a pair card).
        for more in range(others):
            terms[paired + more, _UNPAIRED] += others * (-1) ** more * comb(others - 1, more)
        for more in range(others + 1 if waiting else 0):
            terms[paired + more] += waiting * (-1) ** more * comb(others, more)

    walk(waiting, 0, 0)
    return terms
