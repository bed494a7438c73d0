"""The planner's fields: the table, the way of playing it, and the money."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import fields
from functools import partial
from typing import Any, get_args

from textual import on
from textual.app import ComposeResult
from textual.widgets import Input

from bj_tui.game.bets import MAX_COMPUTERS, SPOTS
from bj_tui.game.money import DOLLAR
from bj_tui.game.rules import Rules
from bj_tui.parsing.amounts import read_money
from bj_tui.parsing.fields import number_within, read_field, read_fields
from bj_tui.parsing.plans import read_hours, read_risk, read_whole_count
from bj_tui.parsing.shorthand import rule_pairs
from bj_tui.refusal import Refusal
from bj_tui.services.simulation import DEFAULT_SPREAD, MAX_ROUNDS_AN_HOUR, Scenario, SimulatedGame
from bj_tui.simulation.plan import DeckEstimate, Seating
from bj_tui.training.counting import SYSTEMS
from bj_tui.training.ramp import ramp_or_spread
from bj_tui.ui.form import ChoiceField, Field, SwitchField, TextField, optional
from bj_tui.ui.option_text import option_hint, option_name
from bj_tui.ui.widgets.text_input import DIGITS, SIGNED_NUMBERS, TextInput
from bj_tui.wording.language import _, pgettext
from bj_tui.wording.numbers import money
from bj_tui.wording.plain_text import excerpt
from bj_tui.wording.planning import estimate_name
from bj_tui.wording.rules import table_title

_FLAT_FIELDS = ("table", "bankroll", "hours", "rounds_per_hour")
_MAIN_FIELDS = ("table", "bankroll", "min_bet", "risk", "spread", "estimate")
_LIMITS = ("min_bet", "max_bet")
_BET_KEYS = ("1234567890", "$-: ⌫")
_SCREEN_KEYS = tuple("doupecxs")
_SHARE_KEYS = ("1234567890.%⌫",)


class _FigureInput(TextInput):
    """An input that passes the screen's letter keys on, except inside a word such as "hours"."""

    is_readable = True

    def check_consume_key(self, key: str, character: str | None) -> bool:
        word = self.value.lower().lstrip("0123456789., ") + key.lower()
        is_in_word = len(word) > 1 and any(each.startswith(word) for each in ("hours", "horas"))
        is_command = self.is_readable and key.lower() in _SCREEN_KEYS and not is_in_word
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


class PlanFields:
    """The fields of a plan, filled in from `start`: the `main` ones, and `more` for a counter."""

    def __init__(self, tables: Sequence[tuple[str, Rules]], table: str, start: Scenario) -> None:
        self._start = start
        titles = [(table_title(*each), each) for each in tables]
        if start.bets is None:
            hint = _("To play by other rules, add a table under Other tables.")
        else:
            hint = _("To type a casino's own rules, open Options.")
        chooser = _TableField("table", _("Table"), (table, start.game.rules), titles, hint)
        every = (chooser, *_money_fields(start), *_table_fields(start), *_counters_fields(start))
        self._by_key = {field.key: field for field in every}
        main = _FLAT_FIELDS if start.bets is None else _MAIN_FIELDS
        self.main = [self[key] for key in main]
        self.more = [] if start.bets is None else [each for each in every if each.key not in main]
        self._table_texts = self._texts_from_rules()

    def __getitem__(self, key: str) -> Field:
        return self._by_key[key]

    def follow_the_table(self) -> None:
        """Put the chosen table's limits and penetration in their fields."""
        self._table_texts = {}
        self.follow_the_typed_rules()

    def follow_the_typed_rules(self) -> None:
        """Update the limits and the penetration, but only those that the typed rules changed."""
        with suppress(Refusal):  # `plan` refuses these rules too, and that refusal is shown
            earlier, self._table_texts = self._table_texts, self._texts_from_rules()
            for key, text in self._table_texts.items() - earlier.items():
                self.fill(key, text)

    def _texts_from_rules(self) -> dict[str, str]:
        rules, changes = self._rules(), _rule_changes(self["typed_rules"].value)
        texts = {key: money(changes.get(key, getattr(rules, key)) * DOLLAR) for key in _LIMITS}
        return texts | {"penetration": _percent_text(rules.penetration)}

    def _rules(self) -> Rules:
        """Return the chosen table with the typed rules. Typed limits go to their own fields."""
        changes = _rule_changes(self["typed_rules"].value)
        table: Rules = self["table"].value[1]
        return table.but(**{key: changes[key] for key in changes if key not in _LIMITS})

    def fill(self, key: str, text: str) -> None:
        """Put this text in a field, as if it had been typed."""
        field = self[key]
        assert isinstance(field, LiveField)
        field.entry.value = text
        field.value = field.checked_value()

    def plan(self) -> tuple[str, Scenario]:
        """Return the table's title and the fields' scenario. Refuse if the fields disagree."""
        values = {key: field.value for key, field in self._by_key.items()}
        title = f"{table_title(*values.pop('table'))} {excerpt(values.pop('typed_rules'))}".strip()
        rules, penetration = self._rules(), values.pop("penetration")
        if self._start.bets is None:
            money_values = {key: values[key] for key in _FLAT_FIELDS[1:]}
            return title, Scenario(SimulatedGame(rules), **money_values)
        if _percent_text(penetration) != _percent_text(rules.penetration):
            title += f" {_percent_text(penetration)}"
            rules = rules.but(penetration=penetration)
        limits = {key: values.pop(key) for key in _LIMITS}
        typed = _rule_changes(self["typed_rules"].value)
        limited = rules.but(**limits)
        if any(limits[key] != typed.get(key, getattr(rules, key)) for key in _LIMITS):
            title += f" {money(limited.min_cents)}-{money(limited.max_cents)}"
        seating = Seating(**{field.name: values.pop(field.name) for field in fields(Seating)})
        system, plays, estimate = map(values.pop, ("system", "index_plays", "estimate"))
        game = SimulatedGame(limited, system, plays, seating, estimate)
        return title, Scenario(game, bets=values.pop("spread"), **values)


