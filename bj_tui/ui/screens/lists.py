"""A screen that is a list of rows."""

from collections.abc import Iterator

from textual.geometry import Region

from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.screens.page import Page

_PAGE = 15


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
