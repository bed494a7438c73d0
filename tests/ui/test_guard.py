"""Held keys, repeated clicks, and moves made before their cards were painted."""

import pytest

from bj_tui.ui.input.guard import DecisionGuard, HeldKeyGuard, KeyVerdict
from bj_tui.ui.input.timing import IMPATIENT_CLICK, SLOWEST_REPEAT
from tests.support.context import new_context
from tests.support.pilot import at_table, run_async
from tests.support.tables import perform, sit


def held(delay, period, repeats=12):
    return [0, *(delay + period * repeat for repeat in range(repeats))]


async def send_at(player, key, times):
    await player.wait(2)
    for before, time in zip([0, *times], times, strict=False):
        await player.wait(time - before)
        player.send(key)
    await player.wait(SLOWEST_REPEAT)
    await player.settle()


@pytest.mark.parametrize("delay", [0.15, 0.25, 0.5, 0.66, 1.0])
@pytest.mark.parametrize("period", [0.02, 0.033, 0.09])
def test_only_the_first_of_a_held_keys_presses_is_sure(delay, period):
    key_guard = HeldKeyGuard(-10)
    verdicts = [key_guard.judge("s", time) for time in held(delay, period)]
    assert verdicts == [KeyVerdict.MEANT, KeyVerdict.UNSURE, *[KeyVerdict.REPEAT] * 11]


@pytest.mark.parametrize("period", [0.14, 0.2, 0.5, 2])
def test_steady_tapping_is_never_taken_for_a_repeat(period):
    key_guard = HeldKeyGuard(-10)
    assert KeyVerdict.REPEAT not in [key_guard.judge("h", period * tap) for tap in range(20)]


@pytest.mark.parametrize("times", [held(0.5, 0.03), [0, 0.02]], ids=["held", "bounce"])
@run_async
async def test_at_the_table_it_stands_once(times):
    perform(sit(cards="8 9 8 T T 3 9"), "deal split")
    async with at_table() as player:
        await send_at(player, "s", times)
        assert player.read("#prompt") == "Hand 2 of 2: 11 against a nine."
        assert "Holding a key down" in player.read("#note")


@run_async
async def test_a_second_tap_is_played():
    perform(sit(cards="8 9 8 T T 3 9"), "deal split")
    async with at_table() as player:
        await send_at(player, "s", [0, 0.2])
        assert player.view.position.phase == "betting"


@run_async
async def test_a_held_enter_does_not_answer_a_dialog_and_then_deal():
    async with at_table() as player:
        await player.press("b 2 2")
        await send_at(player, "enter", held(0.5, 0.03))
        assert (player.view.circles, player.view.round) == ((0, 2200, 0), 0)


@run_async
async def test_a_held_key_answers_one_flash_card():
    async with at_table() as player:
        await player.press("t")
        await send_at(player, "enter", [0])
        answer = player.app.screen.question.answer
        await send_at(player, "p" if answer == "split" else answer[0], held(0.5, 0.03))
        assert player.app.screen.practice.run.answers == 1


@run_async
async def test_the_tail_of_a_cut_alt_key_is_set_aside():
    perform(sit(cards="2 6 3 T 2 2"), "deal")
    async with at_table() as player:
        await player.press("escape")
        player.send("d")
        await player.settle()
        assert "Too quick. Press D again." in player.read("#note")
        await player.press("h")
        assert player.read("#prompt") == "7 against a six."


@run_async
async def test_the_moves_and_deal_keep_their_places():
    async with at_table("T A 6 9") as player:
        places = set()
        for key in ("3", "enter", "n", "s", "2"):
            await player.press(key)
            places.add(tuple(button.region for button in player.find("#actions").children))
        assert len(places) == 1


SECOND_CLICKS = [
    ("T 9 T 8", "", "#deal"),
    ("T 9 6 8 T", "enter", "#hit"),
    ("T 9 6 8", "enter", "#stand"),
    ("6 9 5 8 2", "enter", "#double"),
    ("T 9 6 8", "enter", "#surrender"),
    ("8 9 8 8 2", "enter", "#split"),
    ("T A 6 K", "enter", "#insure"),
    ("T A 6 8", "enter", "#decline"),
    ("T T T A 9 9 9 K", "* enter", "#insure_all"),
    ("T T T A 9 9 9 7", "* enter", "#decline_all"),
    ("", "b 9", "#accept"),
    ("", "b", "#cancel"),
    ("", "b", "#max"),
]


@pytest.mark.parametrize(("cards", "keys", "control"), SECOND_CLICKS)
@run_async
async def test_a_second_click_costs_nothing_and_clears_nothing(cards, keys, control):
    async with at_table(f"{cards} T T 7 9" if cards else "") as player:
        await player.press(keys)
        x, y = map(int, player.find(control).region.center)
        player.send_click(x, y)
        await player.wait(0.1)
        before = new_context().saves.find("main").state
        for pause in (0, 0.9, 2.5):  # a double click, an impatient one, and a late one
            await player.wait(pause)
            player.send_click(x, y)
            await player.settle()
            after = new_context().saves.find("main").state
            assert after.round == before.round
            assert after.player.bankroll_cents == before.player.bankroll_cents
            assert sum(after.player.circles_cents) >= sum(before.player.circles_cents)


