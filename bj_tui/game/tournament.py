"""The rules of a tournament: who is still in, who bets first, when it ends, and the places.

Entrants are numbered from 0 at the left. In a tournament's rounds, an entrant's number is also the
owner of their hands.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple

from bj_tui.game.cards import Counts
from bj_tui.game.money import DOLLAR, Cents
from bj_tui.game.rules import Rules

DEFAULT_ROUNDS = 15
MAX_ROUNDS = 50
MAX_ENTRANTS = 5


class Opponent(StrEnum):
    """The computer players who enter tournaments. Each value is the name in English."""

    BULL = "Bull"
    MAGPIE = "Magpie"
    TORTOISE = "Tortoise"
    FOX = "Fox"
    OWL = "Owl"
    SHARK = "Shark"


class Level(StrEnum):
    """How hard a tournament against the computer is, from the easiest."""

    OPEN = auto()
    MASTERS = auto()
    FINAL = auto()


OPPONENTS = {
    Level.OPEN: (Opponent.BULL, Opponent.MAGPIE, Opponent.TORTOISE),
    Level.MASTERS: (Opponent.BULL, Opponent.FOX, Opponent.OWL),
    Level.FINAL: (Opponent.FOX, Opponent.OWL, Opponent.SHARK),
}


@dataclass(frozen=True)
class Scoreboard:
    """Every entrant's chips after each round so far, and all that follows from them."""

    rules: Rules
    rounds: int
    history: tuple[tuple[Cents, ...], ...]  # a row for the start, then one for each round played

    def after_round(self, chips: tuple[Cents, ...]) -> "Scoreboard":
        """Return the scoreboard with one more finished round."""
        return replace(self, history=(*self.history, chips))

    @property
    def chips(self) -> tuple[Cents, ...]:
        """Each entrant's chips after the last finished round."""
        return self.history[-1]

    @property
    def played(self) -> int:
        """How many rounds are finished."""
        return len(self.history) - 1

    @property
    def round(self) -> int:
        """The round that is being bet on or played, from 1. At the end, the last one played."""
        return self.played if self.is_over else self.played + 1

    @property
    def still_in(self) -> tuple[int, ...]:
        """The entrants who can cover the minimum bet, from the left."""
        return self._still_in_after(self.played)

    @property
    def is_over(self) -> bool:
        return self.played >= self.rounds or len(self.still_in) <= 1

    @property
    def is_last_round(self) -> bool:
        """Whether the final round is being bet on or played."""
        return not self.is_over and self.round == self.rounds

    @property
    def order(self) -> tuple[int, ...]:
        """The entrants of `round`, in the order in which they bet and play."""
        first = 0
        for finished in range(1, self.round):
            still_in = self._still_in_after(finished)
            first = next((each for each in still_in if each > first), still_in[0])
        entrants = self._still_in_after(self.round - 1)
        return tuple(sorted(entrants, key=lambda each: (each < first, each)))

    def next_to_bet(self, bets: Sequence[Cents]) -> int | None:
        """Return whose turn it is to bet, given each entrant's bet so far. None means nobody's."""
        return None if self.is_over else next((each for each in self.order if not bets[each]), None)

    def out_in_round(self, entrant: int) -> int | None:
        """Return the round that left an entrant with less than the minimum, if any did."""
        rounds = range(len(self.history))
        return next((each for each in rounds if entrant not in self._still_in_after(each)), None)

    @property
    def places(self) -> tuple[int, ...]:
        """Each entrant's place, from 1. Those who are out come last, by how long they lasted."""
        never = self.rounds + 1
        scores = [(self.out_in_round(at) or never, chips) for at, chips in enumerate(self.chips)]
        return tuple(1 + sum(other > score for other in scores) for score in scores)

    def highest_bet(self, entrant: int) -> Cents:
        """Return the most that an entrant may bet on the coming round."""
        return min(self.rules.max_cents, self.chips[entrant] // DOLLAR * DOLLAR)

    def _still_in_after(self, finished: int) -> tuple[int, ...]:
        row = self.history[finished]
        return tuple(entrant for entrant, chips in enumerate(row) if chips >= self.rules.min_cents)


class BettingTurn(NamedTuple):
    """All that an entrant can see when it is their turn to bet."""

    scoreboard: Scoreboard
    bets: tuple[Cents, ...]  # by entrant; 0 for one who is out, or has yet to bet
    entrant: int
    unseen: Counts
