import pytest

from bj_tui.game.rules import Rules
from bj_tui.keymap import DEFAULT_KEYS
from bj_tui.services.drills import Drills
from tests.support.context import new_context, own_settings
from tests.support.pilot import at_table, run_async


@pytest.mark.parametrize("topic", ["strategy", "indices"])
@run_async
async def test_a_run_of_hands_ends_on_its_accuracy(topic):
    async with at_table() as player:
        await player.press("t")
        await player.choose("#drills", topic)
        while question := player.app.screen.question:
            await player.press(DEFAULT_KEYS[question.answer][0])
        assert "15 of 15 right (100%)" in player.read("#summary")


@run_async
async def test_a_countdown_by_mouse():
    async with at_table() as player:
        await player.click_words("Train")
        await player.click("#at_a_time Choice")
        await player.click_words("3 cards at a time")
        await player.click_words("Keep the count")
        question = player.app.screen.question
        for _ in range(len(question.groups) + 1):
            await player.click("#go")
        await player.click_keys(str(question.answer))
        await player.click("#answer")
        assert player.read("#feedback").startswith("✓ Right")
    assert (
        Drills(new_context(), own_settings(), Rules(), None).progress("countdown").runs[0].right
        == 1
    )


@run_async
async def test_a_paced_countdown_deals_by_itself(monkeypatch):
    monkeypatch.setattr("bj_tui.ui.screens.train.PACES", (0.2,))
    async with at_table() as player:
        await player.press("t")
        await player.click("#deck_seconds .name")
        await player.press("right")
        await player.choose("#drills", "countdown")
        await player.press("enter")
        await player.see("What is the running count?")
        await player.press("9 9 enter")
        assert "✗ The answer is" in player.read("#feedback")


@run_async
async def test_the_true_count_drill_judges_and_converts():
    async with at_table() as player:
        await player.press("t")
        await player.choose("#drills", "true-count")
        assert "How many decks are left" in player.read("#asked")
        for _ in range(2):
            await player.press(" ".join(f"{player.app.screen.question.answer:g}") + " enter")
        assert "3 of 10 · 2 right" in player.read("#title")
