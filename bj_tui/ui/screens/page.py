"""What all screens share: a key or a click names a command, and `do_<command>` carries it out."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from itertools import takewhile
from threading import Event
from typing import TYPE_CHECKING, ClassVar, TypeVar

from textual import events
from textual.screen import Screen
from textual.widget import Widget

from bj_tui.ui.art.canvas import Canvas, clipped, wrapped
from bj_tui.ui.art.controls import Control, draw_keys
from bj_tui.ui.art.rail import LOGO
from bj_tui.ui.keys import command_for, key_name
from bj_tui.ui.widgets.drawn import Drawn, Pressed, SceneWidget
from bj_tui.wording.language import _

if TYPE_CHECKING:
    from bj_tui.ui.app import BlackjackApp

T = TypeVar("T")

MIN_WIDTH, MIN_HEIGHT = 80, 24

_ALWAYS_TEXTUALS = ("ctrl+c", "ctrl+z", "ctrl+p")


class Page(Screen[None]):
    """A title bar, a body, and a line of keys."""

    AUTO_FOCUS = ""
    OTHER_KEYS: ClassVar[dict[str, str]] = {}  # commands whose keys are not listed at the foot

    if TYPE_CHECKING:

        @property
        def app(self) -> BlackjackApp: ...  # type: ignore[override]

    def __init__(self) -> None:
        super().__init__()
        self._stop = Event()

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
        x = canvas.spans(1, 0, [LOGO, (title, "text bold")]) + 2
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
            self.receive(message.command, "click", message.time)

    def receive(self, command: str | None, key: str, time: float) -> None:
        if self.app.repeats.admits(key, time) and command:
            self.perform(command)

    def perform(self, command: str) -> None:
        """A command is a name, and perhaps after a space its argument."""
        name, *argument = command.split(" ", 1)
        with self.app.refusals(self.refuse):
            getattr(self, f"do_{name}")(*argument)
        self.redraw()

    def refuse(self, reason: str) -> None:
        self.app.say(reason)

    def redraw(self) -> None:
        for widget in self.walk_children(Drawn):
            if not isinstance(widget, SceneWidget):  # those follow their scene
                widget.redraw()

    def follow(self, work: Generator[T | None, None, None], show: Callable[[T], None]) -> None:
        """Run long work on a thread and show what it yields, until `stop_following` or the end."""
        self.stop_following()
        stop = self._stop

        def tell(result: T | None, error: Exception | None = None) -> None:
            with self.app.refusals():
                if error:
                    raise error
                if result is not None and not stop.is_set():
                    show(result)
                    self.redraw()

        def run(app: "BlackjackApp") -> None:
            try:
                with closing(work):
                    for result in takewhile(lambda _result: not stop.is_set(), work):
                        app.call_later(tell, result)
            except Exception as error:
                app.call_later(tell, None, error)

        self.app.long_work.submit(run, self.app)

    def stop_following(self) -> None:
        self._stop.set()
        self._stop = Event()

    def on_unmount(self) -> None:
        self._stop.set()

    def on_screen_resume(self) -> None:
        self.redraw()

    @property
    def too_small(self) -> bool:
        return self.app.size.width < MIN_WIDTH or self.app.size.height < MIN_HEIGHT

    def on_resize(self) -> None:
        self.set_class(self.too_small, "-too-small")

    def do_back(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()

    def do_quit(self) -> None:
        self.app.leave()

    def draw_too_small(self, canvas: Canvas) -> None:
        text = _(
            "This window is {width} by {height}. The table needs {columns} by {rows}."
            " Make it larger, or use bj-tui --plain. Your game is safe."
        ).format(width=canvas.width, height=canvas.height, columns=MIN_WIDTH, rows=MIN_HEIGHT)
        lines = wrapped(text, min(canvas.width, 44))
        for y, line in enumerate(lines, start=max((canvas.height - len(lines)) // 2, 0)):
            canvas.centre(y, (line, "text"))
