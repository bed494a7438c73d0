from dataclasses import replace
from math import exp, sqrt
from statistics import fmean, stdev

import pytest

from bj_tui.game.rules import Rules
from bj_tui.simulation.results import Sums, add_results, forecast
from bj_tui.training.ramp import Ramp

RULES = Rules(min_bet=10)


def tally_of(count, results):
    """Rounds at one count, with their results in bets."""
    tenths = [round(10 * result) for result in results]
    return {count: Sums(len(tenths), sum(tenths), sum(n * n for n in tenths))}


def outlook(tally, bankroll, spots=1):
    return forecast(tally, RULES, Ramp.parse("0 0:1 3:4"), spots, bankroll)


def walk(ev, deviation, bankroll):
    """A forecast with these figures, in minimum bets."""
    return replace(outlook({}, bankroll * 1000), ev=ev, standard_deviation=deviation)


WINNING = add_results(tally_of(3, [1.5, -1, 1]) | tally_of(-1, [-1, -1]), tally_of(3, [-0.5]))
IN_MINIMUM_BETS = [6, -4, 4, -2, 0, 0]


def test_figures_are_in_minimum_bets_and_sitting_out_takes_time():
    seen = outlook(WINNING, 20_000)
    mean, deviation = fmean(IN_MINIMUM_BETS), stdev(IN_MINIMUM_BETS)
    assert (seen.rounds, seen.average_bet) == pytest.approx((6, 16 / 6))
    assert (seen.ev, seen.standard_deviation) == pytest.approx((mean, deviation))
    assert seen.standard_error == pytest.approx(deviation / sqrt(6))
    assert seen.risk_of_ruin == pytest.approx(exp(-2 * mean * 20 / deviation**2))
    assert seen.rounds_to_overcome_luck == pytest.approx(deviation**2 / mean**2)


def test_each_count_has_its_edge_whatever_was_bet():
    low, high = outlook(WINNING, 20_000).by_count
    assert low == pytest.approx((-1, 2 / 6, -1, 0, 0, 0))
    assert high == pytest.approx((3, 4 / 6, 0.25, stdev([1.5, -1, 1, -0.5]) / 2, 4000, 1))
    assert outlook(WINNING, 20_000, spots=2).by_count[1].edge == 0.25 / 2


def test_the_band_widens_with_the_root_of_the_rounds_and_stops_at_nothing():
    seen = outlook(WINNING, 2_000)
    middle, luck = 2_000 + 400 * fmean(IN_MINIMUM_BETS) * 1000, 1.96 * stdev(IN_MINIMUM_BETS) * 1000
    assert seen.band(0) == (2_000, 2_000, 2_000)
    assert seen.band(400) == pytest.approx((middle - 20 * luck, middle, middle + 20 * luck), abs=1)
    assert seen.band(1).low == 0


@pytest.mark.parametrize(
    ("tally", "risk"),
    [
        (tally_of(0, [1, -1, -1]), 1),
        (tally_of(0, [1, -1]), 1),
        (tally_of(0, [-1]), 1),
        (tally_of(-1, [1, -1]), 0),
        ({}, 0),
    ],
)
def test_without_an_edge_luck_is_never_overcome_and_any_bet_ruins(tally, risk):
    seen = outlook(tally, 100_000)
    assert (seen.risk_of_ruin, seen.rounds_to_overcome_luck) == (risk, None)
    assert (seen.score, seen.bankroll_needed(0.05)) == (None, None)


def test_score_is_the_win_in_100_rounds_of_10_000_dollars_bet_by_kelly():
    seen = walk(0.02, 3.5, 200)
    unit = 10_000 / (3.5**2 / 0.02)
    assert seen.score == pytest.approx(100 * 0.02 * unit)


@pytest.mark.parametrize("risk", [0.01, 0.135, 0.9])
def test_the_bankroll_needed_has_that_risk(risk):
    needed = walk(0.02, 3.5, 1).bankroll_needed(risk)
    assert walk(0.02, 3.5, needed / 1000).risk_of_ruin == pytest.approx(risk, rel=1e-5)


def test_the_risk_of_a_trip_has_the_reference_figures():
    seen = walk(0.02, 3.5, 200)
    assert seen.risk_within(2_000) == pytest.approx(0.142408, abs=1e-6)
    assert seen.risk_within(1e12) == seen.risk_of_ruin == pytest.approx(0.520450, abs=1e-6)


@pytest.mark.parametrize("bankroll", [10, 10**4, 10**9])
def test_a_losing_trip_ruins_about_when_the_losses_reach_the_bankroll(bankroll):
    """Far out the formula is infinity times nothing."""
    seen = walk(-0.1, 0.1, bankroll)
    early, due, late = (seen.risk_within(rounds * bankroll) for rounds in (5, 10, 20))
    assert (early, late) == pytest.approx((0, 1), abs=1e-6)
    assert due == pytest.approx(0.5 + 0.2 / sqrt(10 * bankroll), rel=1e-3)
