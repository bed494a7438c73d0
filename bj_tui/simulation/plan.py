"""The description of what to simulate. This module does not import NumPy."""

from dataclasses import dataclass
from typing import Literal

from bj_tui.game.rules import Rules
from bj_tui.odds.chart import Chart
from bj_tui.training.counting import HI_LO, System
from bj_tui.training.indices import IndexPlay

MAX_ROUNDS = 100_000_000_000  # hours on a few cores, for an error of 0.0004 points
MAX_JOBS = 256
BATCH_HANDS = 750_000  # a run reports its progress after each batch

DeckEstimate = Literal["exact", "half", "whole"]
"""How finely the player judges the decks that are left, to work out a true count."""


@dataclass(frozen=True)
class Seating:
    """Who sits at the table, and at which counts the player bets or leaves."""

    computers: int = 0
    spots: int = 1  # how many the player has, all with the same bet
    enter: int | None = None  # below this count the player watches
    leave: int | None = None  # below this count the player moves to a fresh shoe

    @property
    def seats(self) -> int:
        return self.computers + self.spots

    def plays_at(self, count: int) -> bool:
        """Return whether the player bets at this count, rather than watching."""
        return self.enter is None or count >= self.enter


ALONE = Seating()


@dataclass(frozen=True)
class Plan:
    """Everything that the results at each count depend on. Bet sizes are applied afterwards."""

    rules: Rules
    chart: Chart
    indices: tuple[IndexPlay, ...] = ()
    system: System = HI_LO
    seating: Seating = ALONE
    estimate: DeckEstimate = "exact"
    is_paired: bool = False  # whether another way of playing is to be dealt the same shoes