class _TableField(ChoiceField):
    """Chooses the table. A long name is cut short, for the open list has it in full."""

    def on_mount(self) -> None:
        self.query_one("#label").add_class("may-shorten")


def _money_fields(start: Scenario) -> Iterator[Field]:
    hint = _("The most that you can afford to lose, such as 10k.")
    yield LiveField(
        "bankroll", _("Bankroll"), money(start.bankroll), read_money, hint, keypad=DIGITS
    )
    hint = _("How much risk you accept of losing the whole bankroll.")
    yield _number_field("risk", _("Risk"), _percent_text(start.risk), read_risk, hint)
    hint = _("Used to work out your chance of going broke during the trip.")
    yield _number_field("hours", _("Hours"), f"{start.hours:g}", read_hours, hint)
    read = partial(number_within, low=1, high=MAX_ROUNDS_AN_HOUR)
    hint = _("About 200 alone, or 60 at a full table.")
    pace = str(start.rounds_per_hour)
    yield _number_field("rounds_per_hour", _("Rounds an hour"), pace, read, hint)


def _table_fields(start: Scenario) -> Iterator[Field]:
    rules = start.game.rules
    yield LiveField(
        "penetration",
        _("Penetration"),
        _percent_text(rules.penetration),
        _read_penetration,
        _("How much is dealt before the shuffle. It matters more than most rules."),
        keypad=_SHARE_KEYS,
    )
    for key, cents in (("min_bet", rules.min_cents), ("max_bet", rules.max_cents)):
        read = partial(read_field, Rules, key)
        yield LiveField(key, option_name(key), money(cents), read, option_hint(key), keypad=DIGITS)
    hint = _("They follow the chart. More players means fewer rounds an hour.")
    yield ChoiceField("computers", _("Other players"), 0, _numbers(0, MAX_COMPUTERS), hint)


def _counters_fields(start: Scenario) -> Iterator[Field]:
    yield LiveField(
        "spread",
        _("Spread or ramp"),
        str(start.bets or DEFAULT_SPREAD),
        ramp_or_spread,
        _("1-12 or $25-$300 finds the best ramp. Or give your own: $15 2:$50 3:$100."),
        keypad=_BET_KEYS,
    )
    estimates = [(estimate_name(each).capitalize(), each) for each in get_args(DeckEstimate)]
    hint = _("How finely you judge the decks left, to work out the true count.")
    yield ChoiceField("estimate", _("Judging"), "exact", estimates, hint)
    systems = [(system.title, name) for name, system in SYSTEMS.items()]
    hint = _("KO goes by its running count, and the others by the true count.")
    yield ChoiceField("system", _("System"), start.game.system, systems, hint)
    plays = [
        (pgettext("index plays", "None"), "none"),
        (pgettext("index plays", "The best"), "short"),
        (pgettext("index plays", "All"), "full"),
    ]
    hint = _("The twenty or so that are worth most, or the full set.")
    yield ChoiceField("index_plays", _("Indices"), start.game.index_plays, plays, hint)
    hint = _("You bet the ramp's amount on each spot.")
    yield ChoiceField("spots", _("Spots"), 1, _numbers(1, SPOTS), hint)
    hint = _("Turn this off if the casino does not let you join in mid-shoe.")
    yield SwitchField("may_wait", _("May sit out"), start.may_wait, hint)
    yield _count_field("enter", _("Enter at"), _("Below this count you watch, and bet nothing."))
    yield _count_field("leave", _("Leave below"), _("Below this count you walk to a fresh shoe."))
    hint = _("As a casino survey writes them, such as 6D H17 DAS LS NHSA. Then press Enter.")
    yield TextField("typed_rules", _("Other rules"), "", _checked_rules, hint)


def _rule_changes(text: str) -> dict[str, Any]:
    """Read typed rules. Text that holds none is taken for one word, to be refused by name."""
    return read_fields(Rules, rule_pairs(text) or [(text, "yes")]) if text else {}


def _checked_rules(text: str) -> str:
    _rule_changes(text.strip())
    return text.strip()


def _numbers(low: int, high: int) -> list[tuple[str, int]]:
    return [(str(n), n) for n in range(low, high + 1)]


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
