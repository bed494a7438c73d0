"""Running a plan, on one core or several."""

from collections.abc import Generator
from contextlib import closing
from functools import partial

from bj_tui.refusal import Reason, Refusal
from bj_tui.simulation.batch import play_batch
from bj_tui.simulation.plan import MAX_JOBS, Plan
from bj_tui.simulation.pool import in_order
from bj_tui.simulation.results import Tally
from bj_tui.simulation.tables import tables_for

BATCH_ROUNDS = 750_000
_BATCHES_A_WORKER = 3  # fewer are played in less time than a worker takes to start


def simulate(plan: Plan, jobs: int) -> Generator[Tally, None, None]:
    """The running total after each batch, the same whatever `jobs` is. Close it to stop early."""
    if not 1 <= jobs <= MAX_JOBS:
        raise Refusal(Reason.BAD_VALUE, key="jobs", value=str(jobs), low=1, high=MAX_JOBS)
    tables, starts = tables_for(plan), range(0, plan.rounds, BATCH_ROUNDS)
    tasks = (
        partial(play_batch, tables, plan.seed, number, min(BATCH_ROUNDS, plan.rounds - start))
        for number, start in enumerate(starts)
    )
    workers = min(jobs, len(starts) // _BATCHES_A_WORKER)
    batches = in_order(tasks, workers) if workers > 1 else (task() for task in tasks)
    tally = Tally()
    with closing(batches):
        for results in batches:
            tally += Tally(results, {count: plan.bet(count) for count in results})
            yield tally
