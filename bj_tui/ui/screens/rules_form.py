"""Editing every rule of a table, with its house edge worked out as you go."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any

from bj_tui.game.money import DOLLAR
from bj_tui.game.rules import MAX_BET, Rules
from bj_tui.odds.chart import Chart
from bj_tui.refusal import Refusal
from bj_tui.storage.lenient import choices, fold, understand_value
from bj_tui.storage.names import checked_name, unused_name
from bj_tui.ui.art.controls import Control
from bj_tui.ui.screens.dialogs import Confirm
from bj_tui.ui.screens.forms import Field, FormPage, round_numbers, rung, turned
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money, percent, read_money
from bj_tui.wording.options import option_hint, option_name, value_name
from bj_tui.wording.refusals import explain
from bj_tui.wording.rules import house_edge

_SHARES = [percentage / 100 for percentage in range(0, 95, 5)]


class RulesScreen(FormPage):
    def __init__(self, table: str, rules: Rules, saved: Callable[[str], None]) -> None:
        super().__init__()
        own = self.app.casino.config.own_tables
        self._editing = table if table in own else None
        self._table = self._editing or unused_name(_("My table"), set(own))
        self._values: dict[str, Any] = rules.model_dump()
        self._saved = saved
        self._chart: Future[Chart] | None = None
        self._set()

    def heading(self) -> tuple[str, str]:
        return _("House rules"), self._table

    def controls(self) -> list[Control]:
        return [Control("save", "s", _("Save"))]

    def fields(self) -> list[Field]:
        return [
            Field(
                _("Name"),
                self._table,
                enter=self.text_prompt(_("Name"), self._table, self._name_it),
            ),
            *map(self._field, self._values),
            Field(_("Save"), hint=_("It is kept in config.toml."), enter=self.do_save),
        ]

    def verdict(self) -> tuple[str, str]:
        try:
            Rules(**self._values)
        except Refusal as impossible:
            return explain(impossible), "bad bold"
        if self._chart and self._chart.done():
            return house_edge(self._chart.result().house_edge), "text bold"
        return f"{_('House edge')} …", "muted"

    def do_save(self) -> None:
        rules, casino = Rules(**self._values), self.app.casino

        def save() -> None:
            casino.save_table(self._table, rules)
            self._saved(self._table)
            self.do_back()

        others = {fold(name) for name in casino.config.own_tables if name != self._editing}
        if fold(self._table) in others:
            question = _("Replace the table “{name}”?").format(name=self._table)
            self.app.push_screen(Confirm(question, _("Replace"), save))
        else:
            save()

    def _field(self, key: str) -> Field:
        value = self._values[key]
        field = Field(option_name(key), value_name(value), option_hint(key))
        if options := choices(Rules, key):
            return field._replace(
                turn=lambda step: self._set(**{key: turned(options, value, step)})
            )
        is_share = isinstance(value, float)
        ladder = _SHARES if is_share else round_numbers(1, MAX_BET)

        def submit(text: str) -> None:
            typed = f"{text.rstrip('%')}%" if is_share else read_money(text) // DOLLAR
            self._set(**{key: understand_value(Rules, key, typed)})

        return field._replace(
            value=percent(value) if is_share else money(value * DOLLAR),
            turn=lambda step: self._set(**{key: rung(ladder, value, step)}),
            enter=self.number_prompt(option_hint(key), submit),
        )

    def _set(self, **changes: Any) -> None:
        self._values |= changes
        if self._chart:
            self._chart.cancel()
        self._chart = None
        with suppress(Refusal):  # the verdict explains it
            work = partial(self.app.casino.strategy.chart, Rules(**self._values))
            self._chart = self.app.background.work_out(work, lambda _chart: self.redraw())

    def _name_it(self, text: str) -> None:
        self._table = checked_name(text)
