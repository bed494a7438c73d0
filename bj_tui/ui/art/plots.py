"""Small plots in block and line characters."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from rich.cells import cell_len
from textual.geometry import Region

from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.art.chips import BRAILLE_DOTS

_BLOCKS = {(True, True): "█", (True, False): "▀", (False, True): "▄"}  # by upper and lower half


def resampled(values: Sequence[int], width: int) -> list[int]:
    """Return one value for each of `width` columns, keeping the first, last, lowest and highest.

    A value is repeated if there are fewer of them than columns.
    """
    if len(values) <= width or width < 2:
        return [values[x * len(values) // width] for x in range(width)]
    step = (len(values) - 1) / (width - 1)
    shown = [values[round(x * step)] for x in range(width)]
    free = set(range(1, width - 1))
    for extreme in (min(values), max(values)):
        if free and extreme not in (values[0], values[-1]):
            column = values.index(extreme) / step
            free.remove(nearest := min(free, key=lambda x: (abs(x - column), x)))
            shown[nearest] = extreme
    return shown


def bar(share: float, width: int) -> str:
    """Return a bar of this share of the width. Any share above zero gets at least one column."""
    return "━" * max(round(min(share, 1) * width), 1) if share > 0 else ""


class Axes:
    """An area with a labelled scale down its left, and half-block resolution."""

    def __init__(
        self,
        canvas: Canvas,
        area: Region,
        ticks: Sequence[float],
        label: Callable[[float], str],
        muted: str = "muted",
    ) -> None:
        """The scale spans the `ticks`; where two share a row, the later is shown, in `muted`."""
        self._canvas = canvas
        self._low, self._high = min(ticks), max(ticks)
        margin = max(cell_len(label(tick)) for tick in ticks) + 2
        self.area = area.shrink((0, 0, 0, margin))
        for y in area.line_range:
            canvas.put(self.area.x - 1, y, "│", "faint")
        for y, tick in {self._half(tick) // 2: tick for tick in ticks}.items():
            text = label(tick).rjust(margin - 2)
            canvas.spans(area.x, y, [(text, muted), (" ┤", "faint")])

    def rule(self, value: float) -> None:
        """Draw a dotted line across the plot."""
        dot = "." if self._canvas.plain else "┄"  # in ASCII, a dash would pass for the line itself
        self._canvas.put(self.area.x, self._half(value) // 2, dot * self.area.width, "faint")

    def column(self, x: int, one: float, other: float, ink: str, width: int = 1) -> None:
        """Draw a solid column between two values."""
        top, bottom = sorted((self._half(one), self._half(other)))
        for y in range(top // 2, bottom // 2 + 1):
            block = _BLOCKS[top <= 2 * y, 2 * y + 1 <= bottom]
            self._canvas.put(self.area.x + x, y, block * width, ink)

    def line(self, values: Sequence[float], ink_of: Callable[[float], str]) -> None:
        """Draw an unbroken line through one value for each column."""
        previous = self._half(values[0]) // 2
        for x, value in enumerate(values, start=self.area.x):
            y, ink = self._half(value) // 2, ink_of(value)
            top, bottom = sorted((y, previous))
            ends = "╭╯" if y < previous else "╮╰"
            stroke = "─" if y == previous else ends[0] + "│" * (bottom - top - 1) + ends[1]
            for row, character in enumerate(stroke, start=top):
                self._canvas.put(x, row, character, ink)
            previous = y

    def trace(self, values: Sequence[float], count: int, ink: str, letter: str) -> None:
        """Draw a fine line through the first of `count` evenly spaced values.

        It is drawn in Braille or, where several could not be told apart by colour, in `letter`.
        """
        right, bottom = 2 * self.area.width - 1, 4 * self.area.height - 1
        points = [
            (right * at / (count - 1), bottom * self._depth(v)) for at, v in enumerate(values)
        ]
        cells: dict[tuple[int, int], int] = {}
        for (x, y), (to_x, to_y) in pairwise(points if self.area else ()):
            steps = int(max(to_x - x, abs(to_y - y))) + 1
            for step in range(steps + 1):
                column, across = divmod(round(x + (to_x - x) * step / steps), 2)
                row, down = divmod(round(y + (to_y - y) * step / steps), 4)
                cells[column, row] = cells.get((column, row), 0) | BRAILLE_DOTS[down][across]
        for (column, row), dots in cells.items():
            glyph = letter if self._canvas.plain else chr(0x2800 + dots)
            self._canvas.put(self.area.x + column, self.area.y + row, glyph, ink)

    def mark(self, x: int, value: float, glyph: str, ink: str, paper: str | None = None) -> None:
        """Draw one character at a value."""
        self._canvas.put(self.area.x + x, self._half(value) // 2, glyph, ink, paper)

    def _half(self, value: float) -> int:
        """Return the half row of the canvas at which a value lies."""
        return 2 * self.area.y + round(self._depth(value) * (2 * self.area.height - 1))

    def _depth(self, value: float) -> float:
        """Return how far down the plot a value lies, from 0 to 1."""
        span = self._high - self._low
        return min(max((self._high - value) / span, 0), 1) if span else 0.5
