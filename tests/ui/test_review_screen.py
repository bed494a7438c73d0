"""What review shows to whom."""

from bj_tui.services.review import Reviews
from bj_tui.ui.screens.review import ReviewScreen
from tests.support.context import new_context
from tests.support.friends import join
from tests.support.pilot import at_table, run_async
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
                "friday",
                context.preferences.settings,
                1,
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
