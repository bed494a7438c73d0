"""Widgets that draw on a canvas, and repaint only the cells that changed."""

from collections.abc import Callable

from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.keys import CLICK
from bj_tui.ui.scene import Scene

SMALLEST = Size(80, 24)


def is_too_small(size: Size) -> bool:
    return size.width < SMALLEST.width or size.height < SMALLEST.height


class Pressed(Message):
    """A click on something that stands for a command, or with None on nothing."""

    def __init__(self, command: str | None, click: events.Click) -> None:
        super().__init__()
        self.command, self.time = command, click.time
        self.key = f"{CLICK} {click.screen_x} {click.screen_y}"


class Drawn(Widget):
    ALLOW_SELECT = False

    def __init__(self, draw: Callable[[Canvas], None], id: str, paper: str = "rail") -> None:
        super().__init__(id=id)
        self._draw, self._paper = draw, paper
        self._canvas = Canvas(0, 0)

    def redraw(self) -> bool:
        """Returns whether anything changed."""
        old = self._canvas
        if not old.width:
            return True  # it is drawn when first shown
        self._canvas = self._drawn(old.width, old.height)
        if changes := list(self._canvas.changes_from(old)):
            self.refresh(*changes)
        return bool(changes)

    def render_lines(self, crop: Region) -> list[Strip]:
        width, height = self.outer_size
        if is_too_small(self.screen.outer_size) and self.id != "too-small":
            return [Strip.blank(crop.width)] * crop.height  # no drawing need cope with that
        if (width, height) != (self._canvas.width, self._canvas.height):
            self._canvas = self._drawn(width, height)
        return [
            Strip(self._canvas.segments(y, self.app.theme), width).crop(crop.x, crop.right)
            if y < height
            else Strip.blank(crop.width)
            for y in crop.line_range
        ]

    def on_click(self, event: events.Click) -> None:
        event.stop()
        if event.button == 1:
            self.post_message(Pressed(self._canvas.command_at(event.x, event.y), event))

    def _drawn(self, width: int, height: int) -> Canvas:
        canvas = Canvas(width, height, self._paper, self.app.has_class("-ascii"))
        self._draw(canvas)
        return canvas


class SceneWidget(Drawn):
    """Draws the scene that its screen binds to it."""

    scene: reactive[Scene | None] = reactive(None, repaint=False, init=False)

    def __init__(self, draw: Callable[[Canvas, Scene], None], id: str, paper: str = "rail") -> None:
        super().__init__(lambda canvas: draw(canvas, self.scene) if self.scene else None, id, paper)
        self.painted: Scene | None = None  # the last that reached the terminal

    def watch_scene(self, before: Scene | None, scene: Scene | None) -> None:
        if not self.redraw() and self.painted is before:
            self.painted = scene

    def render_lines(self, crop: Region) -> list[Strip]:
        self.painted = self.scene
        return super().render_lines(crop)
