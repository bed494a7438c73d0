import asyncio
from functools import partial
from itertools import product
from random import Random
from threading import Event

import pytest
from rich.style import Style
from textual.events import Click
from textual.geometry import Region
from textual.widgets import Button

from bj_tui.keymap import DEFAULT_KEYS
from bj_tui.services.casino import Casino
from bj_tui.services.drills import Drill, Drills
from bj_tui.services.sessions import Sessions
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.art.chips import stacks_within
from bj_tui.ui.art.felt import draw_shoe, draw_tray
from bj_tui.ui.dialogs import Notice
from bj_tui.ui.screens.drills import HandsDrill
from tests.support.monkey import rampage
from tests.support.pilot import Player, at_table, run_async


@pytest.mark.parametrize("seed", [1, 101], ids=["alone", "among friends"])
@run_async
async def test_random_input_never_crashes_it_and_the_ledger_holds(seed):
    assert len(await rampage(seed, steps=180)) >= 3


@run_async
async def test_a_screen_may_be_closed_before_it_is_composed():
    async with at_table() as player:
        drills = Drills(Casino(), player.view.position.rules, Random(1))
        player.app.push_screen(HandsDrill(drills, Drill("strategy"), DEFAULT_KEYS))
        player.app.pop_screen()
        await player.settle()
        assert player.app.is_running


@pytest.mark.parametrize("draw", [partial(draw_shoe, cut=0.25), draw_tray])
def test_a_squeezed_picture_still_draws(draw):
    for width, height, plain in product(range(1, 5), range(1, 5), (False, True)):
        canvas = Canvas(width, height, "background", plain=plain)
        draw(canvas, canvas.area, 1.0)
        assert list(canvas.changes_from(Canvas(width, height, "background", plain=plain)))


@run_async
async def test_a_list_that_is_not_laid_out_yet_turns_no_page():
    async with at_table() as player:
        await player.open("new_game")
        assert not await player.app.run_action("page_down", player.find("#computers OptionList"))


@run_async
async def test_a_key_that_outruns_its_screen_waits_for_it():
    async with at_table() as player:
        player.app.action_open("chart")
        await player.app.run_action("flip('indices')", player.app.screen)
        await player.settle()
        assert player.find("TabbedContent").active == "indices"


@run_async
async def test_chips_with_no_room_are_left_out():
    async with at_table() as player:
        await player.press("4 3 1 enter")
        player.squeeze()
    assert stacks_within(13_100, Region(0, 0, 9, 0)) == []


@run_async
async def test_a_seat_may_be_painted_once_more_after_it_has_gone():
    async with at_table(computers=1) as player:
        seat = player.find("WingSeat")
        await seat.remove()
        assert [strip.text for strip in seat.render_lines(Region(0, 0, 3, 1))] == ["   "]


@run_async
async def test_a_palette_that_is_closed_twice_leaves_the_screen_below():
    async with at_table() as player:
        await player.press("g ctrl+p")
        player.send_click(0, 23)
        player.send_click(0, 23)
        await player.settle()
        assert type(player.app.screen).__name__ == "ChartScreen"


@pytest.mark.parametrize("second", ["escape", "enter"])
@run_async
async def test_opening_the_open_session_never_counts_as_another_login(monkeypatch, second):
    def slowly(sessions, name, resume=Sessions.resume):
        table = resume(sessions, name)
        has_taken.set()
        may_return.wait(10)
        return table

    has_taken, may_return = Event(), Event()
    monkeypatch.setattr(Sessions, "resume", slowly)
    async with at_table("T 9 6 T") as player:
        await player.open("sessions")
        player.send("enter")
        await asyncio.to_thread(has_taken.wait, 10)
        player.app.table_screen._keep_up()  # as it does every second
        player.patience = 20
        await player.press(second)
        may_return.set()
        player.patience = Player.patience
        await player.settle()
        assert player.app.return_value is None
        await player.press("enter")
        assert player.read("#prompt") == "16 against a nine."


@run_async
async def test_a_second_press_starts_no_second_session():
    async with at_table() as player:
        await player.open("new_game")
        for _ in range(2):
            player.find("#start").press()
        await player.settle()
        assert player.app.screen is player.app.table_screen
    assert Casino().saves.names() == {"main", "game"}


@run_async
async def test_a_simulation_that_is_left_as_it_starts_does_not_start():
    async with at_table() as player:
        await player.open("simulate")
        screen = player.app.screen
        screen.post_message(Button.Pressed(player.find("#start")))
        screen.close()
        await player.settle()
        assert player.app.is_running
        assert type(player.app.screen).__name__ == "MenuScreen"


@run_async
async def test_the_window_is_too_small_only_while_it_is_whatever_opens_meanwhile():
    async with at_table() as player:
        await player.pilot.resize_terminal(40, 10)
        await player.settle()
        player.app.push_screen(Notice("Something else"))
        await player.pilot.resize_terminal(41, 10)
        await player.see("This window is 41 by 10")
        await player.pilot.resize_terminal(80, 24)
        await player.see("Something else")
        await player.press("escape")
        assert player.app.screen is player.app.table_screen


@run_async
async def test_a_hint_that_is_asked_while_a_computer_moves_is_for_the_player(monkeypatch):
    async def hint_meanwhile(views):
        screen.view = next(v for v in views if v.position.active == 0 and v.event.action)
        screen.action_hint()
        await deal_out(views)

    async with at_table("T T 9 7 6 6 T", computers=2) as player:
        screen = player.app.table_screen
        deal_out = screen._deal_out
        monkeypatch.setattr(screen, "_deal_out", hint_meanwhile)
        await player.press("enter")
        assert player.app.is_running
        assert screen.advice.position == player.view.position


@run_async
async def test_a_palette_may_be_closed_before_it_has_opened():
    async with at_table("T 9 6 T") as player:
        await player.press("ctrl+p escape")
        player.app.action_command_palette()
        player.app.action_table()
        await player.settle()
        await player.press("enter")
        assert player.read("#prompt") == "16 against a nine."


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
