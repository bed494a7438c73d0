"""Small screens over another: a notice, a question, something to type."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Input, Static

from bj_tui.ui.compat import PatchedScreen
from bj_tui.ui.input.keys import command
from bj_tui.ui.screen import BACK, BaseScreen
from bj_tui.ui.steady_text import steady
from bj_tui.ui.themes import STYLES
from bj_tui.ui.widgets.picture import SMALLEST_WINDOW
from bj_tui.ui.widgets.text_input import LETTERS, Keypad, TextInput
from bj_tui.wording.language import _

T = TypeVar("T")


class Dialog(ModalScreen[T], BaseScreen[T]):
    """A box over another screen. Escape, or a button with the id "cancel", closes it."""

    CLOSES_ON_CLICK_OUTSIDE = False  # closing some would lose what was typed
    CSS_PATH = [STYLES / "controls.tcss", STYLES / "dialogs.tcss"]
    BINDINGS = [BACK]

    @on(Button.Pressed, "#cancel")
    def _cancel(self) -> None:
        self.close()

    @on(events.Click)
    def _close_if_outside(self, event: events.Click) -> None:
        if self.CLOSES_ON_CLICK_OUTSIDE and event.widget is self:
            self.close()


class InfoDialog(Dialog[None]):
    """Shows paragraphs or widgets until the player presses OK."""

    CLOSES_ON_CLICK_OUTSIDE = True
    AUTO_FOCUS = "#cancel"
    BINDINGS = [Binding("up", "scroll(-1)"), Binding("down", "scroll(1)")]

    def __init__(self, *contents: str | Widget) -> None:
        super().__init__()
        self._contents = contents

    def compose(self) -> ComposeResult:
        with VerticalGroup(id="dialog"):
            with VerticalScroll(id="text", can_focus=False):
                for content in self._contents:
                    yield Static(Content(steady(content))) if isinstance(content, str) else content
            yield HorizontalGroup(Button(_("OK"), id="cancel"), classes="buttons")

    def action_scroll(self, lines: int) -> None:
        self.query_one("#text").scroll_relative(y=lines)


class Confirm(Dialog[bool]):
    """Asks a question, and closes with True if the player presses the `answer` button.

    Cancel has the focus first, and the arrows do not wrap round, so a stray key does no harm.
    """

    CLOSES_ON_CLICK_OUTSIDE = True
    AUTO_FOCUS = "#cancel"
    BINDINGS = [Binding("left", "app.focus('cancel')"), Binding("right", "app.focus('accept')")]

    def __init__(self, question: str, answer: str) -> None:
        super().__init__()
        self._question, self._answer = question, answer

    def compose(self) -> ComposeResult:
        with VerticalGroup(id="dialog"):
            yield Static(Content(steady(self._question)), id="text")
            with HorizontalGroup(classes="buttons"):
                yield Button(_("Cancel"), id="cancel")
                yield Button(self._answer, id="accept")

    @on(Button.Pressed, "#accept")
    def _accept(self) -> None:
        self.close(True)


class Prompt(Dialog[T]):
    """Asks for a text, and closes with what `submit` returns for it.

    If `submit` refuses, the dialog stays open and says why. `shortcuts` are more buttons: for each
    id, the label and the result with which that button closes the dialog.
    """

    AUTO_FOCUS = "#entry"

    def __init__(
        self,
        question: str,
        submit: Callable[[str], T],
        text: str = "",
        keypad: Sequence[str] = LETTERS,
        shortcuts: Mapping[str, tuple[str, T]] | None = None,
    ) -> None:
        super().__init__()
        self._question, self._submit, self._entry = question, submit, TextInput(text)
        self._keypad, self._shortcuts = keypad, shortcuts or {}
        self._is_submitting = False

    def compose(self) -> ComposeResult:
        with VerticalGroup(id="dialog"):
            yield Static(Content(steady(self._question)), id="text")
            yield self._entry
            yield Static(id="error")
            yield Keypad(self._entry, self._keypad)
            with HorizontalGroup(classes="buttons"):
                for id, (label, _result) in self._shortcuts.items():
                    yield Button(label, id=id, classes="shortcut")
            with HorizontalGroup(classes="buttons"):
                yield Button(_("Cancel"), id="cancel")
                yield Button(_("OK"), id="accept")

    def show_message(self, text: str, *, is_warning: bool = True) -> None:
        self.query_one("#error", Static).update(Content(steady(text)))

    def on_input_changed(self) -> None:
        if self.query_one("#error", Static).content:
            self.show_message("")

    @on(Button.Pressed, ".shortcut")
    def _take_shortcut(self, event: Button.Pressed) -> None:
        self.close(self._shortcuts[str(event.button.id)][1])

    @on(Input.Submitted)
    @on(Button.Pressed, "#accept")
    def _accept(self) -> None:
        if not self._is_submitting:
            self._is_submitting = True
            self._close_if_accepted(self._entry.value)

    @work
    async def _close_if_accepted(self, text: str) -> None:
        with self.show_refusals():
            self.close(await self.wait_for_saves(lambda: self._submit(text)))
        self._is_submitting = False


class TooSmall(ModalScreen[None], PatchedScreen[None]):
    """Covers the game while the window is too small for it, and says how to play in line mode."""

    BINDINGS = [command("quit", "app.quit")]

    def __init__(self, *, is_guest: bool) -> None:
        super().__init__()
        self._line_mode = "ssh -T" if is_guest else "bj-tui --plain"  # a guest can give no flags

    def compose(self) -> ComposeResult:
        yield Static()

    def on_resize(self) -> None:
        (width, height), (columns, rows) = self.app.size, SMALLEST_WINDOW
        text = _(
            "This window is {width} by {height}. Make it at least {columns} by {rows},"
            " or play in text with {command}. Your game is saved."
        ).format(width=width, height=height, columns=columns, rows=rows, command=self._line_mode)
        self.query_one(Static).update(text)
