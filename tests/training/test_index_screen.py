"""Index plays on the chart screen."""

from tests.support.pilot import at_table, run_async


@run_async
async def test_the_chart_screen_lists_the_short_set_or_the_full():
    async with at_table("T 4 2 9", settings={"standard": "hi-lo"}) as player:
        await player.press("enter g")
        assert "Hi-Lo: Stand at 0 or more" in player.read("#answer")
        await player.press("i")
        assert "Hard 16 v 10 Stand at 0 or more" in player.read("#index-plays")
        rows = player.app.screen.query_one("#index-plays")
        assert len(rows.rows) == 23
        await player.press("f")
        assert len(rows.rows) > 81
