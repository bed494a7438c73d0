"""A tournament at every size, alone and among friends, in both languages."""

import pytest

from bj_tui.game.tournament import Level
from tests.support.friends import join
from tests.support.layout import LONG_NAME, SIZES
from tests.support.pilot import among_friends, in_tournament, run_async
from tests.support.tables import perform

# The player is first in round 1, and splits eights against a nine.
SPLIT = "8s Th 9c Td 9h 8d Kh 9d Qc Ts  Tc 9s"


@pytest.mark.parametrize("language", ["en", "es"])
@run_async
async def test_a_tournament_against_the_computer(tour, snapshot, language):
    async with in_tournament(Level.OPEN, 2, SPLIT, settings={"language": language}) as player:
        for label, keys in [
            ("1 first bet", "4"),
            ("2 split", "enter p"),
            ("3 paid", "s s"),
            ("4 last bet", "c"),
            ("5 figures", "e"),
            ("6 last hand", "escape enter"),
        ]:
            await player.press(keys)
            await tour.visit(player, label)
        await player.press("s")
        await player.wait(3)
        await tour.visit(player, "7 result")
        await player.click("#again")
        await player.press("!")
        await tour.visit(player, "8 levels")
        await player.press("escape m")
        await tour.visit(player, "9 lobby", [SIZES[0], SIZES[2]])
    tour.check(snapshot if language == "en" else None)


@pytest.mark.parametrize("language", ["en", "es"])
@run_async
async def test_the_review_of_a_tournament(tour, language):
    async with in_tournament(Level.OPEN, 1, SPLIT, settings={"language": language}) as player:
        await player.press("enter s")
        await player.wait(3)
        await player.press("v")
        await tour.visit(player, "overview", SIZES[:3])
        await player.press("3 enter end")
        await tour.visit(player, "replay")
    tour.check()


@pytest.mark.parametrize("language", ["en", "es"])
@run_async
async def test_five_friends_with_long_names_and_large_amounts(tour, language):
    cards = "T T T T T 7 9 9 9 9 K T"
    options = {"rules": [("max_bet", 1_000_000)], "buy_in": 900_000_000_00}
    friends = [join(name, cards, **options) for name in (LONG_NAME, "山田太郎さん", "דָּנִי", "wren")]

    async def friends_play(commands):
        for friend in friends:
            friend.poll()
            perform(friend, commands)
        await player.wait(1)

    async with among_friends("Ed", settings={"language": language}, is_guest=True) as player:
        await player.press("!")
        await tour.visit(player, "proposing")
        await player.press("escape")
        for friend in friends:
            friend.propose_tournament(1)
        await player.wait(1)
        await tour.visit(player, "proposed", SIZES[:3])
        await player.press("!")
        await friends_play("1000000 deal")
        await player.press("c")
        await tour.visit(player, "betting")
        await player.press("z enter")
        await friends_play("stand")
        await tour.visit(player, "playing")
        await player.press("s")
        await player.wait(3)
        await tour.visit(player, "result")
    tour.check()
