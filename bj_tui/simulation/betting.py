"""Finding the best bet ramp for a spread, by Brett Harris's method. This needs no NumPy."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import accumulate
from math import ceil, sqrt
from typing import NamedTuple

from bj_tui.game.money import CHIPS, Cents
from bj_tui.game.rules import Rules
from bj_tui.simulation.results import ResultsByCount, rounds_in
from bj_tui.training.ramp import MAX_COUNT, Ramp

_ENOUGH_ROUNDS = 2_000_000  # to know an edge within a tenth of a point
_MOST_STEPS = 12  # a longer ramp is too much to learn
_REFINEMENTS = 12
_SCALE_FACTORS = (1.0, 0.95, 1.05, 0.9, 1.1, 0.8, 1.2)  # after rounding to chips, any may be best
_FEWEST_CHIPS = 5  # a bet is rounded to a larger chip once it is worth this many of them


class _CountStats(NamedTuple):
    """How often a count comes up, and the mean and mean square of a bet of 1 made at it."""

    frequency: float
    mean: float
    square: float


def best_ramp(tally: ResultsByCount, low: Cents, high: Cents) -> Ramp:
    """Return the ramp from `low` to `high`, in whole chips, that overcomes luck soonest.

    If no ramp wins, return the one that loses least.
    """
    stats = _smoothed(tally)
    if not stats:
        return Ramp.through({0: low})
    kelly_shares = _made_rising({n: at.mean / at.square for n, at in stats.items()}, tally)

    def moments(bet_at: Callable[[int], float]) -> tuple[float, float]:
        bets = [(bet_at(n), at) for n, at in stats.items()]
        mean = sum(at.frequency * bet * at.mean for bet, at in bets)
        return mean, sum(at.frequency * bet**2 * at.square for bet, at in bets)

    all_or_nothing = {n: high if share > 0 else low for n, share in kelly_shares.items()}
    bets: Mapping[int, float] = all_or_nothing
    for _ in range(_REFINEMENTS):
        mean, square = moments(bets.__getitem__)
        if mean <= 0:
            return Ramp.through(all_or_nothing)
        scale = square / mean  # the Kelly bankroll of these bets, from which better bets follow
        bets = {n: min(max(scale * share, low), high) for n, share in kelly_shares.items()}

    def sharpe_ratio(rounded: Mapping[int, Cents]) -> float:
        mean, square = moments(rounded.__getitem__)
        return mean / sqrt(square)

    candidates = (
        {n: _in_chips(factor * scale * share, low, high) for n, share in kelly_shares.items()}
        for factor in _SCALE_FACTORS
    )
    ramp = Ramp.through(max(candidates, key=sharpe_ratio))
    stride = ceil(len(ramp.steps) / _MOST_STEPS) or 1
    return replace(ramp, steps=ramp.steps[::-stride][::-1])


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


def whole_chips(amount: float) -> Cents:
    """Round an amount down to a bet that is easy to make in chips."""
    chip = _chip_for(amount, amount / 2)
    return int(amount // chip) * chip


def _in_chips(bet: float, low: Cents, high: Cents) -> Cents:
    """Round a bet to the nearest whole chip between `low` and `high`."""
    if not low < bet < high:
        return low if bet <= low else high
    chip = _chip_for(bet, low)
    below = int(bet // chip) * chip
    return min(max(below, low), min(below + chip, high), key=lambda near: abs(near - bet))


def _chip_for(bet: float, low: float) -> Cents:
    """Return the smallest chip that a player whose bets start at `low` would use in this bet."""
    return max(chip for chip in CHIPS if chip <= max(low, bet / _FEWEST_CHIPS, CHIPS[0]))


def _smoothed(tally: ResultsByCount) -> dict[int, _CountStats]:
    """Return the statistics of each count, with the noise of rare counts smoothed out.

    A rare count takes its mean from a line fitted through as many neighbours as make enough rounds.
    """
    rounds, stats = rounds_in(tally), {}
    rows = {
        n: (at.rounds, at.rounds * n, at.rounds * n * n, at.total, at.total * n, at.squares)
        for n, at in tally.items()
    }
    for count, at in tally.items():
        sums, reach = list(rows[count]), 0
        while sums[0] < min(_ENOUGH_ROUNDS, rounds):
            reach += 1
            for neighbour in rows.keys() & (count - reach, count + reach):
                sums = [one + other for one, other in zip(sums, rows[neighbour], strict=True)]
        n, x, xx, y, xy, squares = sums
        slope = (n * xy - x * y) / (n * xx - x * x or 1)
        mean = y / n + slope * (count - x / n)
        stats[count] = _CountStats(at.rounds / rounds, mean, max(squares / n, 1))
    return stats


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
