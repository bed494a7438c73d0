"""Simulating a table and a way of betting."""

import os
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from random import SystemRandom

from bj_tui.game.money import Cents
from bj_tui.game.rules import Rules
from bj_tui.refusal import Reason, Refusal
from bj_tui.services.casino import Casino
from bj_tui.simulation.plan import MAX_JOBS, Plan
from bj_tui.simulation.results import Forecast, forecast
from bj_tui.training.ramp import Ramp

MAX_ROUNDS_AN_HOUR = 10_000


@dataclass(frozen=True)
class Scenario:
    rules: Rules
    bankroll: Cents
    ramp: Ramp | None = None  # None bets the minimum
    index_plays: bool = True  # with a ramp
    rounds: int = 10_000_000
    rounds_per_hour: int = 100
    seed: int | None = None
    jobs: int | None = None


def fresh_seed() -> int:
    """Short enough to type in again."""
    return SystemRandom().randrange(10**9)


class Simulator:
    def __init__(self, casino: Casino) -> None:
        self._strategy = casino.strategy

    def forecasts(self, scenario: Scenario) -> Generator[Forecast, None, None]:
        """The result so far, again and again. Close it to stop early."""
        from bj_tui.simulation.runner import simulate

        rules, strategy = scenario.rules, self._strategy
        if scenario.bankroll < rules.min_cents:
            raise Refusal(Reason.BANKROLL_BELOW_MINIMUM, minimum_cents=rules.min_cents)
        indices = strategy.indices(rules) if scenario.ramp and scenario.index_plays else ()
        seed = fresh_seed() if scenario.seed is None else scenario.seed
        plan = Plan(rules, strategy.chart(rules), scenario.rounds, seed, scenario.ramp, indices)
        with closing(simulate(plan, scenario.jobs or _cores())) as tallies:
            for tally in tallies:
                yield forecast(tally, rules, scenario.bankroll, scenario.rounds_per_hour)


def _cores() -> int:
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, MAX_JOBS)
