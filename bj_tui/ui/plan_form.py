"""The planner's form: the table, the way of playing it, and the money."""

from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import partial
from typing import Any

from textual import on
from textual.app import ComposeResult
from textual.widgets import Input

from bj_tui.game.bets import MAX_COMPUTERS, SPOTS
from bj_tui.game.rules import Rules
from bj_tui.parsing.amounts import read_money
from bj_tui.parsing.fields import number_within, read_field
from bj_tui.parsing.plans import read_hours, read_risk, read_whole_count
from bj_tui.refusal import Refusal
from bj_tui.services.simulation import MAX_ROUNDS_AN_HOUR, Scenario, SimulatedGame
from bj_tui.simulation.plan import Seating
from bj_tui.training.counting import SYSTEMS
from bj_tui.training.ramp import ramp_or_spread
from bj_tui.ui.form import ChoiceField, Field, Form, TextField, optional
from bj_tui.ui.widgets.text_input import DIGITS, SIGNED_NUMBERS, TextInput
from bj_tui.wording.language import _, pgettext
from bj_tui.wording.numbers import money
from bj_tui.wording.rules import table_title

_BET_KEYS = ("1234567890", "$-: ⌫")
_SHARE_KEYS = ("1234567890.%⌫",)


class _FigureInput(TextInput):
    """An input that passes the screen's letter keys on, except inside a word such as "hours"."""

    is_readable = True

    def check_consume_key(self, key: str, character: str | None) -> bool:
        is_command = self.is_readable and key.lower() in ("u", "e", "c", "x", "s")
        return not is_command and super().check_consume_key(key, character)


class LiveField(TextField):
    """A field whose value changes as the player types, whenever the text can be read."""

    entry: _FigureInput

    def controls(self) -> ComposeResult:
        self.entry = _FigureInput(self.entry.value, self.entry.placeholder)
        yield from super().controls()

    @on(Input.Changed)
    def _follow_the_typing(self) -> None:
        try:
            self._set_value(self._read(self.entry.value))
            self.entry.is_readable = True
        except Refusal:
            self.entry.is_readable = False


class PlanForm(Form):
    """The fields of a plan, filled in from the scenario `start`."""

    def __init__(self, tables: Sequence[tuple[str, Rules]], table: str, start: Scenario) -> None:
        super().__init__()
        self._tables, self._table, self._start = tables, table, start

    def compose(self) -> ComposeResult:
        start, rules = self._start, self._start.game.rules
        tables = [(table_title(*table), table) for table in self._tables]
        hint = _("Press C to keep this plan on the screen and compare it with the next.")
        yield ChoiceField("table", _("Table"), (self._table, rules), tables, hint)
        yield LiveField(
            "penetration",
            _("Penetration"),
            _percent_text(rules.penetration),
            _read_penetration,
            _("How much is dealt before the shuffle. It matters more than most rules."),
            keypad=_SHARE_KEYS,
        )
        numbers = [(str(n), n) for n in range(MAX_COMPUTERS + 1)]
        hint = _("They follow the chart. More players means fewer rounds an hour.")
        yield ChoiceField("computers", _("Other players"), 0, numbers, hint)
        read = partial(number_within, low=1, high=MAX_ROUNDS_AN_HOUR)
        hint = _("Include rounds that you watch. About 200 alone, or 60 at a full table.")
        yield _number_field(
            "rounds_per_hour", _("Rounds an hour"), str(start.rounds_per_hour), read, hint
        )

        systems = [(system.title, name) for name, system in SYSTEMS.items()]
        hint = _("KO goes by its running count, and the others by the true count.")
        yield ChoiceField("system", _("System"), start.game.system, systems, hint)
        plays = [
            (pgettext("index plays", "None"), "none"),
            (pgettext("index plays", "The best"), "short"),
            (pgettext("index plays", "All"), "full"),
        ]
        hint = _("The twenty or so that are worth most, or the full set.")
        label = _("Indices")
        yield ChoiceField("index_plays", label, start.game.index_plays, plays, hint)
        hint = _("You bet the ramp's amount on each spot.")
        yield ChoiceField("spots", _("Spots"), 1, numbers[1 : SPOTS + 1], hint)
        yield _count_field(
            "enter", _("Enter at"), _("Below this count you watch, and bet nothing.")
        )
        yield _count_field(
            "leave", _("Leave below"), _("Below this count you walk to a fresh shoe.")
        )

        yield LiveField(
            "bets",
            _("Spread or ramp"),
            str(start.bets),
            ramp_or_spread,
            _("1-12 or $25-$300 finds the best ramp. Or give your own: $15 2:$50 3:$100."),
            keypad=_BET_KEYS,
        )
        hint = _("The most that you can afford to lose, such as 10k.")
        yield LiveField(
            "bankroll", _("Bankroll"), money(start.bankroll), read_money, hint, keypad=DIGITS
        )
        hint = _("How much risk you accept of losing the whole bankroll.")
        yield _number_field("risk", _("Risk"), _percent_text(start.risk), read_risk, hint)
        hint = _("Used to work out your chance of going broke during the trip.")
        yield _number_field("hours", _("Trip hours"), f"{start.hours:g}", read_hours, hint)

    def on_mount(self) -> None:
        self.query_one("#table #label").add_class("may-shorten")  # the open list has it in full

    @on(Field.Changed, "#table")
    def _take_its_penetration(self, event: Field.Changed) -> None:
        self.fill("penetration", _percent_text(event.field.value[1].penetration))

    def fill(self, key: str, text: str) -> None:
        """Put this text in a field, as if it had been typed."""
        field = self.query_one(f"#{key}", LiveField)
        field.entry.value = text
        field.value = field.checked_value()

    def plan(self) -> tuple[str, Scenario]:
        """Return the table's title and the fields' scenario. Refuse if the fields disagree."""
        values = {field.key: field.value for field in self.query(Field)}
        name, rules = values.pop("table")
        title, penetration = table_title(name, rules), values.pop("penetration")
        if _percent_text(penetration) != _percent_text(rules.penetration):
            title, rules = (
                f"{title} {_percent_text(penetration)}",
                rules.but(penetration=penetration),
            )
        seating = Seating(**{field.name: values.pop(field.name) for field in fields(Seating)})
        game = SimulatedGame(rules, values.pop("system"), values.pop("index_plays"), seating)
        return title, Scenario(game, **values)


def _number_field(
    key: str, label: str, text: str, read: Callable[[str, str], Any], hint: str
) -> Field:
    return LiveField(key, label, text, partial(read, label), hint, keypad=_SHARE_KEYS)


def _count_field(key: str, label: str, hint: str) -> Field:
    read = optional(partial(read_whole_count, label))
    return LiveField(key, label, "", read, hint, placeholder=_("no limit"), keypad=SIGNED_NUMBERS)


def _percent_text(share: float) -> str:
    return f"{100 * share:.4g}%"


def _read_penetration(text: str) -> Any:
    """Read a penetration. Here a bare 80 can only be a percentage."""
    is_bare = text.strip().isdigit() and len(text.strip()) == 2
    return read_field(Rules, "penetration", f"{text}%" if is_bare else text)
