"""Card counting systems. A count is computed from the unseen cards, so it is never saved."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor
from typing import Literal, NamedTuple

from bj_tui.game.cards import DECK, Card, full_counts
from bj_tui.game.position import Position

SystemName = Literal["hi-lo", "ko", "hi-opt-2", "omega-2", "zen"]


class Count(NamedTuple):
    """The count at one moment."""

    running: int
    true: float | None  # None in an unbalanced system
    decks_left: float


@dataclass(frozen=True)
class System:
    """A card counting system."""

    title: str
    tags: tuple[int, ...]  # what each card adds to the count: ace, 2 to 9, ten

    @cached_property
    def deck_total(self) -> int:
        """The count of a whole deck, which is 0 in a balanced system."""
        return self.tally(DECK)

    @property
    def pivot(self) -> int:
        """The running count that means the same advantage at any depth of the shoe."""
        return self.deck_total

    def start(self, decks: int) -> int:
        """Return the running count of a fresh shoe: 0 if balanced, and 4 - 4 * decks in KO."""
        return self.deck_total * (1 - decks)

    def tally(self, cards: Iterable[Card]) -> int:
        """Return the sum of the cards' tags."""
        return sum(self.tags[card.value - 1] for card in cards)

    def count(self, position: Position) -> Count:
        """Return the count of all the cards that have been seen since the shuffle."""
        decks, unseen = position.rules.decks, position.unseen
        seen = zip(self.tags, full_counts(decks), unseen, strict=True)
        running = self.start(decks) + sum(tag * (full - left) for tag, full, left in seen)
        true = None if self.deck_total else running * len(DECK) / max(sum(unseen), 1)
        return Count(running, true, sum(unseen) / len(DECK))

    def reading(self, position: Position) -> float:
        """Return the count that indices and ramps use: true if balanced, otherwise running."""
        count = self.count(position)
        return count.running if count.true is None else count.true

    def careful_readings(self, position: Position) -> set[float]:
        """Return `reading`, and what a person gets who judges the decks left to a half."""
        running, true, decks_left = self.count(position)
        return {running} if true is None else {true, *by_half_decks(running, decks_left)}


def by_half_decks(running: int, decks_left: float) -> set[float]:
    """Return the true count with the decks left judged to the nearest half.

    A tray that is midway between two halves may be judged either way, which gives two counts.
    """
    halves = ceil(2 * decks_left - 0.5), floor(2 * decks_left + 0.5)
    return {2 * running / max(each, 1) for each in halves}


HI_LO = System("Hi-Lo", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1))

SYSTEMS: dict[SystemName, System] = {
    "hi-lo": HI_LO,
    "ko": System("KO", (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1)),
    "hi-opt-2": System("Hi-Opt II", (0, 1, 1, 2, 2, 1, 1, 0, 0, -2)),
    "omega-2": System("Omega II", (0, 1, 1, 2, 2, 2, 1, 0, -1, -2)),
    "zen": System("Zen", (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)),
}
