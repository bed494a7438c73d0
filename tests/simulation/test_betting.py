from itertools import combinations_with_replacement
from random import Random
from statistics import mean, stdev

import pytest

from bj_tui.game.rules import Rules
from bj_tui.refusal import Refusal
from bj_tui.services.simulation import Scenario, SimulatedGame
from bj_tui.simulation.betting import best_ramps, nudged
from bj_tui.simulation.results import Sums
from bj_tui.training.ramp import Ramp, Spread, ramp_or_spread
from tests.support.simulations import FREQUENCIES, tally_of

RULES = Rules(max_bet=5000)


def best_ramp(tally, low, high):
    return best_ramps(tally, low, high).safest


def score(bet_at):
    win = sum(f * bet_at(n) * (0.005 * n - 0.002) for n, f in FREQUENCIES.items())
    return 1e6 * win**2 / sum(f * bet_at(n) ** 2 * 1.3 for n, f in FREQUENCIES.items())


def score_of(ramp):
    return score(lambda count: ramp.bet(count, RULES))


def test_no_ramp_in_the_same_chips_is_better():
    every = combinations_with_replacement(range(1, 9), 6)
    best = max(score(lambda n, bets=bets: (1, *bets)[min(max(n, 0), 6)]) for bets in every)
    assert score_of(best_ramp(tally_of(10**10), 500, 4000)) == pytest.approx(best, rel=1e-3)


@pytest.mark.parametrize("seed", range(5))
def test_a_short_run_gives_a_rising_ramp_that_is_nearly_as_good(seed):
    ramp = best_ramp(tally_of(3_000_000, noise=Random(seed)), 500, 6000)
    assert list(ramp.amounts) == sorted(ramp.amounts)
    assert score_of(ramp) > 0.94 * score_of(best_ramp(tally_of(10**10), 500, 6000))


def test_of_the_ramps_that_tie_the_safest_is_chosen_and_the_error_covers_the_rest():
    scenario = Scenario(SimulatedGame(RULES.but(min_bet=25)), 1_000_000, Spread(1, 12))

    def trip_risk(forecast):
        return forecast.risk_within(2000)

    runs = [scenario.forecast(tally_of(30_000_000, noise=Random(seed))) for seed in range(20)]
    for run in runs:
        assert run.bankroll_needed(0.05) < run.rival.bankroll_needed(0.05) * 1.01
        assert run.score == pytest.approx(run.rival.score, rel=0.02)
    sure = scenario.forecast(tally_of(10**12))
    assert mean(map(trip_risk, runs)) < 0.9 * trip_risk(sure)
    scatter = stdev(map(trip_risk, runs))
    assert 0.8 * scatter < mean(run.error_of(trip_risk) for run in runs) < 3 * scatter


@pytest.mark.parametrize(
    ("low", "high", "chip"), [(2, 20, 1), (15, 120, 5), (25, 310, 25), (100, 1500, 100)]
)
def test_bets_are_whole_chips_between_the_ends(low, high, chip):
    first, *between, last = best_ramp(tally_of(10**10), 100 * low, 100 * high).amounts
    assert (first, last, {bet % chip for bet in between}) == (low, high, {0})


def test_a_long_ramp_is_thinned_and_keeps_its_top():
    tally = {n: Sums(10**8, 10**6 * n, 130 * 10**8) for n in range(1, 41)}
    ramp = best_ramp(tally, 500, 50_000)
    assert (6 < len(ramp.steps) <= 12, ramp.steps[-1][0] >= 39) == (True, True)


def test_a_game_that_no_ramp_wins_bets_most_only_with_the_edge():
    assert str(best_ramp(tally_of(10**10, at_zero=-0.027), 500, 1000)) == "$5 6:$10"
    assert str(best_ramp({}, 500, 1000)) == "$5"


@pytest.mark.parametrize(
    ("ramp", "count", "direction", "after"),
    [
        ("$5 1:$20 2:$40", 1, 1, "$5 1:$25 2:$40"),
        ("$5 1:$20 2:$20", 1, 1, "$5 1:$25"),
        ("$5 1:$20", 2, -1, "$5 1:$15 3:$20"),
        ("$5 1:$20", 0, -1, "$5 1:$20"),
        ("$25 1:$100", 1, -1, "$25 1:$75 2:$100"),
        ("$25 1:$100", 0, -1, "$20 1:$100"),
        ("$0 1:$10", 0, 1, "$0 0:$5 1:$10"),
        ("$5 1:$5000", 1, 1, "$5 1:$5000"),
    ],
)
def test_a_nudge_is_one_chip_and_keeps_the_ramp_rising(ramp, count, direction, after):
    assert str(nudged(Ramp.parse(ramp), RULES, range(count, count + 1), direction)) == after


@pytest.mark.parametrize(
    "text",
    [
        "$15 -2:$50 3:$1000",
        "$15, −2 : 50, +3=$1,000",
        "15 $ -2:50 $ 3:1.000 $",
        "€15,-2:€50,3:€1000",
    ],
)
def test_a_ramp_in_dollars(text):
    ramp = Ramp.parse(text)
    assert str(ramp) == "$15 -2:$50 3:$1000"
    bets = [ramp.bet(count, Rules(min_bet=25)) for count in (-2.5, -2, 2.9, 3)]
    assert bets == [2500, 5000, 5000, 50_000]  # the first and last are the table's limits


def test_a_ramp_as_it_is_really_bet():
    ramp = Ramp.parse("1 2:4 3:30 4:40")
    assert str(ramp.at(Rules(min_bet=25), enter=1)) == "$0 1:$25 2:$100 3:$500"


@pytest.mark.parametrize(
    ("text", "limits"),
    [
        *((text, (500, 6000)) for text in ("1-12", " 1 – 12", "1:12", "1 to 12", "1 a 12", "12")),
        ("$25-$1,000", (2500, 50_000)),
        ("25-300 $", (2500, 30_000)),
        ("$1-$3", (500, 500)),
    ],
)
def test_a_spread(text, limits):
    assert Spread.parse(text).limits(Rules()) == limits


@pytest.mark.parametrize("text", ["", "0-12", "12-1", "1-", "1-2-3", "1-2.5", "$25", "wide"])
def test_what_is_no_spread(text):
    with pytest.raises(Refusal, match="NO_SPREAD"):
        Spread.parse(text)


def test_one_field_takes_either():
    assert [type(ramp_or_spread(text)) for text in ("1-8", "1 -8:2")] == [Spread, Ramp]
