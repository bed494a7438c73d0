"""The plan that fits, against brute force and against players who really bet it."""

from dataclasses import replace
from itertools import combinations_with_replacement
from math import exp, sqrt
from random import Random
from statistics import mean, stdev

import numpy as np
import pytest

from bj_tui.game.rules import Rules
from bj_tui.services.planning import Evidence
from bj_tui.services.simulation import Scenario, SimulatedGame
from bj_tui.simulation.pairing import PairedResults
from bj_tui.simulation.plan import Seating
from bj_tui.simulation.results import Sums
from bj_tui.training.ramp import Ramp, Spread
from bj_tui.wording.plan_answer import answer
from bj_tui.wording.simulation import estimate
from tests.support.simulations import FREQUENCIES, tally_of

RULES = Rules(min_bet=25, max_bet=2000)
KNOWN = tally_of(10**12)
ONE_TO_TWELVE = Spread(1, 12)


def fit_for(dollars, bets=ONE_TO_TWELVE, rules=RULES, tally=KNOWN, check=None, **choices):
    scenario = Scenario(SimulatedGame(rules), 100 * dollars, bets, **choices)
    evidence = Evidence({scenario.game: tally})
    while (fit := evidence.outlook("", scenario).fit) and not fit.is_checked:
        evidence.tallies[fit.check] = check or tally
    return fit


def truth(bet_at, dollars):
    """The made-up game's real win in a round, and risk of ruin, for bets in dollars."""
    win = sum(f * bet_at(n) * (0.005 * n - 0.002) for n, f in FREQUENCIES.items())
    variance = sum(f * bet_at(n) ** 2 * 1.3 for n, f in FREQUENCIES.items())
    return win, exp(-2 * win * dollars / variance) if win > 0 else 1


def truth_of(fit):
    ramp, rules = fit.forecast.ramp, fit.scenario.game.rules
    return truth(lambda n: ramp.bet(n, rules) / 100, fit.scenario.bankroll / 100)


@pytest.mark.parametrize(("dollars", "may_wait"), [(3000, True), (7000, True), (18_000, False)])
def test_no_ramp_in_the_same_chips_wins_much_more_at_that_risk(dollars, may_wait):
    fit = fit_for(dollars, Spread(25, 150, True), risk=0.1, may_wait=may_wait)
    best, least = 0, 0 if may_wait else 25
    for bets in combinations_with_replacement(range(least, 151, 25), 7):
        win, risk = truth(lambda n, bets=bets: (least, *bets)[min(max(n, 0), 7)], dollars)
        best = max(best, win * (risk <= 0.1))
    win, risk = truth_of(fit)
    assert (fit.fits, risk <= 0.1, win > 0.95 * best > 0) == (True, True, True)
    assert (fit.scenario.game.seating.enter is not None) == may_wait


def test_players_who_bet_the_plan_go_broke_as_often_as_it_says():
    """No formula is used here: each player is dealt hand after hand, until broke or rich."""
    rng, players, dollars = np.random.default_rng(1), 3000, 1500
    fit = fit_for(dollars, risk=0.25)
    counts = [n for n in FREQUENCIES if fit.forecast.ramp.bet(n, RULES)]
    weights = np.array([FREQUENCIES[n] for n in counts])
    bets = np.array([fit.forecast.ramp.bet(n, RULES) / 100 * sqrt(1.3) for n in counts])
    wins = np.array([(1 + (0.005 * n - 0.002) / sqrt(1.3)) / 2 for n in counts])
    results = np.concatenate([bets, -bets])
    chances = np.concatenate([weights * wins, weights * (1 - wins)]) / weights.sum()
    bankrolls, broke = np.full(players, float(dollars)), 0
    while len(bankrolls):
        paths = bankrolls + rng.choice(results, (200, len(bankrolls)), p=chances).cumsum(axis=0)
        is_broke = paths.min(axis=0) <= 0
        broke += is_broke.sum()
        bankrolls = paths[-1][~is_broke & (paths[-1] < 5 * dollars)]
    assert 0.18 < fit.forecast.risk_of_ruin <= 0.25
    assert broke / players == pytest.approx(fit.forecast.risk_of_ruin, abs=0.025)


def test_a_plan_chosen_from_noisy_runs_is_really_within_the_risk():
    noise = Random(1)
    fits = [
        fit_for(15_000, tally=tally_of(10**7, noise=noise), check=tally_of(10**7, noise=noise))
        for _ in range(100)
    ]
    wins, risks = zip(*map(truth_of, fits), strict=True)
    assert sum(risk > 0.05 for risk in risks) <= 5
    assert (max(risks) < 0.06, min(wins) > 0.75 * truth_of(fit_for(15_000))[0]) == (True, True)


def test_a_check_that_goes_badly_turns_the_plan_down():
    hopeful, checked = fit_for(15_000), fit_for(15_000, check=tally_of(10**12, at_zero=-0.006))
    assert (checked.fits, checked.forecast.risk_of_ruin <= 0.05) == (True, True)
    assert checked.forecast.average_bet < 0.85 * hopeful.forecast.average_bet
    assert fit_for(15_000, check=tally_of(10**12, at_zero=-0.1)) is None


