"""Forms: lists of fields, each turned through its values or typed into."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from textual.geometry import Region

from bj_tui.ui.art.canvas import Canvas, clipped
from bj_tui.ui.screens.dialogs import NumberPrompt
from bj_tui.ui.screens.lists import ListPage
from bj_tui.ui.screens.text_prompt import TextPrompt

_FORM_WIDTH = 76


class Field(NamedTuple):
    label: str
    value: str = ""
    hint: str = ""
    turn: Callable[[int], None] | None = None  # to the next value, or with -1 the one before
    enter: Callable[[], object] | None = None


class FormPage(ListPage):
    OTHER_KEYS = ListPage.OTHER_KEYS | {"left": "turn -1", "right": "turn 1"}

    def fields(self) -> list[Field]:
        raise NotImplementedError

    def verdict(self) -> tuple[str, str]:
        """What the form comes to as it stands, and its ink."""
        return "", "text"

    def row_count(self) -> int:
        return len(self.fields())

    def number_prompt(self, question: str, submit: Callable[[str], None]) -> Callable[[], object]:
        return lambda: self.app.push_screen(NumberPrompt(question, submit))

    def text_prompt(
        self, question: str, text: str, submit: Callable[[str], None]
    ) -> Callable[[], object]:
        return lambda: self.app.push_screen(TextPrompt(question, text, submit))

    def do_pick(self, index: str) -> None:
        """A click on a value changes it at once, where one on its label first shows the hint."""
        self.row = int(index)
        self.do_choose()

    def do_turn(self, argument: str) -> None:
        step, *row = argument.split()
        self.row = int(row[0]) if row else self.row
        if turn := self.fields()[self.selected].turn:
            turn(int(step))

    def do_choose(self) -> None:
        if enter := self.fields()[self.selected].enter:
            enter()
        else:
            self.do_turn("1")

    def draw(self, canvas: Canvas) -> None:
        fields = self.fields()
        pitch = 2 if 2 * len(fields) + 6 <= canvas.height else 1
        height = pitch * len(fields)
        x, top = (canvas.width - _FORM_WIDTH) // 2, max((canvas.height - height - 4) // 2, 1)
        for index, y in self.rows_in(canvas, Region(x, top, _FORM_WIDTH + 1, height), pitch):
            field = fields[index]
            canvas.put(x + 2, y, field.label, "text bold" if index == self.row else "text")
            canvas.centre(y, (clipped(field.value, 28), "accent"), middle=x + 56)
            value = Region(x + 41, y, 29, 1) if field.value else Region(x, y, _FORM_WIDTH, 1)
            canvas.target(value, f"pick {index}")
            if field.turn:
                canvas.spans(x + 38, y, [(" ◀ ", "muted")], f"turn -1 {index}")
                canvas.spans(x + 70, y, [(" ▶ ", "muted")], f"turn 1 {index}")
        y = top + height + (pitch == 1)
        y = canvas.paragraph(x + 2, y, _FORM_WIDTH - 2, fields[self.row].hint, "muted")
        canvas.paragraph(x + 2, y + 1, _FORM_WIDTH - 2, *self.verdict())


def turned(options: Sequence[Any], current: object, step: int) -> Any:
    """The option next to the current one, round in a ring."""
    return options[(options.index(current) + step) % len(options)]


def rung(ladder: Sequence[Any], current: Any, step: int) -> Any:
    """The next number up or down a ladder, from one that may lie between its rungs."""
    if step > 0:
        return next((value for value in ladder if value > current), current)
    return next((value for value in reversed(ladder) if value < current), current)


def round_numbers(low: int, high: int) -> list[int]:
    numbers = (lead * 10**power // 2 for power in range(13) for lead in (2, 5, 10))
    return [number for number in numbers if low <= number <= high]
