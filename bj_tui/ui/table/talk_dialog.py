"""The line in which a player talks, with the ready phrases and all that has been said."""

from collections.abc import Callable
from functools import partial

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid, HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Button, Input, Static

from bj_tui.parsing.talk import Phrase, harmless
from bj_tui.services.view import View
from bj_tui.ui.dialogs import Dialog
from bj_tui.ui.table.part import TablePart
from bj_tui.ui.themes import STYLES
from bj_tui.ui.widgets.talk import talk_rows
from bj_tui.ui.widgets.text_input import LETTERS, Keypad, TextInput
from bj_tui.wording.language import _
from bj_tui.wording.talk import PHRASES

_LONGEST_DRAFT = 1000  # more than a message, so that a long one is refused and not cut in silence
_KEYPAD = (*LETTERS[:-1], LETTERS[-1].replace(",$", "?!"))


class _TalkInput(TextInput):
    def validate_value(self, value: str) -> str:
        return harmless(value[:_LONGEST_DRAFT])

    async def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()  # which would drop every line but the first
        event.stop()
        # Over a slow link, the last letters and Enter arrive together, and so look pasted.
        line = event.text.removesuffix("\r")
        self.replace(harmless(line), *self.selection)
        if line != event.text and "\r" not in line:
            await self.action_submit()


class _TalkButton(Button, inherit_css=False):
    FOCUS_ON_CLICK = False  # so that typing goes on in the line


class _History(VerticalScroll, can_focus=False):
    """Every message that the table has kept, scrolled to the latest."""

    def __init__(self, part: TablePart) -> None:
        super().__init__(id="history")
        self._part, self._text = part, Static()

    def compose(self) -> ComposeResult:
        yield self._text

    def on_mount(self) -> None:
        self.anchor()
        self.watch(self._part, "view", self._follow)

    def on_resize(self) -> None:
        self._show()

    def _follow(self, before: View, after: View) -> None:
        if before is after or before.messages != after.messages:
            self._show()

    def _show(self) -> None:
        width = (self.size.width or self.app.size.width) - 1  # for the scroll bar
        rows = [row for message in talk_rows(self._part.view, width) for row in message]
        self._text.update(Content("\n").join(rows))


class TalkDialog(Dialog[None]):
    """Sends one message, and closes. If that is refused, it stays open and says why.

    `part` has the view of the table. `keep` is given the text that is still to be sent.
    """

    CSS_PATH = [*Dialog.CSS_PATH, STYLES / "talk.tcss"]
    AUTO_FOCUS = "#entry"
    BINDINGS = [
        Binding("up,left", "app.focus_previous"),
        Binding("down,right", "app.focus_next"),
        Binding("pageup", "scroll(-1)"),
        Binding("pagedown", "scroll(1)"),
    ]

    def __init__(
        self,
        part: TablePart,
        say: Callable[[str | Phrase], None],
        draft: str,
        keep: Callable[[str], None],
        *,
        shows_talk: bool,
    ) -> None:
        super().__init__()
        self._say, self._keep, self._is_sending = say, keep, False
        self._history = _History(part) if shows_talk else None
        self._entry = _TalkInput(draft, _("Say something"))
        self._entry.select_on_focus = False

    def compose(self) -> ComposeResult:
        with VerticalGroup(id="talk"):
            yield self._history or Static(_("Talk is hidden in Settings."), id="hidden")
            yield self._entry
            yield Static(id="error")
            with Grid(id="phrases"):
                for phrase, words in PHRASES.items():
                    yield _TalkButton(_(words), name=phrase, id=f"say-{phrase}", classes="phrase")
            with HorizontalGroup(id="talk-buttons"):
                yield _TalkButton(_("Close"), id="cancel")
                yield _TalkButton(_("Keypad"), id="toggle-keypad")
                yield _TalkButton(_("Send"), id="accept", classes="-suggested")

    def type_in(self, text: str) -> None:
        """Take text that arrived together with the key that opened this dialog."""
        self.call_later(self._entry.post_message, events.Paste(text))

    def show_message(self, text: str, *, is_warning: bool = True) -> None:
        self.query_one("#error", Static).update(Content(text))

    def action_scroll(self, pages: int) -> None:
        if history := self._history:
            history.scroll_relative(y=pages * history.size.height)

    def on_input_changed(self) -> None:
        self._keep(self._entry.value)
        if self.query_one("#error", Static).content:
            self.show_message("")

    @on(Button.Pressed, "#toggle-keypad")
    def _toggle_keypad(self, event: Button.Pressed) -> None:
        phrases = self.query_one("#phrases")
        phrases.display = not phrases.display
        event.button.label = _("Keypad") if phrases.display else _("Phrases")
        if phrases.display:
            self.query(Keypad).remove()
        else:  # it is built only now, because its fifty keys would slow the opening
            self.query_one("#talk").mount(Keypad(self._entry, _KEYPAD), after=phrases)

    @on(Button.Pressed, ".phrase")
    def _send_phrase(self, event: Button.Pressed) -> None:
        self._send(Phrase(str(event.button.name)))

    @on(Input.Submitted)
    @on(Button.Pressed, "#accept")
    def _send_text(self) -> None:
        if self._entry.value.strip():
            self._send(self._entry.value)
        else:
            self.close()

    @work
    async def _send(self, words: str | Phrase) -> None:
        if self._is_sending:
            return
        self._is_sending = True
        with self.show_refusals():
            await self.wait_for_saves(partial(self._say, words))
            if not isinstance(words, Phrase):
                self._entry.value = ""
                self._keep("")
            self.close()
        self._is_sending = False
