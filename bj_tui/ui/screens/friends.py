"""Play with friends: sitting down at a shared table, and how to invite others to it."""

from collections.abc import Mapping
from functools import partial

from textual import on, work
from textual.app import ComposeResult
from textual.containers import Horizontal, HorizontalGroup
from textual.content import Content
from textual.widgets import Button, Static

from bj_tui.game.rules import DEFAULT_TABLE, Rules
from bj_tui.parsing.names import checked_name, login_name
from bj_tui.services.sessions import (
    DEFAULT_CLOCK,
    NO_OPTIONS,
    SessionOptions,
    Sessions,
    SessionSummary,
)
from bj_tui.services.table import TableService
from bj_tui.ui.form import ChoiceField, Field, Form, TextField
from bj_tui.ui.messages import TableChosen
from bj_tui.ui.named_tables import in_listed_order
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.steady_text import steady
from bj_tui.ui.widgets.preview import TablePreview, table_scene
from bj_tui.wording.friends import clock_name, how_to_invite
from bj_tui.wording.language import _
from bj_tui.wording.rules import table_title

_CLOCKS = (10, 15, 20, DEFAULT_CLOCK, 60, 120)  # seconds


def clock_field(seconds: int) -> ChoiceField:
    """Return the field for the time that each decision may take. 0 is no limit."""
    clocks = [(clock_name(each), each) for each in (*sorted({*_CLOCKS, seconds} - {0}), 0)]
    hint = _("When it runs out, the house plays the hand by the chart.")
    return ChoiceField("clock", _("Time to decide"), seconds, clocks, hint)


class FriendsScreen(TitledScreen):
    """Joins the shared table with the name that is typed, opening it if it is new."""

    AUTO_FOCUS = "#start"

    def __init__(self, sessions: Sessions, tables: Mapping[str, Rules]) -> None:
        super().__init__()
        self._sessions, self._tables = sessions, tables
        self._open_tables: dict[str, SessionSummary] = {}

    def heading(self) -> tuple[str, str]:
        return _("Play with friends"), _("Up to five, from one shoe")

    def body(self) -> ComposeResult:
        tables = [(table_title(name, rules), name) for name, rules in in_listed_order(self._tables)]
        with Horizontal(classes="split"):
            with Form():
                yield TextField(
                    "name",
                    _("Table's name"),
                    _("friends"),
                    checked_name,
                    _("Everyone who gives the same name sits together."),
                )
                hint = _("What the others will call you.")
                yield TextField("player", _("Your name"), login_name(), checked_name, hint)
                yield ChoiceField("table", _("Rules"), DEFAULT_TABLE, tables)
                yield clock_field(DEFAULT_CLOCK)
                yield Static(id="invitation")
            yield TablePreview()
        yield Static(id="hint")
        with HorizontalGroup(classes="main-buttons"):
            yield Button(_("Sit down"), id="start", classes="-suggested")
        self.call_next(self._offer_latest_table)

    @work(exclusive=True)
    async def _offer_latest_table(self) -> None:
        """Fill in the shared table that was played last, and the name that was used there."""
        self._describe_table()
        with self.show_refusals():
            games = await self.wait_for_saves(self._sessions.summaries)
            self._open_tables = {game.name: game for game in games if game.players is not None}
            if latest := next(iter(self._open_tables), None):
                player = await self.wait_for_saves(partial(self._sessions.name_at, latest))
                for key, text in (("name", latest), ("player", player)):
                    field = self.query_one(f"#{key}", TextField)
                    field.value = field.entry.value = text
                self._describe_table()

    @on(Field.Changed)
    def _describe_table(self) -> None:
        name, table = (self.query_one(f"#{key}", Field).value for key in ("name", "table"))
        scene = table_scene(table, self._tables[table])
        if game := self._open_tables.get(name):
            scene = table_scene(game.table, game.rules)
        for key in ("table", "clock"):  # a table that is open keeps its rules and its clock
            self.query_one(f"#{key}").display = game is None
        seated = game.players if game and game.players else ()
        self.query_one(TablePreview).scene = scene._replace(
            title=name, lines=[scene.title, *map(steady, seated), *(() if seated else scene.lines)]
        )
        lines = map(steady, how_to_invite(name, ascii_only=self.app.has_class("-ascii")))
        self.query_one("#invitation", Static).update(Content("\n".join(lines)))

    @on(Button.Pressed, "#start")
    def _sit_down(self) -> None:
        def join() -> TableService:
            name, player = values.pop("name"), values.pop("player")
            options = NO_OPTIONS if name in self._open_tables else SessionOptions(**values)
            return self._sessions.join(name, player, options)

        with self.show_refusals():
            values = self.query_one(Form).values()
            self.post_message(TableChosen(self, join))
