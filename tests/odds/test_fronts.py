"""The newer rules, as the commands and the coach put them."""

import pytest

from bj_tui.game.position import Action
from bj_tui.wording import advice
from tests.support.context import new_context
from tests.support.games import play

EARLY, CHARLIE = {"surrender": "early"}, {"charlie": 5}
ORIGINAL_BETS = {"hole_card": False, "surrender": "none", "original_bets_only": True}


def judge_of(position):
    return new_context().strategy.judge(position.rules, "basic")


def test_the_chart_lists_side_bets_with_their_edges(cli):
    edges = {"21+3": 0.046210, "perfect-pairs": 0.061093, "lucky-ladies": 0.176391}
    chart = cli("chart", "--table", "side-bets", "--json").last
    assert chart["side_bets"] == pytest.approx(edges, abs=1e-6)
    assert "Lucky Ladies   House edge 17.64%" in cli("chart", "--table", "side-bets").out
    assert cli("chart", "--json").last["side_bets"] == {}


def test_a_charlie_chart_goes_by_the_number_of_cards(cli):
    by_cards = cli("chart", "--rule", "charlie=5", "--json").last["by_cards"]
    assert [by_cards[cards]["soft"]["21"]["7"] for cards in ("3", "4")] == ["S", "H"]
    assert "4 cards" + "  H " * 9 in cli("chart", "--rule", "charlie=5").out


def test_odds_answers_the_early_question_and_the_play_after_it(cli):
    command = "odds", "8 8", "--vs", "A", "--rule", "surrender=early"
    answer = cli(*command, "--json").last
    assert (answer["best"], answer["after_peek"]["best"]) == ("surrender", "split")
    blackjack, split = 96 / 309, answer["after_peek"]["ev"]["split"]
    declining = (1 - blackjack) * split - blackjack
    assert answer["ev"] == pytest.approx({"surrender": -0.5, "decline": declining})
    assert "Play on" in cli(*command).out


def test_odds_takes_a_soft_21_only_at_a_charlie_table(cli):
    answer = cli("odds", "A 2 3 5", "--vs", "7", "--rule", "charlie=5", "--json").last
    assert (answer["best"], answer["ev"]["hit"]) == ("hit", pytest.approx(1))
    assert cli("odds", "soft 21", "--vs", "7", "--rule", "charlie=5").status == 0
    assert "stands by itself" in cli("odds", "soft 21", "--vs", "7").err


@pytest.mark.parametrize(
    ("cards", "actions", "rules", "opening"),
    [
        ("T T 6 9", "", EARLY, "Surrender: it costs $5; playing on costs $5.71"),
        ("T T 2 9", "", EARLY, "Play on: it makes"),
        ("2 4 3 9 4 5", "hit hit", CHARLIE, "Hit: a card makes a Charlie 53 times in 100"),
        ("A 7 2 9 3 5", "hit hit", CHARLIE, "Hit: a card cannot bust you, and any card makes"),
        ("A 4 2 9 5", "hit", CHARLIE, "Hit: a Charlie is two cards away"),
        ("6 T 5", "", ORIGINAL_BETS, "Double: a blackjack takes only your first bet"),
        ("6 6 5", "", ORIGINAL_BETS, "Double: twice the bet"),
    ],
)
def test_the_coach_gives_the_rule_as_its_reason(cards, actions, rules, opening):
    position = play(cards, actions, **rules).position
    assert advice.recommendation(judge_of(position).advise(position)).startswith(opening)


@pytest.mark.parametrize(
    ("cards", "actions", "rules", "move", "opening"),
    [
        ("T T 6 9", "", EARLY, "decline", "Hard 16 v 10: Surrender was right, not Play on."),
        ("T T 2 9", "", EARLY, "surrender", "Hard 12 v 10: Play on was right, not Surrender."),
        ("2 4 3 9 4 5", "hit hit", CHARLIE, "stand", "Hard 14 v 4 (4 cards): Hit was right"),
    ],
)
def test_a_mistake_is_named(cards, actions, rules, move, opening):
    position = play(cards, actions, **rules).position
    assert advice.correction(judge_of(position).mistake(position, Action(move))).startswith(opening)
