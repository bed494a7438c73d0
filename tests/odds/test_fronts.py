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
    assert "always stands" in cli("odds", "soft 21", "--vs", "7").err


@pytest.mark.parametrize(
    ("cards", "actions", "rules", "opening"),
    [
        ("T T 6 9", "", EARLY, "Surrender: playing on loses more on average."),
        ("T T 2 9", "", EARLY, "Play on: this hand is worth playing."),
        ("2 4 3 9 4 5", "hit hit", CHARLIE, "Hit: one more card may make a Charlie."),
        ("A 7 2 9 3 5", "hit hit", CHARLIE, "Hit: any card makes a Charlie."),
        ("A 4 2 9 5", "hit", CHARLIE, "Hit: a Charlie is two cards away"),
        ("6 T 5", "", ORIGINAL_BETS, "Double: a blackjack takes only your first bet"),
        ("6 6 5", "", ORIGINAL_BETS, "Double: you win more on average."),
    ],
)
def test_the_coach_gives_the_rule_as_its_reason(cards, actions, rules, opening):
    position = play(cards, actions, **rules).position
    assert advice.recommendation(judge_of(position).advise(position)).startswith(opening)


@pytest.mark.parametrize(
    ("cards", "actions", "rules", "move", "opening"),
    [
        ("T T 6 9", "", EARLY, "decline", "Surrendering 16 against a 10 was better"),
        ("T T 2 9", "", EARLY, "surrender", "Playing on with 12 against a 10 was better"),
        ("2 4 3 9 4 5", "hit hit", CHARLIE, "stand", "Hitting 14 with 4 cards against a 4"),
    ],
)
def test_a_mistake_is_named(cards, actions, rules, move, opening):
    position = play(cards, actions, **rules).position
    assert advice.correction(judge_of(position).mistake(position, Action(move))).startswith(opening)
