"""Nothing that the player needs is hidden, covered or broken in two."""

from tests.support.pilot import at_table, run_async
from tests.support.simulations import shorten_simulations
from tests.support.tables import play_rounds, sit


@run_async
async def test_the_moves_give_way_to_insurance():
    async with at_table("8 A 8 6") as player:
        await player.press("enter")
        assert "Hit" not in player.text
        await player.click("#decline")
        assert "Hit" in player.text


@run_async
async def test_the_simulator_shows_its_bankroll(monkeypatch):
    shorten_simulations(monkeypatch)
    async with at_table() as player:
        await player.open("simulate")
        assert "$1,000" in player.read("#bankroll")


@run_async
async def test_without_colour_the_advised_move_still_stands_out(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with at_table("T 6 9 T") as player:
        await player.press("enter a")
        row = player.strips[player.find("#stand").region.y + 1]
        assert "".join(each.text for each in row if each.style.reverse).strip() == "S Stand"


@run_async
async def test_a_wrong_key_leaves_the_lesson_on_show():
    async with at_table() as player:
        await player.press("l 3 enter s")
        assert "Choose Hit (H)" in player.text
        assert "That can wait" in player.text
        await player.press("h")
        assert "That can wait" not in player.text


@run_async
async def test_one_click_is_enough():
    play_rounds(sit(), 5)
    async with at_table() as player:
        await player.open("settings")
        await player.click_words("Four-colour suits")
        assert "Yes" in player.read("#four_colour_suits")
        await player.click("#four_colour_suits Switch")
        assert "No" in player.read("#four_colour_suits")
        await player.press("escape escape v 3")
        rows = player.find("#rounds").region
        await player.click_at(rows.x + 12, rows.y + 3)
        await player.see("Round 3")


@run_async
async def test_a_flash_card_has_no_bet_and_no_deal():
    async with at_table() as player:
        await player.press("t enter")
        await player.see("Stand")
        assert "$" not in player.read("#seat-0")
        assert "Deal" not in player.read("#actions")
