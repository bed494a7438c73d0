from rich.text import Text
from textual.app import App

from bj_tui.ui.widgets.rows import Rows
from tests.support.pilot import run_async


@run_async
async def test_a_list_that_is_painted_as_soon_as_it_is_filled_shows_its_cells_whole():
    async with App().run_test() as pilot:
        rows = Rows("#", "Table", id="rows")
        rows.styles.height = 3
        await pilot.app.mount(rows)
        await pilot.pause()
        rows.show([[Text("friday"), Text("6")], [Text("main"), Text("vegas-strip")]])
        assert [rows.render_line(y).text.rstrip() for y in range(3)] == [
            " #       Table",
            " friday  6",
            " main    vegas-strip",
        ]


@run_async
async def test_a_click_on_a_list_that_is_not_filled_yet_does_nothing():
    async with App().run_test() as pilot:
        rows = Rows("#", "Table", id="rows")
        rows.styles.height = 3
        await pilot.app.mount(rows)
        await pilot.pause()
        await pilot.click(rows, offset=(5, 0))
        assert pilot.app.is_running
