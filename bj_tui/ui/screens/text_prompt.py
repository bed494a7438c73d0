"""A dialog for a name, or anything else in words."""

from collections.abc import Callable, Iterator

from textual.widget import Widget
from textual.widgets import Input

from bj_tui.storage.names import is_control
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.art.keypad import draw_key_row
from bj_tui.ui.screens.dialogs import Dialog
from bj_tui.ui.widgets.drawn import Drawn

_LONGEST = 200
# Enough for a mouse to type a name, a bet ramp or a list of cards.
_KEY_ROWS = ((*"1234567890:-", "backspace"), "abcdefghijklmn", (*"opqrstuvwxyz", "space"))


class _Entry(Input):
    def validate_value(self, value: str) -> str:
        return "".join("?" if is_control(each) else each for each in value[:_LONGEST])


class TextPrompt(Dialog):
    """Stays open, with the reason, while `submit` refuses."""

    AUTO_FOCUS = "Input"

    def __init__(self, question: str, text: str, submit: Callable[[str], None]) -> None:
        super().__init__([question])
        self._submit, self._entry = submit, _Entry(text, compact=True)
        self._entry.cursor_blink = False  # blinking would send bytes for ever

    def body(self) -> Iterator[Widget]:
        yield self._entry
        yield Drawn(_draw_keys, "keypad", "panel")
        yield Drawn(self.draw_error, "error", "panel")

    def command_for(self, key: str) -> str | None:
        return "back" if key == "escape" else None  # the rest is typing, Enter included

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self.app.screen is self:
            self.receive("accept", "enter", event.time)

    def do_type(self, key: str) -> None:
        if key == "backspace":
            self._entry.action_delete_left()
        else:
            self._entry.replace(" " if key == "space" else key, *self._entry.selection)

    def do_accept(self) -> None:
        self._submit(self._entry.value)
        self.do_back()


def _draw_keys(canvas: Canvas) -> None:
    for row, keys in enumerate(_KEY_ROWS):
        draw_key_row(canvas, 2 * row, keys)
