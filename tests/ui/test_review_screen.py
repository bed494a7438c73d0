"""What review shows to whom."""

from rich.cells import cell_len

from bj_tui.game.tournament import Level
from bj_tui.services.review import Reviews
from bj_tui.ui.screens.review import ReviewScreen
from tests.support.context import new_context
from tests.support.friends import join
from tests.support.pilot import at_table, in_tournament, run_async
from tests.support.tables import change_settings, perform, sit


@run_async
async def test_a_guest_reviews_their_own_hands_and_cannot_turn_to_the_hosts_sessions():
    ana, bo = join("Ana", "T T 9 T 2 T"), join("Bo")
    perform(bo, "10 deal")
    perform(ana, "deal stand")
    bo.poll()
    perform(bo, "stand")
    perform(sit(cards="T T T 9"), "deal stand")
    async with at_table() as player:
        context = new_context()
        player.app.push_screen(
            ReviewScreen(
                Reviews(context, context.preferences.settings),
                bo.view,
                context.preferences.settings,
                offers_all=False,
            )
        )
        await player.settle()
        await player.press("a")
        assert player.read("#figures").endswith("Net -$10")
        assert "All sessions" not in player.read("#title")


@run_async
async def test_only_a_counter_sees_the_bet_and_the_count():
    perform(sit(cards="T T T 9"), "deal stand")
    for is_counting in (False, True):
        change_settings(new_context(), count=is_counting)
        async with at_table() as player:
            await player.press("v")
            assert ("Timing your bets" in player.read("#parts")) == is_counting
            await player.press("3")
            assert ("Count Bet" in player.read("#rounds")) == is_counting
            await player.resize(40, 18)
            assert ("Hi-Lo" in player.read("#rounds")) == is_counting


@run_async
async def test_no_name_disturbs_the_history_and_a_thumb_can_replay_a_round():
    for name in ("山田太郎さんの長い名前", "👨‍👩‍👧‍👦 🇪🇸", "שלום", "[bold]x"):
        perform(sit(name, "T T 6 9"), "deal stand")
    async with at_table() as player:
        await player.press("v a 3")
        for size in ((80, 24), (40, 18)):
            await player.resize(*size)
            rows = [line for line in player.lines if "#1" in line]
            assert len({cell_len(row[: row.index("-$5")]) for row in rows}) == 1
            assert len(rows) == 4
            for shown in ("山田太郎さ…", "👨👩👧👦 ES", "שלום\u200e #1", "[bold]x"):
                assert shown in player.text

        await player.click_words("[bold]x")
        assert "1 of" in player.read("#title")
        await player.click("#next")
        assert "2 of" in player.read("#title")
        await player.click("#previous")
        assert "1 of" in player.read("#title")
        await player.click_words("Back")
        await player.click_words("All rounds")
        await player.click_words("Splits")
        assert player.read("#range") == "No such rounds"


@run_async
async def test_a_tournaments_result_leads_to_its_decisions_and_to_a_replay_with_the_opponents():
    perform(sit(cards="T T T 9"), "deal stand")
    async with in_tournament(Level.OPEN, 1, "2 T T T 9 3 K K K T") as player:
        await player.press("enter s")  # on 5
        await player.see("Play again")
        await player.click_words("Review")
        assert "Tournament (Open)" in player.lines[0]
        assert "1 tournament round, with 1 mistake." in player.text
        assert "Tournament chips are not money" in player.text
        assert "$" not in player.text
        await player.press("2")
        assert player.read("#costliest").endswith("1 of 1 wrong")

        await player.press("a 1")
        assert player.read("#figures").endswith("Net +$5")
        assert "Tournament chips are not money" in player.read("#details")
        await player.press("3")
        [row] = [line for line in player.lines if "Open #1" in line]
        assert "✗ 1 mistake" in row
        await player.click_words("Open #1")
        assert "Tournament (Open)" in player.lines[0]
        assert all(name in player.read("#players") for name in ("Bull", "Magpie", "Tortoise"))
        assert player.find("#players").region.x >= player.find("#seats").region.right
