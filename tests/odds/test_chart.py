"""Charts for early surrender, original bets only and Charlie."""

import re
from itertools import product

import pytest

from bj_tui.game.cards import Card, parse_cards
from bj_tui.game.rules import NAMED_TABLES
from bj_tui.odds.chart import SECTIONS, UP_CARDS
from bj_tui.odds.situations import situation
from bj_tui.odds.valuation import evaluate
from tests.support.games import chart_for, play, reference

STRIP = NAMED_TABLES["vegas-strip"]


def test_early_surrender_gives_up_the_hands_that_the_books_list():
    chart = chart_for(STRIP.but(surrender="early"))

    def given_up(section, up):
        return " ".join(row for row, ups in chart.grid(section).items() if ups[up][0] == "R")

    assert (given_up("hard", "A"), given_up("pair", "A")) == ("5 6 7 12 13 14 15 16 17", "3 6 7 8")
    assert (given_up("hard", "T"), given_up("pair", "T")) == ("14 15 16", "7 8")
    assert given_up("hard", "9") == "16"


@pytest.mark.parametrize(
    ("cards", "actions", "move"),
    [
        ("T T 4 9", "", "surrender"),
        ("T T 4 9", "decline", "hit"),
        ("T T 3 9", "", "decline"),
        ("8 A 8 9", "", "surrender"),
        ("8 A 8 9", "decline decline", "split"),
        ("A A A 9", "", "decline"),
    ],
)
def test_the_chart_answers_the_question_before_the_peek(cards, actions, move):
    position = play(cards, actions, **STRIP.but(surrender="early").model_dump()).position
    assert chart_for(position.rules).play(position) == move == evaluate(position).best


def test_original_bets_only_is_played_like_the_game_with_a_peek():
    rules = NAMED_TABLES["original-bets"]
    case = next(case for case in reference("charts") if STRIP.but(**case["rules"]) == STRIP)
    for section in SECTIONS:
        assert chart_for(rules).grid(section) == {
            row: {up: letters.replace("R", "") for up, letters in ups.items()}
            for row, ups in case[section].items()
        }


@pytest.mark.parametrize(
    ("cards", "up", "move"),
    [
        ("T 4", "4", "stand"),
        ("2 3 4 5", "4", "hit"),
        ("A 4 6", "7", "stand"),
        ("A 2 3 5", "7", "hit"),
        ("2 3 4 8", "T", "hit"),
        ("2 3 4 T", "T", "stand"),
    ],
)
def test_at_a_charlie_table_the_chart_counts_the_cards(cards, up, move):
    position = situation(STRIP.but(charlie=5), parse_cards(cards), Card(up))
    assert chart_for(position.rules).play(position) == move == evaluate(position).best


@pytest.mark.parametrize(("charlie", "decks"), [(5, 6), (6, 2), (7, 1)])
def test_with_many_cards_one_total_parts_hitting_from_standing(charlie, decks):
    chart = chart_for(STRIP.but(charlie=charlie, decks=decks))
    assert list(chart.by_cards) == list(range(3, charlie))
    for (cards, grids), up in product(chart.by_cards.items(), UP_CARDS):
        for section, grid in grids.items():
            assert re.fullmatch("H+S*", "".join(ups[up] for ups in grid.values()))
            stands = [int(row) for row, ups in grid.items() if ups[up] == "S"]
            assert chart.stands_from(section, up, cards) == min(stands, default=None)
