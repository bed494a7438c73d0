"""The three grids of a chart, side by side: for the strategy, and for the map of leaks."""

from collections.abc import Callable

from textual.geometry import Region

from bj_tui.odds.chart import UP_CARDS, Cell, Section
from bj_tui.ui.art.canvas import Canvas
from bj_tui.wording.advice import row_mark, section_name

_ROWS: dict[Section, list[str]] = {
    "hard": [str(total) for total in range(5, 21)],
    "soft": [str(total) for total in range(13, 21)],
    "pair": list(UP_CARDS),
}
_LABELS = {"hard": 3, "soft": 4, "pair": 4}
_HEIGHT = 2 + len(_ROWS["hard"])

Face = tuple[str, str, str]
"""A cell's text, ink and paper."""


def draw_grids(
    canvas: Canvas, top: int, face: Callable[[Cell], Face], marked: Cell | None = None
) -> Region:
    """Returns the room that is left under the two shorter grids."""
    cell_width = min(max((canvas.width - 26) // 30, 2), 5)
    gap = 2 if cell_width == 2 else 5
    total = sum(_LABELS.values()) + 3 * len(UP_CARDS) * cell_width + 2 * gap
    x = (canvas.width - total) // 2
    room = x + _LABELS["hard"] + len(UP_CARDS) * cell_width + gap + 1
    for section, rows in _ROWS.items():
        x += _LABELS[section]
        here = marked if marked and marked.section == section else None
        canvas.put(x, top, section_name(section), "accent bold")
        for column, up in enumerate(UP_CARDS):
            ink = "accent bold" if here and here.up == up else "muted"
            canvas.put(x + column * cell_width + (cell_width - 1) // 2, top + 1, up, ink)
        for y, row in enumerate(rows, start=top + 2):
            ink = "accent bold" if here and here.row == row else "muted"
            canvas.right(x - 1, y, (row_mark(section, row), ink))
            for column, up in enumerate(UP_CARDS):
                text, ink, paper = face(Cell(section, row, up))
                if here == (section, row, up):
                    text, ink, paper = text.ljust(2, "◀"), "white bold", "mark"
                canvas.put(
                    x + column * cell_width,
                    y,
                    (" " * ((cell_width - 1) // 2) + text).ljust(cell_width),
                    ink,
                    paper,
                )
        x += len(UP_CARDS) * cell_width + gap
    below = top + 3 + len(_ROWS["pair"])
    return Region(room, below, x - gap - room, canvas.height - below)


def grids_top(canvas: Canvas, least: int) -> int:
    return max((canvas.height - _HEIGHT - 4) // 2, least)
