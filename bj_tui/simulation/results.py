"""The totals of a simulation, and what they mean for a bankroll. This needs no NumPy."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from math import ceil, erfc, exp, hypot, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

from bj_tui.game.money import Cents
from bj_tui.game.rules import Rules
from bj_tui.training.ramp import Ramp

TENTHS = 10
"""Every result is a whole number of tenths of the bet, so sums are exact in any order."""

BAND_DEVIATIONS = 1.96  # 95 players in 100 end within this many standard deviations
SURE = 2  # standard errors
_ENOUGH_ROUNDS = 1000  # for a bell curve to describe the error
_FAR_TAIL = 30  # standard deviations


@dataclass(frozen=True)
class Sums:
    """The number of some rounds, the sum of their results, and the sum of the squares."""

    rounds: int = 0
    total: int = 0
    squares: int = 0

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(
            self.rounds + other.rounds, self.total + other.total, self.squares + other.squares
        )

    def scaled(self, factor: int) -> "Sums":
        """Return the sums as they would be with every result multiplied by `factor`."""
        return Sums(self.rounds, self.total * factor, self.squares * factor**2)

    @property
    def mean(self) -> float:
        return self.total / max(self.rounds, 1)

    @property
    def deviation(self) -> float:
        """The sample standard deviation of one round's result."""
        spread = self.rounds * self.squares - self.total**2
        return sqrt(spread / (self.rounds * (self.rounds - 1))) if spread else 0.0

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        return self.deviation / sqrt(max(self.rounds, 1))


ResultsByCount = Mapping[int, Sums]
"""Results by the count before the deal, rounded down. They are in tenths of one spot's bet.

A round that the player only watched has a result of 0.
"""


def add_results(one: ResultsByCount, other: ResultsByCount) -> ResultsByCount:
    """Return the sum of two tallies."""
    return {n: one.get(n, Sums()) + other.get(n, Sums()) for n in sorted({*one, *other})}


def rounds_in(tally: ResultsByCount) -> int:
    """Return the number of rounds in a tally, watched ones included."""
    return sum(sums.rounds for sums in tally.values())


class AtCount(NamedTuple):
    """The results of the rounds that were dealt at one count."""

    true_count: int  # in KO, the running count
    frequency: float  # the share of all rounds
    edge: float  # the player's, as a fraction of the bet
    standard_error: float
    bet_cents: Cents  # on each spot
    share_of_win: float | None  # of the total win; None if the total is not a win


class Band(NamedTuple):
    """The range in which a bankroll is likely to be, and its expected value."""

    low: Cents
    middle: Cents
    high: Cents


