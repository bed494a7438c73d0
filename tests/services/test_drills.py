from math import floor
from random import Random

import pytest

from bj_tui.game.cards import DECK
from bj_tui.game.position import Action
from bj_tui.game.rules import NAMED_TABLES, Rules
from bj_tui.odds.chart import SECTIONS, Cell
from bj_tui.services.drills import Drill, Drills
from bj_tui.settings import Settings
from bj_tui.training.counting import HI_LO
from bj_tui.training.questions import bet_question, cases_in, flash_card, index_card
from bj_tui.training.ramp import Ramp
from bj_tui.training.schedule import DAY, DrillRun, Progress
from bj_tui.ui.screens.drill_text import count_shown
from tests.support.context import new_context, own_settings
from tests.support.games import reference
from tests.support.tables import change_settings, perform, sit

ACTIONS = {"H": "hit", "S": "stand", "D": "double", "P": "split", "R": "surrender"}


def practice(drill, rules=None, seed=0):
    *_, run = Drills(new_context(), own_settings(), rules or Rules(), Random(seed)).prepare(drill)
    return run


@pytest.mark.parametrize("section", ["hard", "soft", "pair"])
def test_flash_cards_follow_the_reference_chart_of_the_table(section):
    case = next(case for case in reference("charts") if case["rules"].get("dealer_hits_soft_17"))
    for question in practice(Drill("strategy", section), Rules(**case["rules"])).questions:
        kind, row, up = question.item.split()
        open_moves = [
            ACTIONS[x] for x in case[kind][row][up] if ACTIONS[x] in question.position.actions
        ]
        assert (kind, question.answer) == (section, open_moves[0])


def every_flash_card(rules):
    chart = new_context().strategy.chart(rules)
    cells = (cell for section in SECTIONS for cell in chart.cells(section))
    cases = (case for cell in cells for case in cases_in(cell, rules, chart))
    return {case.item: flash_card(case, rules, chart, Random(0)) for case in cases}


def test_early_surrender_is_asked_apart_from_the_play_after_it():
    cards = every_flash_card(Rules(surrender="early"))
    items = ("hard 6 A early", "hard 13 T early", "pair 8 T early", "pair 8 T", "hard 16 9")
    answers = ["surrender", "decline", "surrender", "split", "surrender"]
    assert [cards[item].answer for item in items] == answers
    assert all(card.answer in card.position.actions for card in cards.values())
    assert "hard 16 9 early" not in cards


@pytest.mark.parametrize("charlie", [5, 7])
def test_hands_of_many_cards_are_asked_where_their_number_matters(charlie):
    cards, most = every_flash_card(Rules(decks=1, charlie=charlie)), charlie - 1
    for item in (f"hard 13 2 {most} cards", f"soft 21 7 {most} cards"):
        assert (cards[item].answer, len(cards[item].position.hand.cards)) == ("hit", most)
    assert f"hard 20 7 {most} cards" not in cards


@pytest.mark.parametrize(
    ("rules", "ending"), [({"surrender": "early"}, " A early"), ({"charlie": 5}, " 4 cards")]
)
def test_a_run_includes_the_newer_rules(rules, ending):
    runs = (practice(Drill("strategy", "hard"), Rules(**rules), seed) for seed in range(3))
    assert any(question.item.endswith(ending) for run in runs for question in run.questions)


def test_a_leak_at_soft_21_is_not_asked_where_it_stands_by_itself():
    chart = new_context().strategy.chart(Rules())
    assert not list(cases_in(Cell("soft", "21", "7"), Rules(), chart))


def test_progress_is_saved_after_each_answer_and_a_miss_comes_back():
    run = practice(Drill("strategy", "hard"))
    missed = run.question
    assert not run.answer(Action.DOUBLE if missed.answer != "double" else Action.STAND, 1).right
    assert run.answer(run.question.answer, 1).right
    saved = Drills(new_context(), own_settings(), Rules(), Random()).progress("strategy").runs[-1]
    assert (saved.answers, saved.right, saved.seconds) == (2, 1, 2)
    assert run.questions[-1] == missed
    items = [question.item for question in practice(Drill("strategy", "hard"), seed=1).questions]
    assert missed.item in items
    assert run.questions[1].item not in items


def test_my_leaks_come_from_real_play_and_drills_cost_nothing():
    assert practice(Drill("strategy", "leaks")).questions == []
    table = perform(sit(cards="T T 6 9"), "deal stand")
    run = practice(Drill("strategy", "leaks"))
    assert {question.item for question in run.questions} == {"hard 16 T"}
    run.answer(Action.HIT, 1)
    assert sit(cards="T T 6 9").view == table.view


@pytest.mark.parametrize("at_a_time", [1, 2, 3])
def test_a_countdown_is_one_deck_less_a_few_cards(at_a_time):
    question = practice(Drill("countdown", at_a_time=at_a_time)).question
    shown = [card for group in question.groups for card in group]
    assert sorted([*shown, *question.held_out]) == sorted(DECK)
    assert max(map(len, question.groups)) == at_a_time
    held = sum((card.rank in "23456") - (card.rank in "TJQKA") for card in question.held_out)
    assert question.answer == -held


