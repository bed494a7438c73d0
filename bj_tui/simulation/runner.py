"""Running a plan, on one core or several."""

from collections.abc import Generator
from contextlib import closing
from functools import partial

from bj_tui.refusal import Reason, Refusal
from bj_tui.simulation.batch import batch_size, play_batch
from bj_tui.simulation.plan import MAX_JOBS, MAX_ROUNDS, Plan
from bj_tui.simulation.pool import in_order
from bj_tui.simulation.results import ResultsByCount
from bj_tui.simulation.tables import tables_for

_BATCHES_A_WORKER = 3  # fewer than this take less time to play than a worker takes to start


def simulate(
    plan: Plan, rounds: int, seed: int, jobs: int
) -> Generator[ResultsByCount, None, None]:
    """Yield the results of each batch in turn. They are the same for any number of `jobs`.

    Close the generator to stop early.
    """
    for key, value, high in (("rounds", rounds, MAX_ROUNDS), ("jobs", jobs, MAX_JOBS)):
        if not 1 <= value <= high:
            raise Refusal(Reason.BAD_VALUE, key=key, value=str(value), low=1, high=high)
    size = batch_size(plan)
    tables, starts = tables_for(plan), range(0, rounds, size)
    tasks = (
        partial(play_batch, tables, seed, number, min(size, rounds - start))
        for number, start in enumerate(starts)
    )
    yield next(tasks)()  # an estimate need not wait for the workers to start
    workers = min(jobs, len(starts) // _BATCHES_A_WORKER)
    batches = in_order(tasks, workers) if workers > 1 else (task() for task in tasks)
    with closing(batches):
        yield from batches
