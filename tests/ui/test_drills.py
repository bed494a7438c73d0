"""The drills, played to their end."""

import pytest

from bj_tui.game.rules import Rules
from bj_tui.keymap import DEFAULT_KEYS
from bj_tui.services import drills
from bj_tui.services.drills import Drills
from bj_tui.training.schedule import DrillRun, Progress
from bj_tui.ui.screens.drill_text import progress_summary
from bj_tui.ui.widgets.drills import trend
from tests.support.context import new_context, own_settings
from tests.support.pilot import at_table, run_async

PHONE = (40, 18)


@pytest.mark.parametrize(
    ("right", "count", "shown"),
    [
        (7, 9, "78%"),
        (1, 3, "33%"),
        (999, 1000, "99%"),
        (1, 1000, "1%"),
        (9, 9, "100%"),
        (0, 9, "0%"),
    ],
)
def test_an_accuracy_is_rounded_but_never_to_all_or_none(right, count, shown):
    run = DrillRun(started=0, mode="", answers=count, right=right)
    assert f" {shown} right" in trend([run])
    assert progress_summary(Progress(runs=[run]), now=0) == f"{shown} right"


@run_async
async def test_a_run_of_hands_ends_on_its_accuracy(monkeypatch):
    monkeypatch.setattr(drills, "HANDS_A_RUN", 8)
    async with at_table(size=PHONE) as player:
        await player.press("t")
        await player.choose("#drills", "indices")
        while question := player.app.screen.question:
            await player.press(DEFAULT_KEYS[question.answer][0])
        assert "8 of 8 right (100%)" in player.read("#summary")

        await player.press("escape")
        await player.click_words("Flash cards")
        question = player.app.screen.question
        await player.click("#hit" if question.answer == "stand" else "#stand")
        assert "The answer is" in player.read("#feedback")
        await player.click("#go")
        while question := player.app.screen.question:
            await player.click(f"#{question.answer}")
        assert "8 of 9 right (89%)" in player.read("#summary")
        await player.click_words("Back")
        assert "89% right" in player.read("#drills")


@run_async
async def test_a_countdown_by_mouse_and_one_that_deals_by_itself(monkeypatch):
    monkeypatch.setattr("bj_tui.ui.screens.train.PACES", (0.2,))
    async with at_table(size=PHONE) as player:
        await player.press("t")
        await player.click("#at_a_time Choice")
        await player.click_words("3 cards")
        await player.choose("#drills", "countdown")
        question = player.app.screen.question
        for _ in range(len(question.groups) + 1):
            await player.click("#go")
        await player.click_keys(str(question.answer))
        await player.click("#answer")
        assert player.read("#feedback").startswith("✓ Right")
        player.squeeze()

        await player.press("escape")
        await player.click("#deck_seconds .name")
        await player.press("right")
        await player.choose("#drills", "countdown")
        await player.press("enter")
        await player.see("What is the running count?")
        await player.press("9 9 enter")
        assert "✗ The answer is" in player.read("#feedback")
    runs = Drills(new_context(), own_settings(), Rules(), None).progress("countdown").runs
    assert [run.right for run in runs] == [1, 0]


@run_async
async def test_the_true_count_drill_keeps_what_was_typed_through_a_resize():
    async with at_table() as player:
        await player.press("t")
        await player.choose("#drills", "true-count")
        assert "How many decks are left" in player.read("#asked")
        for size in (PHONE, (80, 24)):
            await player.press(" ".join(f"{player.app.screen.question.answer:g}"))
            await player.resize(*size)
            player.squeeze()
            await player.press("enter")
        assert "3 of 10 · 2 right" in player.read("#title")


@run_async
async def test_a_counter_sizes_bets_by_mouse_and_by_key():
    async with at_table(size=PHONE, settings={"bet_ramp": "$10"}) as player:
        await player.press("t")
        assert "Size your bet" not in player.read("#drills")
        await player.press("escape k t")
        await player.choose("#drills", "bets")
        assert player.read("#feedback") == "Your ramp: $10."
        assert "Decks left" not in player.read("#tray-to-judge")
        await player.click_keys("10")
        await player.click("#answer")
        assert "Right!" in player.read("#feedback")
        await player.press("dollar_sign 5 enter")
        assert "The answer is $10." in player.read("#feedback")
        assert "÷" in player.read("#asked")