@pytest.mark.parametrize(("decks", "step"), [(1, 0.25), (2, 0.25), (6, 0.5), (8, 0.5)])
def test_the_tray_shows_what_the_answer_says(decks, step):
    questions = practice(Drill("true-count"), Rules(decks=decks)).questions
    for judge, divide in zip(questions[::2], questions[1::2], strict=True):
        assert judge.answer == round((decks - judge.discards / 52) / step) * step
        assert divide.answer == floor(divide.running / judge.answer)


# Each table's indices take a second to derive. These four differ from another that is tested only
# in decks, payout, split aces or side bets, none of which changes how a question is put.
ALIKE = ("vegas-strip", "atlantic-city", "six-five", "side-bets")


@pytest.mark.parametrize("table", [name for name in NAMED_TABLES if name not in ALIKE])
def test_an_index_question_turns_on_its_index(table):
    for question in practice(Drill("indices"), NAMED_TABLES[table]).questions:
        play, _system, count = question.counted
        assert (question.answer == play.action) == (count >= play.index)
        assert question.answer in question.position.actions


@pytest.mark.parametrize("rules", [Rules(surrender="early"), NAMED_TABLES["single-deck"]])
def test_every_play_of_the_full_set_can_be_asked_on_both_sides(rules):
    strategy, chance = new_context().strategy, Random(0)
    chart, plays = strategy.chart(rules), strategy.indices(rules, every=True)
    for play in plays * 4:
        question = index_card(play, rules, chart, plays, HI_LO, chance)
        assert (question.answer == play.action) == (question.counted.reading >= play.index), play
        assert question.answer in question.position.actions


def test_the_drills_follow_the_count_on_show_and_keep_its_progress_apart():
    rules = NAMED_TABLES["downtown"]
    ko = Drills(new_context(), Settings(count_system="ko"), rules, Random(0))
    *shares, run = ko.prepare(Drill("indices"))
    assert 0 < max(shares) < 1
    assert count_shown(run.question.counted).startswith("KO · Running count")
    run.answer(run.question.answer, 1)
    assert ko.progress("indices").runs
    assert not Drills(new_context(), own_settings(), rules, Random(0)).progress("indices").runs


def test_ko_is_asked_its_landmarks_in_place_of_a_true_count():
    ko = Drills(new_context(), Settings(count_system="ko"), NAMED_TABLES["downtown"], Random(0))
    *_, run = ko.prepare(Drill("true-count"))
    asked = {q.item: q.answer if q.running is None else q.running - q.answer for q in run.questions}
    assert asked == {"start": -4, "key": 1, "pivot": 4}


def test_what_is_mastered_comes_back_later_and_what_is_missed_or_slow_sooner():
    progress, run, waits, now = Progress(), DrillRun(started=0, mode=""), [], 0
    for right, slow in [(True, False)] * 4 + [(True, True), (False, False)]:
        progress = progress.after("x", run, right=right, slow=slow, now=now)
        waits.append(round((progress.skills["x"].due - now) / DAY))
        now = progress.skills["x"].due
    assert waits == [1, 3, 7, 21, 7, 0]


def test_cramming_does_not_push_an_item_further_away():
    run = DrillRun(started=0, mode="")
    once = Progress().after("x", run, right=True, slow=False, now=0)
    assert once.after("x", run, right=True, slow=False, now=60).skills == once.skills


@pytest.mark.parametrize("decks", [1, 2, 6, 8])
def test_the_bet_drill_asks_for_the_ramps_bet_at_the_trays_true_count(decks):
    change_settings(new_context(), count=True, bet_ramp="$10 1:$25 3:$900")
    run, answers = practice(Drill("bets"), Rules(decks=decks)), set()
    for question in run.questions:
        assert abs(decks * 52 - question.discards - 52 * question.decks_left) <= 3
        true = question.running / question.decks_left
        dollars = 500 if true >= 3 else 25 if true >= 1 else 10  # the table's maximum is $500
        assert run.answer(100 * dollars, 1).right
        answers.add(dollars)
    assert (answers, run.question) == ({10, 25, 500}, None)


def test_the_bet_drill_takes_the_bet_for_the_exact_cards_too_and_no_other():
    change_settings(new_context(), count=True, bet_ramp="1 1:2 2:4")
    run, ramp = practice(Drill("bets")), Ramp.parse("1 1:2 2:4")
    asked = (bet_question(1, ramp, Rules(), HI_LO, Random(seed)) for seed in range(999))
    question = next(each for each in asked if (each.running, each.discards) == (3, 312 - 158))
    run.questions[:] = [question] * 3
    assert [run.answer(cents, 1).right for cents in (5_00, 10_00, 20_00)] == [True, True, False]


def test_the_bet_drill_goes_by_kos_running_count():
    change_settings(new_context(), count=True, count_system="ko", bet_ramp="0 -4:2 4:8")
    bets = {each.running: each.answer for each in practice(Drill("bets")).questions}
    assert bets == {-5: 0, -4: 10_00, 3: 10_00, 4: 40_00}
