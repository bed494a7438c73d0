"""A grid of cells to draw on, which also knows what a click on each would mean."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len, chop_cells, split_graphemes
from rich.segment import Segment
from textual.geometry import Region

from bj_tui.ui.themes import ink_style

Span = tuple[str, str] | tuple[str, str, str]
"""Text, its ink, and perhaps its paper: roles in ui.themes."""

_Cell = tuple[str, str, str]


class Canvas:
    def __init__(
        self, width: int, height: int, paper: str = "rail", ascii_only: bool = False
    ) -> None:
        self.ascii_only = (
            ascii_only  # the terminal will get lookalikes, and some are better left out
        )
        self.width, self.height = width, height
        self.area = Region(0, 0, width, height)
        self.rows: list[list[_Cell]] = [[(" ", "text", paper)] * width for _ in range(height)]
        self.targets: list[tuple[Region, str]] = []

    def put(self, x: int, y: int, text: str, ink: str = "text", paper: str | None = None) -> int:
        """Draws what fits, and returns the column after the text. It is never read as markup."""
        cells = _cells(text)
        if 0 <= y < self.height:
            row = self.rows[y]
            for column in range(max(x, 0), min(x + len(cells), self.width)):
                row[column] = (cells[column - x], ink, paper or row[column][2])
        return x + len(cells)

    def spans(self, x: int, y: int, spans: Sequence[Span], command: str | None = None) -> int:
        start = x
        for span in spans:
            x = self.put(x, y, *span)
        if command:
            self.target(Region(start, y, x - start, 1), command)
        return x

    def centre(self, y: int, *spans: Span, middle: int | None = None) -> None:
        middle = self.width // 2 if middle is None else middle
        self.spans(middle - width_of(spans) // 2, y, spans)

    def right(self, edge: int, y: int, *spans: Span) -> int:
        """Draws up to the column `edge`, and returns where the text begins."""
        self.spans(edge - width_of(spans), y, spans)
        return edge - width_of(spans)

    def paragraph(self, x: int, y: int, width: int, text: str, ink: str = "text") -> int:
        """Returns the row after the last."""
        lines = wrapped(text, width)
        for row, line in enumerate(lines, start=y):
            self.put(x, row, line, ink)
        return y + len(lines)

    def fill(self, area: Region, paper: str) -> None:
        for y in area.line_range:
            self.put(area.x, y, " " * area.width, "text", paper)

    def target(self, area: Region, command: str) -> None:
        self.targets.append((area, command))

    def command_at(self, x: int, y: int) -> str | None:
        return next((name for area, name in reversed(self.targets) if area.contains(x, y)), None)

    def changes_from(self, old: "Canvas") -> Iterator[Region]:
        for y, (before, after) in enumerate(zip(old.rows, self.rows, strict=True)):
            if before != after:
                changed = [x for x in range(self.width) if before[x] != after[x]]
                yield Region(changed[0], y, changed[-1] + 1 - changed[0], 1)

    def segments(self, y: int, palette: str) -> Iterator[Segment]:
        """As few as can be, for each costs some 25 bytes: a space takes its neighbour's ink."""
        for paper, stretch in groupby(self.rows[y], key=itemgetter(2)):
            text, ink = "", None
            for character, next_ink, _paper in stretch:
                if character != " " and next_ink != ink:
                    if ink:
                        yield _segment(text, palette, ink, paper)
                        text = ""
                    ink = next_ink
                text += character
            yield _segment(text, palette, ink or "text", paper)


def _segment(text: str, palette: str, ink: str, paper: str) -> Segment:
    if (style := ink_style(palette, ink, paper)) is None:
        return Segment(" " * cell_len(text), ink_style(palette, "text", paper))
    return Segment(text, style)


def width_of(spans: Sequence[Span]) -> int:
    return sum(cell_len(span[0]) for span in spans)


def clipped(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return chop_cells(text, width - 1)[0] + "…" if width > 2 else ""


def wrapped(text: str, width: int) -> list[str]:
    lines: list[str] = []
    for word in (piece for whole in text.split() for piece in chop_cells(whole, max(width, 2))):
        if lines and cell_len(lines[-1]) + cell_len(word) < width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _cells(text: str) -> Sequence[str]:
    """A wide character takes an empty cell after it, and an accent shares its letter's."""
    if text.isascii() or all(cell_len(character) == 1 for character in text):
        return text
    graphemes, _ = split_graphemes(text)
    return [cell for start, end, size in graphemes for cell in (text[start:end], "")[:size]]
