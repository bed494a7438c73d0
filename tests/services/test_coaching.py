"""The coaching service: advice, grades, remarks on a bet, count checks, and the daily's ban."""

import pytest

from bj_tui.game.position import Action
from bj_tui.services.daily import Daily
from bj_tui.training.checks import is_right
from tests.support.context import new_context
from tests.support.friends import join
from tests.support.tables import perform, refusal_of, sit

# 10,6 against a ten off six decks, from tests/reference/hands.json.
STAND_16, SURRENDER = -0.5409544390, -0.5
NINE_LOW_CARDS = "2 3 4 5 6 2 3 4 5"  # one round, with two hits; it leaves a true count of +10.9
COUNTER = {"coach": True, "standard": "hi-lo", "bet_ramp": "1 1:4"}


def coached(cards, settings, **options):
    table = sit(cards=cards, **options)
    table.change_settings(settings)
    return table


def at_a_high_count(cards="", settings=COUNTER, **options):
    table = coached(f"{NINE_LOW_CARDS} {cards}", settings, table="single-deck", **options)
    return perform(table, "deal hit hit stand")


def test_advice_gives_the_best_move_and_what_each_is_worth():
    table = perform(sit(cards="T T 6 9"), "deal")
    advice = table.coaching.advise(table.view.position)
    assert advice.best is Action.SURRENDER
    assert advice.shoe_odds.ev[Action.STAND] == pytest.approx(STAND_16, abs=1e-9)


def test_there_is_advice_only_on_the_players_own_turn():
    ana, ben = join("Ana", "T T 6 7 8 T"), join("Ben")
    assert refusal_of(ben.coaching.advise, ben.view.position).reason == "no_hand_in_play"
    perform(ana, "deal")
    perform(ben, "deal")
    assert refusal_of(ben.coaching.advise, ben.view.position).reason == "not_your_turn"


def test_a_wrong_move_is_graded_with_its_cost():
    table = perform(sit(cards="T T 6 9"), "100 deal")
    position = table.view.position
    assert table.coaching.grade(position, Action.SURRENDER) == (None, None)
    mistake = table.coaching.grade(position, Action.STAND).mistake
    assert (mistake.advice.best, mistake.cost) == (
        "surrender",
        round(10_000 * (SURRENDER - STAND_16)),
    )


@pytest.mark.parametrize(("standard", "best"), [("basic", "decline"), ("hi-lo", "insure")])
def test_advice_and_grades_follow_the_tables_standard(standard, best):
    table = perform(at_a_high_count("T A 9 7", {"standard": standard}), "deal")
    coaching, position = table.coaching, table.view.position
    assert coaching.advise(position).best == best
    assert (coaching.grade(position, Action.DECLINE).mistake is None) == (best == "decline")


@pytest.mark.parametrize("is_on", [True, False])
def test_a_move_is_graded_only_while_the_coach_is_on_and_a_deal_never(is_on):
    table = coached("T T 6 9", {"coach": is_on})
    assert table.coaching.move_to_grade(table.view, table.deal()) is None
    graded = table.coaching.move_to_grade(table.view, table.act(Action.STAND))
    assert graded == (Action.STAND if is_on else None)


def test_a_move_by_the_house_or_by_a_friend_is_not_graded(clock):
    ana, ben = join("Ana", "T T 6 7 8 T"), join("Ben")
    for table in (ana, ben):
        table.change_settings({"coach": True})
        perform(table, "deal")
    ana.poll()
    clock.run(30)
    for table in (ana, ben):
        before, views = table.view, table.poll()
        assert views[0].event.action is Action.STAND
        assert table.coaching.move_to_grade(before, views) is None
    before = ana.view
    perform(ben, "stand")
    assert ana.coaching.move_to_grade(before, ana.poll()) is None


def test_a_bet_off_the_ramp_gets_a_remark_that_names_the_ramps_bet():
    table = at_a_high_count()
    coaching, position = table.coaching, table.view.position
    assert coaching.missed_bet(position, [5_00]) == 20_00  # four minimum bets
    assert coaching.missed_bet(position, [20_00]) is None


def test_watching_gets_a_remark_only_once_the_ramp_has_risen():
    fresh, rich = coached("", COUNTER, name="fresh"), at_a_high_count()
    assert fresh.coaching.missed_bet(fresh.view.position, ()) is None
    assert rich.coaching.missed_bet(rich.view.position, ()) == 20_00


@pytest.mark.parametrize("change", [{"coach": False}, {"standard": "basic"}])
def test_a_bet_gets_no_remark_without_the_coach_or_without_a_counting_standard(change):
    table = at_a_high_count(settings=COUNTER | change)
    assert table.coaching.missed_bet(table.view.position, [5_00]) is None


def test_the_ramp_never_asks_for_more_than_the_bankroll():
    table = at_a_high_count(buy_in=17_00)
    assert table.coaching.ramp_bet(table.view.position) == table.view.position.bankroll == 12_00


def test_the_daily_gives_no_help_and_leaves_the_players_settings_alone():
    table = Daily(new_context()).open()
    table.change_settings(COUNTER | {"count": True, "count_checks": True})
    coaching, betting = table.coaching, table.view.position
    assert (coaching.advised_bet(betting), coaching.missed_bet(betting, [1])) == (None, None)
    before = perform(table, "deal").view
    for request in (coaching.advise, coaching.count):
        assert refusal_of(request, before.position).reason == "not_in_daily"
    assert coaching.move_to_grade(before, table.act(before.position.actions[-1])) is None
    assert (coaching.settings.count, coaching.settings.count_checks) == (False, False)
    assert (table.settings.coach, table.settings.count) == (True, True)


def test_a_count_check_is_judged_on_the_position_that_was_asked():
    """Six tens make a count of -6. Then Ben's round, which Ana sits out, shows three low cards."""
    ana, ben = join("Ana", "T J Q K T J  2 3 4 5"), join("Ben")
    for table, script in [(ana, "deal"), (ben, "deal"), (ana, "stand"), (ben, "stand")]:
        perform(table, script)
    asked_at = ana.poll()[-1].position
    perform(ana, "watch")
    perform(ben, "deal")
    assert ana.coaching.count(ana.poll()[-1].position).running == -3
    ana.record_check(ana.coaching.check_count("running", -6, asked_at))
    [saved] = new_context().saves.find("friday").state.players[0].checks
    assert (saved.truth, is_right(saved.asked, saved.answer, saved.truth)) == (-6, True)
