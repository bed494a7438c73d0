"""Each workaround in ui/compat.py. tests/terminal has those of the drivers."""

import asyncio
import re
import string
from functools import partial
from itertools import product
from unittest.mock import patch

import pyte
import pytest
from rich.style import Style
from rich.text import Text
from textual import work
from textual._compositor import Compositor
from textual.app import App
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.css.model import Selector
from textual.css.parse import parse
from textual.css.styles import Styles
from textual.css.stylesheet import Stylesheet
from textual.events import Click, ScreenResume
from textual.geometry import Region
from textual.message import Message
from textual.messages import Update
from textual.theme import Theme
from textual.widget import Widget
from textual.widgets import Button, Footer, Static

from bj_tui.clock import Clock
from bj_tui.ui.compat import (
    OUTLIVES_RECOMPOSE,
    FewLooks,
    PatchedApp,
    PatchedPalette,
    PatchedScreen,
    SteadyFooter,
    Unscrolled,
    parse_input,
)
from bj_tui.ui.input.keys import name_of
from bj_tui.ui.widgets.rows import Rows
from tests.support.pilot import Player, at_table, run_async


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


@pytest.mark.parametrize("delay", [-0.001, 0, 0.002])
@run_async
async def test_a_timer_that_is_late_from_the_start_still_fires(clock, delay):
    readings, fired = iter(range(1000)), []

    def time_on_a_busy_machine():
        next(readings)  # so that a timer which spins raises, and the test ends
        clock.run(0.01)
        return clock.monotonic()

    async with App().run_test() as pilot:
        with patch("textual._time.get_time", time_on_a_busy_machine):
            pilot.app.set_timer(delay, lambda: fired.append(delay))
            await asyncio.sleep(0.1)
        await pilot.pause()
        assert fired == [delay]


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
        page.workers.cancel_node(page)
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


def spy_on(owner, name):
    """Return a patch that records the calls of a method, and lets them through."""
    return patch.object(owner, name, autospec=True, side_effect=getattr(owner, name))


class Buttons(PatchedScreen):
    CSS = "#one { color: red; } Buttons.changed #one { color: blue; }"
    BINDINGS = [Binding("x", "app.bell", "Ring")]  # noqa: RUF012

    def compose(self):
        yield from (Vertical(Vertical(Button(id="one"), Button(id="two"))), SteadyFooter())

    def on_mount(self):
        self.query_one("#one")


@run_async
async def test_a_new_screen_has_only_its_own_style_sheets_parsed():
    async with PatchedApp().run_test() as pilot:
        with patch("textual.css.stylesheet.parse", side_effect=parse) as parsing:
            await pilot.app.push_screen(Buttons())
            await asyncio.sleep(1)
        parsed = {call.args[1] for call in parsing.call_args_list}
        assert (Buttons.CSS in parsed, App.DEFAULT_CSS in parsed) == (True, False)


@run_async
async def test_styling_again_sets_only_the_rules_that_have_changed():
    async with PatchedApp().run_test() as pilot:
        await pilot.app.push_screen(screen := Buttons())
        await asyncio.sleep(1)
        one, two = screen.query(Button)
        with spy_on(Styles, "set_rule") as set_rule:
            screen.add_class("changed", update=False).update_node_styles(animate=False)
            await asyncio.sleep(1)
        rules_set = {(call.args[0].node, call.args[1]) for call in set_rule.call_args_list}
        assert one.styles.color.hex == "#0000FF"
        assert rules_set & {(one, "color"), (two, "color")} == {(one, "color")}


@run_async
async def test_a_screen_is_not_styled_again_when_it_comes_to_the_top():
    async with PatchedApp().run_test() as pilot:
        await pilot.app.push_screen(screen := Buttons())
        await asyncio.sleep(1)
        with spy_on(Stylesheet, "apply") as apply:
            screen.post_message(ScreenResume())
            await asyncio.sleep(1)
        assert screen.query_one("#two") not in {call.args[1] for call in apply.call_args_list}


@run_async
async def test_a_theme_chosen_before_the_start_is_used_without_styling_twice():
    app = PatchedApp()
    app.use_theme(Theme("mine", primary="#123456", background="#000000"))
    with spy_on(App, "refresh_css") as refresh_css:
        async with app.run_test():
            await asyncio.sleep(1)
            assert (app.screen.styles.background.hex, refresh_css.call_count) == ("#000000", 0)
            app.use_theme(Theme("next", primary="#123456", background="#FFFFFF"))
            await asyncio.sleep(1)
            assert app.screen.styles.background.hex == "#FFFFFF"


