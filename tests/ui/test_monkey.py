"""Input that is random, too quick, or aimed at a screen that is not ready for it."""

from functools import partial
from itertools import product
from typing import get_args

import pytest
from textual import events
from textual.geometry import Region, Size
from textual.widgets import TabPane

from bj_tui.services.sessions import Sessions
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.art.chips import stacks_within
from bj_tui.ui.art.felt import draw_shoe, draw_tray
from bj_tui.ui.destinations import Page
from bj_tui.ui.dialogs import InfoDialog
from bj_tui.ui.widgets.picture import OnFelt
from tests.support.context import new_context
from tests.support.daily import play_daily
from tests.support.friends import join
from tests.support.loop import Gate
from tests.support.monkey import rampage
from tests.support.pilot import among_friends, at_table, run_async
from tests.support.simulations import shorten_simulations
from tests.support.tables import perform


@pytest.mark.parametrize("seed", [1, 101, 201], ids=["alone", "among friends", "in a tournament"])
@run_async
async def test_random_input_never_crashes_it_and_the_ledger_holds(seed):
    assert len(await rampage(seed, steps=120)) >= 3


@pytest.mark.parametrize("draw", [partial(draw_shoe, cut=0.25), draw_tray])
def test_a_squeezed_picture_still_draws(draw):
    for width, height, plain in product(range(1, 5), range(1, 5), (False, True)):
        canvas = Canvas(width, height, "background", plain=plain)
        draw(canvas, canvas.area, 1.0)
        assert list(canvas.changes_from(Canvas(width, height, "background", plain=plain)))


@run_async
async def test_chips_with_no_room_are_left_out():
    async with at_table() as player:
        await player.press("4 3 1 enter")
        player.squeeze()
    assert stacks_within(13_100, Region(0, 0, 9, 0)) == []


@run_async
async def test_so_is_the_bet_of_a_friend_whose_seat_has_no_room():
    perform(ana := join("Ana"), "25")
    async with among_friends("Ed", size=(120, 36)) as player:
        assert "Ana" in player.text
        player.squeeze()
    ana.close()


@run_async
async def test_a_seat_may_be_painted_once_more_after_it_has_gone():
    async with at_table(computers=1) as player:
        seat = player.app.screen.query(OnFelt).last()
        await seat.remove()
        assert [strip.text for strip in seat.render_lines(Region(0, 0, 3, 1))] == ["   "]


@run_async
async def test_the_window_is_too_small_only_while_it_is_whatever_opens_meanwhile():
    async with at_table() as player:
        await player.resize(40, 10)
        await player.settle()
        player.app.push_screen(InfoDialog("Something else"))
        await player.resize(41, 10)
        await player.see("This window is 41 by 10")
        await player.resize(80, 24)
        await player.see("Something else")
        await player.press("escape")
        assert player.app.screen is player.app.table_screen


@run_async
async def test_a_size_that_the_window_no_longer_has_is_ignored():
    async with at_table() as player:
        before, earlier_size = player.text, Size(39, 17)
        player.app.screen.post_message(events.Resize(earlier_size, earlier_size))
        await player.settle()
        assert player.text == before


@run_async
async def test_a_palette_may_be_closed_twice_or_before_it_has_opened():
    async with at_table("T 9 6 T") as player:
        await player.press("? ctrl+p")
        player.send_click(0, 23)
        player.send_click(0, 23)
        await player.settle()
        assert type(player.app.screen).__name__ == "HelpScreen"
        player.app.action_command_palette()
        player.app.action_table()
        await player.wait(2)
        await player.press("enter")
        assert player.read("#prompt") == "16 against a nine."


@run_async
async def test_keys_in_a_burst_reach_each_screen_once_it_is_built():
    async with at_table() as player:
        for burst, screen in [
            ("m right right right enter pagedown", "FriendsScreen"),
            ("escape escape v escape v a f 3 f escape", "TableScreen"),
            ("t enter escape escape ctrl+p escape ? escape", "TableScreen"),
            ("g i", "ChartScreen"),
        ]:
            for key in burst.split():
                player.send(key)
            await player.wait(2)
            assert type(player.app.screen).__name__ == screen
        assert player.find("TabbedContent").active == "indices"


@pytest.mark.parametrize(("key", "pane"), [("g", "indices"), ("v", "history")])
@run_async
async def test_a_late_focus_does_not_turn_a_tab_back(key, pane):
    async with at_table() as player:
        await player.press(f"enter s {key}")
        tabs = player.find("PageTabs")
        left_behind = tabs.active_pane
        tabs.open(pane)
        await player.settle()
        left_behind.post_message(TabPane.Focused(left_behind))
        await player.settle()
        assert tabs.active == pane


@pytest.mark.parametrize("burst", ["q v a 3", "v q a 3", "m left enter right enter", "t ctrl+c 3"])
@run_async
async def test_nothing_runs_after_quit(burst):
    async with at_table() as player:
        await player.press("v escape")
        for key in burst.split():
            player.send(key)
        await player.wait(1)
    assert (player.app.return_code, player.view.circles) == (0, (0, 500, 0))


@run_async
async def test_every_screen_may_be_closed_or_quit_before_it_is_built(quick_edges, monkeypatch):
    shorten_simulations(monkeypatch)
    play_daily()  # so that there is a score to show
    pages = [page for page in get_args(Page) if page != "host"]  # which needs a shared table
    async with at_table(name=new_context().saves.latest().name) as player:
        for page in pages:
            player.app.action_open(page)
            player.app.action_table()
            await player.settle()
        for page in pages:
            player.app.action_open(page)
        player.app.exit()
        await player.wait(1)
    assert player.app.return_code == 0


@pytest.mark.parametrize("page", ["sessions", "tables", "menu", "friends", "tournament"])
@run_async
async def test_the_saves_may_answer_before_a_screen_is_built(quick_edges, monkeypatch, page):
    async def at_once(_screen, call):
        return call()

    monkeypatch.setattr("bj_tui.ui.screen.BaseScreen.wait_for_saves", at_once)
    async with at_table() as player:
        player.app.action_open(page)
        await player.wait(1)
        assert player.app.is_running
        assert player.app.screen is not player.app.table_screen


@pytest.mark.parametrize("second", ["escape", "enter"])
@run_async
async def test_opening_the_open_session_never_counts_as_another_login(monkeypatch, second):
    def slowly(sessions, name, resume=Sessions.resume):
        table = resume(sessions, name)
        return gate.wait() and table

    gate = Gate()
    monkeypatch.setattr(Sessions, "resume", slowly)
    async with at_table("T 9 6 T") as player:
        await player.open("sessions")
        await player.press("enter")
        await player.wait(3)  # in which the old table would poll
        await player.press(second)
        gate.open()
        await player.wait(3)
        assert player.app.return_value is None
        await player.press("enter")
        assert player.read("#prompt") == "16 against a nine."


@run_async
async def test_a_hint_that_is_asked_while_a_computer_moves_is_for_the_player():
    async with at_table("T T 9 7 6 6 T", computers=2, settings={"dealing_speed": "slow"}) as player:
        screen = player.app.table_screen
        player.send("enter")
        await player.until(lambda: screen.view.position.active == 0)
        await player.press("a")
        assert player.find("#coach").advice.position == player.view.position
