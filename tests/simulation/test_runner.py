import io
import multiprocessing
import os
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from bj_tui.game.rules import NAMED_TABLES, Rules
from bj_tui.odds.chart import Chart
from bj_tui.refusal import Reason, Refusal
from bj_tui.simulation import runner
from bj_tui.simulation.plan import MAX_ROUNDS, Plan
from bj_tui.simulation.results import forecast
from bj_tui.simulation.runner import simulate
from bj_tui.training.indices import PUBLISHED
from bj_tui.training.ramp import DEFAULT_RAMP, Ramp
from tests.support.games import reference

STRIP = NAMED_TABLES["vegas-strip"]
GRIDS = next(case for case in reference("charts") if Rules(**case["rules"]) == STRIP)
FLAT = Plan(
    STRIP, Chart(0.0, GRIDS["hard"], GRIDS["soft"], GRIDS["pair"]), rounds=MAX_ROUNDS, seed=1
)
COUNTING = replace(FLAT, ramp=Ramp.parse(DEFAULT_RAMP), indices=PUBLISHED)


def outlook_of(plan, **changes):
    *_, tally = simulate(replace(plan, **changes), jobs=1)
    return forecast(tally, plan.rules, 1_000_000, 100)


def test_a_shuffle_after_every_round_lands_on_the_reference():
    expected = next(case for case in reference("edges") if Rules(**case["rules"]) == STRIP)
    seen = outlook_of(FLAT, rules=STRIP.but(penetration=0.0), rounds=500_000)
    assert seen.ev == pytest.approx(expected["ev_chart"], abs=3 * seen.standard_error)
    assert seen.standard_deviation == pytest.approx(1.14, abs=0.01)  # the Wizard of Odds
    assert [at.true_count for at in seen.by_count] == [0]


def test_counting_wins_where_the_count_is_high():
    seen = outlook_of(COUNTING, rounds=1_000_000)
    edges = {at.true_count: at.edge for at in seen.by_count}
    assert edges[-3] < 0 < edges[3]
    assert seen.ev > 3 * seen.standard_error


def test_one_seed_gives_one_result_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr(runner, "BATCH_ROUNDS", 300)
    plan = replace(COUNTING, rounds=2_000)
    alone = list(simulate(plan, jobs=1))
    assert [tally.rounds for tally in alone] == [*range(300, 2_000, 300), 2_000]
    assert list(simulate(plan, jobs=2)) == alone
    assert list(simulate(replace(plan, seed=-1), jobs=1)) != alone


def test_stopping_early_leaves_no_worker(monkeypatch):
    monkeypatch.setattr(runner, "BATCH_ROUNDS", 300)
    run = simulate(FLAT, jobs=2)
    next(run)
    assert len(multiprocessing.active_children()) == 2
    run.close()
    assert not multiprocessing.active_children()


def test_a_killed_worker_is_reported_and_takes_the_other_with_it(monkeypatch):
    monkeypatch.setattr(runner, "BATCH_ROUNDS", 300)
    run = simulate(FLAT, jobs=2)
    next(run)
    multiprocessing.active_children()[0].kill()
    with pytest.raises(Refusal) as refusal:
        list(run)
    assert refusal.value.reason == "worker_lost"
    assert not multiprocessing.active_children()


class NoDescriptor(io.StringIO):
    """Standard error as it is inside a Textual app."""

    def fileno(self):
        return -1


def run_until_stopped():
    sys.stderr, runner.BATCH_ROUNDS = NoDescriptor(), 300
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        for tally in simulate(FLAT, jobs=2):
            if tally.rounds == 300:
                print("running", flush=True)
    except KeyboardInterrupt:
        print("interrupted")


@pytest.mark.parametrize(
    ("send", "which", "last_words"),
    [(os.killpg, signal.SIGINT, "interrupted\n"), (os.kill, signal.SIGKILL, "")],
)
def test_workers_end_silently_with_their_parent(send, which, last_words):
    code = "from tests.simulation.test_runner import run_until_stopped; run_until_stopped()"
    with subprocess.Popen(
        [sys.executable, "-c", code],
        cwd=Path(__file__).parents[2],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as parent:
        assert parent.stdout.readline() == "running\n"
        send(parent.pid, which)
        # Every worker holds the pipe, so it ends only when they all have.
        assert parent.communicate(timeout=60)[0] == last_words


@pytest.mark.parametrize(
    ("rounds", "jobs", "key"), [(0, 1, "rounds"), (MAX_ROUNDS + 1, 1, "rounds"), (1, 0, "jobs")]
)
def test_bad_parameters_are_refused(rounds, jobs, key):
    with pytest.raises(Refusal) as refusal:
        next(simulate(replace(FLAT, rounds=rounds), jobs))
    assert (refusal.value.reason, refusal.value.details["key"]) == (Reason.BAD_VALUE, key)
