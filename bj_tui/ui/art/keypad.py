"""Typing a number, by key or by mouse."""

from bj_tui.ui.art.canvas import Canvas, Span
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
        x = (canvas.width - 4 * len(self._glyphs) - 3) // 2
        for key in (*self._glyphs, "backspace"):
            face = (f" {'⌫' if key == 'backspace' else key} ", "on_button", "button")
            x = canvas.spans(x, y + 2, [face], f"type {key}") + 1
