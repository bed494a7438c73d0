import pytest

from bj_tui.game.rules import Rules
from bj_tui.refusal import Reason, Refusal
from bj_tui.services.casino import Casino
from bj_tui.services.drills import progress_of
from bj_tui.simulation import runner
from tests.support.pilot import at_table, run_async
from tests.support.tables import perform, resume, sit

KEYS = {
    "hit": "h",
    "stand": "s",
    "double": "d",
    "split": "p",
    "surrender": "r",
    "insure": "i",
    "decline": "n",
}


@run_async
async def test_escape_leads_back_from_everywhere_to_the_untouched_hand():
    async with at_table("T 9 6 T") as player:
        await player.press("enter")
        before = player.text
        for row in range(8):
            await player.press("m" + " down" * row + " enter")
            assert player.text != before
            await player.press("escape escape")
            assert player.text == before


@run_async
async def test_the_palette_opens_a_screen():
    async with at_table() as player:
        await player.press("ctrl+p s e t t")
        assert "Sessions" not in player.text
        await player.press("enter")
        await player.see("Four-colour suits")


@run_async
async def test_sessions_are_started_switched_renamed_and_deleted():
    perform(sit("[/] 牌", "T 9 6 T"), "deal")
    async with at_table() as player:
        await player.press("m enter")
        assert "[/] 牌" in player.text
        assert "mid-hand" in player.text
        await player.press("down enter")
        assert "16 against a nine" in player.text
        await player.press("m enter r x enter")
        assert player.view.session == "x"
        await player.press("n down down right down down right right s")
        assert (player.view.session, player.view.table) == ("game", "vegas-strip")
        for label in ("Menu", "Sessions", "Delete", "Cancel", "Delete", "Enter Delete"):
            await player.click(label)
        assert (Casino().saves.names(), player.view.session) == ({"main", "x", "game-2"}, "game-2")


@run_async
async def test_a_table_is_edited_explained_and_kept():
    async with at_table() as player:
        await player.press("m down enter e")
        await player.see("House edge 0.08%")
        await player.click("Hole card and peek")
        await player.click("Hole card and peek")
        assert "Late surrender needs a hole card" in player.text
        await player.press("s")
        assert Casino().config.own_tables == {}
        await player.press("enter enter home down right right right")
        await player.see("Player's edge 0.37%")  # one deck, in tests/reference/edges.json
        await player.press("s enter s")
        assert Casino().config.own_tables == {"My table": Rules(decks=1)}
        assert player.view.position.rules.decks == 1


@run_async
async def test_settings_apply_at_once_and_are_kept():
    async with at_table("A 9 6 T") as player:
        await player.press("enter m down down enter left down right")
        assert ("Idioma" in player.text, player.app.theme) == (True, "dark")
        await player.press("down down down down down enter")
        await player.press("escape escape")
        assert "Quedarse" in player.text
        assert "17" not in player.text.replace("con 17", "")
    assert (Casino().settings.language, Casino().settings.show_totals) == ("es", False)


@run_async
async def test_the_lesson_is_played_through_and_leaves_the_session_alone():
    async with at_table() as player:
        before = player.view
        await player.click("New to blackjack?")
        await player.press("enter s")
        assert "For now, press H." in player.text
        await player.press("h s enter enter d enter p s s enter i enter r")
        assert "Bankroll $1,060" in player.text  # +10, +15, +20, +20, 0, -5
        await player.press("enter")
        assert "Place your bet" in player.text
    assert (Casino().saves.names(), resume().view) == ({"main"}, before)


@run_async
async def test_the_chart_marks_the_hand_in_play():
    async with at_table("T T 6 9") as player:
        await player.press("enter g")
        await player.see("Hard 16 v 10: Surrender")
        assert "R◀" in next(line for line in player.lines if line.strip().startswith("16"))


@run_async
async def test_the_chart_shows_the_index_plays():
    async with at_table("T 4 2 9", settings={"standard": "hi-lo"}) as player:
        await player.press("enter g")
        await player.see("Hi-Lo: Stand ≥ 0")
        await player.click("Index plays")
        assert any(
            line.split()[:6] == ["Hard", "15", "v", "10", "Stand", "+4"] for line in player.lines
        )


@run_async
async def test_review_is_helpful_when_empty_and_replays_a_mistake():
    async with at_table("T T 6 9 T T T 8") as player:
        await player.press("v")
        assert "Nothing to review yet" in player.text
        await player.press("escape enter s enter s v")
        await player.see("1 of 2 decisions right")
        await player.click("Leaks")
        assert "Hard 16 v 10" in player.text
        await player.press("3 f")
        assert "Mistakes: 1" in player.text
        await player.click("1 mistake")
        assert "Surrender was right, not Stand" in player.text
        assert "best -0.50" in player.text
        await player.press("end")
        assert "You lose $5." in player.text


@pytest.mark.parametrize("drill", ["Strategy flash cards", "Index plays"])
@run_async
async def test_a_run_of_hands_ends_on_its_accuracy(drill):
    async with at_table() as player:
        await player.press("t")
        await player.click(drill)
        if "Start" in player.text:  # the first click only selected it
            await player.click("Enter Start")
        await player.see("1 of 15")
        while question := player.app.screen.question:
            await player.press(KEYS[question.answer])
        assert "15 of 15 right (100%)" in player.text


@run_async
async def test_a_countdown_by_mouse():
    async with at_table() as player:
        await player.press("t down left")
        await player.click("3 cards at a time")
        await player.click("Start")
        question = player.app.screen.question
        for _ in question.groups:
            await player.click("Next")
        for glyph in str(question.answer):
            await player.click(f" {glyph} ")
        await player.click("Answer")
        assert "✓ Right" in player.text
    assert progress_of(Casino(), Rules(), "countdown").runs[0].right == 1


@run_async
async def test_a_paced_countdown_deals_by_itself(monkeypatch):
    monkeypatch.setattr("bj_tui.ui.screens.train._PACES", (0, 0.2))
    async with at_table() as player:
        await player.press("t down down right enter")
        await player.click("Enter Start")
        await player.see("What is the running count?")
        await player.press("9 9 enter")
        assert "✗ The answer is" in player.text


@run_async
async def test_the_true_count_drill_judges_and_converts():
    async with at_table() as player:
        await player.press("t down down down enter")
        await player.see("How many decks are left")
        for _ in range(2):
            await player.pilot.press(*f"{player.app.screen.question.answer:g}", "enter")
        await player.see("3 of 10 · 2 right")


@run_async
async def test_the_simulator_plots_and_can_be_stopped():
    async with at_table() as player:
        await player.press("t end enter end up right right right s")
        await player.see("Likely bankroll")
        await player.click("Stop")
        assert "Stopped early" in player.text
        assert 0 < player.app.screen.forecast.rounds < 100_000_000


@run_async
async def test_a_failed_simulation_says_why_and_shows_no_more_progress(monkeypatch):
    def lose_a_worker(plan, jobs):
        raise Refusal(Reason.WORKER_LOST)

    monkeypatch.setattr(runner, "simulate", lose_a_worker)
    async with at_table() as player:
        await player.press("t end enter s")
        await player.see("processes was stopped")
        await player.click("OK")
        assert "Stopped early" in player.text
        assert "Simulating" not in player.text


@run_async
async def test_a_ramp_is_typed_by_mouse():
    async with at_table() as player:
        await player.press("m down down enter end enter")
        for face in (" 1 ", " Space ", " 3 ", " : ", " x ", " ⌫ ", " 9 ", "OK"):
            await player.click(face)
    assert Casino().settings.bet_ramp == "1 3:9"
