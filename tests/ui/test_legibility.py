"""Nothing that the player needs is hidden, covered or broken in two."""

from itertools import product

import pytest

from tests.support.pilot import at_table, run_async
from tests.support.tables import play_rounds, sit

ACE_UP = "T 9 8 8 8 7 T A 7 9 8 8 8 T 9 6"
SIDE_BETS = [("side_bets", "21+3,perfect-pairs,lucky-ladies")]


def covered(player, selector):
    widgets = player.app.screen.query
    pairs = product(widgets("WingSeat"), widgets(selector))
    return [other for seat, other in pairs if seat.region.overlaps(other.region)]


@pytest.mark.parametrize(
    "size", [(80, 24), (81, 50), (110, 33), (120, 36), (150, 36), (120, 44), (200, 50)], ids=str
)
@run_async
async def test_computers_keep_their_names_and_cover_nothing(size):
    async with at_table(
        ACE_UP, size, settings={"coach": True}, computers=4, rules=SIDE_BETS
    ) as player:
        for keys in ("*", "enter", "n n n", "s s s"):
            await player.press(keys)
            assert not covered(
                player, "BettingCircle, SideCircle, #seats SeatPicture, #prompt, #answers Button"
            )
            assert all(player.text.count(f"Computer {number}") == 1 for number in (1, 2, 3, 4))
        assert "Win" in player.read("#right-wing WingSeat")
        assert "▶" not in player.text


@run_async
async def test_the_moves_give_way_to_insurance():
    async with at_table("8 A 8 6") as player:
        await player.press("enter")
        assert "Hit" not in player.text
        await player.click("#decline")
        assert "Hit" in player.text


@run_async
async def test_the_simulator_shows_its_bankroll():
    async with at_table() as player:
        await player.open("simulate")
        assert "$1,000" in player.read("#bankroll")


@run_async
async def test_without_colour_a_list_shows_its_choice(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with at_table() as player:
        await player.press("m down down down")
        marked = [each.text for strip in player.strips for each in strip if each.style.underline]
        assert "Sessions" in "".join(marked)


@run_async
async def test_a_wrong_key_leaves_the_lesson_on_show():
    async with at_table() as player:
        await player.press("l enter s")
        assert "Press H to hit" in player.text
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
