"""Sitting down at a shared table, which is opened if it is new."""

from collections.abc import Mapping
from functools import partial

from textual import on, work
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Button, Static

from bj_tui.game.rules import DEFAULT_TABLE, Rules
from bj_tui.parsing.names import checked_name, login_name
from bj_tui.services.sessions import DEFAULT_CLOCK, NO_OPTIONS, SessionOptions, Sessions
from bj_tui.services.table import TableService
from bj_tui.ui.form import ChoiceField, Field, Form, TextField
from bj_tui.ui.messages import TableChosen
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.wording.friends import clock_name, how_to_invite
from bj_tui.wording.language import _
from bj_tui.wording.rules import table_title

_CLOCKS = (15, DEFAULT_CLOCK, 60, 120, 0)


class FriendsScreen(TitledScreen):
    AUTO_FOCUS = "#start"

    def __init__(self, sessions: Sessions, tables: Mapping[str, Rules]) -> None:
        super().__init__()
        self._sessions, self._tables = sessions, tables
        self._open: list[str] = []

    def heading(self) -> tuple[str, str]:
        return _("Play with friends"), _("Up to five, from one shoe")

    def body(self) -> ComposeResult:
        tables = [(table_title(name, rules), name) for name, rules in self._tables.items()]
        clocks = [(clock_name(seconds), seconds) for seconds in _CLOCKS]
        with Form():
            yield TextField(
                "name",
                _("Table's name"),
                _("friends"),
                checked_name,
                _("All who give the same name sit together."),
            )
            yield TextField("player", _("Your name"), login_name(), checked_name)
            yield ChoiceField("table", _("Rules"), DEFAULT_TABLE, tables)
            yield ChoiceField(
                "clock",
                _("Time to decide"),
                DEFAULT_CLOCK,
                clocks,
                _("When it runs out, the house plays the hand by the chart."),
            )
            yield HorizontalGroup(Button(_("Sit down"), id="start"), classes="buttons")
            yield Static(id="rules")
        yield Static(id="hint")

    @work
    async def on_mount(self) -> None:
        self._describe()
        with self.show_refusals():
            summaries = await self.wait_for_saves(self._sessions.summaries)
            self._open = [each.name for each in summaries if each.players is not None]
        if self._open:
            name = self.query_one("#name", TextField)
            name.value = name.entry.value = self._open[0]
            player = self.query_one("#player", TextField)
            used = await self.wait_for_saves(partial(self._sessions.name_at, self._open[0]))
            player.value = player.entry.value = used
            self._describe()

    @on(Field.Changed, "#name")
    def _describe(self) -> None:
        """A table that is open keeps its rules and its clock."""
        name = self.query_one("#name", Field).value
        for key in ("table", "clock"):
            self.query_one(f"#{key}").disabled = name in self._open
        self.query_one("#rules", Static).update(Content("\n".join(how_to_invite(name))))

    @on(Button.Pressed, "#start")
    def _sit_down(self) -> None:
        def join() -> TableService:
            name, player = values.pop("name"), values.pop("player")
            options = NO_OPTIONS if name in self._open else SessionOptions(**values)
            return self._sessions.join(name, player, options)

        with self.show_refusals():
            values = self.query_one(Form).values()
            self.post_message(TableChosen(self, join))
