"""The table at every size, in both languages. Look over any change, then run `make snapshots`."""

import pytest

from bj_tui.services.lesson import LessonStep, moves_for
from tests.support.friends import join
from tests.support.layout import LONG_NAME, SIZES, problems_of
from tests.support.pilot import among_friends, at_table, run_async
from tests.support.tables import perform, sit

RICH = {"buy_in": 900_000_000_00}
HIGH_LIMIT = [("max_bet", 1_000_000)]
SIDE_BETS = [("side_bets", "21+3,perfect-pairs,lucky-ladies")]
TWELVE = "8 9 7 A 8 9 7 5 8 8 2 3 T 4 9 9 2 3 4 5 7 7 2 3 4 5 T T"

both_languages = pytest.mark.parametrize("language", ["en", "es"])


async def walk(tour, player, *stops):
    """Press each stop's keys, and then look at the screen."""
    for label, keys in stops:
        await player.press(keys)
        await tour.visit(player, label)


@both_languages
@run_async
async def test_a_plain_game(tour, snapshot, language):
    cards = "Ad Kc Qh 7s  8 K 8 6 3 T 7 9  A A K 5  A T A 6 A A A A 6 A 2 2 9  T T 6 9"
    async with at_table(cards, settings={"language": language}) as player:
        await walk(
            tour,
            player,
            ("1 first frame", ""),
            ("2 blackjack", "4 enter"),
            ("3 split with a hint", "enter p d a"),
            ("4 even money", "s enter"),
            ("5 ten cards", "i enter h h h h h h h h"),
            ("6 broke, and corrected", "s c z enter s z enter s z enter s"),
        )
    tour.check(snapshot)


@both_languages
@run_async
async def test_large_amounts_on_three_spots_with_side_bets(tour, snapshot, language):
    cards = "Qh Kd 3c Ad Qh Kd 4d 7c"
    options = {"rules": [*HIGH_LIMIT, *SIDE_BETS], "settings": {"language": language}, **RICH}
    async with at_table(cards, **options) as player:
        await walk(
            tour,
            player,
            ("1 pay table", "z * j 5 j 5 j 5"),
            ("2 bets", "enter"),
            ("3 insurance", "enter"),
            ("4 jackpot", "y"),
            ("5 paid", "s s s"),
        )
    tour.check(snapshot)


@run_async
async def test_twelve_hands_and_the_count(tour, snapshot):
    table = sit(cards=TWELVE)
    table.bet([100_00, 5_00, 5_00])
    perform(table, "deal insure insure insure split split split stand stand stand stand")
    perform(table, "split split split stand stand stand stand split split split stand")
    async with at_table(settings={"count": True}) as player:
        await walk(tour, player, ("1 playing", ""), ("2 paid", "s s s"), ("3 watched", "w"))
    tour.check(snapshot)


@run_async
async def test_four_computers_and_the_coach(tour, snapshot):
    cards = "T 8 9 5 A Q 4 8 7 6 6 T 2 3 9 T T"
    async with at_table(cards, settings={"coach": True}, computers=4) as player:
        sizes = [*SIZES[:3], (120, 36), (150, 36), SIZES[3]]
        for label, keys in (("1 betting", ""), ("2 playing", "enter"), ("3 paid", "s")):
            await player.press(keys)
            await tour.visit(player, label, sizes)
    tour.check(snapshot)


@both_languages
@run_async
async def test_four_friends_with_splits_and_side_bets(tour, snapshot, language):
    cards = "8s 5d Tc 9h Ts 6h 8d 6c Kc 9d 8h Td  3d Th 8c 2s 9s 7h Ks 9c"
    names = LONG_NAME, "山田太郎さん", "👩‍👩‍👧 דָּנִי", "wren"
    friends = [join(name, cards, rules=[*HIGH_LIMIT, *SIDE_BETS], **RICH) for name in names]
    async with among_friends("Ed", settings={"language": language}) as player:
        for friend, bet in zip(friends, ("1000000", "25", "5", "5"), strict=True):
            perform(friend, bet).side_bet("perfect-pairs", 500)
            perform(friend, "deal")
        await player.wait(1)
        await tour.visit(player, "1 waiting to deal")
        await player.press("enter")
        for friend, moves in zip(
            friends, ("split double split stand stand", "double", "stand", "stand"), strict=True
        ):
            friend.poll()
            perform(friend, moves)
        await player.wait(1)
        await walk(tour, player, ("2 your turn", ""), ("3 paid", "s"))
    tour.check(snapshot)


@both_languages
@run_async
async def test_the_lesson_fits_a_phone_and_ends_by_offering_the_coach(tour, language):
    async with at_table(size=(40, 18), settings={"language": language}) as player:
        before = player.view
        await player.click("#note")
        for step in LessonStep:
            assert not problems_of(player), player.text
            await player.press("h" if step is LessonStep.FIRST_WIN else "")  # which is not taken
            name = moves_for(step)[-1]
            if step is LessonStep.DONE:
                await tour.visit(player, "the offer")
                assert player.app.screen.view.result == 25_00 * (1 - 1 + 1 + 1.5 + 2 + 2 - 1 - 0.5)
            await player.click("#with-coach" if name == "coach" else f"#{name}")
        assert (player.app.screen, player.view) == (player.app.table_screen, before)
        assert player.app.table.settings.coach
    assert not tour.problems, "\n".join(tour.problems)
