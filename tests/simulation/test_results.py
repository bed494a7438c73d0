from math import exp, sqrt
from statistics import fmean, stdev

import pytest

from bj_tui.game.rules import Rules
from bj_tui.simulation.results import Sums, Tally, forecast

RULES = Rules(min_bet=10)


def tally_of(count, dollars, results):
    """Rounds at one count and bet, with their results in bets."""
    tenths = [round(10 * result) for result in results]
    return Tally(
        {count: Sums(len(tenths), sum(tenths), sum(n * n for n in tenths))}, {count: 100 * dollars}
    )


WINNING = tally_of(3, 40, [1.5, -1, 1]) + tally_of(-1, 0, [-1, -1]) + tally_of(3, 40, [-0.5])
IN_MINIMUM_BETS = [6, -4, 4, -2, 0, 0]


def test_figures_are_in_minimum_bets_and_sitting_out_takes_time():
    seen = forecast(WINNING, RULES, 20_000, 90)
    mean, deviation = fmean(IN_MINIMUM_BETS), stdev(IN_MINIMUM_BETS)
    assert (seen.rounds, seen.average_bet) == pytest.approx((6, 16 / 6))
    assert (seen.ev, seen.standard_deviation) == pytest.approx((mean, deviation))
    assert seen.standard_error == pytest.approx(deviation / sqrt(6))
    assert seen.hourly_cents == pytest.approx(mean * 1000 * 90)
    assert seen.hourly_error_cents == pytest.approx(deviation / sqrt(6) * 1000 * 90)
    assert seen.risk_of_ruin == pytest.approx(exp(-2 * mean * 20 / deviation**2))
    assert seen.rounds_to_overcome_luck == pytest.approx(deviation**2 / mean**2)


def test_each_count_has_its_edge_whatever_was_bet():
    low, high = forecast(WINNING, RULES, 20_000, 90).by_count
    assert low == pytest.approx((-1, 2 / 6, -1, 0))
    assert high == pytest.approx((3, 4 / 6, 0.25, stdev([1.5, -1, 1, -0.5]) / 2))


def test_the_band_widens_with_the_root_of_the_rounds_and_stops_at_nothing():
    seen = forecast(WINNING, RULES, 2_000, 90)
    middle, luck = 2_000 + 400 * fmean(IN_MINIMUM_BETS) * 1000, 1.96 * stdev(IN_MINIMUM_BETS) * 1000
    assert seen.band(0) == (2_000, 2_000, 2_000)
    assert seen.band(400) == pytest.approx((middle - 20 * luck, middle, middle + 20 * luck), abs=1)
    assert seen.band(1).low == 0


@pytest.mark.parametrize(
    ("tally", "risk"),
    [
        (tally_of(0, 10, [1, -1, -1]), 1),
        (tally_of(0, 10, [1, -1]), 1),
        (tally_of(0, 10, [-1]), 1),
        (tally_of(0, 0, [1, -1]), 0),
        (Tally(), 0),
    ],
)
def test_without_an_edge_luck_is_never_overcome_and_any_bet_ruins(tally, risk):
    seen = forecast(tally, RULES, 100_000, 100)
    assert (seen.risk_of_ruin, seen.rounds_to_overcome_luck) == (risk, None)
