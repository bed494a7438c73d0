"""A tour of the daily challenge."""

from datetime import UTC, datetime

import pytest

from bj_tui.services.daily import Daily
from tests.support.context import new_context
from tests.support.daily import hit_until_bust, play_daily, play_round
from tests.support.layout import SIZES
from tests.support.pilot import at_table, run_async


@pytest.mark.parametrize("language", ["en", "es"])
@run_async
async def test_the_daily(tour, language, clock, snapshot):
    clock.set(datetime(2026, 9, 28, tzinfo=UTC))
    Daily(new_context()).score(play_daily().view.session)
    clock.run(24 * 3600)
    table = play_daily(16, wrong=[3], looked_up=[5])
    for _round in range(3):
        play_round(table, hit_until_bust)
    table.deal()
    async with at_table("", SIZES[0], table.view.session, {"language": language}) as player:
        await tour.visit(player, "round 20")
        await player.press("n s enter")
        await player.until(lambda: player.app.screen.query("#result"))
        await player.press("down")
        await tour.visit(player, "score", [*SIZES[:3], (44, 36), (110, 36), SIZES[3]])
        player.squeeze()
        clock.jump(24 * 3600)
        await player.wait(2)
        await tour.visit(player, "the next is waiting", SIZES[:1])
    tour.check(snapshot if language == "en" else None)
