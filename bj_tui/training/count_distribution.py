"""How often each count comes up in a table's shoe, and how rich the unseen cards are at it.

*Richness* is the running count, less the pivot, divided by the decks unseen. In a balanced system
it is the true count. A hand's *drift* is how much richer the cards are than if the hand had been
dealt from a full shoe.
"""

import numpy as np

from bj_tui.game.cards import DECK, full_counts
from bj_tui.game.rules import Rules
from bj_tui.odds.drawing import Floats, Ints
from bj_tui.training.counting import HI_LO, System

_WIDEST = 50  # counts beyond this are treated as this
_DEPTHS = 32  # how many depths of the shoe are sampled
_FEWEST_UNSEEN = 10
_DEVIATIONS = 6


class CountDistribution:
    """The distribution of one system's count over the depths of one table's shoe."""

    def __init__(self, rules: Rules, system: System, per_point: int = 1) -> None:
        """Round the counts down to steps of 1 / `per_point`."""
        self._system, self._per_point = system, per_point
        self._tags, self._full = np.array(system.tags), np.array(full_counts(rules.decks))
        self._deepest = max(rules.cut_card, len(DECK) // 2)  # one round can take half a deck
        self._known: dict[tuple[int, int], Floats] = {}
        self.counts = np.arange(-_WIDEST * per_point, _WIDEST * per_point + 1) / per_point

    def richness(self, shoes: Ints) -> Floats:
        """Return the richness of each shoe."""
        richness: Floats = -len(DECK) * (shoes @ self._tags) / shoes.sum(axis=-1)
        return richness

    def in_hi_lo(self) -> Floats:
        """Return the mean Hi-Lo true count at each count, which puts all systems on one scale."""
        chance, drift, _ = self.moments(self._full[None])[0]
        tags = self._tags - np.average(self._tags, weights=self._full)
        scale = (self._full * tags) @ HI_LO.tags / ((self._full * tags) @ tags)
        seen = chance > 0  # one deck has no true count between -1 and 0
        filled: Floats = scale * np.interp(
            self.counts, self.counts[seen], drift[seen] / chance[seen]
        )
        return filled

    def moments(self, shoes: Ints) -> Floats:
        """Return, as [hand, power, count], the count's chance times the mean of drift ** power.

        The powers are 0, 1 and 2. A hand is given as the full shoe less its cards and the up card.
        """
        keys = list(zip(shoes.sum(axis=1).tolist(), (shoes @ self._tags).tolist(), strict=True))
        self._known |= {key: self._moments(*key) for key in set(keys) - self._known.keys()}
        return np.array([self._known[key] for key in keys])

    def _moments(self, cards: int, tags: int) -> Floats:
        """Compute `moments` for one shoe of this many cards, whose tags add up to `tags`.

        Every depth is taken as equally likely, and the sum of the unseen cards' tags as normal.
        """
        deepest = min(self._deepest, cards - _FEWEST_UNSEEN)
        seen = np.unique(np.linspace(0, deepest, _DEPTHS).round())[:, None]
        unseen, mean_tag = cards - seen, tags / cards
        tag_variance = np.average(self._tags**2, weights=self._full) - mean_tag**2
        variance = (tag_variance * seen * unseen / (cards - 1)).clip(0.01)
        widest = int(abs(tags) + _DEVIATIONS * variance.max() ** 0.5)
        unseen_tags = np.arange(-widest, widest + 1)
        chances = np.exp(-((unseen_tags - unseen * mean_tag) ** 2) / (2 * variance))
        chances /= chances.sum(axis=1, keepdims=True)

        drift = len(DECK) * (mean_tag - unseen_tags / unseen)
        # Centre the square, so that a move's mean over all counts is its value off a full shoe.
        square = drift**2 - (chances * drift**2).sum(axis=1, keepdims=True)
        running = self._per_point * (self._system.pivot - unseen_tags)
        floored = np.where(self._system.pivot, running, running * len(DECK) // unseen)
        at = (floored + len(self.counts) // 2).clip(0, len(self.counts) - 1).astype(np.intp)
        weighted = (chances * power / len(seen) for power in (1, drift, square))
        return np.array([np.bincount(at.ravel(), w.ravel(), len(self.counts)) for w in weighted])
