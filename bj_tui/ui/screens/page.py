"""What all screens share: a key or a click names a command, and `do_<command>` carries it out."""

from collections.abc import Callable, Generator, Iterator
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar, TypeVar

from rich.cells import cell_len
from textual import events
from textual.screen import Screen
from textual.widget import Widget

from bj_tui.game.position import Action
from bj_tui.ui.art.canvas import Canvas, clipped, wrapped
from bj_tui.ui.art.controls import Control, draw_keys
from bj_tui.ui.art.rail import draw_logo
from bj_tui.ui.keys import command_for, key_name
from bj_tui.ui.widgets.drawn import SMALLEST, Drawn, Pressed, SceneWidget, is_too_small
from bj_tui.wording.language import _

if TYPE_CHECKING:
    from bj_tui.ui.app import BlackjackApp

T = TypeVar("T")


MOVES = {action.value for action in Action}

_ALWAYS_TEXTUALS = ("ctrl+c", "ctrl+z", "ctrl+p")


class Page(Screen[None]):
    """A title bar, a body, and a line of keys."""

    AUTO_FOCUS = ""
    OTHER_KEYS: ClassVar[dict[str, str]] = {}  # commands whose keys are not listed at the foot

    if TYPE_CHECKING:

        @property
        def app(self) -> BlackjackApp: ...  # type: ignore[override]

    def heading(self) -> tuple[str, str]:
        """A title, and a remark beside it."""
        return "", ""

    def controls(self) -> list[Control]:
        return []

    def body(self) -> Iterator[Widget]:
        yield Drawn(self.draw, "body")

    def draw(self, canvas: Canvas) -> None:
        """The body, unless a screen composes its own."""

    def compose(self) -> Iterator[Widget]:
        yield Drawn(self.draw_top, "top", "bar")
        yield from self.body()
        yield Drawn(lambda canvas: draw_keys(canvas, self.footer()), "keys", "bar")
        yield Drawn(self.draw_too_small, "too-small")

    def footer(self) -> list[Control]:
        return [Control("back", "escape", _("Back")), *self.controls()]

    def draw_top(self, canvas: Canvas) -> None:
        title, remark = self.heading()
        x = canvas.put(draw_logo(canvas), 0, title, "text bold") + 2
        canvas.put(x, 0, clipped(remark, canvas.width - x - 1), "muted")

    def take_key(self, event: events.Key) -> bool:
        """Returns whether the key is spent; if not, Textual's own widgets and bindings get it."""
        key = key_name(event)
        if key in _ALWAYS_TEXTUALS:
            return False
        command = self.command_for(key)
        if self.too_small:
            command = command if command == "quit" else None
        elif command is None and self.focused:
            return False
        self.receive(command, key, event.time)
        return True

    def command_for(self, key: str) -> str | None:
        listed = {control.key: control.command for control in self.footer()}
        quits = command_for(key, self.app.casino.config.keys) == "quit"
        return listed.get(key) or self.OTHER_KEYS.get(key) or ("quit" if quits else None)

    def on_pressed(self, message: Pressed) -> None:
        if self.app.screen is self:
            self.receive(message.command, message.key, message.time)

    def receive(self, command: str | None, key: str, time: float) -> None:
        if self.app.repeats.admits(key, time) and command:
            self.perform(command)

    def perform(self, command: str) -> None:
        """A command is a name, and perhaps after a space its argument."""
        name, *argument = ["move", command] if command in MOVES else command.split(" ", 1)
        with self.app.refusals(self.refuse):
            getattr(self, f"do_{name}")(*argument)
        self.redraw()

    def refuse(self, reason: str) -> None:
        fits_a_line = cell_len(reason) <= self.size.width - 2
        (self.refuse_briefly if fits_a_line else self.app.say)(reason)

    def refuse_briefly(self, reason: str) -> None:
        """For a screen that has a line to say it on."""
        self.app.say(reason)

    def redraw(self) -> None:
        for widget in self.walk_children(Drawn):
            if not isinstance(widget, SceneWidget):  # those follow their scene
                widget.redraw()

    def follow(self, work: Generator[T | None, None, None], show: Callable[[T], None]) -> None:
        """Show what long work yields, while this screen lasts. None is just a chance to stop."""

        def tell(result: T | None) -> None:
            if result is not None:
                show(result)
                self.redraw()

        self.app.background.follow(self, work, tell)

    def on_unmount(self) -> None:
        self.app.background.stop_following(self)

    def on_screen_resume(self) -> None:
        self.redraw()

    @property
    def too_small(self) -> bool:
        return is_too_small(self.app.size)

    def on_resize(self) -> None:
        self.set_class(self.too_small, "-too-small")

    def do_open(self, name: str) -> None:
        """Screens load on first use, to keep them off the way to the first frame."""
        module = import_module(f"bj_tui.ui.screens.{name}")
        self.app.push_screen(getattr(module, f"{name.capitalize()}Screen")())

    def do_back(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()

    def do_quit(self) -> None:
        self.app.leave()

    def draw_too_small(self, canvas: Canvas) -> None:
        text = _(
            "This window is {width} by {height}. The table needs {columns} by {rows}."
            " Make it larger, or use bj-tui --plain. Your game is safe."
        ).format(
            width=canvas.width, height=canvas.height, columns=SMALLEST.width, rows=SMALLEST.height
        )
        lines = wrapped(text, min(canvas.width, 44))
        for y, line in enumerate(lines, start=max((canvas.height - len(lines)) // 2, 0)):
            canvas.centre(y, (line, "text"))