@dataclass(frozen=True)
class Forecast:
    """What a simulated game earns and risks, with a given ramp and bankroll."""

    rounds: int
    ev: float  # this and the next three are for one round, in minimum bets
    standard_error: float
    standard_deviation: float
    average_bet: float
    by_count: tuple[AtCount, ...]  # from the lowest count
    ramp: Ramp
    bankroll_cents: Cents
    min_cents: Cents
    rival: "Forecast | None" = None  # by a ramp that another run might have chosen

    def error_of(self, figure: Callable[["Forecast"], float]) -> float:
        """Return the standard error of a figure that is worked out from a forecast.

        Where the ramp was chosen, another run might choose another of those that tie, so the error
        covers that too.
        """
        by_luck = (figure(self.off_by(1)) - figure(self.off_by(-1))) / 2
        return hypot(by_luck, figure(self.rival or self) - figure(self))

    @property
    def is_unclear(self) -> bool:
        """Whether the run is too short to tell a win from a loss."""
        return self.rounds < _ENOUGH_ROUNDS or abs(self.ev) < SURE * self.standard_error

    @property
    def share_played(self) -> float:
        """The share of the rounds on which the player bets."""
        return sum(at.frequency for at in self.by_count if at.bet_cents)

    @property
    def rounds_to_overcome_luck(self) -> float | None:
        """N0: the rounds until the expected win equals one standard deviation.

        It is None unless the player has the edge.
        """
        return (self.standard_deviation / self.ev) ** 2 if self.ev > 0 else None

    @property
    def score(self) -> float | None:
        """SCORE: the win in 100 rounds of $10,000 bet by Kelly, or None without an edge."""
        return 1e6 / self.rounds_to_overcome_luck if self.rounds_to_overcome_luck else None

    def bankroll_needed(self, risk: float) -> Cents | None:
        """Return the bankroll with this risk of ruin in endless play, or None with no edge."""
        if self.ev <= 0:
            return None
        return ceil(-(self.standard_deviation**2) * log(risk) / (2 * self.ev) * self.min_cents)

    @property
    def risk_of_ruin(self) -> float:
        """The chance of ever losing the whole bankroll, in endless play."""
        if not self.standard_deviation:
            return float(self.ev < 0)
        return exp(-2 * max(self.ev, 0) * self._bankroll / self.standard_deviation**2)

    def risk_within(self, rounds: float) -> float:
        """Return the chance of losing the whole bankroll at some time in this many rounds."""
        win, luck = self.ev * rounds, self.standard_deviation * sqrt(rounds)
        if not luck:
            return float(self._bankroll + win <= 0)
        ending, mirrored = (-self._bankroll - win) / luck, (win - self._bankroll) / luck
        if mirrored < -_FAR_TAIL:  # the usual formula would be infinity times 0 here
            recovering = NormalDist().pdf(ending) / -mirrored
        else:
            recovering = exp(-2 * win * self._bankroll / luck**2) * _normal_cdf(mirrored)
        return min(_normal_cdf(ending) + recovering, 1.0)

    def band(self, rounds: float) -> Band:
        """Return where the bankroll is likely to be after this many rounds, never below 0."""
        luck = BAND_DEVIATIONS * self.standard_deviation * sqrt(rounds)
        results = (self.ev * rounds + side * luck for side in (-1, 0, 1))
        return Band(*(max(round(self.bankroll_cents + n * self.min_cents), 0) for n in results))

    def off_by(self, errors: float) -> "Forecast":
        """Return the forecast with its expected value moved by this many standard errors."""
        return replace(self, ev=self.ev + errors * self.standard_error)

    @property
    def _bankroll(self) -> float:
        return self.bankroll_cents / self.min_cents


def forecast(
    tally: ResultsByCount, rules: Rules, ramp: Ramp, spots: int, bankroll: Cents
) -> Forecast:
    """Apply a ramp and a bankroll to the results of a simulation."""
    by_count = [(count, sums, ramp.bet(count, rules)) for count, sums in sorted(tally.items())]
    money = sum((sums.scaled(bet) for _count, sums, bet in by_count), Sums())
    staked = spots * sum(sums.rounds * bet for _count, sums, bet in by_count)
    minimum_bet = TENTHS * rules.min_cents
    return Forecast(
        rounds=money.rounds,
        ev=money.mean / minimum_bet,
        standard_error=money.error / minimum_bet,
        standard_deviation=money.deviation / minimum_bet,
        average_bet=staked / max(money.rounds, 1) / rules.min_cents,
        by_count=tuple(
            AtCount(
                count,
                frequency=sums.rounds / money.rounds,
                edge=sums.mean / TENTHS / spots,
                standard_error=sums.error / TENTHS / spots,
                bet_cents=bet,
                share_of_win=sums.total * bet / money.total if money.total > 0 else None,
            )
            for count, sums, bet in by_count
        ),
        ramp=ramp,
        bankroll_cents=bankroll,
        min_cents=rules.min_cents,
    )


def _normal_cdf(deviations: float) -> float:
    """Return the normal distribution's Φ. `NormalDist.cdf` rounds to 0 far down the tail."""
    return erfc(-deviations / sqrt(2)) / 2
