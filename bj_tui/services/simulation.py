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
from bj_tui.simulation.results import Outlook, outlook
from bj_tui.training.ramp import Ramp

MAX_ROUNDS_AN_HOUR = 10_000


@dataclass(frozen=True)
class Trial:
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


def outlooks(casino: Casino, trial: Trial) -> Generator[Outlook, None, None]:
    """The result so far, again and again. Close it to stop early."""
    from bj_tui.simulation.runner import simulate

    rules, strategy = trial.rules, casino.strategy
    if trial.bankroll < rules.min_cents:
        raise Refusal(Reason.BANKROLL_BELOW_MINIMUM, minimum_cents=rules.min_cents)
    indices = strategy.indices(rules) if trial.ramp and trial.index_plays else ()
    seed = fresh_seed() if trial.seed is None else trial.seed
    plan = Plan(rules, strategy.chart(rules), trial.rounds, seed, trial.ramp, indices)
    with closing(simulate(plan, trial.jobs or _cores())) as tallies:
        for tally in tallies:
            yield outlook(tally, rules, trial.bankroll, trial.rounds_per_hour)


def _cores() -> int:
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, MAX_JOBS)
