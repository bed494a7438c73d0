"""Finding the best bet ramp for a spread, by Brett Harris's method. This needs no NumPy."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, pairwise
from math import ceil
from typing import NamedTuple

from bj_tui.game.money import CHIPS, Cents
from bj_tui.game.rules import Rules
from bj_tui.simulation.results import TENTHS, ResultsByCount, Sums, rounds_in
from bj_tui.training.ramp import MAX_COUNT, Ramp

MOST_STEPS = 12  # a longer ramp is too much to learn
_ENOUGH_ROUNDS = 2_000_000  # to know an edge within a tenth of a point
_FEWEST_CHIPS = 5  # a bet is rounded to a larger chip once it is worth this many of them
_MOST_CHIPS = 20  # from this many of the largest chip, a bet rises by more than one
_WIDEST_TIE = 0.03  # of SCORE. In a short run nearly every ramp would tie with the best


class CountStats(NamedTuple):
    """How often a count comes up, and the mean and mean square of a bet of 1 made at it."""

    true_count: int
    frequency: float
    mean: float
    square: float
    kelly_share: float  # mean / square, adjusted so that it never falls as the count rises


class Sizing(NamedTuple):
    """A bet for each of some counts, and the mean and mean square of a round, in cents."""

    bets: tuple[Cents, ...]
    mean: float
    square: float

    def ramp(self, stats: Sequence[CountStats]) -> Ramp:
        """Return the ramp that makes these bets at the counts of `stats`."""
        return Ramp.through({at.true_count: bet for at, bet in zip(stats, self.bets, strict=True)})


class TiedRamps(NamedTuple):
    """Two of the ramps that a simulation cannot tell from the best."""

    safest: Ramp  # it needs the least bankroll of all those within one standard error
    rival: Ramp  # the same within half an error. Another run differs by about as much


def best_ramps(tally: ResultsByCount, low: Cents, high: Cents) -> TiedRamps:
    """Return the ramps from `low` to `high`, in whole chips, that overcome luck soonest.

    If no ramp wins, both are the one that loses least.
    """
    if not (stats := count_stats(tally)):
        return TiedRamps(*[Ramp.through({0: low})] * 2)
    path = list(sizings(stats, chip_ladder(low, high)))
    scores = [each.mean**2 / each.square if each.mean > 0 else 0 for each in path]
    if not (best := max(scores)):
        return TiedRamps(*[path[-1].ramp(stats)] * 2)
    # Two ramps bet on the same rounds, so their difference is known far better than either SCORE.
    # It is one standard error when its share of SCORE is the square of SCORE's relative error.
    tie = min(4 / (best * rounds_in(tally)), _WIDEST_TIE)

    def safest_within(share: float) -> Ramp:
        tied = (
            each for each, score in zip(path, scores, strict=True) if score >= best * (1 - share)
        )
        return _thinned(min(tied, key=lambda each: each.square / each.mean).ramp(stats))

    return TiedRamps(safest_within(tie), safest_within(tie / 4))


def sizings(stats: Sequence[CountStats], ladder: Sequence[Cents]) -> Iterator[Sizing]:
    """Yield every way to bet K times each count's Kelly share, as K grows from 0.

    Each bet is rounded to the nearest amount of the ladder, so each sizing raises one bet by one
    rung. No other bets on the ladder win more with so little variance.
    """
    bets = [ladder[0]] * len(stats)
    mean = ladder[0] * sum(at.frequency * at.mean for at in stats)
    square = ladder[0] ** 2 * sum(at.frequency * at.square for at in stats)
    yield Sizing(tuple(bets), mean, square)
    raises = [
        ((lower + higher) / at.kelly_share, index, higher)
        for index, at in reversed(list(enumerate(stats)))  # in a tie, the higher count goes first
        if at.kelly_share > 0
        for lower, higher in pairwise(ladder)
    ]
    for _k, index, bet in sorted(raises, key=lambda each: each[0]):
        at, before = stats[index], bets[index]
        mean += at.frequency * at.mean * (bet - before)
        square += at.frequency * at.square * (bet**2 - before**2)
        bets[index] = bet
        yield Sizing(tuple(bets), mean, square)


def chip_ladder(low: Cents, high: Cents) -> list[Cents]:
    """List the bets from `low` to `high` that are easy to make in chips."""
    ladder = [low]
    while (bet := ladder[-1]) < high:
        chip = _chip_for(bet, low)
        chips = bet // chip
        ladder.append(min((chips + max(chips // _MOST_CHIPS, 1)) * chip, high))
    return ladder


def nudged(ramp: Ramp, rules: Rules, counts: range, direction: int) -> Ramp:
    """Return the ramp with one chip more (`direction` 1) or less (-1) at these counts.

    Other counts change too where that is needed to keep the ramp rising.
    """
    bets = {n: ramp.bet(n, rules) for n in range(-MAX_COUNT - 1, MAX_COUNT + 1)}
    low = min(filter(None, bets.values()))
    before = ramp.bet(counts[0], rules)
    chip = _chip_for(before + direction, min(low, before + direction))
    after = (before // chip + 1 if direction > 0 else (before - 1) // chip) * chip
    after = min(max(after, rules.min_cents), rules.max_cents)
    if direction > 0:
        return Ramp.through(bets | {n: max(bets[n], after) for n in bets if n >= counts[0]})
    return Ramp.through(bets | {n: min(bets[n], after) for n in bets if n <= counts[-1]})


def _chip_for(bet: float, low: float) -> Cents:
    """Return the smallest chip that a player whose bets start at `low` would use in this bet."""
    return max(chip for chip in CHIPS if chip <= max(low, bet / _FEWEST_CHIPS, CHIPS[0]))


def _thinned(ramp: Ramp) -> Ramp:
    stride = ceil(len(ramp.steps) / MOST_STEPS) or 1
    return replace(ramp, steps=ramp.steps[::-stride][::-1])


def count_stats(tally: ResultsByCount) -> tuple[CountStats, ...]:
    """Return the statistics of each count, from the lowest, with the noise of rare ones smoothed.

    A rare count takes its mean from a line fitted through as many neighbours as make enough rounds.
    """
    return _smoothed(tuple(sorted(tally.items()))) if tally else ()


@lru_cache(maxsize=16)  # the planner asks again at every key
def _smoothed(results: tuple[tuple[int, Sums], ...]) -> tuple[CountStats, ...]:
    tally = dict(results)
    rounds, moments = rounds_in(tally), {}
    rows = {
        n: (at.rounds, at.rounds * n, at.rounds * n * n, at.total, at.total * n, at.squares)
        for n, at in tally.items()
    }
    for count in tally:
        sums, reach = list(rows[count]), 0
        while sums[0] < min(_ENOUGH_ROUNDS, rounds):
            reach += 1
            for neighbour in rows.keys() & (count - reach, count + reach):
                sums = [one + other for one, other in zip(sums, rows[neighbour], strict=True)]
        n, x, xx, y, xy, squares = sums
        slope = (n * xy - x * y) / (n * xx - x * x or 1)
        mean = y / n + slope * (count - x / n)
        moments[count] = mean / TENTHS, max(squares / n, 1) / TENTHS**2
    shares = _made_rising({n: mean / square for n, (mean, square) in moments.items()}, tally)
    return tuple(
        CountStats(n, at.rounds / rounds, *moments[n], shares[n]) for n, at in tally.items()
    )


def _made_rising(values: Mapping[int, float], tally: ResultsByCount) -> dict[int, float]:
    """Adjust the values so that they never fall as the count rises.

    The commonest count is the best measured, so it keeps its value and the others give way.
    """
    surest = max(tally, key=lambda count: tally[count].rounds)
    above = sorted(n for n in values if n >= surest)
    below = sorted((n for n in values if n <= surest), reverse=True)
    return {
        **dict(zip(above, accumulate((values[n] for n in above), max), strict=True)),
        **dict(zip(below, accumulate((values[n] for n in below), min), strict=True)),
    }
