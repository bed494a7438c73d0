"""The simulation is a second implementation of the rules: the same shoes must give the same."""

from collections import defaultdict
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bj_tui.game.cards import DECK
from bj_tui.game.position import Phase
from bj_tui.game.round import act, deal, sit_down
from bj_tui.game.rules import Rules
from bj_tui.game.shoe import Shoe
from bj_tui.odds.chart import SECTIONS, Chart
from bj_tui.simulation.plan import Plan
from bj_tui.simulation.results import TENTHS, Sums
from bj_tui.simulation.rounds import play_to_cut_card
from bj_tui.simulation.runner import simulate
from bj_tui.simulation.shoes import Shoes
from bj_tui.simulation.tables import tables_for
from bj_tui.training.counting import floored_true_count
from bj_tui.training.indices import PUBLISHED, hi_lo_play
from bj_tui.training.ramp import Ramp
from tests.support.games import any_rules, reference, seats

CLASSIC = next(case for case in reference("charts") if not case["rules"])

ramps = st.builds(
    lambda base, steps: Ramp(base, tuple(sorted(steps.items()))),
    st.integers(0, 2),
    st.dictionaries(st.integers(-3, 6), st.integers(0, 200), min_size=1, max_size=3),
)


def reckless_plan(rules, seed, ramp):
    """Splits and doubles far more than is wise, with indices near 0, so as to reach every path."""
    chance = Random(seed)

    def letters(section, sound):
        split = "P" if section == "pair" and chance.random() < 0.9 else ""
        return split + chance.choice(["", "", "", "D", "R"]) + sound

    grids = [
        {n: {up: letters(section, row[up]) for up in row} for n, row in CLASSIC[section].items()}
        for section in SECTIONS
    ]
    indices = tuple(replace(play, index=chance.randint(-3, 3)) for play in PUBLISHED)
    return Plan(rules, Chart(0.0, *grids), 1, seed, ramp, indices if ramp else ())


def in_order(pile, values):
    """Fails unless these values are just those of the pile."""
    by_value = [[card for card in pile if card.value == value + 1] for value in range(10)]
    return tuple(by_value[value].pop() for value in values)


def rounds_of_the_game(plan, column):
    """(true count, bet, net) of each round, where the game is dealt this shoe and its refill."""
    size = plan.rules.shoe_size

    def shuffle(pile, _):
        return pile if len(pile) == size else in_order(pile, column[size : size + len(pile)])

    top = in_order(DECK * plan.rules.decks, column[:size])
    game = sit_down(plan.rules, 10**12, Shoe(shuffle, top))
    while not game.shoe.shuffles:
        count = floored_true_count(game.position)
        bet = plan.ramp.bet(count, plan.rules) if plan.ramp else plan.rules.min_cents
        game = deal(
            game, seats(bet or plan.rules.min_cents)
        ).game  # a stand-in, if the player sits out
        while (position := game.position).phase is not Phase.BETTING:
            move = hi_lo_play(position, plan.chart, plan.indices, floored_true_count(position))
            game = act(game, move).game
        yield count, bet, position.net if bet else 0


@settings(max_examples=8)
@given(any_rules(), st.integers(0, 10**6), st.none() | ramps)
@example(Rules(decks=1, penetration=0.9), 1, Ramp.parse("0 0:1 2:3"))
@example(Rules(decks=1, penetration=0.9, hole_card=False, surrender="none"), 2, Ramp.parse("1"))
@example(Rules(hit_split_aces=False, blackjack_pays="6:5", max_hands=3), 3, None)
def test_round_for_round(rules, seed, ramp):
    plan = reckless_plan(rules, seed, ramp)
    shoes = Shoes(rules, 2500 // (rules.cut_card + 10), np.random.default_rng(seed))
    simulated = defaultdict(list)
    for step in play_to_cut_card(shoes, tables_for(plan)):
        for shoe, count, net in zip(*(column.tolist() for column in step), strict=True):
            simulated[shoe].append((count, plan.bet(count), plan.bet(count) * net // TENTHS))
    for shoe, column in enumerate(shoes.in_order().tolist()):
        assert simulated[shoe] == list(rounds_of_the_game(plan, column))


@pytest.mark.parametrize("rounds", [1, 100])
def test_a_run_is_whole_shoes_one_after_another(rounds, monkeypatch):
    used = []
    monkeypatch.setattr(
        "bj_tui.simulation.batch.Shoes", lambda *args: used.append(Shoes(*args)) or used[-1]
    )
    plan = replace(reckless_plan(Rules(decks=2), 4, Ramp.parse("0 1:2 3:500")), rounds=rounds)
    *_, tally = simulate(plan, jobs=1)
    columns = (column for shoes in used for column in shoes.in_order().tolist())
    played = [one for column in columns for one in rounds_of_the_game(plan, column)][:rounds]
    for count, sums in tally.results.items():
        nets = [TENTHS * net for at, _, net in played if at == count]
        assert sums.scaled(tally.bets[count]) == Sums(
            len(nets), sum(nets), sum(n * n for n in nets)
        )
    assert tally.rounds == rounds
