"""Everything has a decision in `services/guest_access.py`, and both fronts obey it."""

import pkgutil
from importlib import import_module
from typing import get_args

import pytest
from textual.screen import Screen

import bj_tui.ui
from bj_tui.cli.line import commands
from bj_tui.services.guest_access import ACCESS, guest_may_use
from bj_tui.services.sessions import Sessions
from bj_tui.settings import Settings
from bj_tui.ui.app import BlackjackApp
from bj_tui.ui.destinations import Destination
from bj_tui.ui.messages import SettingsChanged, TableChosen
from bj_tui.ui.screens.sessions import SessionsScreen
from tests.support.context import new_context
from tests.support.friends import join, stored
from tests.support.pilot import among_friends, run_async
from tests.support.tables import sit

REFUSED = "Only the host can do that."
TEXTUALS_ACTIONS = {"focus", "focus_next", "focus_previous", "quit", "suspend_process"}
BASE_CLASSES = {
    *("PatchedScreen", "PatchedPalette", "BaseScreen", "TitledScreen", "Dialog", "DrillScreen"),
}


def is_ours(kind):
    return kind.__module__.startswith("bj_tui.")


def subclasses(kind):
    return {each for child in kind.__subclasses__() for each in (child, *subclasses(child))}


def screens():
    for module in pkgutil.walk_packages(bj_tui.ui.__path__, "bj_tui.ui."):
        if not module.name.endswith("_driver"):  # each loads on one system only
            import_module(module.name)
    ours = filter(is_ours, subclasses(Screen))
    return {each.__name__: each for each in ours if each.__name__ not in BASE_CLASSES}


def actions_of(kind):
    names = (name for each in filter(is_ours, kind.__mro__) for name in vars(each))
    return {name.removeprefix("action_") for name in names if name.startswith("action_")}


def actions():
    reached = [each for name, each in screens().items() if guest_may_use("screen", name)]
    return {name for kind in (BlackjackApp, *reached) for name in actions_of(kind)}


IN_THE_PROGRAM = {
    "destination": lambda: {name for part in get_args(Destination) for name in get_args(part)},
    "screen": screens,
    "action": actions,
    "setting": lambda: Settings.model_fields,
    "command": lambda: commands._SYNONYMS,
}


@pytest.mark.parametrize("feature", ACCESS)
def test_everything_has_one_decision(feature):
    everyone, host_only = (set(names.split()) for names in ACCESS[feature])
    existing = set(IN_THE_PROGRAM[feature]())
    undecided = existing - everyone - host_only
    assert not undecided, f"List each {feature} in bj_tui/services/guest_access.py"
    assert not everyone & host_only
    spare = (everyone | host_only) - existing - TEXTUALS_ACTIONS
    assert not spare, "Delete each name that is gone, or a later feature could inherit its decision"


@run_async
async def test_each_screen_refuses_a_guest_the_actions_that_are_the_hosts():
    join("Ana")
    host_only, checked = set(ACCESS["action"].host_only.split()), set()
    async with among_friends("Ben", is_guest=True) as player:
        app = player.app
        for name in (*host_only, "screenshot", "change_theme"):  # two of Textual's own
            assert not app.check_action(name, ()), name
        for destination in {*ACCESS["destination"].everyone.split()} - {"give_up_seat"}:
            await app.run_action(f"open('{destination}')")
            await player.settle()
            for name in actions_of(type(app.screen)) & host_only:
                assert not app.screen.check_action(name, ()), f"{app.screen} must check {name}"
                checked.add(name)
            await app.run_action("table")
    assert checked >= (actions() & host_only) - actions_of(BlackjackApp)


@run_async
async def test_no_other_way_gives_a_guest_the_hosts_screens_tables_or_settings(monkeypatch):
    sit("secret"), join("Ana")
    sessions = Sessions(new_context())
    async with among_friends("Ben", is_guest=True) as player:
        app = player.app
        app.push_screen(SessionsScreen(sessions, "friday", app.context.clock))
        await player.see(REFUSED)
        assert "secret" not in player.text
        await player.press("enter")
        app.post_message(TableChosen(app.screen, lambda: sessions.open("secret")))
        await player.see(REFUSED)
        assert player.view.session == "friday"
        monkeypatch.setitem(ACCESS, "setting", ACCESS["setting"]._replace(everyone="count"))
        await player.press("k")
        app.post_message(SettingsChanged({"theme": "dark"}))
        await player.see(REFUSED)
    assert stored().member(1).settings == {"count": True}


def test_line_mode_refuses_only_a_guest_a_command_that_is_the_hosts(cli, monkeypatch):
    join("Ana")
    monkeypatch.setitem(ACCESS, "command", ACCESS["command"]._replace(everyone="look"))
    assert cli("guest", "friday", "Ben", input="look\nmarcador").out.count(REFUSED) == 1
    assert REFUSED not in cli("join", "friday", "--as", "Cy", input="scores").out
