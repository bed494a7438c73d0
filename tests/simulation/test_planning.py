"""The planner, from the command line and through its service."""

from contextlib import closing
from dataclasses import replace
from math import log

import pytest

from bj_tui.game.rules import Rules
from bj_tui.services.simulation import SimulatedGame, SimulationRun, Simulator
from bj_tui.services.strategy import Strategy
from bj_tui.simulation.plan import Seating
from bj_tui.simulation.results import rounds_in
from bj_tui.training.indices import PUBLISHED
from tests.support.context import new_context


def new_simulator():
    context = new_context()
    return Simulator(context.cache, context.strategy)


@pytest.fixture
def simulate(cli):
    return lambda *flags, rounds=2000: cli("simulate", "--rounds", rounds, *flags)


def test_the_figures_follow_from_the_ramp_and_the_counts(simulate):
    flags = "--spread 1-12 --spots 2 --enter 1 --risk 13.5 --hours 1e5 --seed 1 --json"
    plan = simulate(*flags.split(), rounds=400_000).last
    bets = {step["true_count"]: step["bet_cents"] for step in plan["ramp"]}
    assert {bet for count, bet in bets.items() if count < 1} == {0}
    assert {bet for count, bet in bets.items() if count >= 1} <= set(range(500, 6001, 500))
    wins = [at["frequency"] * at["edge"] * 2 * bets[at["true_count"]] for at in plan["by_count"]]
    ev, variance = sum(wins) / 500, plan["standard_deviation"] ** 2
    assert (plan["ev"], plan["hourly_cents"]) == pytest.approx((ev, 100 * sum(wins)))
    assert [at["share_of_win"] * sum(wins) for at in plan["by_count"]] == pytest.approx(wins)
    assert plan["score"] == pytest.approx(1e6 * ev**2 / variance)
    needed = -variance * log(0.135) / (2 * ev) * 500
    assert plan["bankroll_needed_cents"] == pytest.approx(needed, abs=1)
    assert plan["trip_risk_of_ruin"] == pytest.approx(plan["risk_of_ruin"])


def test_a_later_run_adds_fresh_shoes_whatever_the_money(simulate, cli):
    first = simulate("--spread", "1-12", "--json").last
    other = ("--ramp", "$10 2:$50", "--hours", "3", "--rule", "min_bet=10", "--bankroll", "9k")
    second = simulate(*other, "--json").last
    assert (first["rounds"], second["rounds"], second["kept_rounds"]) == (2000, 4000, 2000)
    assert [at["edge"] for at in first["by_count"]] != [at["edge"] for at in second["by_count"]]
    assert cli("simulate", *other, "--kept", "--json").last["by_count"] == second["by_count"]


def test_a_seed_or_a_run_without_planning_stands_alone(simulate):
    seeded = simulate("--spread", "1-8", "--seed", 1, "--json").last
    plain = [simulate("--ramp", "--json").last for _ in range(2)][-1]
    assert simulate("--ramp", "--seed", plain["seed"], "--json").last == plain
    assert simulate("--spread", "1-8", "--seed", 1, "--json").last == seeded
    assert simulate("--spread", "1-8", "--json").last["kept_rounds"] == 4000


def test_what_is_kept_is_of_one_game_alone(monkeypatch):
    simulator, game = new_simulator(), SimulatedGame(Rules(), index_plays="short")
    run = simulator.tallies(game, SimulationRun(10**9, jobs=1, is_cached=True))
    stopped_at = next(run)
    run.close()
    assert simulator.cached(game) == stopped_at
    others = [
        SimulatedGame(Rules(penetration=0.8), index_plays="short"),
        SimulatedGame(Rules(blackjack_pays="6:5"), index_plays="short"),
        SimulatedGame(Rules()),
        replace(game, estimate="half"),
        replace(game, is_check=True),
        *(
            SimulatedGame(Rules(), "hi-lo", "short", Seating(**{key: value}))
            for key, value in (("computers", 1), ("spots", 2), ("enter", 0), ("leave", 0))
        ),
    ]
    assert [each for each in others if simulator.cached(each)] == []
    monkeypatch.setattr(Strategy, "indices", lambda *_, **__: PUBLISHED[1:])
    assert not simulator.cached(game)
    list(simulator.tallies(SimulatedGame(Rules()), SimulationRun(10, is_cached=True)))
    assert [
        rounds_in(simulator.cached(SimulatedGame(Rules(), each))) for each in ("hi-lo", "zen")
    ] == [10, 0]


def test_ko_goes_by_its_running_count(simulate):
    flags = ("--system", "KO", "--no-indices", "--ramp", "$5 -4:$50", "--leave", "-22")
    counts = simulate(*flags, "--seed", 1, "--json").last["by_count"]
    assert counts[0]["true_count"] == -22
    assert max(counts, key=lambda at: at["frequency"])["true_count"] == -20
    assert "Running" in simulate(*flags).out


def test_tables_side_by_side(simulate):
    flags = ("--no-indices", "--spread", "1-8", "--compare", "cut=1", "--compare", "side-bets s17")
    assert [line["table"] for line in simulate(*flags, "--json").lines] == [
        *("classic", "classic", "side-bets")
    ]
    said = simulate(*flags).out
    assert "Classic cut=1 side-bets s17" in " ".join(said.split())
    assert "no side bets" in said


