"""The newer rules, on the chart screen and on a flash card."""

from bj_tui.odds.chart import Cell
from bj_tui.services.drills import Practice
from bj_tui.training.questions import Case
from tests.support.pilot import at_table, run_async


@run_async
async def test_the_chart_screen_opens_on_the_number_of_cards_in_hand():
    async with at_table("2 4 3 9 4 5", rules=[("charlie", "5")]) as player:
        await player.press("enter h")
        await player.press("h g")
        assert player.read("#answer") == "▶ Hard 14 v 4 (4 cards): Hit"
        assert "4 cards 17 17 16◀ 16 16 17 17 18 18 18" in player.read("#more-hard")


@run_async
async def test_the_chart_screen_answers_the_early_question():
    async with at_table("T T 2 9", rules=[("surrender", "early")]) as player:
        await player.press("enter g")
        assert player.read("#answer") == "▶ Hard 12 v 10: Play on"


@run_async
async def test_a_flash_card_puts_the_early_question(monkeypatch):
    case = Case(Cell("hard", "16", "T"), before_peek=True)
    monkeypatch.setattr(Practice, "_cases", lambda *_: [case])
    async with at_table(rules=[("surrender", "early")]) as player:
        await player.press("t enter")
        await player.see("Play on")
        await player.press("r")
        await player.see("1 right")
        await player.press("n")
        await player.see("The answer is Surrender.")
