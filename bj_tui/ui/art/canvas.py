"""A grid of cells to draw on. Inks and papers are named by the theme's variables."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len, split_graphemes
from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip

from bj_tui.ui.themes import style_of

Span = tuple[str, str] | tuple[str, str, str]
"""Text, its ink, and perhaps its paper."""

_Cell = tuple[str, str, str]
_GROUNDS = ("felt", "background")  # in the terminal's own colours these cannot be inks


class Canvas:
    """A picture as rows of cells. Each cell is a character, its ink (colour) and its paper."""

    def __init__(self, width: int, height: int, paper: str, *, plain: bool) -> None:
        """A `plain` canvas is for a terminal with no colour or no block characters."""
        self.width, self.height, self.plain = width, height, plain
        self._strips: dict[tuple[int, str], Strip] = {}
        self._has_wide_characters = False
        self.area = Region(0, 0, width, height)
        self.rows: list[list[_Cell]] = [[(" ", "foreground", paper)] * width for _ in range(height)]

    def put(self, x: int, y: int, text: str, ink: str, paper: str | None = None) -> int:
        """Draw as much of the text as fits, and return the column after it."""
        cells = _cells(text)
        if 0 <= y < self.height:
            row = self.rows[y]
            start, end = max(x, 0), min(x + len(cells), self.width)
            for column in range(start, end):
                row[column] = (cells[column - x], ink, paper or row[column][2])
            if not text.isascii():
                self._has_wide_characters |= not all(cells)
            if self._has_wide_characters:
                _blank_split_characters(row)
        return x + len(cells)

    def spans(self, x: int, y: int, spans: Sequence[Span]) -> None:
        """Draw the spans one after another, from this cell."""
        for span in spans:
            x = self.put(x, y, *span)

    def centre(self, y: int, *spans: Span, middle: int | None = None) -> None:
        """Draw the spans centred on a column, by default the middle one."""
        middle = self.width // 2 if middle is None else middle
        self.spans(middle - width_of(spans) // 2, y, spans)

    def right(self, edge: int, y: int, *spans: Span) -> None:
        """Draw the spans so that they end just before the column `edge`."""
        self.spans(edge - width_of(spans), y, spans)

    def fill(self, area: Region, paper: str) -> None:
        """Clear the area to this paper."""
        for y in area.line_range:
            self.put(area.x, y, " " * area.width, "foreground", paper)

    def pixels(self, x: int, y: int, lines: Sequence[Sequence[str | None]]) -> None:
        """Draw lines of colours, two lines to a row so that pixels are square. None is clear."""
        for top in range(0, len(lines), 2):
            below = lines[top + 1] if top + 1 < len(lines) else [None] * len(lines[top])
            column = x
            for (upper, lower), run in groupby(zip(lines[top], below, strict=True)):
                length = len(list(run))
                if upper and upper == lower:
                    self.put(column, y + top // 2, " " * length, "foreground", upper)
                elif upper and upper not in _GROUNDS:
                    self.put(column, y + top // 2, "▀" * length, upper, lower)
                elif lower:
                    self.put(column, y + top // 2, "▄" * length, lower, upper)
                column += length

    def paste(self, source: "Canvas", area: Region) -> None:
        """Cover this canvas with that part of another."""
        if source.area.contains_region(area):
            self.rows = [row[area.x : area.right] for row in source.rows[area.y : area.bottom]]

    def bare_felt(self, area: Region, y: int) -> range:
        """Return the columns of that row of the area that are clear of the rail."""
        row = self.rows[y]
        bare = [x for x in area.column_range if row[x][0] == " " and row[x][2] == "felt"]
        return range(bare[0], bare[-1] + 1) if bare else range(0)

    def changes_from(self, old: "Canvas") -> Iterator[Region]:
        """Yield the part of each row that differs from the old canvas."""
        for y, (before, after) in enumerate(zip(old.rows, self.rows, strict=True)):
            if before != after:
                changed = [x for x in range(self.width) if before[x] != after[x]]
                is_wide = self._has_wide_characters or old._has_wide_characters
                # Half of a wide character cannot be repainted, so such a row is sent whole.
                first, last = (0, self.width - 1) if is_wide else (changed[0], changed[-1])
                yield Region(first, y, last + 1 - first, 1)

    def strip(self, y: int, theme: str) -> Strip:
        """Return a row for Textual. Nothing may be drawn after the first call."""
        if (y, theme) not in self._strips:
            self._strips[y, theme] = Strip(self._segments(y, theme), self.width)
        return self._strips[y, theme]

    def _segments(self, y: int, theme: str) -> Iterator[Segment]:
        """Yield as few segments as possible, because each costs about 25 bytes of output."""
        for paper, stretch in groupby(self.rows[y], key=itemgetter(2)):
            text, ink = "", None
            for character, next_ink, _paper in stretch:
                if character != " " and next_ink != ink:
                    if ink:
                        yield Segment(text, style_of(theme, ink, paper))
                        text = ""
                    ink = next_ink
                text += character
            yield Segment(text, style_of(theme, ink or "foreground", paper))


def width_of(spans: Sequence[Span]) -> int:
    """Return how many cells the spans take."""
    return sum(cell_len(span[0]) for span in spans)


def money_ink(amount: float) -> str:
    """Return the ink for a gain, a loss or neither."""
    if amount > 0:
        return "success"
    return "error" if amount < 0 else "foreground"


def _cells(text: str) -> Sequence[str]:
    """Split text into cells. A wide character is followed by an empty one."""
    if text.isascii() or all(cell_len(character) == 1 for character in text):
        return text
    graphemes, _ = split_graphemes(text)
    return [cell for start, end, size in graphemes for cell in (text[start:end], "")[:size]]


def _blank_split_characters(row: list[_Cell]) -> None:
    """Replace with a space each half of a wide character whose other half is gone."""
    for x, (text, ink, paper) in enumerate(row):
        has_lost_left = not text and (x == 0 or cell_len(row[x - 1][0]) < 2)
        has_lost_right = cell_len(text) == 2 and (x + 1 == len(row) or row[x + 1][0])
        if has_lost_left or has_lost_right:
            row[x] = " ", ink, paper
