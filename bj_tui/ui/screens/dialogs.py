"""Small screens over another: a notice, a question, something to type."""

from collections.abc import Callable, Iterator, Sequence

from textual import events
from textual.containers import Vertical
from textual.widget import Widget

from bj_tui.ui.art.canvas import Canvas, wrapped
from bj_tui.ui.art.controls import Control, draw_buttons
from bj_tui.ui.art.keypad import Keypad
from bj_tui.ui.screens.page import Page
from bj_tui.ui.widgets.drawn import Drawn
from bj_tui.wording.language import _

_TEXT_WIDTH = 64
_MOST_LINES = 16


class Dialog(Page):
    def __init__(self, paragraphs: Sequence[str]) -> None:
        super().__init__()
        self._lines = [line for text in paragraphs for line in wrapped(text, _TEXT_WIDTH)]
        self._first = 0
        self.error = ""
        self.app.repeats.block()  # the key that opened it must not answer it

    def body(self) -> Iterator[Widget]:
        yield from ()

    def compose(self) -> Iterator[Widget]:
        text = Drawn(self._draw_text, "text", "panel")
        text.styles.height = min(len(self._lines), _MOST_LINES) + 1
        buttons = Drawn(lambda canvas: draw_buttons(canvas, self.footer()), "buttons", "panel")
        yield Vertical(text, *self.body(), buttons, id="dialog")
        yield Drawn(self.draw_too_small, "too-small")

    def footer(self) -> list[Control]:
        return [
            Control("back", "escape", _("Cancel")),
            Control("accept", "enter", _("OK"), "chosen"),
        ]

    def refuse(self, reason: str) -> None:
        self.error = reason

    def draw_error(self, canvas: Canvas, y: int = 0) -> None:
        for row, line in enumerate(wrapped(self.error, _TEXT_WIDTH), start=y):
            canvas.centre(row, (line, "bad bold"))

    def _draw_text(self, canvas: Canvas) -> None:
        for y, line in enumerate(self._lines[self._first :][:_MOST_LINES]):
            if len(self._lines) == 1:
                canvas.centre(y, (line, "text"))
            else:
                canvas.put(1, y, line)


class Notice(Dialog):
    OTHER_KEYS = {"escape": "back", "space": "next"}  # noqa: RUF012

    def footer(self) -> list[Control]:
        more = self._first + _MOST_LINES < len(self._lines)
        return [Control("next", "enter", _("More") if more else _("OK"), "chosen")]

    def do_next(self) -> None:
        self._first += _MOST_LINES
        if self._first >= len(self._lines):
            self.do_back()


class Confirm(Dialog):
    def __init__(self, question: str, answer: str, act: Callable[[], None]) -> None:
        super().__init__([question])
        self._answer, self._act = answer, act

    def footer(self) -> list[Control]:
        cancel, accept = super().footer()
        return [cancel, accept._replace(label=self._answer)]

    def refuse(self, reason: str) -> None:
        self.app.say(reason)  # it has closed by then

    def do_accept(self) -> None:
        self.do_back()
        self._act()


class NumberPrompt(Dialog):
    """Stays open, with the reason, while `submit` refuses."""

    def __init__(
        self, question: str, submit: Callable[[str], None], *, signed: bool = False
    ) -> None:
        super().__init__([question])
        self._submit, self._keypad = submit, Keypad(signed=signed)

    def body(self) -> Iterator[Widget]:
        yield Drawn(self._draw_keypad, "keypad", "panel")

    def command_for(self, key: str) -> str | None:
        return super().command_for(key) or self._keypad.command_for(key)

    def on_paste(self, event: events.Paste) -> None:
        for character in filter(str.isprintable, event.text[:20]):
            self.perform(f"type {character}")

    def do_type(self, key: str) -> None:
        self._keypad.type(key)
        self.error = ""

    def do_accept(self) -> None:
        self._submit(self._keypad.text)
        self.do_back()

    def _draw_keypad(self, canvas: Canvas) -> None:
        self._keypad.draw(canvas, 0)
        self.draw_error(canvas, 3 + (len(self.error) <= _TEXT_WIDTH))
