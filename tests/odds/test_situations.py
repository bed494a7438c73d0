import json
import subprocess
import sys
from random import Random

import pytest

from bj_tui.game.cards import DECK, Card, parse_cards
from bj_tui.game.position import PLAY_ACTIONS, Action
from bj_tui.game.rules import Rules
from bj_tui.odds.chart import UP_CARDS, Cell, cell_of
from bj_tui.odds.situations import example, situation
from bj_tui.odds.values import best_of
from bj_tui.refusal import Cause, Reason, Refusal

ONE_DECK = Rules(decks=1)
ALL_BUT_ACES_AND_TENS = "2 3 4 5 6 7 8 9 " * 4


def ask(cards, up, removed="", rules=ONE_DECK):
    return situation(rules, parse_cards(cards), Card(up), parse_cards(removed))


def test_ten_values_are_one_pool():
    position = ask("K K", "K", "K " * 12 + "5")
    assert position.unseen == (4, 4, 4, 4, 3, 4, 4, 4, 4, 1)
    assert position.actions == PLAY_ACTIONS


def test_cards_that_the_shoe_lacks_are_refused():
    with pytest.raises(Refusal) as refusal:
        ask("8 8", "8", "8 8")
    assert (refusal.value.reason, refusal.value.details) == (Reason.CARD_NOT_IN_SHOE, {"card": "8"})


@pytest.mark.parametrize(
    ("cards", "up", "removed", "why"),
    [
        ("8", "T", "", "too_few_cards"),
        ("T T 2", "T", "", "bust"),
        ("A K", "5", "", "twenty_one"),
        ("T T", "A", ALL_BUT_ACES_AND_TENS + "A A A " + "T " * 14, "no_cards_left"),
        ("T T", "A", ALL_BUT_ACES_AND_TENS + "A A A", "dealer_has_blackjack"),
        ("T T", "T", ALL_BUT_ACES_AND_TENS + "T " * 13, "dealer_has_blackjack"),
    ],
)
def test_impossible_hands_are_refused(cards, up, removed, why):
    with pytest.raises(Refusal) as refusal:
        ask(cards, up, removed)
    assert (refusal.value.reason, refusal.value.cause) == (
        Reason.IMPOSSIBLE_HAND,
        Cause[why.upper()],
    )


@pytest.mark.parametrize(
    ("cards", "why"), [("A K", "twenty_one"), ("T 5 6", "twenty_one"), ("2 2 3 3 4", "charlie")]
)
def test_a_finished_hand_at_a_charlie_table_is_refused(cards, why):
    with pytest.raises(Refusal) as refusal:
        ask(cards, "7", rules=ONE_DECK.but(charlie=5))
    assert refusal.value.cause is Cause[why.upper()]


def test_with_no_hole_card_a_certain_blackjack_is_still_to_come():
    rules = ONE_DECK.but(hole_card=False, surrender="none")
    assert not ask("T T", "A", ALL_BUT_ACES_AND_TENS + "A A A", rules).hole_down


@pytest.mark.parametrize(
    ("section", "rows"),
    [("hard", range(5, 21)), ("soft", range(13, 21)), ("pair", UP_CARDS)],
)
def test_an_example_falls_in_its_cell_and_could_come_from_one_deck(section, rows):
    chance = Random(0)
    for cell in (Cell(section, str(row), up) for row in rows for up in UP_CARDS):
        position = example(ONE_DECK, cell, chance)
        cards = position.hand.cards + position.dealer
        assert cell_of(position) == cell
        assert (
            len(set(cards) & set(DECK))
            == len(cards)
            == (4 if cell.row == "20" and section == "hard" else 3)
        )


def test_ties_go_to_the_more_cautious_move():
    assert best_of({Action.HIT: 0.1 + 1e-13, Action.STAND: 0.1}) is Action.STAND
    assert best_of({Action.DOUBLE: 0.1, Action.HIT: 0.1, Action.STAND: 0}) is Action.HIT
    assert best_of({Action.HIT: 0.1 + 1e-11, Action.STAND: 0.1}) is Action.HIT


def test_the_odds_are_right_where_numpys_default_integer_has_32_bits():
    code = """
import numpy
arange = numpy.arange
numpy.arange = lambda *span, dtype=numpy.int32: arange(*span, dtype=dtype)
from bj_tui.cli.main import main
main(["odds", "6 5", "--vs", "6", "--json"])
"""
    answer = json.loads(subprocess.check_output([sys.executable, "-c", code]))
    assert (answer["best"], round(answer["ev"]["double"], 2)) == ("double", 0.68)
