"""Editing every rule of a table, with its house edge worked out as you go."""

from asyncio import to_thread
from collections.abc import Callable

from textual import on, work
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Button, Static

from bj_tui.game.rules import Rules
from bj_tui.reading.fields import fold
from bj_tui.reading.names import checked_name, unused_name
from bj_tui.refusal import Refusal
from bj_tui.services.casino import Casino
from bj_tui.ui.dialogs import Confirm
from bj_tui.ui.form import Field, Form, TextField, field_for
from bj_tui.ui.screens.page import TitledScreen
from bj_tui.wording.language import _
from bj_tui.wording.refusals import explain
from bj_tui.wording.rules import house_edge


class HouseRulesScreen(TitledScreen):
    """A built-in table is copied, and one of the player's own is changed."""

    def __init__(
        self, casino: Casino, table: str, rules: Rules, saved: Callable[[str], None]
    ) -> None:
        super().__init__()
        self._casino, self._rules, self._saved = casino, rules, saved
        self._editing = table if table in casino.config.own_tables else None

    def heading(self) -> tuple[str, str]:
        return _("House rules"), _("It is kept in config.toml.")

    def body(self) -> ComposeResult:
        name = self._editing or unused_name(_("My table"), set(self._casino.config.own_tables))
        with Form():
            yield TextField("name", _("Name"), name, checked_name)
            yield from (field_for(Rules, key, value) for key, value in self._rules)
            with HorizontalGroup(id="verdict-and-save"):
                yield Static(id="verdict")
                yield Button(_("Save"), id="save")
        yield Static(id="hint")

    def on_mount(self) -> None:
        self._work_out_edge()

    def on_field_changed(self) -> None:
        self._work_out_edge()

    @work(exclusive=True, group="edge")
    async def _work_out_edge(self) -> None:
        verdict = self.query_one("#verdict", Static)
        try:
            rules = Rules(**{f.key: f.value for f in self.query(Field) if f.key != "name"})
        except Refusal as impossible:
            verdict.update(Content.styled(explain(impossible), "$error"))
            return
        verdict.update(f"{_('House edge')} …")
        verdict.update(house_edge((await to_thread(self._casino.strategy.chart, rules)).house_edge))

    @on(Button.Pressed, "#save")
    @work(exclusive=True, group="save")
    async def _save(self, _event: Button.Pressed) -> None:
        with self.explaining():
            values = self.query_one(Form).values()
            name, rules = values.pop("name"), Rules(**values)
            others = {
                fold(each) for each in self._casino.config.own_tables if each != self._editing
            }
            replacing = Confirm(_("Replace the table “{name}”?").format(name=name), _("Replace"))
            if fold(name) not in others or await self.app.push_screen_wait(replacing):
                await to_thread(self._casino.save_table, name, rules, self._editing)
                self._saved(name)
                self.close()
