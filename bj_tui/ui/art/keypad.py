"""Typing a number, by key or by mouse, and the keys that a mouse types on."""

from collections.abc import Sequence

from bj_tui.ui.art.canvas import Canvas, Span, width_of
from bj_tui.ui.keys import key_label
from bj_tui.wording.numbers import short_number

_LONGEST = 20


class Keypad:
    def __init__(self, *, signed: bool = False, fractions: bool = False, answer: str = "") -> None:
        """`answer` labels a button beside the entry, where there is no dialog to hold one."""
        self.text, self._answer = "", answer
        self._glyphs = "-" * signed + "1234567890" + short_number(0.5)[1] * fractions

    def command_for(self, key: str) -> str | None:
        """Any character is taken, so that a slip gets its explanation."""
        key = " " if key == "space" else key
        return f"type {key}" if key == "backspace" or len(key) == 1 else None

    def type(self, key: str) -> None:
        self.text = self.text[:-1] if key == "backspace" else (self.text + key)[:_LONGEST]

    def draw(self, canvas: Canvas, y: int) -> None:
        """The entry, and two rows below it the keys."""
        canvas.centre(y, (f"{self.text}_".center(_LONGEST + 2), "black bold", "card"))
        if self._answer:
            face: Span = (f" {self._answer} ", "on_chosen bold", "chosen")
            canvas.spans((canvas.width + _LONGEST) // 2 + 3, y, [face], "answer")
        draw_key_row(canvas, y + 2, (*self._glyphs, "backspace"))


def draw_key_row(canvas: Canvas, y: int, keys: Sequence[str]) -> None:
    faces = [(f" {key_label(key)} ", "on_button", "button") for key in keys]
    x = (canvas.width - width_of(faces) - len(faces) + 1) // 2
    for key, face in zip(keys, faces, strict=True):
        x = canvas.spans(x, y, [face], f"type {key}") + 1