@pytest.mark.parametrize("may_wait", [True, False])
@pytest.mark.parametrize("dollars", [300, 800, 1300])
def test_the_bankroll_and_the_minimum_that_are_named_would_fit(dollars, may_wait):
    nearest = fit_for(dollars, may_wait=may_wait)
    needed = nearest.bankroll_needed // 100
    assert [fit_for(n, may_wait=may_wait).fits for n in (dollars, needed - 2, needed)] == [
        *(False, False, True)
    ]
    if minimum := nearest.minimum_needed:
        assert fit_for(dollars, rules=RULES.but(min_bet=minimum // 100), may_wait=may_wait).fits
    else:
        assert not fit_for(dollars, rules=RULES.but(min_bet=1), may_wait=may_wait).fits


@pytest.mark.parametrize("dollars", [2500, 15_000, 60_000, 10**7])
@pytest.mark.parametrize("bets", [Spread(1, 4), Spread(50, 200, True), Ramp.parse("0 1:2 3:8")])
def test_a_plan_keeps_to_the_table_and_the_spread(dollars, bets):
    forecast = fit_for(dollars, bets).forecast
    amounts = [amount for amount in forecast.ramp.amounts if amount]
    low, high = (50, 200) if bets.in_dollars else (25, 2000)
    assert low <= amounts[0] <= amounts[-1] <= min(high, 4 * amounts[0])
    assert (amounts == sorted(amounts), forecast.share_played >= 0.05) == (True, True)


def test_a_reckless_risk_still_leaves_ten_top_bets():
    assert max(fit_for(3000, risk=0.99).forecast.ramp.amounts) == 300


def test_a_plan_never_enters_before_the_count_that_was_given():
    scenario = Scenario(SimulatedGame(RULES, seating=Seating(enter=3)), 10**7, ONE_TO_TWELVE)
    tally = {n: at if n >= 3 else Sums(at.rounds) for n, at in KNOWN.items()}
    fit = Evidence({scenario.game: tally}).outlook("", scenario).fitted
    assert (fit.scenario.game.seating.enter, fit.forecast.ramp.steps[0][0]) == (3, 3)


def test_no_plan_is_offered_without_a_proven_edge():
    assert fit_for(10**6, tally=tally_of(10**12, at_zero=-0.1)) is None
    assert fit_for(10**6, tally=tally_of(20_000)) is None


def test_the_cost_of_judging_decks_and_its_error():
    """One player wins a tenth less than the other, on the same luck but for a little."""
    noise, costs = Random(1), []
    for _ in range(60):
        results = PairedResults()
        for _batch in range(20):
            exact = Sums(10**6, round(noise.gauss(200_000, 11_000)), 130 * 10**6)
            judged = replace(exact, total=exact.total - round(noise.gauss(20_000, 5000)))
            results = results.with_batch({1: exact}, {1: judged})
        costs.append(results.cost(Ramp(1), RULES))
    shares, errors = zip(*costs, strict=True)
    assert (results.rounds, mean(shares)) == (20 * 10**6, pytest.approx(1 - 0.9**2, abs=0.004))
    assert mean(errors) == pytest.approx(stdev(shares), rel=0.25)


@pytest.mark.parametrize(
    ("error", "unit", "shown"),
    [
        (0.26, "${amount}", "+$72.40 ± $0.30"),
        (2.6, "${amount}", "+$72 ± $3"),
        (0.26, "{amount}%", "+72.4% ± 0.3%"),
    ],
)
def test_an_estimate_is_rounded_to_its_error_and_money_has_whole_cents(error, unit, shown):
    assert estimate(72.437, error, unit) == shown


@pytest.mark.parametrize(("at_zero", "cost"), [(-0.002, "under 2%"), (-0.004, "% ± 1%")])
def test_the_answer_says_what_judging_the_decks_costs(at_zero, cost):
    scenario = Scenario(SimulatedGame(RULES, estimate="whole"), 10**6, ONE_TO_TWELVE)
    pairs = PairedResults(((KNOWN, tally_of(10**12, at_zero)),) * 8)
    outlook = Evidence({scenario.game: KNOWN}, {scenario.game: pairs}).outlook("", scenario)
    assert f"{cost} of the win" in " ".join(answer(outlook).paragraphs)


def test_the_figures_of_a_fitted_plan_are_those_of_a_run_on_another_seed(cli):
    table = ("--table", "single-deck", "--no-indices", "--spots", 2, "--bankroll", "5k")
    run = ("simulate", *table, "--estimate", "half", "--rounds", 300_000, "--json")
    fitted = cli(*run, "--spread", "1-6", "--seed", 1).last["fitted"]
    assert (fitted["checked"], fitted["seed"] != 1, fitted["risk_of_ruin"] <= 0.05) == (True,) * 3
    plan = ("--ramp", fitted["bet_ramp"], "--enter", fitted["enter"], "--seed", fitted["seed"])
    again = cli(*run, *plan).last
    for key in ("ramp", "hourly_cents", "risk_of_ruin", "trip_risk_of_ruin"):
        assert again[key] == fitted[key]
