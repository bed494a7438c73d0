"""Forms: a label and a stock control to a row, and a line that explains the one in focus."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widgets import Button, Collapsible, Input, Label, OptionList, Select, Static, Switch

from bj_tui.game.shoe import MAX_SEED
from bj_tui.parsing.fields import Model, choices, number_within, read_field
from bj_tui.refusal import Refusal
from bj_tui.ui.dialogs import Prompt
from bj_tui.ui.option_text import option_hint, option_name, value_name
from bj_tui.ui.steady_text import steady
from bj_tui.ui.widgets.choice import Choice
from bj_tui.ui.widgets.text_input import DIGITS, LETTERS, SHARES, TextInput
from bj_tui.wording.language import _
from bj_tui.wording.refusals import explain

T = TypeVar("T")


class Field(HorizontalGroup):
    """A row of a form. Its id is `key`, and `value` is the last good value of its control."""

    @dataclass
    class Changed(Message):
        """The field has a new value."""

        field: "Field"

        @property
        def control(self) -> "Field":
            return self.field

    def __init__(self, key: str, label: str, value: Any, hint: str = "") -> None:
        super().__init__(id=key)
        self.key, self.label, self.value, self.hint = key, label, value, hint

    def compose(self) -> ComposeResult:
        yield Label(Content(self.label), classes="name")
        yield from self.controls()

    def controls(self) -> ComposeResult:
        """Yield the widgets that go after the label."""
        raise NotImplementedError

    def checked_value(self) -> Any:
        """Return the value that the control shows now. Refuse if it cannot be read."""
        return self.value

    def on_click(self) -> None:
        if not self.has_focus_within:  # a click on the label shows the hint
            self.enter()

    def on_descendant_focus(self) -> None:
        self.add_class("-current")

    def on_descendant_blur(self) -> None:
        self.set_class(self.has_focus_within, "-current")

    def enter(self) -> None:
        """Give the focus to the field's control."""
        self.children[1].focus()

    def _set_value(self, value: Any) -> None:
        if value != self.value:
            self.value = value
            self.post_message(self.Changed(self))


class _Toggle(Switch):
    """A thin switch. Textual's fills its row, so that one merges with the next."""

    def render(self) -> Content:
        return Content("━━━●" if self.value else "○───")


class SwitchField(Field):
    """A field for yes or no. A click anywhere on its row switches it."""

    def controls(self) -> ComposeResult:
        yield _Toggle(self.value, animate=False)
        yield Label(value_name(self.value), classes="state")

    def on_click(self) -> None:
        self.query_one(Switch).toggle()

    def on_switch_changed(self, event: Switch.Changed) -> None:
        self.query_one(".state", Label).update(value_name(event.value))
        self._set_value(event.value)


class ChoiceField(Field):
    """A field for one of a few values. `options` has a label and a value for each."""

    @dataclass
    class Previewed(Message):
        """The value under the cursor of the open list or, as that closes, the chosen one."""

        field: Field
        value: Any

        @property
        def control(self) -> Field:
            return self.field

    def __init__(
        self, key: str, label: str, value: Any, options: Iterable[tuple[str, Any]], hint: str = ""
    ) -> None:
        super().__init__(key, label, value, hint)
        self._choice = Choice(list(options), value)

    def controls(self) -> ComposeResult:
        yield self._choice

    def on_mount(self) -> None:
        self.watch(self.query_one(OptionList), "highlighted", self._preview, init=False)
        self.watch(self._choice, "expanded", self._preview, init=False)

    def on_select_changed(self, event: Select.Changed) -> None:
        self._set_value(event.value)

    def _preview(self) -> None:
        choice, highlighted = self._choice, self.query_one(OptionList).highlighted or 0
        value = choice.values[highlighted] if choice.expanded else choice.value
        self.post_message(self.Previewed(self, value))


class TextField(Field):
    """A field to type in, with a button for a keypad. `read` parses the text, or refuses it."""

    def __init__(
        self,
        key: str,
        label: str,
        text: str,
        read: Callable[[str], Any],
        hint: str = "",
        *,
        placeholder: str = "",
        keypad: Sequence[str] = LETTERS,
    ) -> None:
        super().__init__(key, label, read(text), hint)
        self._read, self._keypad, self.entry = read, keypad, TextInput(text, placeholder)

    def controls(self) -> ComposeResult:
        yield self.entry
        yield _KeypadButton("…", classes="keypad", compact=True)

    def checked_value(self) -> Any:
        try:
            return self._read(self.entry.value)
        except Refusal:
            for ancestor in self.ancestors:
                if isinstance(ancestor, Collapsible):
                    ancestor.collapsed = False
            self.call_after_refresh(self.enter)  # once it has come back into view
            raise

    @on(Input.Submitted)
    @on(Input.Blurred)
    def _commit(self) -> None:
        try:
            self._set_value(self._read(self.entry.value))
        except Refusal as refusal:
            self.app.clear_notifications()
            self.notify(steady(explain(refusal)), severity="error", markup=False)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        def check(text: str) -> str:
            self._read(text)
            return text

        def take(text: str | None) -> None:
            if text is not None:
                self.entry.value = text
                self._commit()

        event.stop()
        self.app.push_screen(Prompt(self.label, check, self.entry.value, self._keypad), take)


class _KeypadButton(Button, can_focus=False):
    """Opens a keypad. It takes no focus, because a player with keys has no need of it."""


class Form(VerticalScroll, can_focus=False, inherit_bindings=False):
    """A column of fields. It shows the focused one's hint in the screen's "#hint"."""

    BINDINGS = [Binding("up", "app.focus_previous"), Binding("down", "app.focus_next")]

    def values(self) -> dict[str, Any]:
        """Return each field's value by its key. Refuse the first text that cannot be read."""
        return {field.key: field.checked_value() for field in self.query(Field)}

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        hints = (node.hint for node in event.widget.ancestors if isinstance(node, Field))
        self.screen.query_one("#hint", Static).update(Content(next(hints, "")))

    def on_field_changed(self) -> None:
        self.app.clear_notifications()


def field_for(model: Model, key: str, value: object) -> Field:
    """Return the kind of field that the declaration of a setting or a rule calls for."""
    name, hint = option_name(key), option_hint(key)
    if isinstance(value, bool):
        return SwitchField(key, name, value, hint)
    if options := choices(model, key):
        return ChoiceField(
            key, name, value, [(value_name(each, key), each) for each in options], hint
        )
    text = f"{100 * value:g}%" if isinstance(value, float) else str(value)
    keypad = LETTERS if isinstance(value, str) else SHARES if isinstance(value, float) else DIGITS
    return TextField(key, name, text, partial(read_field, model, key), hint, keypad=keypad)


def seed_field() -> TextField:
    """Return the field for a seed, which may be left empty."""
    read = optional(lambda text: number_within(_("Seed"), text.strip(), 0, MAX_SEED))
    hint = _("The same seed deals the same shoes.")
    return TextField("seed", _("Seed"), "", read, hint, placeholder=_("Random"), keypad=DIGITS)


def optional(read: Callable[[str], T]) -> Callable[[str], T | None]:
    """Return a reader like `read`, which gives None for an empty text."""
    return lambda text: read(text) if text.strip() else None
