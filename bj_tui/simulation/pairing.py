"""What judging the decks left by eye costs, measured by dealing the same shoes twice."""

from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from bj_tui.game.rules import Rules
from bj_tui.simulation.results import SURE, ResultsByCount, Sums, add_results, rounds_in
from bj_tui.training.ramp import Ramp

_GROUPS = 16
_FEWEST_GROUPS = 8  # whose scatter says something of the error


class EstimateCost(NamedTuple):
    """The share of SCORE, and so of the win at a given risk, that is lost."""

    share: float
    standard_error: float


@dataclass(frozen=True)
class PairedResults:
    """Results with the decks left known and with them judged, in independent groups of shoes.

    Most of the luck is the same for both, so their difference needs far fewer rounds than either.
    """

    groups: tuple[tuple[ResultsByCount, ResultsByCount], ...] = ()

    @property
    def rounds(self) -> int:
        return sum(rounds_in(exact) for exact, _judged in self.groups)

    def with_batch(self, exact: ResultsByCount, judged: ResultsByCount) -> "PairedResults":
        """Return the results with a batch added, as a new group or else to the oldest."""
        if len(self.groups) < _GROUPS:
            return PairedResults((*self.groups, (exact, judged)))
        oldest, *others = self.groups
        return PairedResults(
            (*others, (add_results(oldest[0], exact), add_results(oldest[1], judged)))
        )

    def cost(self, ramp: Ramp, rules: Rules) -> EstimateCost | None:
        """Return the cost to someone who bets this ramp, or None if the rounds cannot tell."""
        if (groups := len(self.groups)) < _FEWEST_GROUPS:
            return None
        counts = {count for pair in self.groups for tally in pair for count in tally}
        bets = {count: ramp.bet(count, rules) for count in counts}

        def money(tally: ResultsByCount) -> Sums:
            total = sum(at.total * bets[count] for count, at in tally.items())
            squares = sum(at.squares * bets[count] ** 2 for count, at in tally.items())
            return Sums(rounds_in(tally), total, squares)

        pairs = [(money(one), money(other)) for one, other in self.groups]
        exact, judged = (sum(side, Sums()) for side in zip(*pairs, strict=True))
        if any(side.mean <= SURE * side.error for side in (exact, judged)):
            return None
        kept = (judged.mean / judged.deviation / (exact.mean / exact.deviation)) ** 2
        # SCORE goes with the square of the win. The variance is known far better than that.
        scatter = (2 * (one.total / exact.total - two.total / judged.total) for one, two in pairs)
        error = kept * sqrt(sum(each**2 for each in scatter) * groups / (groups - 1))
        return EstimateCost(1 - kept, error)
