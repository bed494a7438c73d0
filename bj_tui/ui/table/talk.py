"""Talk at a shared table: the latest messages, and the way to the line in which to answer."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var
from textual.timer import Timer

from bj_tui.parsing.talk import Phrase
from bj_tui.services.coaching import Coaching
from bj_tui.services.view import View
from bj_tui.ui.steady_text import shortened
from bj_tui.ui.table.notices import Lifetime, Topic, Urgency
from bj_tui.ui.table.part import TableChange, TablePart
from bj_tui.ui.widgets.talk import LatestTalk, speaker
from bj_tui.ui.widgets.text import Note
from bj_tui.wording.talk import new_messages, text_of

_READING_SECONDS = 8  # for which a message has the line under the table
_LINE_MARGINS = 2  # columns


class Talk(TablePart):
    """Shows the latest messages on the felt or, where that has no room, on the line of messages.

    `say` is called in a thread. It does not go through the playback, so no move waits behind it.
    """

    FOR_THE_FELT = {"has_messages": "has_talk"}

    is_wanted: var[bool] = var(True, init=False)
    """Whether the player's settings show talk."""

    has_messages: var[bool] = var(False, init=False)
    """Whether there is anything to show, and so the felt should make room."""

    def __init__(self, say: Callable[[str | Phrase], None], coaching: Coaching) -> None:
        super().__init__()
        self.set_reactive(Talk.is_wanted, coaching.settings.show_talk)
        self._say, self._latest = say, LatestTalk()
        self._draft = ""  # typed and not sent, perhaps because the player's turn came
        self._expiry: Timer | None = None

    def compose(self) -> ComposeResult:
        yield self._latest

    def watch_view(self, view: View) -> None:
        if view.messages != self._latest.view.messages:
            self._latest.view = view
        self.has_messages = self.is_wanted and bool(view.messages)

    def use_coaching(self, coaching: Coaching) -> None:
        self.is_wanted = coaching.settings.show_talk

    def watch_is_wanted(self) -> None:
        self.watch_view(self.view)
        self._clear_line()

    def after_showing(self, change: TableChange) -> None:
        new = new_messages(change.before, change.after)
        if new and self.is_wanted and not self.display:
            name = speaker(new[-1].name)
            self._tell(Note(name, self._cut_to_fit(name, text_of(new[-1])), action="screen.say"))
            if self._expiry:
                self._expiry.stop()
            self._expiry = self.set_timer(_READING_SECONDS, self._clear_line)

    def retranslate(self) -> None:
        """Show the ready phrases in the new language."""
        self._latest.refresh()

    def open_line(self, typed: str = "") -> None:
        """Open the line to type in. It takes every key from now on, so none can play a move."""
        from bj_tui.ui.table.talk_dialog import TalkDialog  # noqa: PLC0415 - not for a first frame

        def keep(draft: str) -> None:
            self._draft = draft

        dialog = TalkDialog(self, self._say, self._draft, keep, shows_talk=self.is_wanted)
        self.app.push_screen(dialog)
        dialog.type_in(typed)

    def _cut_to_fit(self, name: str, text: str) -> str:
        """Shorten a message so that the line need not grow, which would move the felt."""
        width = self.app.size.width - _LINE_MARGINS
        rows = 2 if self.screen.has_class("-phone") else 1
        cuts = (shortened(text, length) for length in range(rows * width, 0, -2))
        return next((cut for cut in cuts if len(Content(f"{name} {cut}").wrap(width)) <= rows), "")

    def _tell(self, note: Note) -> None:
        self.tell(Topic.TALK, note, Lifetime.TABLE, urgency=Urgency.TALK)

    def _clear_line(self) -> None:
        self._tell(Note())
