"""The values of standing, hitting and doubling, for every hand that can grow from a given one.

The figures are *paybacks*: what a bet of 1 returns on average, the bet included. A win returns 2, a
push 1, and a loss 0. A deal in which the dealer's blackjack decides the hand, however it is played,
also counts as 0. That lets every card be drawn with its plain chance, and the peek be allowed for
once, at the end: after a peek, expected value = payback / weight - 1, where `weight` is the chance
that the dealer has no blackjack.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bj_tui.game.cards import ACE, Counts
from bj_tui.game.position import Action
from bj_tui.odds.dealer import CHARLIE, DealerOdds
from bj_tui.odds.drawing import ONE_CARD, VALUES, Flags, Floats, Ints

START = 0
"""The index of the starting hand, which has drawn nothing yet."""


class HandValues:
    """The paybacks of every hand that can be reached by drawing to the cards in `values`.

    Each attribute is an array with an entry for each hand. `drawn` has the cards that it drew, and
    `shoes` the cards that are left. `after[hand, card]` is the hand that one more card makes.
    `stand`, `hit` and `double` are its paybacks. `stand` and `hit` have one extra entry at the end,
    which stands for any bust hand.
    """

    def __init__(
        self, dealer: DealerOdds, values: Sequence[int], unseen: Counts, charlie: int
    ) -> None:
        self.dealer = dealer
        most_cards = charlie - len(values) if charlie else None
        self.drawn, self.after, self.lengths = _reachable_sets(21 - sum(values), most_cards)
        shoes = np.array(unseen) - self.drawn
        possible = np.flatnonzero(shoes.min(axis=1) >= 0)
        self.shoes = shoes = shoes.clip(0)
        hard = sum(values) + self.drawn @ VALUES
        has_ace = (self.drawn[:, 0] > 0) | (ACE in values)
        self.points: Ints = hard + 10 * (has_ace & (hard <= 11))
        self.soft: Flags = self.points > hard
        if charlie:
            self.points[self.drawn.sum(axis=1) == most_cards] = CHARLIE
        self.weight = dealer.weight(shoes)

        self.stand = np.zeros(len(shoes) + 1)
        self.stand[possible] = dealer.standing(self.points[possible], shoes[possible])

        may_draw = (self.points < 21) | ((self.points == 21) & self.soft & bool(charlie))
        next_card = shoes * (may_draw / shoes.sum(axis=1).clip(1))[:, None]
        self.hit, best = np.zeros_like(self.stand), self.stand.copy()
        for length in reversed(self.lengths):
            self.hit[length] = _mean(best.take(self.after[length]), next_card[length])
            np.maximum(self.stand[length], self.hit[length], out=best[length])
        self.double = 2 * _mean(self.stand.take(self.after), next_card) - self.weight

    def paybacks(self, hand: int) -> dict[Action, float]:
        """Return the paybacks of standing, hitting and doubling, whether legal or not."""
        moves = {Action.STAND: self.stand, Action.HIT: self.hit, Action.DOUBLE: self.double}
        return {move: float(paid[hand]) for move, paid in moves.items()}


def _mean(by_card: Floats, chances: Floats) -> Floats:
    mean: Floats = np.einsum("ij,ij->i", by_card, chances)
    return mean


class _ReachableSets(NamedTuple):
    """The sets of cards that a hand can draw without busting."""

    drawn: Ints  # every set of cards that fits, the shortest first
    after: Ints  # [set, card]: the index of the set with that card added; len(drawn) for a bust
    lengths: list[slice]  # where the sets of each length are in `drawn`


@cache
def _reachable_sets(room: int, most_cards: int | None) -> _ReachableSets:
    """List the sets of cards whose values add up to at most `room`, with an ace as 1."""
    digits = 32 ** np.arange(len(VALUES), dtype=np.int64)  # a set's key has a digit for each value
    levels = [np.zeros((1, len(VALUES)), dtype=np.intp)]
    for _ in range(most_cards or room):
        longer = (levels[-1][:, None] + ONE_CARD).reshape(-1, len(VALUES))
        longer = longer[longer @ VALUES <= room]
        levels.append(longer[np.unique(longer @ digits, return_index=True)[1]])
    drawn = np.concatenate(levels)
    keys = drawn @ digits
    fits = (drawn @ VALUES)[:, None] + VALUES <= room
    fits[len(drawn) - len(levels[-1]) :] = False
    by_key = keys.argsort()
    after = np.full(fits.shape, len(drawn))
    after[fits] = by_key[keys.searchsorted((keys[:, None] + digits)[fits], sorter=by_key)]
    bounds = np.cumsum([0, *map(len, levels)]).tolist()
    return _ReachableSets(drawn, after, [slice(*pair) for pair in pairwise(bounds)])
