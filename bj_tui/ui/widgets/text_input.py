"""A line to type in, and a keypad that types into it by mouse."""

from collections.abc import Sequence

from rich.cells import set_cell_size, split_graphemes
from rich.segment import Segment
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.strip import Strip
from textual.widgets import Button, Input

from bj_tui.parsing.names import is_control
from bj_tui.ui.steady_text import steady
from bj_tui.wording.language import _

_LONGEST = 200
_DELETE, _SHIFT, _SPACE = "⌫", "↑", " "

DIGITS = (f"1234567890{_DELETE}",)
SHARES = (f"1234567890.%{_DELETE}",)
SIGNED_NUMBERS = (f"-1234567890.{_DELETE}",)
# Thirteen keys of three columns each are as many as the narrowest window holds.
LETTERS = (f"1234567890:-{_DELETE}", "abcdefghijklm", "nopqrstuvwxyz", f"{_SHIFT}ñáéíóú{_SPACE}.,$")


class TextInput(Input):
    """One line to type in, which never holds a control character."""

    def __init__(self, text: str = "", placeholder: str = "") -> None:
        super().__init__(text, placeholder, compact=True, id="entry")
        self.cursor_blink = False  # blinking would send bytes for ever

    def validate_value(self, value: str) -> str:
        return "".join("?" if is_control(each) else each for each in value[:_LONGEST])

    def render_line(self, y: int) -> Strip:
        strip = super().render_line(y)
        return Strip([Segment(steadied_in_place(text), style) for text, style, _code in strip])


def steadied_in_place(text: str) -> str:
    """Return the text as `steady` shows it, but no wider, so that the cursor keeps its column."""
    if text.isascii():
        return text
    graphemes, _width = split_graphemes(text)
    parts = ((text[start:end], size) for start, end, size in graphemes)
    return steady("".join(g if len(g) == 1 else set_cell_size(steady(g), n) for g, n in parts))


class KeypadKey(Button, can_focus=False, inherit_css=False):
    """A key of the keypad. Its name is its character.

    It does not inherit Button's sixty rules of style, because a keypad has fifty keys.
    """

    def __init__(self, character: str) -> None:
        is_space = character == _SPACE
        face = _("Space") if is_space else character
        super().__init__(Content(face), name=character, classes="-space" if is_space else "")
        self.active_effect_duration = 0  # or a quick second click would be lost


class Keypad(VerticalGroup):
    """Types into a text input, for a player who has only a mouse or a touch screen.

    `rows` has the characters of each row of keys. A single row folds in two in a narrow window.
    """

    def __init__(self, entry: TextInput, rows: Sequence[str]) -> None:
        super().__init__(id="keypad", classes="-folding" if len(rows) == 1 else "")
        half = (len(rows[0]) + 1) // 2
        self._entry, self._rows = entry, rows if len(rows) > 1 else (rows[0][:half], rows[0][half:])

    def compose(self) -> ComposeResult:
        for row in self._rows:
            yield HorizontalGroup(*map(KeypadKey, row))

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        character = str(event.button.name)
        if character == _SHIFT:
            event.button.toggle_class("-suggested")
        elif character == _DELETE:
            self._entry.action_delete_left()
        else:
            shift = self.query(".-suggested")
            self._entry.replace(character.upper() if shift else character, *self._entry.selection)
            shift.remove_class("-suggested")
