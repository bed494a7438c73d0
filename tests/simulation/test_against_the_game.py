"""The simulation is a second implementation of the rules: the same shoes must give the same."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from math import floor
from random import Random

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bj_tui.game.cards import DECK
from bj_tui.game.position import Action, Phase
from bj_tui.game.round import act, deal
from bj_tui.game.rules import Rules
from bj_tui.game.shoe import Shoe
from bj_tui.odds.chart import SECTIONS, TOTALS, UP_CARDS, Cell, Chart
from bj_tui.simulation.plan import ALONE, Plan, Seating
from bj_tui.simulation.results import TENTHS, Sums
from bj_tui.simulation.rounds import play_to_cut_card
from bj_tui.simulation.runner import simulate
from bj_tui.simulation.shoes import Shoes
from bj_tui.simulation.tables import tables_for
from bj_tui.training.counting import SYSTEMS
from bj_tui.training.indices import PUBLISHED, IndexPlay, counted_play
from tests.support.games import any_rules, reference, seats, start_game

CLASSIC = next(case for case in reference("charts") if not case["rules"])
BET = 1000

seatings = st.builds(
    Seating,
    st.integers(0, 4),
    st.integers(1, 3),
    st.none() | st.integers(-1, 2),
    st.none() | st.integers(-4, 0),
)


def reckless_plan(rules, seed, system="hi-lo", seating=ALONE):
    """Splits and doubles far more than is wise, with indices near 0, so as to reach every path.

    The counts of the seating are taken from that of a fresh shoe. No system means no indices.
    """
    rng, counting = Random(seed), SYSTEMS[system or "hi-lo"]
    start = counting.start(rules.decks)

    def letters(section, sound):
        split = "P" if section == "pair" and rng.random() < 0.9 else ""
        return split + rng.choice(["", "", "", "D", "R"]) + sound

    def grid(section, letters):
        rows = CLASSIC[section] | (
            {"21": dict.fromkeys(UP_CARDS, "H")} if section == "soft" else {}
        )
        return {n: {up: letters(section, row[up]) for up in row} for n, row in rows.items()}

    by_cards = {
        cards: {section: grid(section, lambda *_: rng.choice("HHS")) for section in TOTALS}
        for cards in range(3, rules.charlie)
    }
    chart = Chart(0.0, *(grid(section, letters) for section in SECTIONS), by_cards)
    plays = (
        *PUBLISHED[1:],
        *(IndexPlay(Cell("soft", "18", up), Action.STAND, 0) for up in "9TA"),
        *(IndexPlay(Cell("hard", total, "A"), Action.SURRENDER, 0) for total in ("7", "12", "13")),
    )
    indices = (
        replace(PUBLISHED[0], index=start + rng.randint(-15, 15) / 10),
        *(replace(play, index=start + rng.randint(-3, 3)) for play in plays),
    )
    counts = {key: getattr(seating, key) for key in ("enter", "leave")}
    seating = replace(seating, **{key: start + n for key, n in counts.items() if n is not None})
    return Plan(rules, chart, indices if system else (), counting, seating)


def in_order(pile, values):
    """Fails unless these values are just those of the pile."""
    by_value = [[card for card in pile if card.value == value + 1] for value in range(10)]
    return tuple(by_value[value].pop() for value in values)


def reading(plan, position):
    """The count as the player works it out, from the nearest half or whole deck if so."""
    if plan.estimate == "exact" or plan.system.deck_total:
        return plan.system.reading(position)
    step = Fraction(1, 2 if plan.estimate == "half" else 1)
    left = Fraction(sum(position.unseen), 52)
    decks = min((n * step for n in range(16, 0, -1)), key=lambda decks: abs(decks - left))
    return float(plan.system.count(position).running / decks)


def rounds_of_the_game(plan, column, refills=None):
    """(count, net in tenths) of each round, where the game is dealt this shoe and its refills."""
    seating, dealt, misfits = plan.seating, 0, []

    def shuffle(pile, number):
        nonlocal dealt
        dealt += len(pile)
        try:
            return in_order(pile, column[dealt - len(pile) : dealt])
        except IndexError:
            misfits.append(number)
            return pile

    game = start_game(plan.rules, 10**12, Shoe(shuffle, shuffle(DECK * plan.rules.decks, None)))
    while not game.shoe.shuffles:
        count = floor(reading(plan, game.position))
        if seating.leave is not None and count < seating.leave:
            return
        mine = [BET] * seating.spots
        if seating.enter is not None and count < seating.enter:
            mine = [] if seating.computers else [0]
        left = (seating.computers + 1) // 2
        game = deal(game, seats(*[0] * left, *mine, *[0] * (seating.computers - left))).game
        while (position := game.position).phase is not Phase.BETTING:
            indices = () if position.hand.is_computer else plan.indices
            move = counted_play(position, plan.chart, indices, reading(plan, position))
            game = act(game, move).game
        assert set(misfits) <= {game.shoe.shuffles - 1}  # the next shoe is not in the column
        if refills is not None:
            refills.append(len(game.refills))
        yield count, TENTHS * position.net / BET


def assert_the_same(plan, shoes, refills=None):
    simulated = defaultdict(list)
    for step in play_to_cut_card(shoes, tables_for(plan)):
        for shoe, count, net in zip(*(column.tolist() for column in step), strict=True):
            simulated[shoe].append((count, net))
    for shoe, column in enumerate(shoes.in_order().tolist()):
        assert simulated[shoe] == list(rounds_of_the_game(plan, column, refills))


NO_PEEK = Rules(hole_card=False, surrender="none")


@settings(max_examples=6)
@given(any_rules(), st.integers(0, 10**6), st.none() | st.sampled_from(list(SYSTEMS)), seatings)
@example(Rules(decks=1, penetration=0.9), 1, "hi-lo", Seating(enter=0))
@example(NO_PEEK.but(decks=1, penetration=0.9), 2, "ko", Seating(computers=2))
@example(Rules(hit_split_aces=False, blackjack_pays="7:5", max_hands=3), 3, None, ALONE)
@example(Rules(surrender="early", decks=2), 4, "zen", Seating(1, 2, enter=-1, leave=-4))
@example(Rules(surrender="early-vs-ten", charlie=5), 5, "ko", Seating(computers=3, spots=2))
@example(NO_PEEK.but(original_bets_only=True, surrender="early"), 6, "omega-2", Seating(spots=3))
def test_round_for_round(rules, seed, system, seating):
    plan = reckless_plan(rules, seed, system, seating)
    number = 2500 // (rules.cut_card + 10 * seating.seats)
    assert_the_same(plan, Shoes(rules, plan.system, number, np.random.default_rng(seed)))


@pytest.mark.parametrize(
    ("decks", "system", "estimate"),
    [(6, "hi-lo", "half"), (2, "zen", "whole"), (1, "hi-lo", "half")],
)
def test_a_counter_who_judges_the_decks_left(decks, system, estimate):
    rules = Rules(decks=decks, penetration=0.85)
    plan = replace(reckless_plan(rules, decks, system, Seating(enter=0)), estimate=estimate)
    rng = np.random.default_rng(decks)
    assert_the_same(plan, Shoes(rules, plan.system, 36 // decks, rng, estimate))


def test_a_table_that_holds_the_whole_deck_opens_a_fresh_one():
    rules = Rules(decks=1, surrender="none", penetration=0.9)
    plan = replace(reckless_plan(rules, 1, "ko", Seating(computers=4, spots=3)), indices=())
    plan.chart.pair.update({n: dict.fromkeys(UP_CARDS, "PH") for n in plan.chart.pair})
    for grid in (plan.chart.hard, plan.chart.soft):
        grid.update({n: dict.fromkeys(UP_CARDS, "H") for n in grid})
    refills = []
    assert_the_same(plan, Shoes(plan.rules, plan.system, 60, np.random.default_rng(42)), refills)
    assert 2 in refills


@pytest.mark.parametrize("rounds", [1, 100])
def test_a_run_is_whole_shoes_one_after_another(rounds, monkeypatch):
    used = []
    monkeypatch.setattr(
        "bj_tui.simulation.batch.Shoes", lambda *args: used.append(Shoes(*args)) or used[-1]
    )
    plan = reckless_plan(Rules(decks=2), 4, seating=Seating(spots=2, leave=-2))
    [tally] = simulate(plan, rounds, seed=4, jobs=1)
    columns = (column for shoes in used for column in shoes.in_order().tolist())
    played = [one for column in columns for one in rounds_of_the_game(plan, column)][:rounds]
    expected = defaultdict(Sums)
    for count, net in played:
        expected[count] += Sums(1, net, net * net)
    assert (tally, len(played)) == (expected, rounds)


def test_two_ways_of_playing_that_are_paired_get_the_same_shoes(monkeypatch):
    used = []
    monkeypatch.setattr("bj_tui.simulation.batch._MOST_SHOES", 10)
    monkeypatch.setattr(
        "bj_tui.simulation.batch.Shoes", lambda *args: used.append(Shoes(*args)) or used[-1]
    )
    tops = []
    for seed in (1, 2):
        list(simulate(replace(reckless_plan(Rules(decks=2), seed), is_paired=True), 1000, 4, 1))
        tops.append([shoes.in_order()[:, :70].tolist() for shoes in used if shoes._width == 10])
        used.clear()
    assert (len(tops[0]) > 5, tops[0] == tops[1]) == (True, True)
