"""The grids of a chart: for the strategy, and for the map of leaks."""

from collections.abc import Iterable, Mapping
from itertools import accumulate, product

from textual.app import ComposeResult
from textual.containers import VerticalGroup, VerticalScroll
from textual.content import Content
from textual.geometry import Region
from textual.reactive import var
from textual.widget import Widget

from bj_tui.game.position import Position
from bj_tui.odds.chart import SECTIONS, TOTALS, UP_CARDS, Cell, Chart, Section, cell_of
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.widgets.picture import Picture
from bj_tui.wording.advice import number_of_cards, row_mark, section_name, standing_mark

ROWS: dict[Section, list[str]] = {
    "hard": [str(total) for total in range(5, 21)],
    "soft": [str(total) for total in range(13, 21)],
    "pair": list(UP_CARDS),
}

Face = tuple[str, str, str]
"""A cell's text, ink and paper."""

_EMPTY: Face = ("·", "faint", "background")
_HEADER_ROWS = 2  # the title, and the dealer's cards


class StrategyGrid(Picture):
    """One section of a chart. Its cells grow with the room that the style sheet gives it."""

    faces: var[Mapping[Cell, Face]] = var(dict, init=False)
    marked: var[Cell | None] = var(None, init=False)

    def __init__(self, section: Section, labels: Mapping[str, str], id: str) -> None:
        """`labels` has the name of each row."""
        super().__init__(id=id)
        self._section, self._labels = section, labels

    def watch_faces(self) -> None:
        self.redraw()

    def watch_marked(self) -> None:
        self.redraw()

    def scroll_to_mark(self) -> None:
        """Bring the marked cell into view if it is in this grid, with the title if both fit."""
        if not (self.marked and self.marked.section == self._section):
            return
        rows, page = list(self._labels), self.query_ancestor(VerticalScroll)
        index = rows.index(self.marked.row) if self.marked.row in rows else 0
        y = _HEADER_ROWS + (index + 1) * self._row_height(self.size.height)
        bottom, top = min(y + 2, self.size.height), self.virtual_region.y
        fits_unscrolled = top + bottom <= page.size.height
        scroll = 0 if fits_unscrolled else top + max(bottom - page.size.height, 0)
        page.scroll_to(y=scroll, animate=False)

    def draw(self, canvas: Canvas) -> None:
        here = self.marked if self.marked and self.marked.section == self._section else None
        left = 1 + max(2 if canvas.width < 30 else 3, *map(len, self._labels.values()))
        widths, height = self._column_widths(canvas.width - left), self._row_height(canvas.height)
        indent = (min(widths) - 1) // 2
        rows = {row: _HEADER_ROWS + (at + 1) * height - 1 for at, row in enumerate(self._labels)}
        # The dealer's cards stay in view, in place of a row, while the grid scrolls under them.
        scrolled_off = self.query_ancestor(VerticalScroll).region.y - self.region.y
        header_y = max(1, min(scrolled_off, canvas.height - 1))
        rows = {row: y for row, y in rows.items() if y > header_y}

        canvas.put(left, 0, section_name(self._section), "bold accent")
        for row, y in rows.items():
            canvas.right(left - 1, y, (self._labels[row], _label_ink(here and here.row == row)))
        for up, x, width in zip(UP_CARDS, accumulate(widths, initial=left), widths, strict=False):
            canvas.put(x + indent, header_y, up, _label_ink(here and here.up == up))
            faces = {y: self._face(Cell(self._section, row, up)) for row, y in rows.items()}
            for y, (text, ink, paper) in faces.items():
                placed = " " * min(indent, width - len(text)) + text
                canvas.put(x, y, placed.ljust(width)[:width], ink, paper)
            if height > 1:
                _fill_between_rows(canvas, x, width, faces)

    def _face(self, cell: Cell) -> Face:
        face = self.faces.get(cell, _EMPTY)
        return (f"{face[0]}◀", "bold white", "mark") if cell == self.marked else face

    def _row_height(self, room: int) -> int:
        return 2 if room > _HEADER_ROWS + 2 * len(self._labels) else 1

    def _column_widths(self, room: int) -> list[int]:
        """Share out the room. Where it is tight, what is over goes to marks such as "Ds"."""
        width, spare = divmod(room, len(UP_CARDS))
        crowded = {
            cell.up
            for cell, (text, _ink, _paper) in self.faces.items()
            if cell.section == self._section and len(text) >= width
        }
        widened = [up for up in UP_CARDS if up in crowded][:spare]
        return [width + (up in widened) for up in UP_CARDS]