@run_async
async def test_the_footer_is_rebuilt_only_when_its_keys_change():
    async with PatchedApp().run_test() as pilot:
        await pilot.app.push_screen(screen := Buttons())
        await asyncio.sleep(1)
        keys = list(screen.query("FooterKey"))
        screen.query_one("#two").focus()
        await asyncio.sleep(1)
        assert list(screen.query("FooterKey")) == keys != []
        screen.check_action = pilot.app.check_action = lambda action, _given: action != "bell"
        screen.refresh_bindings()
        await asyncio.sleep(1)
        assert "Ring" not in [key.description for key in screen.query("FooterKey")]


@run_async
async def test_a_widget_that_has_been_removed_is_not_called_after_the_refresh():
    async with PatchedApp().run_test() as pilot:
        await pilot.app.push_screen(screen := Buttons())
        await asyncio.sleep(1)
        called = []
        for button in screen.query(Button):
            screen._invoke_later(partial(called.append, button.id), button)
        screen.query_one("#one").remove()
        await asyncio.sleep(1)
        assert called == ["two"]


@pytest.mark.parametrize("kind", [Buttons, PatchedPalette])
@run_async
async def test_a_screen_may_be_closed_before_it_is_built(kind):
    async with PatchedApp().run_test() as pilot:
        pilot.app.push_screen(kind())
        pilot.app.pop_screen()
        await asyncio.sleep(1)
        assert (len(pilot.app.screen_stack), pilot.app.return_code) == (1, None)


@pytest.mark.parametrize("in_a_worker", [False, True])
@run_async
async def test_a_crash_is_kept_for_the_caller_and_nothing_is_printed(in_a_worker, capfd):
    async def fail():
        raise ZeroDivisionError

    class Failing(PatchedApp):
        def on_ready(self):
            (self.run_worker if in_a_worker else self.call_later)(fail)

    await (app := Failing()).run_async(headless=True)
    assert (type(app.crash), *capfd.readouterr()) == (ZeroDivisionError, "", "")


@run_async
async def test_a_screen_is_laid_out_after_a_batch_of_updates_that_was_not_its_own():
    async with PatchedApp().run_test() as pilot:
        await pilot.app.push_screen(screen := Buttons())
        await asyncio.sleep(1)
        with pilot.app.batch_update():  # as when a covered screen rebuilds a widget
            screen.query_one("#one").styles.width = 33
            await asyncio.sleep(1)
        await asyncio.sleep(1)
        assert (screen.query_one("#one").region.width, pilot.app.is_settled) == (33, True)


def test_text_wraps_to_a_width_of_nothing():
    assert Content("ab").get_height({}, 0) >= 1


@run_async
async def test_keys_work_though_the_focus_was_left_on_a_removed_widget():
    async with at_table() as player:
        button = player.find("#max_bet")
        await button.remove()
        player.app.screen.set_reactive(PatchedScreen.focused, button)
        await player.press("enter")
        assert player.view.round == 1


def paints_of(screen):
    """Return a patch that sends the screen's paints to an emulated terminal, and the terminal."""
    terminal = pyte.Screen(*screen.size)

    def display(_screen, update):
        if update:
            text = update.render_segments(screen.app.console)
            pyte.Stream(terminal).feed(text.replace("\n", "\r\n"))

    return patch.object(screen.app, "_display", display), terminal


@pytest.mark.parametrize("size", [(44, 22), (80, 24), (150, 44)])
@run_async
async def test_the_paints_of_a_game_add_up_to_what_textual_would_draw_afresh(size, monkeypatch):
    monkeypatch.setattr(Player, "draws_every_frame", True)
    async with at_table(size=size) as player:
        screen = player.app.screen
        painting, terminal = paints_of(screen)
        with painting:
            screen.refresh()
            for key in ("3", "enter", "h", "s", "c", "enter", "s", "right"):
                await player.press(key)
                stock = Compositor()
                stock.reflow(screen, screen.size)
                for widget in screen.walk_children(FewLooks):
                    Widget._set_dirty(widget)
                with patch.object(FewLooks, "render_lines", Widget.render_lines):
                    update = stock.render_full_update()
                repainting, afresh = paints_of(screen)
                repainting.new(screen, update)
                assert cells_of(terminal) == cells_of(afresh)


def cells_of(terminal):
    """Return what each cell shows. The ink of a blank does not show."""
    places = product(range(terminal.lines), range(terminal.columns))
    cells = (terminal.buffer[y][x] for y, x in places)
    return [cell.bg if cell.data == " " else cell for cell in cells]


