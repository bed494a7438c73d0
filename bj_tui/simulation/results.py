"""What a run adds up to, and what that means for a bankroll. It needs no NumPy."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import exp, sqrt
from typing import NamedTuple

from bj_tui.game.money import Cents
from bj_tui.game.rules import Rules

TENTHS = 10
"""Every result is a whole number of tenths of the bet, so sums are exact in any order."""

BAND_DEVIATIONS = 1.96  # 95 players in 100 end within this many standard deviations


@dataclass(frozen=True)
class Sums:
    """Of some rounds' results."""

    rounds: int = 0
    total: int = 0
    squares: int = 0

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(
            self.rounds + other.rounds, self.total + other.total, self.squares + other.squares
        )

    def scaled(self, factor: int) -> "Sums":
        return Sums(self.rounds, self.total * factor, self.squares * factor**2)

    @property
    def mean(self) -> float:
        return self.total / max(self.rounds, 1)

    @property
    def deviation(self) -> float:
        spread = self.rounds * self.squares - self.total**2
        return sqrt(spread / (self.rounds * (self.rounds - 1))) if spread else 0.0

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        return self.deviation / sqrt(max(self.rounds, 1))


@dataclass(frozen=True)
class Tally:
    """Both are by the floored true count before the deal."""

    results: Mapping[int, Sums] = field(default_factory=dict)  # in tenths of the bet
    bets: Mapping[int, Cents] = field(default_factory=dict)

    @property
    def rounds(self) -> int:
        return sum(sums.rounds for sums in self.results.values())

    def __add__(self, other: "Tally") -> "Tally":
        bets = {**self.bets, **other.bets}
        results = {n: self.results.get(n, Sums()) + other.results.get(n, Sums()) for n in bets}
        return Tally(results, bets)


class AtCount(NamedTuple):
    true_count: int
    frequency: float  # the share of all rounds
    edge: float  # the player's, as a fraction of the bet
    standard_error: float


class Band(NamedTuple):
    low: Cents
    middle: Cents
    high: Cents


@dataclass(frozen=True)
class Forecast:
    rounds: int
    ev: float  # this and the next three are for one round, in minimum bets
    standard_error: float
    standard_deviation: float
    average_bet: float
    hourly_cents: float
    hourly_error_cents: float
    risk_of_ruin: float  # in endless play
    rounds_to_overcome_luck: float | None  # N0; None unless the player has the edge
    by_count: tuple[AtCount, ...]  # from the lowest count
    bankroll_cents: Cents
    min_cents: Cents

    def band(self, rounds: int) -> Band:
        """Where the bankroll is likely to stand after this many rounds; never below nothing."""
        luck = BAND_DEVIATIONS * self.standard_deviation * sqrt(rounds)
        results = (self.ev * rounds + side * luck for side in (-1, 0, 1))
        return Band(*(max(round(self.bankroll_cents + n * self.min_cents), 0) for n in results))


def forecast(tally: Tally, rules: Rules, bankroll_cents: Cents, rounds_per_hour: float) -> Forecast:
    by_count, rounds = sorted(tally.results.items()), tally.rounds
    money = sum((sums.scaled(tally.bets[count]) for count, sums in by_count), Sums())
    staked = sum(sums.rounds * tally.bets[count] for count, sums in by_count)
    minimum_bet = TENTHS * rules.min_cents
    ev, deviation = money.mean / minimum_bet, money.deviation / minimum_bet
    return Forecast(
        rounds=rounds,
        ev=ev,
        standard_error=money.error / minimum_bet,
        standard_deviation=deviation,
        average_bet=staked / max(rounds, 1) / rules.min_cents,
        hourly_cents=money.mean / TENTHS * rounds_per_hour,
        hourly_error_cents=money.error / TENTHS * rounds_per_hour,
        risk_of_ruin=_risk_of_ruin(ev, deviation, bankroll_cents / rules.min_cents),
        rounds_to_overcome_luck=(deviation / ev) ** 2 if ev > 0 else None,
        by_count=tuple(
            AtCount(count, sums.rounds / rounds, sums.mean / TENTHS, sums.error / TENTHS)
            for count, sums in by_count
        ),
        bankroll_cents=bankroll_cents,
        min_cents=rules.min_cents,
    )


def _risk_of_ruin(ev: float, deviation: float, bankroll: float) -> float:
    if not deviation:
        return float(ev < 0)
    return exp(-2 * max(ev, 0) * bankroll / deviation**2)
