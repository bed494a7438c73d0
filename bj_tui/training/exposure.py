"""Bets and the shoes that they were made on, in a form that can be added over any rounds.

A shoe is described by eleven *traits*: the share of each card value, and its `swing`. An *exposure*
is each trait times the cents that were bet. `removal.worth_of_traits` gives the weights that turn a
sum of exposures into what the bets were expected to win.
"""

from bj_tui.game.cards import DECK, TEN, Counts, full_counts
from bj_tui.game.money import Cents
from bj_tui.training.counting import HI_LO

Exposure = tuple[float, ...]

NO_EXPOSURE: Exposure = (0.0,) * (TEN + 1)

_MEAN_SQUARED_TAG = sum(HI_LO.tally([card]) ** 2 for card in DECK) / len(DECK)


def exposure(cents: Cents, unseen: Counts, decks: int) -> Exposure:
    """Return the exposure of a bet that was made on these unseen cards."""
    return tuple(
        cents * trait for trait in (*(n / sum(unseen) for n in unseen), swing(unseen, decks))
    )


def cents_in(bets: Exposure) -> float:
    """Return the total amount that was bet in an exposure."""
    return sum(bets[:TEN])


def swing(unseen: Counts, decks: int) -> float:
    """Measure how far the unseen cards are from neutral, in either direction.

    It is the square of their mean Hi-Lo tag, less the average of that square at this depth.
    """
    left, full = sum(unseen), sum(full_counts(decks))
    mean_tag = sum(tag * count for tag, count in zip(HI_LO.tags, unseen, strict=True)) / left
    return mean_tag**2 - _MEAN_SQUARED_TAG * (full - left) / (left * (full - 1))