@pytest.mark.parametrize(
    ("text", "decks", "double_on", "top"),
    [
        ("downtown 1-8", 2, "any", 40),
        ("decks=2, spread=$5-$35, h17", 2, "any", 35),
        ("1-4", 6, "any", 20),
        ("downtown double_on = 9-11", 2, "9-11", 60),
    ],
)
def test_each_table_compared_may_have_its_own_spread(simulate, text, decks, double_on, top):
    flags = ("--no-indices", "--spread", "1-12", "--compare", text, "--seed", 2, "--json")
    first, other = simulate(*flags, rounds=100_000).lines
    assert (other["rules"]["decks"], other["rules"]["double_on"]) == (decks, double_on)
    assert [each["ramp"][-1]["bet_cents"] for each in (first, other)] == [6000, 100 * top]


def test_a_plan_that_counts_on_hitting_split_aces_says_so_in_its_answer(simulate):
    def answer(rules):
        said = simulate("--no-indices", "--spread", "1-12", "--rule", rules)[1]
        return said.split("\n\n")[0]

    assert "add the rules nhsa nrsa" in answer("6D, DAS, LS")
    assert "split aces" not in answer("6D, DAS, LS, NHSA")


def test_a_risk_with_flat_bets_says_how_to_plan_for_counting(simulate):
    assert "add --spread 1-12" in simulate("--risk", "5%")[1]
    assert "--spread" not in simulate("--hours", "5")[1]


def test_no_figure_comes_without_its_rules_and_assumptions(simulate):
    flags = "--rule decks=6 das ls cut=1.5 min_bet=25 --enter 1 --leave -1 --spots 2"
    said = " ".join(simulate(*flags.split()).out.split())
    for words in (
        *("6 decks, shuffled once 75%", "Split aces may be hit and resplit", "nhsa nrsa"),
        *("100 rounds an hour", "alone at the table", "2 spots", "decks left exactly", "no wait"),
    ):
        assert words in said
    plan = simulate(*flags.split(), "--json").last
    assert Rules(**plan["rules"]) == Rules(min_bet=25)
    assert [plan[key] for key in ("enter", "leave", "spots", "estimate")] == [1, -1, 2, "exact"]
    assert "Split aces" in simulate().out


def test_flat_betting_shows_no_planning(simulate):
    assert not {"SCORE", "ramp", "Hi-Lo"} & set(simulate().out.split())


@pytest.mark.parametrize(
    ("flags", "shown", "warning"),
    [
        (["--ramp", "1:12"], "$5 1:$60", "--spread 1-12"),
        (["--rule", "min_bet=25", "--ramp", "25 2:50 3:100"], "$500,", "'$25 2:$50 3:$100'"),
        (["--ramp", "5 2:0 3:00"], "$25 2:$0", "single quotes"),
        (["--spread", "25-300"], "$125 to $500", "'$25-$300'"),
        (["--spread", "1-200"], "$5 to $500", "limits"),
        (["--ramp", "1 1:12"], "$5 1:$60", ""),
    ],
)
def test_bets_that_were_probably_not_meant(simulate, flags, shown, warning):
    status, out, err = simulate("--no-indices", *flags)
    assert (status, shown in out, warning in err, bool(err)) == (0, True, True, bool(warning))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--spread 12-1", "not a spread"),
        ("--ramp 1-12", "--spread"),
        ("--spread 1-8 --ramp", "--ramp and --spread"),
        ("--no-indices --all-indices", "do not go together"),
        ("--risk 100%", "0.01% to 99%"),
        ("--risk 0", "--risk"),
        ("--hours never", "--hours"),
        ("--enter 1.5", "whole number"),
        ("--enter 100", "-99 to 99"),
        ("--leave 1", "0 or less"),
        ("--system ko --leave -1", "-20 or less"),
        ("--computers 5", "0 to 4"),
        ("--spots 0", "1 to 3"),
        ("--system wong", "omega-2"),
        ("--compare nowhere", "no table"),
        ("--compare 8-1", "not a spread"),
        ("--estimate quarter", "exact, half, whole"),
        ("--enter 1 --play-all", "do not go together"),
    ],
)
def test_bad_parameters(simulate, flags, cause):
    status, out, err = simulate(*flags.split())
    assert (status, out, cause in err) == (2, "", True), err


@pytest.mark.parametrize("flags", ["--enter 99", "--spread 1-1", "--hours 2 --spots 3"])
@pytest.mark.parametrize("rounds", [1, 3000])
def test_odd_plans_still_get_an_answer(simulate, flags, rounds):
    assert "SCORE" in simulate("--no-indices", "--seed", 1, *flags.split(), rounds=rounds).out


def test_the_chart_alone_gives_an_estimate_while_indices_are_derived(monkeypatch):
    monkeypatch.setattr(Strategy, "prepare", lambda *_: iter([0.5]))
    monkeypatch.setattr(Strategy, "indices", lambda *_, **__: PUBLISHED)
    simulator, game = new_simulator(), SimulatedGame(Rules(), "zen", "short")
    with closing(simulator.sharpen(game, 1000)) as steps:
        first, kept = next(steps), next(steps)
    assert (first.indices_done, bool(first.tally)) == (0.5, True)
    assert (kept.indices_done, kept.tally) == (None, {})