@run_async
async def test_a_paint_renders_only_the_widgets_that_show_where_something_changed():
    async with PatchedApp().run_test() as pilot:
        await pilot.app.push_screen(screen := Buttons())
        await asyncio.sleep(1)
        with spy_on(Widget, "render_lines") as render_lines:
            screen.query_one("#two").refresh()
            await asyncio.sleep(1)
        assert [call.args[0].id for call in render_lines.call_args_list] == ["two"]


@pytest.mark.parametrize(
    ("text", "sent"), [("abcdef", "\x1b[1;4Hde"), ("ab名ef", "\x1b[1;1Hab名e")]
)
@run_async
async def test_a_paint_sends_only_the_cells_that_changed_but_never_half_a_character(text, sent):
    async with PatchedApp().run_test() as pilot:
        await pilot.app.push_screen(screen := PatchedScreen())
        await screen.mount(line := Static(text))
        await asyncio.sleep(1)
        with spy_on(App, "_display") as display:
            line.refresh(Region(3, 0, 2, 1))
            await asyncio.sleep(1)
        output = display.call_args.args[2].render_segments(pilot.app.console)
        assert re.sub(r"\x1b\[[\d;]*m", "", output) == sent


@run_async
async def test_a_layout_arranges_the_screen_only_once():
    async with PatchedApp().run_test() as pilot:
        await pilot.app.push_screen(screen := Buttons())
        await asyncio.sleep(1)
        screen._compositor._full_map_invalidated = True  # as when a hidden widget has changed
        with spy_on(Compositor, "_arrange_root") as arrange:
            screen._compositor.reflow(screen, screen.size)
            assert screen.query_one("#one").region
        assert arrange.call_count == 1


class Lamp(FewLooks):
    DEFAULT_CSS = """
        Lamp { background: black; &.lit { background: $primary; } }
        .alarmed Lamp.lit { background: red; }
    """
    SCOPED_CSS = False
    content_key = "lamp"

    def colour_shown(self):
        return self.screen.get_style_at(*self.region.offset).bgcolor.name


@run_async
async def test_a_look_is_worked_out_once_until_an_ancestor_or_the_theme_changes():
    app = PatchedApp()
    app.use_theme(Theme("blue", primary="#0000FF"))
    async with app.run_test():
        await app.mount(lamp := Lamp())

        async def colours_when_switched():
            colours = []
            for is_lit in (True, False):
                lamp.set_class(is_lit, "lit")
                await asyncio.sleep(1)
                colours.append(lamp.colour_shown())
            return colours

        await colours_when_switched()
        with spy_on(Widget, "_render_content") as render, spy_on(Selector, "check") as check:
            assert await colours_when_switched() == ["#0000ff", "#000000"]
        assert (render.call_count, check.call_count) == (0, 0)
        app.use_theme(Theme("green", primary="#00FF00"))
        assert await colours_when_switched() == ["#00ff00", "#000000"]
        app.screen.add_class("alarmed")
        assert await colours_when_switched() == ["#ff0000", "#000000"]


@run_async
async def test_a_widget_can_outlive_the_rebuilding_of_its_screen():
    async with PatchedApp().run_test() as pilot:
        await pilot.app.push_screen(screen := Buttons())
        await screen.mount(kept := Button(classes=OUTLIVES_RECOMPOSE), lost := Button())
        await screen.recompose()
        assert (kept in screen.children, lost in screen.children) == (True, False)


@run_async
async def test_a_change_that_the_screen_has_yet_to_read_of_joins_the_paint_that_is_due():
    async with PatchedApp().run_test() as pilot:
        await pilot.app.push_screen(screen := Buttons())
        await asyncio.sleep(1)
        one, two = screen.query(Button)
        with spy_on(App, "_display") as display:
            screen._dirty_widgets.add(one.refresh())
            screen.post_message(Update(two.refresh()))
            screen._on_timer_update()
            await asyncio.sleep(1)
        paints = [call.args[2] for call in display.call_args_list if call.args[2]]
        rows = {*one.region.line_range, *two.region.line_range}
        assert [{y for y, _start, _end in paint.spans} for paint in paints] == [rows]


@run_async
async def test_a_button_that_has_been_removed_may_still_be_painted():
    async with at_table() as player:
        button = player.find("#deal")
        crop = button.region.reset_offset
        await button.remove()
        assert button.render_lines(crop) == []
