from dataclasses import replace

import pytest

from bj_tui.game.cards import parse_cards
from bj_tui.game.position import Action
from bj_tui.game.rules import NAMED_TABLES, Rules
from bj_tui.odds.situations import situation
from bj_tui.services.coaching import Coaching
from bj_tui.settings import Settings
from bj_tui.training.grading import Judge
from bj_tui.wording.advice import aside, why
from bj_tui.wording.indices import off_index
from tests.support.context import new_context
from tests.support.games import play, reference

LOW_CARDS = "2 3 4 5 6 " * 8
NO_SURRENDER = Rules(surrender="none")


def hand(cards, up, removed="", rules=NO_SURRENDER):
    return situation(rules, parse_cards(cards), *parse_cards(up), parse_cards(removed))


def judge(standard, rules=NO_SURRENDER):
    return new_context().strategy.judge(rules, standard)


def test_the_cost_of_perfect_play_is_the_bet_times_the_value_given_up():
    cases = [case for case in reference("hands") if case["removed"]][::12]
    assert cases
    perfect = Judge("perfect", chart=None)  # it goes by the odds alone
    for case in cases:
        rules = Rules(**case["rules"], min_bet=100)
        removed = " ".join(f"{rank} " * count for rank, count in case["removed"].items())
        position, best = hand(case["hand"], case["up"], removed, rules), max(case["ev"].values())
        for action, ev in case["ev"].items():
            cost = perfect.cost(position, Action(action))
            assert cost == (None if ev == best else round(10_000 * (best - ev)))


def test_under_basic_strategy_the_charts_play_is_never_a_mistake():
    position = hand("T 6", "T", LOW_CARDS)
    advice = judge("basic").advise(position)
    assert (advice.best, advice.shoe_prefers) == ("hit", "stand")
    assert "Stand" in aside(advice)
    assert judge("basic").cost(position, Action.HIT) is None
    assert judge("perfect").cost(position, Action.HIT) > 0


def test_under_basic_strategy_the_cost_ignores_the_shoe():
    costs = {judge("basic").cost(hand("T 6", "7", gone), Action.STAND) for gone in ("", LOW_CARDS)}
    assert len(costs) == 1
    assert costs.pop() > 0


@pytest.mark.parametrize(("cards", "up", "better"), [("4 5 7", "T", "stand"), ("T 2", "4", "hit")])
def test_nor_is_a_play_that_is_better_for_those_very_cards(cards, up, better):
    position = hand(cards, up)
    assert judge("basic").move(position) != better
    assert judge("basic").cost(position, Action(better)) is None


def test_insurance_is_a_decision():
    mistake = judge("basic").mistake(play("9 A 7 5", bets=[100]).position, Action.INSURE)
    assert mistake.cost == round(10_000 * (1 - 3 * 96 / 309) / 2)
    assert "31.1%" in why(mistake)


def test_advice_offers_only_what_is_affordable():
    position = play("6 5 5 T", bankroll=15).position
    for standard in ("basic", "perfect", "hi-lo"):
        advice = judge(standard, position.rules).advise(position)
        assert (advice.best, "double" in advice.shoe_odds.ev) == ("hit", False)


def test_leaving_an_index_play_is_explained_by_its_index():
    mistake = judge("hi-lo").mistake(hand("T 6", "T", LOW_CARDS), Action.HIT)
    assert why(mistake) == "Stand at 0 or more; the Hi-Lo true count was +7."


def test_the_count_standard_follows_the_count_on_show_and_hi_lo_does_not():
    """Aces count in Hi-Lo, and not in Hi-Opt II."""
    european = NAMED_TABLES["european"]
    position, strategy = hand("T 6", "T", "A " * 12 + "4 4 4 4 4", european), new_context().strategy
    assert strategy.judge(european, "count", "hi-opt-2").move(position) == "stand"
    assert strategy.judge(european, "hi-lo", "hi-opt-2").move(position) == "hit"
    assert strategy.judge(european, "basic", "hi-opt-2").system is None


def test_a_move_that_the_real_cards_favour_is_off_the_index_and_no_mistake():
    position = hand("T 6", "T", "5 " * 8 + "A " * 10)  # Hi-Lo is -3, but the fives are gone
    counter = judge("hi-lo")
    assert counter.move(position) == "hit"
    assert counter.cost(position, Action.STAND) is counter.mistake(position, Action.STAND) is None
    assert off_index(counter.off_index(position, Action.STAND)) == (
        "Stand goes against your index, but it did no harm here.",
        "Stand only at 0 or more; the Hi-Lo true count was -1.",
    )
    assert counter.off_index(position, Action.HIT) is None
    assert counter.off_index(position, Action.DOUBLE) is None
    assert counter.cost(position, Action.DOUBLE) > 0
    assert judge("basic").off_index(position, Action.STAND) is None


def test_the_full_set_is_a_setting():
    position = hand("A 8", "6", LOW_CARDS, Rules())
    for index_set, move in (("short", "stand"), ("full", "double")):
        coaching = Coaching(new_context().strategy, Settings(standard="hi-lo", index_set=index_set))
        assert coaching.advise(position).best == move


def with_count(position, running, cards_left):
    """Return the position with this Hi-Lo running count, and so many of the six decks unseen."""
    low = cards_left * 5 // 13
    high, neutral = low + running, cards_left - 2 * low - running
    by_value = [high // 5, *spread_over(low, 5), *spread_over(neutral, 3), high - high // 5]
    return replace(position, unseen=tuple(by_value))


def spread_over(cards, values):
    return [(cards + extra) // values for extra in range(values)]


@pytest.mark.parametrize(
    ("cards_left", "other_bets"), [(158, (10_00,)), (169, (10_00,)), (170, ()), (156, ())]
)
def test_a_running_count_of_3_is_plus_1_to_whoever_sees_three_decks(cards_left, other_bets):
    position = replace(with_count(hand("T 9", "7"), 3, cards_left), bankrolls=(1000_00,))
    coaching = Coaching(new_context().strategy, Settings(standard="hi-lo", bet_ramp="1 1:2"))
    assert coaching.ramp_bet(position) == (10_00 if cards_left == 156 else 5_00)
    assert coaching.other_ramp_bets(position) == other_bets


@pytest.mark.parametrize(
    ("running", "cards_left", "right"),
    [(6, 158, "hit stand"), (6, 156, "stand"), (6, 170, "hit"), (5, 144, "hit")],
)
def test_an_index_play_by_decks_judged_to_a_half_is_right(running, cards_left, right):
    """12 stands against a 3 from +2."""
    position, counter = with_count(hand("T 2", "3"), running, cards_left), judge("hi-lo")
    unremarked = [
        action
        for action in (Action.HIT, Action.STAND)
        if not (counter.mistake(position, action) or counter.off_index(position, action))
    ]
    assert unremarked == right.split()
