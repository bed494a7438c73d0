"""A widget that is drawn on a canvas."""

from textual.geometry import Region, Size
from textual.messages import Prompt
from textual.strip import Strip

from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.art.felt import table_top
from bj_tui.ui.compat import Unscrolled
from bj_tui.ui.themes import has_colour

SMALLEST_WINDOW = Size(40, 18)


def is_too_small(window: Size) -> bool:
    """Return whether the game cannot be played in a window of this size."""
    return window.width < SMALLEST_WINDOW.width or window.height < SMALLEST_WINDOW.height


class Picture(Unscrolled):
    """A widget that draws itself on a canvas. Call `redraw` when what it shows has changed."""

    _canvas: Canvas | None = None
    _drawn_for: object = None
    _is_stale = False

    def draw(self, canvas: Canvas) -> None:
        """Draw on a blank canvas. It may be of any size, because layout lags behind a resize."""
        raise NotImplementedError

    def redraw(self) -> None:
        """Draw again once idle, and so only once for several changes."""
        if self._canvas:  # or else it is drawn when it is next shown
            self._is_stale = True
            self.check_idle()

    def on_idle(self) -> None:
        if self._is_stale:
            self._is_stale = False
            with self.prevent(Prompt):  # it is idle already, and need not be woken again
                self._send_changes()

    def _send_changes(self) -> None:
        old = self._canvas
        if old and self.is_on_screen and self._drawn_for == self._circumstances():
            self._canvas = self._drawn()
            if changes := list(self._canvas.changes_from(old)):
                self.refresh(*changes)
        else:
            self._canvas = None
            self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        circumstances = self._circumstances()
        if self._canvas is None or self._drawn_for != circumstances:
            self._canvas, self._drawn_for = self._drawn(), circumstances
        canvas, theme = self._canvas, self.app.theme
        return [
            canvas.strip(y, theme).crop(crop.x, crop.right)
            if y < canvas.height
            else Strip.blank(crop.width)
            for y in crop.line_range
        ]

    @property
    def is_plain(self) -> bool:
        return self.app.has_class("-ascii") or not has_colour(self.app.theme)

    def _circumstances(self) -> object:
        return self.region, self.app.size, self.is_plain

    def _blank(self) -> Canvas:
        return Canvas(*self.region.size, "background", plain=self.is_plain)

    def _drawn(self) -> Canvas:
        canvas = self._blank()
        if canvas.area and not is_too_small(self.app.size):
            self.draw(canvas)
        return canvas


class Felt(Picture):
    """The table top, on which its children lie."""

    @property
    def top_size(self) -> Size:
        """The size of the table top, which starts at this widget's top left corner."""
        return self.region.size

    def draw(self, canvas: Canvas) -> None:
        top = table_top(*self.top_size, plain=canvas.plain)
        for row, drawn in zip(canvas.rows, top.rows, strict=False):
            row[: len(drawn)] = drawn[: len(row)]

    def _circumstances(self) -> object:
        return super()._circumstances(), self.top_size


class OnFelt(Picture):
    """A picture that lies on a Felt. The rail shows through where it reaches that far."""

    def _blank(self) -> Canvas:
        canvas = Canvas(*self.region.size, "felt", plain=self.is_plain)
        if canvas.area:  # it has none once removed, when Textual may still paint it
            felt = next(each for each in self.ancestors if isinstance(each, Felt))
            top = table_top(*felt.top_size, plain=canvas.plain)
            canvas.paste(top, self.region.translate(-felt.region.offset))
        return canvas
