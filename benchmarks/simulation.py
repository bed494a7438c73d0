"""How fast and how right the simulation is at vegas-strip: python -m benchmarks.simulation

One core is timed by the processor and two by the clock, the best of three runs that take turns.
"""

import json
from dataclasses import replace
from pathlib import Path
from time import perf_counter, process_time

from benchmarks import plain_loop
from bj_tui.game.rules import NAMED_TABLES, Rules
from bj_tui.odds.derivation import derive_chart
from bj_tui.simulation.plan import Plan
from bj_tui.simulation.results import Forecast, forecast
from bj_tui.simulation.runner import simulate
from bj_tui.training.indices import PUBLISHED
from bj_tui.training.ramp import DEFAULT_RAMP, Ramp

EDGES = Path(__file__).parents[1] / "tests" / "reference" / "edges.json"
RULES = NAMED_TABLES["vegas-strip"]
PLAIN_ROUNDS, ROUNDS, LONG_RUN, CHECKED_ROUNDS = 1_500_000, 30_000_000, 90_000_000, 60_000_000


def run(plan: Plan, jobs: int) -> Forecast:
    *_, tally = simulate(plan, jobs)
    return forecast(tally, plan.rules, bankroll_cents=0, rounds_per_hour=0)


def speeds() -> None:
    flat = Plan(RULES, derive_chart(RULES), ROUNDS, seed=1)
    counting = replace(flat, ramp=Ramp.parse(DEFAULT_RAMP), indices=PUBLISHED)
    races = {
        "plain loop": (
            PLAIN_ROUNDS,
            process_time,
            lambda n: plain_loop.mean_result(RULES, flat.chart, n, 1),
        ),
        "flat": (ROUNDS, process_time, lambda _: run(flat, 1)),
        "counting": (ROUNDS, process_time, lambda _: run(counting, 1)),
        "flat, two cores": (LONG_RUN, perf_counter, lambda n: run(replace(flat, rounds=n), 2)),
    }
    best = dict.fromkeys(races, 0.0)
    for _ in range(3):
        for name, (rounds, clock, play) in races.items():
            start = clock()
            play(rounds)
            best[name] = max(best[name], rounds / (clock() - start))
    targets = {
        "flat": ("plain loop", 12),
        "counting": ("plain loop", 8),
        "flat, two cores": ("flat", 1.7),
    }
    for name, speed in best.items():
        line = f"{name:16}{speed / 1e6:6.2f} million rounds a second"
        if name in targets:
            other, target = targets[name]
            line += f", {speed / best[other]:.2f} times {other} (target {target})"
        print(line, flush=True)


def accuracy() -> None:
    cases = json.loads(EDGES.read_text())["cases"]
    expected = {Rules(**case["rules"]): case.get("ev_chart") for case in cases}
    print("With a shuffle after every round, against the reference:")
    for seed, (name, table) in enumerate(NAMED_TABLES.items()):
        if wanted := expected.get(table.but(penetration=Rules().penetration)):
            rules = table.but(penetration=0.0)
            seen = run(Plan(rules, derive_chart(rules), CHECKED_ROUNDS, seed), jobs=2)
            errors = (seen.ev - wanted) / seen.standard_error
            print(
                f"{name:16}{seen.ev:+.3%} ± {seen.standard_error:.3%}, "
                f"expected {wanted:+.3%}: {errors:+.1f} standard errors",
                flush=True,
            )


if __name__ == "__main__":
    speeds()
    accuracy()