@pytest.mark.parametrize(
    ("cards", "keys", "control"),
    [
        ("8 9 8 T T 3", "enter p", "#stand"),
        ("A 9 K 8", "", "#deal"),
        ("T T T A", "* enter", "#insure"),
    ],
)
@run_async
async def test_half_of_a_double_click_never_plays_the_next_hand(cards, keys, control):
    async with at_table(cards) as player:
        await player.press(keys)
        x, y = map(int, player.find(control).region.center)
        await player.click_at(x, y)
        before = player.view
        player.send_click(x, y)
        await player.settle()
        assert (player.view, player.read("#note")) == (before, "That second click was ignored.")


@pytest.mark.parametrize(("pause", "bet"), [(0.5, 500), (1.5, 100_00)])
@run_async
async def test_a_thumb_that_taps_stand_again_after_a_slow_dealer_misses_the_chips(pause, bet):
    perform(sit(cards="T 2 T 2 2 2 2 2 2 2 2"), "deal")
    async with at_table(size=(44, 22), settings={"dealing_speed": "normal"}) as player:
        stand = player.find("#stand").region
        player.send_click(stand.right - 1, stand.y + 1)
        await player.wait(IMPATIENT_CLICK)
        assert not player.find("#bets").display
        await player.until(lambda: player.find("#bets").region)
        await player.wait(pause)
        x = player.find("#chip_100").region.x
        assert stand.x <= x < stand.right - 4
        player.send_click(x, stand.y + 1)
        await player.settle()
        assert sum(player.view.circles) == bet


@run_async
async def test_a_click_meant_for_a_screen_that_has_gone_does_not_deal():
    async with at_table() as player:
        x, y = map(int, player.find("#deal").region.center)
        await player.press("?")
        await player.click_at(x, y)
        await player.press("escape")
        player.send_click(x, y)
        await player.settle()
        assert (player.view.round, player.read("#note")) == (0, "That second click was ignored.")


@pytest.mark.parametrize("period", [0.14, 0.2, 0.5])
@run_async
async def test_quick_taps_on_cards_that_are_painted_all_play(period):
    perform(sit(cards="2 9 2 T 2 2 2 2 2"), "deal")
    async with at_table() as player:
        await send_at(player, "h", [period * tap for tap in range(4)])
        assert player.read("#prompt") == "12 against a nine."
        assert "Too quick" not in player.text


@pytest.mark.parametrize(("key_repeat", "total"), [("normal", 14), ("slow", 6)])
@run_async
async def test_a_setting_guards_a_keyboard_that_repeats_slowly(key_repeat, total):
    perform(sit(cards="2 9 2 T 2 2 2 2 2"), "deal")
    async with at_table(settings={"key_repeat": key_repeat}) as player:
        await send_at(player, "h", held(0.5, 0.18, repeats=4))
        assert player.read("#prompt") == f"{total} against a nine."


def test_the_enter_that_started_the_program_is_dropped_without_blame():
    guard = HeldKeyGuard(started=10)
    assert [guard.judge("enter", time) for time in (9.95, 9.98, 10.01)] == [
        KeyVerdict.LEFT_OVER
    ] * 3
    assert guard.judge("enter", 12) is KeyVerdict.MEANT
    assert guard.judge("enter", 12.03) is KeyVerdict.REPEAT


def test_a_decision_counts_as_seen_from_its_first_paint(clock):
    guard, start = DecisionGuard(clock), clock.monotonic()
    assert not guard.was_painted(start + 1)
    for _ in range(2):
        clock.run(2)
        guard.note_paint()
    assert [guard.was_painted(start + after) for after in (1, 3)] == [False, True]
    guard.forget_paint()
    assert (guard.was_painted(start + 9), guard.was_ever_painted(start + 9)) == (False, True)


@run_async
async def test_a_screen_that_never_comes_to_rest_can_still_be_quit(monkeypatch):
    async with at_table() as player:
        monkeypatch.setattr(type(player.app), "is_settled", False)
        player.send("q")
        await player.wait(4)
        assert player.app.return_code is None
        await player.until(lambda: player.app.return_code == 0)


@pytest.mark.parametrize(("keys", "closes"), [("enter e", True), ("b 2", False)])
@run_async
async def test_a_tap_beside_a_dialog_closes_it_unless_it_holds_typing(keys, closes):
    async with at_table("T 9 6 T") as player:
        table = player.app.screen
        await player.press(keys)
        before = player.view
        await player.click("#text")
        assert player.app.screen is not table
        await player.click_at(0, 0)
        assert (player.app.screen is table, player.view.position) == (closes, before.position)
