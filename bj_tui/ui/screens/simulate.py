"""Setting up a simulation."""

from collections.abc import Mapping

from textual import on
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import Button, Collapsible, Static

from bj_tui.clock import Clock
from bj_tui.game.rules import Rules
from bj_tui.parsing.amounts import read_money
from bj_tui.parsing.fields import number_within
from bj_tui.services.simulation import (
    DEFAULT_SPREAD,
    MAX_ROUNDS_AN_HOUR,
    IndexPlays,
    Scenario,
    SimulatedGame,
    SimulationRun,
    Simulator,
)
from bj_tui.services.view import View
from bj_tui.settings import Settings
from bj_tui.simulation.plan import MAX_ROUNDS
from bj_tui.training.ramp import Ramp
from bj_tui.ui.form import ChoiceField, Field, Form, SwitchField, TextField, seed_field
from bj_tui.ui.option_text import option_name
from bj_tui.ui.screens.forecast import ForecastScreen
from bj_tui.ui.screens.planner import PlannerScreen
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.widgets.text_input import DIGITS
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money
from bj_tui.wording.rules import table_title


class SimulateScreen(TitledScreen):
    """A form that starts a simulation or, for a counter who wants a ramp, the planner."""

    AUTO_FOCUS = "#start"

    def __init__(
        self,
        simulator: Simulator,
        tables: Mapping[str, Rules],
        view: View,
        settings: Settings,
        clock: Clock,
    ) -> None:
        super().__init__()
        self._simulator, self._view, self._settings = simulator, view, settings
        self._clock = clock
        self._tables = list(dict.fromkeys([*tables.items(), (view.table, view.position.rules)]))

    def heading(self) -> tuple[str, str]:
        return _("Simulate"), _("See what a way of betting earns.")

    def body(self) -> ComposeResult:
        view, tables = self._view, [(table_title(*table), table) for table in self._tables]
        settings = self._settings
        ways = [
            (_("Flat bet"), "flat"),
            (_("By the count"), "ramp"),
            (_("Find the best ramp"), "plan"),
        ]
        way = "plan" if settings.count or settings.judging_system else "flat"
        ramp_hint = _("Your bet at each count, in minimum bets or with $. Bet 0 to sit out.")
        with Form():
            yield ChoiceField("table", _("Table"), (view.table, view.position.rules), tables)
            yield ChoiceField("way", _("Betting"), way, ways)
            yield TextField(
                "ramp", option_name("bet_ramp"), settings.bet_ramp, Ramp.parse, ramp_hint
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
            yield _number_field("rounds_per_hour", _("Rounds an hour"), "100", MAX_ROUNDS_AN_HOUR)
            with Collapsible(title=_("Advanced"), id="advanced"):
                yield _number_field("rounds", _("Rounds"), "10M", MAX_ROUNDS)
                yield seed_field()
            yield HorizontalGroup(Button(_("Start"), id="start"), classes="buttons")
        yield Static(id="hint")

    def on_mount(self) -> None:
        self._show_what_applies()

    async def recompose(self) -> None:
        await super().recompose()
        self._show_what_applies()

    @on(Field.Changed, "#way")
    def _show_what_applies(self) -> None:
        way = self.query_one("#way", Field).value
        self.query("#ramp, #index_plays").set(display=way == "ramp")
        self.query("#advanced").set(display=way != "plan")

    @on(Button.Pressed, "#start")
    def _start(self) -> None:
        with self.show_refusals():
            shown = {each.key: each.checked_value() for each in self.query(Field) if each.display}
            (name, rules), way = shown["table"], shown["way"]
            settings = self._settings
            plays: IndexPlays = settings.index_set if shown.get("index_plays", True) else "none"
            system = settings.judging_system or settings.count_system
            scenario = Scenario(
                SimulatedGame(rules) if way == "flat" else SimulatedGame(rules, system, plays),
                shown["bankroll"],
                DEFAULT_SPREAD if way == "plan" else shown.get("ramp"),
                shown["rounds_per_hour"],
            )
            if way == "plan":
                self.app.push_screen(PlannerScreen(self._simulator, self._tables, name, scenario))
                return
            run = SimulationRun(
                **{key: shown[key] for key in ("rounds", "seed") if shown[key] is not None}
            )
            title = table_title(name, rules)
            self.app.push_screen(ForecastScreen(self._simulator, title, scenario, run, self._clock))


def _number_field(key: str, label: str, text: str, high: int) -> TextField:
    return TextField(
        key, label, text, lambda typed: number_within(label, typed, 1, high), keypad=DIGITS
    )
