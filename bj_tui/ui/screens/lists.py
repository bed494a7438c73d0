"""Screens that are a list of rows, and forms, which are lists of fields."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from textual.geometry import Region

from bj_tui.ui.art.canvas import Canvas, clipped
from bj_tui.ui.screens.page import Page

_PAGE = 15
_FORM_WIDTH = 76


class ListPage(Page):
    OTHER_KEYS = {  # noqa: RUF012
        "up": "step -1",
        "down": "step 1",
        "shift+tab": "step -1",
        "tab": "step 1",
        "pageup": f"step -{_PAGE}",
        "pagedown": f"step {_PAGE}",
        "home": f"step -{2**53}",
        "end": f"step {2**53}",
        "enter": "choose",
        "space": "choose",
    }
    CLICK_CHOOSES = False  # or else the first click only selects

    def __init__(self) -> None:
        super().__init__()
        self.row = self.first_row = 0

    def row_count(self) -> int:
        raise NotImplementedError

    def do_choose(self) -> None:
        raise NotImplementedError

    @property
    def selected(self) -> int:
        """The row, even if the list has since grown shorter."""
        return max(min(self.row, self.row_count() - 1), 0)

    def do_step(self, rows: str) -> None:
        self.row += int(rows)
        self.row = self.selected

    def do_row(self, index: str) -> None:
        before = self.row
        self.do_step(str(int(index) - before))
        if self.CLICK_CHOOSES or self.row == before:
            self.do_choose()

    def on_mouse_scroll_down(self) -> None:
        self.perform("step 1")

    def on_mouse_scroll_up(self) -> None:
        self.perform("step -1")

    def rows_in(self, canvas: Canvas, area: Region, pitch: int = 1) -> Iterator[tuple[int, int]]:
        """Marks the selected row, and yields the index and the line of each row in view."""
        count, room = self.row_count(), max(area.height // pitch, 1)
        self.row = self.selected
        first = min(max(self.first_row, self.row - room + 1), self.row, max(count - room, 0))
        self.first_row = first
        for index in range(first, min(first + room, count)):
            line = Region(area.x, area.y + (index - first) * pitch, area.width - 1, 1)
            canvas.target(line, f"row {index}")
            if index == self.row:
                canvas.fill(line, "selected")
                canvas.put(line.x, line.y, "▶", "accent")
            yield index, line.y
        if first:
            canvas.spans(area.right - 1, area.y, [("▲", "accent")], f"step -{room}")
        if first + room < count:
            canvas.spans(area.right - 1, area.bottom - 1, [("▼", "accent")], f"step {room}")


class Field(NamedTuple):
    label: str
    value: str = ""
    hint: str = ""
    turn: Callable[[int], None] | None = None  # to the next value, or with -1 the one before
    enter: Callable[[], object] | None = None


class FormPage(ListPage):
    OTHER_KEYS = ListPage.OTHER_KEYS | {"left": "turn -1", "right": "turn 1"}
    CLICK_CHOOSES = True

    def fields(self) -> list[Field]:
        raise NotImplementedError

    def verdict(self) -> tuple[str, str]:
        """What the form comes to as it stands, and its ink."""
        return "", "text"

    def row_count(self) -> int:
        return len(self.fields())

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