def _label_ink(is_marked: bool | None) -> str:
    return "bold accent" if is_marked else "muted"


def _fill_between_rows(canvas: Canvas, x: int, width: int, faces: Mapping[int, Face]) -> None:
    """Give each cell of a column half of the rows above and below it. `faces` is by row."""
    for y in {*faces, *(y + 2 for y in faces)}:
        upper, lower = faces.get(y - 2, _EMPTY)[2], faces.get(y, _EMPTY)[2]
        if canvas.plain:  # it has no half blocks
            canvas.fill(Region(x, y - 1, width, 1), upper)
        else:
            canvas.pixels(x, y - 1, [[upper] * width, [lower] * width])


class GridPage(VerticalScroll):
    """A page of grids that scrolls, and keeps the marked cell in view when it is resized."""

    DEFAULT_CLASSES = "main"

    def show(self, faces: Mapping[Cell, Face], marked: Cell | None = None) -> None:
        """Fill the grids, and mark the hand in play."""
        for grid in self.query(StrategyGrid):
            grid.faces, grid.marked = faces, marked
        self.call_after_refresh(self._scroll_to_mark)

    def on_resize(self) -> None:
        self.call_after_refresh(self._scroll_to_mark)

    def _scroll_to_mark(self) -> None:
        for grid in self.query(StrategyGrid):
            grid.scroll_to_mark()


class ChartGrids(GridPage):
    """Hard totals, soft totals and pairs: side by side or, on a phone, one under another.

    The `summary` and the `notes` go under the two shorter grids. On a phone the summary is first.
    """

    def __init__(self, summary: Iterable[Widget], *notes: Widget) -> None:
        super().__init__()
        self._summary = VerticalGroup(*summary, classes="summary")
        self._notes = notes

    def compose(self) -> ComposeResult:
        for section in SECTIONS:
            labels = {row: row_mark(section, row) for row in ROWS[section]}
            yield StrategyGrid(section, labels, id=section)
        yield from (self._summary, *self._notes)

    def on_resize(self) -> None:
        # Textual's style sheets cannot change the order of widgets.
        is_first = self.children[0] is self._summary
        if self.screen.has_class("-phone") and not is_first:
            self.move_child(self._summary, before=0)
        elif is_first and not self.screen.has_class("-phone"):
            self.move_child(self._summary, after=self.query_one("#pair"))


class MoreCardsGrids(GridPage):
    """For a Charlie table: the total to stand on, in a row for each number of cards."""

    def __init__(self, charlie: int, introduction: Widget, notes: Widget) -> None:
        labels = {str(cards): number_of_cards(cards) for cards in range(3, charlie)}
        grids = [StrategyGrid(section, labels, f"more-{section}") for section in TOTALS]
        for grid in grids:
            grid.styles.height = _HEADER_ROWS + len(labels)
        super().__init__(introduction, *grids, notes)

    def show_chart(self, chart: Chart, hand: Position | None) -> None:
        """Fill the grids from the chart, and mark the hand in play."""
        faces = {}
        for section, cards, up in product(TOTALS, chart.by_cards, UP_CARDS):
            total, usual = (chart.stands_from(section, up, count) for count in (cards, 2))
            colours = ("foreground", "surface") if total == usual else ("black", "stand")
            face = standing_mark(total), *(colours if total else ("black", "hit"))
            faces[Cell(section, str(cards), up)] = face
        self.show(faces, cell_of(hand)._replace(row=str(len(hand.hand.cards))) if hand else None)


def colour_key(entries: Iterable[tuple[Face, str]]) -> Content:
    """Return the key to a chart: each face with its meaning, never split over two lines."""
    return Content("  ").join(
        Content.assemble((f"{mark}\xa0", f"${ink} on ${paper}"), f" {meaning}".replace(" ", "\xa0"))
        for (mark, ink, paper), meaning in entries
    )
