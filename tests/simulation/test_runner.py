import multiprocessing
from contextlib import closing
from dataclasses import replace
from functools import reduce
from itertools import islice

import numpy as np
import pytest

from bj_tui.game.rules import NAMED_TABLES, Rules
from bj_tui.odds.chart import Chart
from bj_tui.refusal import Reason, Refusal
from bj_tui.simulation.plan import MAX_ROUNDS, Plan
from bj_tui.simulation.results import TENTHS, add_results, forecast, rounds_in
from bj_tui.simulation.rounds import play_to_cut_card
from bj_tui.simulation.runner import simulate
from bj_tui.simulation.shoes import COUNTS, Shoes
from bj_tui.simulation.tables import tables_for
from bj_tui.training.counting import HI_LO
from bj_tui.training.indices import PUBLISHED
from bj_tui.training.ramp import DEFAULT_RAMP, Ramp
from tests.support.games import reference

STRIP = NAMED_TABLES["vegas-strip"]
GRIDS = next(case for case in reference("charts") if Rules(**case["rules"]) == STRIP)
FLAT = Plan(STRIP, Chart(0.0, GRIDS["hard"], GRIDS["soft"], GRIDS["pair"]))
COUNTING = replace(FLAT, indices=PUBLISHED)


def outlook_of(plan, rounds, ramp="1"):
    tally = reduce(add_results, simulate(plan, rounds, seed=1, jobs=1))
    return forecast(tally, plan.rules, Ramp.parse(ramp), 1, 1_000_000)


def test_a_shuffle_after_every_round_lands_on_the_reference():
    expected = next(case for case in reference("edges") if Rules(**case["rules"]) == STRIP)
    seen = outlook_of(replace(FLAT, rules=STRIP.but(penetration=0.0)), 500_000)
    assert seen.ev == pytest.approx(expected["ev_chart"], abs=3 * seen.standard_error)
    assert seen.standard_deviation == pytest.approx(1.14, abs=0.01)  # the Wizard of Odds
    assert [at.true_count for at in seen.by_count] == [0]


def test_counting_wins_where_the_count_is_high():
    seen = outlook_of(COUNTING, 1_000_000, DEFAULT_RAMP)
    edges = {at.true_count: at.edge for at in seen.by_count}
    assert edges[-3] < 0 < edges[3]
    assert seen.ev > 3 * seen.standard_error


def test_one_seed_gives_one_result_on_any_number_of_cores_and_stopping_ends_them(monkeypatch):
    monkeypatch.setattr("bj_tui.simulation.batch.BATCH_HANDS", 300)
    alone = list(simulate(COUNTING, 2_000, seed=1, jobs=1))
    assert [rounds_in(tally) for tally in alone] == [*[300] * 6, 200]
    assert list(simulate(COUNTING, 2_000, seed=-1, jobs=1)) != alone
    with closing(simulate(COUNTING, MAX_ROUNDS, seed=1, jobs=2)) as run:
        assert list(islice(run, 6)) == alone[:6]
        assert multiprocessing.active_children()
    assert not multiprocessing.active_children()


@pytest.mark.parametrize(
    ("rounds", "jobs", "key"), [(0, 1, "rounds"), (MAX_ROUNDS + 1, 1, "rounds"), (1, 0, "jobs")]
)
def test_bad_parameters_are_refused(rounds, jobs, key):
    with pytest.raises(Refusal) as refusal:
        next(simulate(FLAT, rounds, 1, jobs))
    assert (refusal.value.reason, refusal.value.details["key"]) == (Reason.BAD_VALUE, key)


@pytest.mark.parametrize("ramp", ["1", DEFAULT_RAMP])
def test_the_risk_of_a_trip_is_that_of_simulated_trips(ramp):
    """2,000 trips of 20 shoes, each shoe's rounds in their order."""
    shoes, bets = Shoes(STRIP, HI_LO, 40_000, np.random.default_rng(1)), Ramp.parse(ramp)
    units = np.array([bets.bet(count, STRIP) / STRIP.min_cents for count in COUNTS])
    steps = list(play_to_cut_card(shoes, tables_for(COUNTING)))
    results = np.zeros((40_000, len(steps)))
    for number, step in enumerate(steps):
        results[step.shoes, number] = units[step.counts - COUNTS.start] * step.nets / TENTHS
    bankroll = 35 if ramp == "1" else 70
    ruined = (results.reshape(2_000, -1).cumsum(axis=1).min(axis=1) <= -bankroll).mean()

    rounds = sum(len(step.shoes) for step in steps)
    ev = results.sum() / rounds
    deviation = ((results**2).sum() / rounds - ev**2) ** 0.5
    seen = forecast({}, STRIP, bets, 1, bankroll * STRIP.min_cents)
    risk = replace(seen, ev=ev, standard_deviation=deviation).risk_within(rounds / 2_000)
    assert risk == pytest.approx(ruined, abs=3 * (ruined * (1 - ruined) / 2_000) ** 0.5)
