"""Setting up a simulation."""

from collections.abc import Mapping

from textual import on
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import Button, Collapsible, Static

from bj_tui.game.rules import Rules
from bj_tui.reading.amounts import read_money
from bj_tui.reading.fields import number_within
from bj_tui.services.simulation import MAX_ROUNDS_AN_HOUR, Scenario, Simulator
from bj_tui.services.view import View
from bj_tui.simulation.plan import MAX_ROUNDS
from bj_tui.training.ramp import Ramp
from bj_tui.ui.form import ChoiceField, Field, Form, SwitchField, TextField, seed_field
from bj_tui.ui.screens.forecast import ForecastScreen
from bj_tui.ui.screens.page import TitledScreen
from bj_tui.ui.widgets.entry import DIGITS
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money
from bj_tui.wording.options import option_hint, option_name
from bj_tui.wording.rules import table_title


class SimulateScreen(TitledScreen):
    AUTO_FOCUS = "#start"

    def __init__(
        self, simulator: Simulator, tables: Mapping[str, Rules], view: View, ramp: str
    ) -> None:
        super().__init__()
        self._simulator, self._view, self._ramp = simulator, view, ramp
        self._tables = dict.fromkeys([*tables.items(), (view.table, view.position.rules)])

    def heading(self) -> tuple[str, str]:
        return _("Simulate"), _("What a table and a way of betting really earn.")

    def body(self) -> ComposeResult:
        view, tables = self._view, [(table_title(*table), table) for table in self._tables]
        ways = [(_("Hi-Lo bet ramp"), True), (_("Flat, by the chart"), False)]
        sitting_out = _("A ramp that starts with 0 sits out the poor counts.")
        with Form():
            yield ChoiceField("table", _("Table"), (view.table, view.position.rules), tables)
            yield ChoiceField("counts", _("Betting"), True, ways, sitting_out)
            yield TextField(
                "ramp", option_name("bet_ramp"), self._ramp, Ramp.parse, option_hint("bet_ramp")
            )
            yield SwitchField(
                "index_plays",
                _("Index plays"),
                True,
                _("Whether the count changes your moves too."),
            )
            yield TextField(
                "bankroll", _("Bankroll"), money(view.buy_in), read_money, keypad=DIGITS
            )
            yield _whole("rounds_per_hour", _("Rounds an hour"), "100", MAX_ROUNDS_AN_HOUR)
            with Collapsible(title=_("Advanced"), id="advanced"):
                yield _whole("rounds", _("Rounds"), "10M", MAX_ROUNDS)
                yield seed_field()
            yield HorizontalGroup(Button(_("Start"), id="start"), classes="buttons")
        yield Static(id="hint")

    @on(Field.Changed, "#counts")
    def _show_counting(self, event: Field.Changed) -> None:
        self.query("#ramp, #index_plays").set(display=event.field.value)

    @on(Button.Pressed, "#start")
    def _start(self) -> None:
        with self.explaining():
            values = self.query_one(Form).values()
            name, rules = values.pop("table")
            if not values.pop("counts"):
                values["ramp"] = None
            scenario = Scenario(rules, **values)
            self.app.push_screen(
                ForecastScreen(self._simulator, table_title(name, rules), scenario)
            )


def _whole(key: str, label: str, text: str, high: int) -> TextField:
    return TextField(
        key, label, text, lambda typed: number_within(label, typed, 1, high), keypad=DIGITS
    )
