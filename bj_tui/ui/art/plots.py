"""Small plots in block characters."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from textual.geometry import Region

from bj_tui.ui.art.canvas import Canvas

_BLOCKS = {(True, True): "█", (True, False): "▀", (False, True): "▄"}  # by upper and lower half


def bar(share: float, width: int) -> str:
    """Anything above nothing shows."""
    return "━" * max(round(min(share, 1) * width), 1) if share > 0 else ""


class Axes:
    """An area with a labelled scale down its left, and half-block resolution."""

    def __init__(
        self, canvas: Canvas, area: Region, ticks: Sequence[float], label: Callable[[float], str]
    ) -> None:
        """The scale spans the `ticks`; where two share a row, the later is shown."""
        self._canvas = canvas
        self._low, self._high = min(ticks), max(ticks)
        margin = max(cell_len(label(tick)) for tick in ticks) + 2
        self.area = area.shrink((0, 0, 0, margin))
        for y in area.line_range:
            canvas.put(self.area.x - 1, y, "│", "faint")
        for tick in ticks:
            text = label(tick).rjust(margin - 2)
            canvas.spans(area.x, self._half(tick) // 2, [(text, "muted"), (" ┤", "faint")])

    def rule(self, value: float) -> None:
        self._canvas.put(self.area.x, self._half(value) // 2, "┄" * self.area.width, "faint")

    def column(self, x: int, one: float, other: float, ink: str, width: int = 1) -> None:
        top, bottom = sorted((self._half(one), self._half(other)))
        for y in range(top // 2, bottom // 2 + 1):
            block = _BLOCKS[top <= 2 * y, 2 * y + 1 <= bottom]
            self._canvas.put(self.area.x + x, y, block * width, ink)

    def mark(self, x: int, value: float, glyph: str, ink: str, paper: str | None = None) -> None:
        self._canvas.put(self.area.x + x, self._half(value) // 2, glyph, ink, paper)

    def _half(self, value: float) -> int:
        span = self._high - self._low
        share = min(max((self._high - value) / span, 0), 1) if span else 0.5
        return 2 * self.area.y + round(share * (2 * self.area.height - 1))
