import pytest

from tests.support.pilot import at_table, run_async
from tests.support.tables import perform, resume, sit


@pytest.mark.parametrize(
    ("keys", "circles"),
    [
        ("x x", (0, 20, 0)),
        ("4", (0, 100, 0)),  # the preset minimum gives way to the first larger chip
        ("2 1 4", (0, 111, 0)),
        ("3 4 u", (0, 25, 0)),
        ("3 x backspace u u", (0, 25, 0)),
        ("z", (0, 500, 0)),
        ("4 right z left left z", (400, 100, 500)),
        ("3 *", (25, 25, 25)),
        ("right 2 left backspace backspace", (0, 0, 0)),
    ],
)
@run_async
async def test_ways_of_betting(keys, circles):
    async with at_table() as player:
        await player.press(keys)
    assert resume().view.circles == tuple(100 * bet for bet in circles)


@run_async
async def test_with_nothing_to_undo_the_smallest_chip_comes_back():
    perform(sit(), "131")
    async with at_table() as player:
        await player.press("u u")
        assert player.view.circles == (0, 12500, 0)


@run_async
async def test_a_bet_that_cannot_be_doubled_stays_and_says_why():
    async with at_table() as player:
        await player.press("z x")
        assert player.read("#note") == "The maximum is $500 on each spot."
        assert player.view.circles == (0, 50_000, 0)


@run_async
async def test_three_spots_and_a_typed_bet():
    async with at_table() as player:
        await player.press("left b q enter")
        assert "“q” is not an amount" in player.read("#error")
        await player.press("backspace 2 . 5 enter")
        assert "“2.5” is not an amount" in player.read("#error")
        await player.click_keys("⌫⌫7")
        await player.click("#accept")
        await player.click("#circle-2")
    assert resume().view.circles == (2700, 500, 500)


@pytest.mark.parametrize("by_click", [False, True])
@run_async
async def test_the_main_button_rebuys_beside_a_line_on_how_the_run_went(by_click):
    async with at_table("T T T 9 T T 7 9", buy_in=500) as player:
        await player.press("enter s x enter s")
        assert player.read("#note") == "That buy-in lasted 2 rounds, and peaked at $10."
        assert player.read("#deal") == "⏎ Rebuy $5"
        await (player.click("#deal") if by_click else player.press("enter"))
        assert (player.view.position.bankroll, player.view.round) == (500, 2)
        assert player.read("#prompt").endswith("Place your bet: $5 to $500.")


@run_async
async def test_a_table_with_one_bet_names_no_range():
    async with at_table(rules=[("min_bet", 10), ("max_bet", 10)]) as player:
        assert player.read("#prompt").endswith("Every bet is $10.")
        await player.open("sessions")
        assert player.read("#rules").endswith("Every bet is $10.")
