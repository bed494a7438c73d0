"""How fast and how right the simulation is at vegas-strip: python -m benchmarks.simulation

Name any of its parts to run those alone: speeds, memory, planning, accuracy, scores, judging.
One core is timed in processor time, and two cores in wall time. Each figure is the best of three
interleaved runs.
"""

import json
import resource
import sys
from collections import deque
from dataclasses import replace
from functools import cache, reduce
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from benchmarks import plain_loop
from benchmarks.support import PROGRAM, Timed, report
from bj_tui.game.rules import NAMED_TABLES, Rules
from bj_tui.odds.derivation import derive_chart
from bj_tui.services.context import open_context
from bj_tui.services.simulation import Scenario, SimulatedGame, SimulationRun, Simulator
from bj_tui.simulation.plan import Plan
from bj_tui.simulation.results import Forecast, ResultsByCount, add_results, forecast
from bj_tui.simulation.runner import simulate
from bj_tui.training.indices import PUBLISHED
from bj_tui.training.ramp import Ramp, Spread

EDGES = Path(__file__).parents[1] / "tests" / "reference" / "edges.json"
RULES = NAMED_TABLES["vegas-strip"]
PLAIN_ROUNDS, ROUNDS, LONG_RUN, CHECKED_ROUNDS = 1_500_000, 30_000_000, 90_000_000, 60_000_000
SCORE_ROUNDS = 200_000_000

# The changes to the table, the system, the spread's top, and a SCORE with its error. Those are from
# a separate simulator, with 500 million rounds each and the decks left rounded to a half.
SCORES = (
    ({}, "hi-lo", 8, (14.7, 0.3)),
    ({}, "hi-lo", 12, (20.7, 0.4)),
    ({"cut": 1}, "hi-lo", 12, (33.4, 0.5)),
    ({"dealer_hits_soft_17": True}, "hi-lo", 12, (12.7, 0.3)),
    ({}, "hi-lo", 15, None),
    ({}, "ko", 15, None),
)


def run(plan: Plan, rounds: int, jobs: int, seed: int = 1) -> Forecast:
    """Simulate flat bets by this plan, and return the forecast."""
    tally = reduce(add_results, simulate(plan, rounds, seed, jobs))
    return forecast(tally, plan.rules, Ramp(1), spots=1, bankroll=0)


def speeds() -> None:
    """Print the rounds a second of the simulator and of the plain loop, against the targets."""
    flat = Plan(RULES, derive_chart(RULES))
    counting = replace(flat, indices=PUBLISHED)
    races = {
        "plain loop": (
            PLAIN_ROUNDS,
            process_time,
            lambda n: plain_loop.mean_result(RULES, flat.chart, n, 1),
        ),
        "flat": (ROUNDS, process_time, lambda n: run(flat, n, 1)),
        "counting": (ROUNDS, process_time, lambda n: run(counting, n, 1)),
        "flat, two cores": (LONG_RUN, perf_counter, lambda n: run(flat, n, 2)),
    }
    best = dict.fromkeys(races, 0.0)
    for _ in range(3):
        for name, (rounds, clock, play) in races.items():
            start = clock()
            play(rounds)
            best[name] = max(best[name], rounds / (clock() - start))
    targets = {
        "flat": ("plain loop", 18),
        "counting": ("plain loop", 14),
        "flat, two cores": ("flat", 1.7),
    }
    for name, speed in best.items():
        line = f"{name:16}{speed / 1e6:6.2f} million rounds a second"
        if name in targets:
            other, target = targets[name]
            line += f", {speed / best[other]:.2f} times {other} (target {target})"
        print(line, flush=True)


