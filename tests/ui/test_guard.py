"""Held keys and repeated clicks. Events are stamped with their times, so nothing is timed here."""

import asyncio

import pytest
from textual import events

from bj_tui.services.casino import Casino
from bj_tui.ui import guard
from bj_tui.ui.guard import KeyGuard, Verdict
from tests.support.pilot import at_table, run_async
from tests.support.tables import perform, sit


def held(delay, period, repeats=12):
    return [0, *(delay + period * repeat for repeat in range(repeats))]


async def send_at(player, key, times):
    """All at once, but the first, which is given the time to be played."""
    start = guard.now() + 2
    for time in times:
        event = events.Key(key, key if len(key) == 1 else None)
        event.time = start + time
        player.app.post_message(event)
        if not time:
            await player.settle()
    await asyncio.sleep(2 * guard.FASTEST_TAP)
    await player.settle()


@pytest.mark.parametrize("delay", [0.15, 0.25, 0.5, 0.66, 1.0])
@pytest.mark.parametrize("period", [0.02, 0.033, 0.09])
def test_only_the_first_of_a_held_keys_presses_is_sure(delay, period):
    key_guard = KeyGuard(-10)
    verdicts = [key_guard.judge("s", time) for time in held(delay, period)]
    assert verdicts == [Verdict.MEANT, Verdict.UNSURE, *[Verdict.REPEAT] * 11]


@pytest.mark.parametrize("period", [0.14, 0.2, 0.5, 2])
def test_steady_tapping_is_never_taken_for_a_repeat(period):
    key_guard = KeyGuard(-10)
    assert Verdict.REPEAT not in [key_guard.judge("h", period * tap) for tap in range(20)]


@pytest.mark.parametrize("times", [held(0.5, 0.03), [0, 0.02]], ids=["held", "bounce"])
@run_async
async def test_at_the_table_it_stands_once(times):
    perform(sit(cards="8 9 8 T T 3 9"), "deal split")
    async with at_table(guarded=True) as player:
        await send_at(player, "s", times)
        assert player.read("#prompt") == "Hand 2 of 2: 11 against a nine."
        assert "held down" in player.read("#note")


@run_async
async def test_a_second_tap_is_played():
    perform(sit(cards="8 9 8 T T 3 9"), "deal split")
    async with at_table(guarded=True) as player:
        await send_at(player, "s", [0, 0.2])
        assert player.view.position.phase == "betting"


@run_async
async def test_a_held_enter_does_not_answer_a_dialog_and_then_deal():
    async with at_table(guarded=True) as player:
        await player.press("b 2 2")
        await send_at(player, "enter", held(0.5, 0.03))
        assert (player.view.circles, player.view.round) == ((0, 2200, 0), 0)


@run_async
async def test_a_held_key_answers_one_flash_card():
    async with at_table(guarded=True) as player:
        await player.press("t")
        await send_at(player, "enter", [0])
        answer = player.app.screen.question.answer
        await send_at(player, "p" if answer == "split" else answer[0], held(0.5, 0.03))
        assert player.app.screen.practice.run.answers == 1


@run_async
async def test_the_tail_of_a_cut_alt_key_is_set_aside():
    perform(sit(cards="2 6 3 T 2 2"), "deal")
    async with at_table(guarded=True) as player:
        await player.press("escape d")
        assert "too soon" in player.read("#note")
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


@pytest.mark.parametrize("pause", [0.1, 1.0, 60])
@pytest.mark.parametrize(
    ("cards", "keys", "control"),
    [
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
        ("T T 7 9", "z enter s z enter s", "#rebuy"),
        ("", "b 9", "#accept"),
        ("", "b", "#cancel"),
        ("", "b", "#max"),
    ],
)
@run_async
async def test_a_second_click_costs_nothing_and_clears_nothing(cards, keys, control, pause):
    async with at_table(f"{cards} T T 7 9" if cards else "") as player:
        await player.press(keys)
        place = player.find(control).region.center
        await player.click_at(*map(int, place))
        before = Casino().saves.find("main").state
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(guard, "DOUBLE_CLICK", 1000 if pause < 0.5 else -1)
            patch.setattr(guard, "SECOND_THOUGHTS", 1000 if pause < 2 else -1)
            await player.click_at(*map(int, place))
        after = Casino().saves.find("main").state
        assert (after.round, after.player.bankroll_cents) == (
            before.round,
            before.player.bankroll_cents,
        )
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
async def test_half_of_a_double_click_never_plays_the_next_hand(cards, keys, control, monkeypatch):
    async with at_table(cards) as player:
        await player.press(keys)
        await player.click(control)
        before = player.view
        with monkeypatch.context() as patch:
            patch.setattr(guard, "DOUBLE_CLICK", 1000)
            await player.click(control)
        assert (player.view, player.read("#note")) == (before, "A repeated click was ignored.")


@run_async
async def test_a_click_meant_for_a_screen_that_has_gone_does_not_deal(monkeypatch):
    async with at_table() as player:
        x, y = map(int, player.find("#deal").region.center)
        await player.press("?")
        await player.click_at(x, y)
        await player.press("escape")
        with monkeypatch.context() as patch:
            patch.setattr(guard, "SECOND_THOUGHTS", 1000)
            await player.click_at(x, y)
        assert (player.view.round, player.read("#note")) == (0, "A repeated click was ignored.")
