"""Editing every rule of a table, with its house edge worked out as you go."""

from asyncio import to_thread
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from textual import on, work
from textual.app import ComposeResult
from textual.containers import Horizontal, HorizontalGroup
from textual.content import Content
from textual.widgets import Button, Static

from bj_tui.game.rules import Rules
from bj_tui.game.side_bets import SIDE_BETS
from bj_tui.parsing.fields import fold
from bj_tui.parsing.names import checked_name, unused_name
from bj_tui.refusal import Refusal
from bj_tui.services.preferences import Preferences
from bj_tui.services.strategy import Strategy
from bj_tui.ui.dialogs import Confirm
from bj_tui.ui.form import Field, Form, SwitchField, TextField, field_for
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.widgets.preview import TablePreview, table_scene
from bj_tui.wording.language import _
from bj_tui.wording.refusals import explain
from bj_tui.wording.rules import house_edge
from bj_tui.wording.side_bets import side_bet_meaning, side_bet_name

_SIDE_BET_KEYS = {f"side-bet-{number}": name for number, name in enumerate(SIDE_BETS)}  # valid ids


class HouseRulesScreen(TitledScreen):
    """Changes one of the player's own tables, or saves a changed copy of a built-in one.

    `saved` is called with the table's name once it is in config.toml.
    """

    def __init__(
        self,
        preferences: Preferences,
        strategy: Strategy,
        table: str,
        rules: Rules,
        saved: Callable[[str], None],
    ) -> None:
        super().__init__()
        self._preferences, self._strategy = preferences, strategy
        self._rules, self._saved = rules, saved
        self._editing = table if table in preferences.config.own_tables else None

    def heading(self) -> tuple[str, str]:
        return _("House rules"), _("Saved in config.toml")

    def body(self) -> ComposeResult:
        name = self._editing or unused_name(_("My table"), set(self._preferences.config.own_tables))
        with Horizontal(classes="split"):
            with Form():
                yield TextField("name", _("Name"), name, checked_name)
                for key, value in self._rules:
                    if key == "side_bets":
                        yield from _side_bet_fields(value)
                    else:
                        yield field_for(Rules, key, value)
            yield TablePreview()
        yield Static(id="hint")
        with HorizontalGroup(classes="main-buttons"):
            yield Static(id="verdict")
            yield Button(_("Save"), id="save", classes="-suggested")

    def on_mount(self) -> None:
        self._work_out_edge()

    def on_field_changed(self) -> None:
        self._work_out_edge()

    @work(exclusive=True, group="edge")
    async def _work_out_edge(self) -> None:
        verdict = self.query_one("#verdict", Static)
        try:
            rules = _rules_of({field.key: field.value for field in self.query(Field)})
        except Refusal as impossible:
            verdict.update(Content.styled(explain(impossible), "$error"))
            return
        name = self.query_one("#name", Field).value
        self.query_one(TablePreview).scene = table_scene(name, rules)
        verdict.update(f"{_('House edge')} …")
        verdict.update(house_edge((await to_thread(self._strategy.chart, rules)).house_edge))

    @on(Button.Pressed, "#save")
    @work(exclusive=True, group="save")
    async def _save(self, _event: Button.Pressed) -> None:
        with self.show_refusals():
            values = self.query_one(Form).values()
            name, rules = values["name"], _rules_of(values)
            others = {
                fold(each) for each in self._preferences.config.own_tables if each != self._editing
            }
            replacing = Confirm(_("Replace the table “{name}”?").format(name=name), _("Replace"))
            if fold(name) not in others or await self.app.push_screen_wait(replacing):
                await to_thread(self._preferences.save_table, name, rules, self._editing)
                self._saved(self._preferences.config.table_called(name))
                self.close()


def _side_bet_fields(offered: tuple[str, ...]) -> Iterator[Field]:
    for key, name in _SIDE_BET_KEYS.items():
        label = _("Side bet: {name}").format(name=side_bet_name(name))
        yield SwitchField(key, label, name in offered, side_bet_meaning(name))


def _rules_of(values: Mapping[str, Any]) -> Rules:
    offered = tuple(name for key, name in _SIDE_BET_KEYS.items() if values[key])
    return Rules(
        side_bets=offered, **{key: values[key] for key in values.keys() & Rules.model_fields}
    )
