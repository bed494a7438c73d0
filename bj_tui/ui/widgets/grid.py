"""The three grids of a chart, side by side: for the strategy, and for the map of leaks."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.reactive import var
from textual.widget import Widget

from bj_tui.odds.chart import SECTIONS, UP_CARDS, Cell, Section
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.widgets.picture import Picture
from bj_tui.wording.advice import row_mark, section_name

ROWS: dict[Section, list[str]] = {
    "hard": [str(total) for total in range(5, 21)],
    "soft": [str(total) for total in range(13, 21)],
    "pair": list(UP_CARDS),
}

Face = tuple[str, str, str]
"""A cell's text, ink and paper."""


class StrategyGrid(Picture):
    faces: var[Mapping[Cell, Face]] = var(dict, init=False)
    marked: var[Cell | None] = var(None, init=False)

    def __init__(self, section: Section) -> None:
        super().__init__(id=section)
        self._section = section

    def watch_faces(self) -> None:
        self.redraw()

    def watch_marked(self) -> None:
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        section, marked = self._section, self.marked
        left = 3 if canvas.width < 30 else 4
        width = (canvas.width - left) // len(UP_CARDS)
        here = marked if marked and marked.section == section else None
        canvas.put(left, 0, section_name(section), "bold accent")
        for y, row in enumerate(ROWS[section], start=2):
            ink = "bold accent" if here and here.row == row else "muted"
            label = row_mark(section, row)
            canvas.right(left - 1, y, (label if canvas.width > 35 else label.replace(",", ""), ink))
        for column, up in enumerate(UP_CARDS):
            x = left + column * width
            indent = " " * ((width - 1) // 2) if width > 3 else ""
            canvas.put(x, 1, indent + up, "bold accent" if here and here.up == up else "muted")
            for y, row in enumerate(ROWS[section], start=2):
                text, ink, paper = self.faces.get(Cell(section, row, up), ("·", "faint", "surface"))
                if here == (section, row, up):
                    text, ink, paper = f"{text}◀", "bold white", "mark"
                canvas.put(x, y, (indent + text).ljust(width)[:width], ink, paper)


class ChartGrids(Widget):
    """Side by side, with `remarks` in the room that is left under the two shorter."""

    def __init__(self, *remarks: Widget) -> None:
        super().__init__()
        self._remarks = remarks

    def compose(self) -> ComposeResult:
        yield from map(StrategyGrid, SECTIONS)
        yield Vertical(*self._remarks, id="remarks")

    def show(self, faces: Mapping[Cell, Face], marked: Cell | None = None) -> None:
        for grid in self.query(StrategyGrid):
            grid.faces, grid.marked = faces, marked