def accuracy() -> None:
    """Print each table's simulated edge beside the reference figure."""
    cases = json.loads(EDGES.read_text())["cases"]
    expected = {Rules(**case["rules"]): case.get("ev_chart") for case in cases}
    print("With a shuffle after every round, against the reference:")
    for seed, (name, table) in enumerate(NAMED_TABLES.items()):
        if wanted := expected.get(table.but(penetration=Rules().penetration)):
            rules = table.but(penetration=0.0)
            seen = run(Plan(rules, derive_chart(rules)), CHECKED_ROUNDS, jobs=2, seed=seed)
            errors = (seen.ev - wanted) / seen.standard_error
            print(
                f"{name:16}{seen.ev:+.3%} ± {seen.standard_error:.3%}, "
                f"expected {wanted:+.3%}: {errors:+.1f} standard errors",
                flush=True,
            )


def memory() -> None:
    """Print the peak memory after a short run and after a long one."""
    plan = Plan(RULES, derive_chart(RULES), PUBLISHED)
    for rounds in (ROUNDS // 10, ROUNDS):
        run(plan, rounds, jobs=1)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"peak memory after {rounds:,} rounds: {peak:.0f} MB", flush=True)


def planning() -> None:
    """Time the planner in a real terminal: its first estimate, and its answer to each key."""
    for table in ("vegas-strip", "h17-shoe", "downtown"):
        with TemporaryDirectory() as home:
            Path(home, "config.toml").write_text("count = true")
            with Timed([PROGRAM, "--table", table], home, "Deal") as program:
                for keys, words in (("\x10", "command"), ("simulate", "earn")):
                    program.child.send(keys)
                    program.until(words, 0)
                    program.drain(quiet=0.5)
                program.child.send("\r")
                began = perf_counter()
                page, first = program.until("Assumptions", began), program.until("Not yet", began)
                program.child.send("d")
                program.until("Refine", 0)
                program.child.send("d\x1b[F")  # to the end of the bankroll
                program.drain()
                changes = [program.press(key)[0] for key in "0\x7f" * 12]
        report(f"rules on show at {table}", f"{page:.2f} s", "1 s", page < 1)
        report(f"first estimate at {table}", f"{first:.2f} s", "2 s", first < 2)
        change = 1000 * median(changes)
        report("a new bankroll, to the last byte", f"{change:.0f} ms", "50 ms", change < 50)


def scores() -> None:
    """Print the SCORE of several games beside that of a separate simulator."""
    with TemporaryDirectory() as home:
        context = open_context(Path(home))
        simulator = Simulator(context.cache, context.strategy)

        @cache
        def tally_of(game: SimulatedGame) -> ResultsByCount:
            return deque(simulator.tallies(game, SimulationRun(SCORE_ROUNDS, seed=1)), maxlen=1)[0]

        for changes, system, top, expected in SCORES:
            game = SimulatedGame(RULES.but(surrender="none", **changes), system, "short")
            seen = Scenario(game, 10**6, Spread(1, top)).forecast(tally_of(game))
            error = 2 * seen.score * seen.standard_error / seen.ev
            print(
                f"{changes} {system} 1-{top}: {seen.ramp}; win in 100 {100 * seen.ev:.3f},"
                f" deviation {seen.standard_deviation:.3f}, SCORE {seen.score:.1f} ± {error:.1f}"
                + (", expected {} ± {}".format(*expected) if expected else ""),
                flush=True,
            )


def judging() -> None:
    """Print what judging the decks left costs a Hi-Lo counter, in a shoe and with two decks."""
    with TemporaryDirectory() as home:
        context = open_context(Path(home))
        simulator = Simulator(context.cache, context.strategy)
        for table, estimate in product(("vegas-strip", "downtown"), ("half", "whole")):
            game = SimulatedGame(NAMED_TABLES[table], "hi-lo", "short", estimate=estimate)
            [pairs] = deque(simulator.paired(game, SimulationRun(CHECKED_ROUNDS, seed=1)), maxlen=1)
            judged = reduce(add_results, (tally for _exact, tally in pairs.groups))
            ramp = Scenario(game, 10**6, Spread(1, 12)).forecast(judged).ramp
            share, error = pairs.cost(ramp, game.rules)
            print(f"{table} {estimate}: {share:.1%} ± {error:.1%} of SCORE", flush=True)


if __name__ == "__main__":
    for part in (memory, speeds, planning, accuracy, scores, judging):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
