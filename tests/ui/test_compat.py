"""Each workaround in ui/compat.py. tests/terminal has those of the driver."""

import asyncio
import string

import pytest
from rich.style import Style
from rich.text import Text
from textual import work
from textual.app import App
from textual.binding import Binding
from textual.content import Content
from textual.events import Click
from textual.message import Message
from textual.widgets import Footer, Static

from bj_tui.clock import Clock
from bj_tui.ui.compat import PatchedApp, PatchedScreen, Unscrolled, parse_input
from bj_tui.ui.input.keys import name_of
from bj_tui.ui.widgets.rows import Rows
from tests.support.pilot import at_table, run_async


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


@pytest.mark.parametrize("mark", string.punctuation.replace(",", ""))
def test_every_mark_is_known_by_its_own_name(mark):
    [binding] = Binding.make_bindings([(mark, "")])
    assert name_of(binding.key) == mark


@pytest.mark.parametrize("unit", ["75 %", "-4,27 $", "R\xa0Rendirse"])
def test_a_line_never_breaks_inside_an_amount(unit):
    lines = Content(f"una frase larga {unit}.").wrap(len(unit) + 15)
    assert lines[-1].plain == f"{unit}."


@run_async
async def test_input_may_outrun_the_results_of_the_palette():
    async with at_table() as player:
        await player.press("ctrl+p")
        await player.see("Strategy chart")
        palette, results = player.app.screen, player.find("CommandList")
        style = Style(meta={"option": results.option_count})
        x, y = results.region.offset
        results.post_message(Click(results, 0, 0, 0, 0, 1, False, False, False, x, y, style))
        await player.settle()
        results.display = False
        await player.settle()
        results.set_options(["Not laid out"]).highlighted = 0
        await player.press("pageup")
        assert player.app.is_running
        assert player.app.screen is palette


def test_a_malformed_mouse_report_gives_no_event():
    assert parse_input("\x1b[<0;-;7M") == []


def test_textual_stamps_events_by_the_games_monotonic_clock():
    assert Clock().monotonic() <= Message().time <= Clock().monotonic()


class Page(PatchedScreen):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (70, "-wide")]  # noqa: RUF012
    BINDINGS = [Binding("x", "app.bell", "Ring")]  # noqa: RUF012

    def compose(self):
        yield from (Static(id="text"), Unscrolled(), Footer())

    @work
    async def on_mount(self):
        while True:
            self.query_one("#text")
            await asyncio.sleep(0 if self not in self.app.screen_stack else 0.01)


@run_async
async def test_a_screen_has_its_size_class_at_once_and_its_keys_after_a_rebuild():
    async with PatchedApp().run_test() as pilot:
        page = Page()
        assert page.classes == {"-wide"}
        await pilot.app.push_screen(page)
        await asyncio.sleep(1)
        await page.recompose()
        await asyncio.sleep(1)
        assert "Ring" in [key.description for key in page.query("FooterKey")]


@pytest.mark.parametrize("seconds_open", [None, 1])
@run_async
async def test_a_closed_screen_stops_its_workers_before_it_loses_its_widgets(seconds_open):
    async with PatchedApp().run_test() as pilot:
        pilot.app.push_screen(page := Page())
        assert not pilot.app.is_settled
        if seconds_open:
            await asyncio.sleep(seconds_open)
        page.close()
        page.close()
        await asyncio.sleep(1)
        assert (len(pilot.app.screen_stack), pilot.app.return_code) == (1, None)
        assert pilot.app.is_settled


def test_a_picture_is_not_laid_out_again_for_a_new_size():
    assert not Unscrolled.virtual_size._layout
    assert Static.virtual_size._layout


@run_async
async def test_the_terminals_own_colours_are_sent_as_they_are():
    async with at_table(settings={"theme": "terminal"}) as player:
        colours = {segment.style.color for strip in player.strips for segment in strip}
        assert all(colour.is_system_defined for colour in colours if colour)
