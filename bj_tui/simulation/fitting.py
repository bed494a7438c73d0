"""Finding the ramps that a bankroll carries at a given risk of ruin. This needs no NumPy."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import ceil, inf, log, sqrt
from typing import NamedTuple

from bj_tui.game.money import DOLLAR, Cents
from bj_tui.simulation.betting import (
    MOST_STEPS,
    CountStats,
    Sizing,
    chip_ladder,
    count_stats,
    sizings,
)
from bj_tui.simulation.results import SURE, ResultsByCount, rounds_in
from bj_tui.training.ramp import Ramp

LEAST_PLAYED = 0.05  # nobody stands behind a table to bet on fewer of its rounds than this
_FEWEST_TOP_BETS = 10  # in a bankroll. With fewer, the formula for ruin no longer holds
_RARE = 0.005  # the highest counts share a bet until together they make this share of rounds

_HUNDREDS = (digit * 10**zeros for zeros in range(2, 6) for digit in (1, 2, 3, 5))
ROUND_BETS = tuple(dollars * DOLLAR for dollars in (1, 2, 3, 5, 10, 15, 25, 50, 75, *_HUNDREDS))
"""The amounts at which a table's minimum, or a player's lowest bet, is usually set."""


class BetLimits(NamedTuple):
    """What a plan may bet."""

    low: Cents
    high: Cents
    ratio: float  # of its highest bet to its lowest, at most
    may_wait: bool  # whether it may watch the low counts


class Candidate(NamedTuple):
    """A way of betting, and the bankroll that carries it with a margin for the run's error."""

    sizing: Sizing
    stats: Sequence[CountStats]
    bankroll_needed: float  # in cents

    @property
    def ramp(self) -> Ramp:
        return self.sizing.ramp(self.stats)

    @property
    def enter(self) -> int | None:
        """The count that it waits for, if it does not bet at all the counts of the tally."""
        first = sum(not bet for bet in self.sizing.bets)
        return self.stats[first].true_count if first else None


def candidates(
    tally: ResultsByCount, watched: int, limits: BetLimits, bankroll: Cents, risk: float
) -> list[Candidate]:
    """List the ramps that the bankroll carries, the one that wins most first.

    If it carries none, list only the one that needs the least bankroll. If no ramp is known to win,
    list none. `watched` is the number of further rounds, which the tally leaves out.
    """
    if not (stats := _grouped(count_stats(tally))):
        return []
    rounds = rounds_in(tally)
    least_played = LEAST_PLAYED * (rounds + watched) / rounds
    shares = accumulate(at.frequency for at in reversed(stats))
    # The index of the highest count at which a plan may enter.
    latest = max(sum(share >= least_played for share in shares) - 1, 0)
    if stats[latest].kelly_share <= 0:
        limits = limits._replace(may_wait=False)

    def needed(sizing: Sizing) -> float:
        # The plan must still fit if its true win is at the low end of what the run allows.
        if (sure_win := sizing.mean - SURE * sqrt(sizing.square / rounds)) <= 0:
            return inf
        return max(-log(risk) * sizing.square / (2 * sure_win), _FEWEST_TOP_BETS * sizing.bets[-1])

    fitting: list[Candidate] = []
    for ladder in _ladders(limits):
        found = [
            Candidate(each, stats, needed(each))
            for each in sizings(stats, ladder)
            if each.bets[latest]
        ]
        if carried := [each for each in found if each.bankroll_needed <= bankroll]:
            fitting += carried
        elif fitting:
            break  # higher bets only need more
        else:
            winning = (each for each in found if each.bankroll_needed < inf)
            return sorted(winning, key=lambda each: each.bankroll_needed)[:1]
    return sorted(fitting, key=lambda each: -each.sizing.mean)


def _ladders(limits: BetLimits) -> Iterator[list[Cents]]:
    """Yield the bets of the spread at each size, from the smallest until it reaches the top."""
    for low in (limits.low, *(bet for bet in ROUND_BETS if limits.low < bet <= limits.high)):
        high = min(round(low * limits.ratio) // DOLLAR * DOLLAR, limits.high)
        yield [0] * limits.may_wait + chip_ladder(low, high)
        if high == limits.high:
            return


def _grouped(stats: Sequence[CountStats]) -> list[CountStats]:
    """Merge the counts into few enough groups to learn a bet for each.

    All those without an edge make one group, and so do the rare ones at the top.
    """
    losing = [at for at in stats if at.kelly_share <= 0]
    winning = stats[len(losing) :]
    shares = accumulate(at.frequency for at in reversed(winning))
    top = max(sum(share >= _RARE for share in shares) - 1, 0)
    stride = ceil(top / (MOST_STEPS - 1)) or 1
    between = (winning[n : min(n + stride, top)] for n in range(0, top, stride))
    return [_merged(group) for group in (losing, *between, winning[top:]) if group]


def _merged(group: Sequence[CountStats]) -> CountStats:
    frequency = sum(at.frequency for at in group)
    return CountStats(
        group[0].true_count,
        frequency,
        sum(at.frequency * at.mean for at in group) / frequency,
        sum(at.frequency * at.square for at in group) / frequency,
        sum(at.frequency * at.kelly_share for at in group) / frequency,
    )
