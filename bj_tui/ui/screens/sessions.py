"""The list of sessions."""

from functools import partial

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from bj_tui.services.sessions import Sessions, SessionSummary
from bj_tui.services.table import TableService
from bj_tui.ui.dialogs import Confirm, Prompt
from bj_tui.ui.input.keys import letter
from bj_tui.ui.messages import TableChosen
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.widgets.rows import Rows
from bj_tui.wording.language import N_, _
from bj_tui.wording.rules import rules_in_words
from bj_tui.wording.sessions import deletion_question, session_headings, session_row

_NUMBER_COLUMNS = (2, 3)


class SessionsScreen(TitledScreen):
    BINDINGS = [
        Binding("enter", "play", N_("Play"), priority=True),
        letter("n", "app.open('new_game')", N_("New")),
        letter("r", "rename", N_("Rename")),
        letter("d", "delete", N_("Delete")),
    ]

    def __init__(self, sessions: Sessions, open_session: str) -> None:
        super().__init__()
        self._sessions, self._open = sessions, open_session
        self._summaries: list[SessionSummary] = []

    def heading(self) -> tuple[str, str]:
        return _("Sessions"), self._open

    def body(self) -> ComposeResult:
        yield Rows(*session_headings(), id="sessions", opens_at_once=False)
        yield Static(id="rules")
        self._load()

    def on_data_table_row_highlighted(self) -> None:
        if chosen := self._chosen:
            self.query_one("#rules", Static).update(Content(" ".join(rules_in_words(chosen.rules))))

    def on_data_table_row_selected(self) -> None:
        self.action_play()

    def action_play(self) -> None:
        if chosen := self._chosen:
            self.post_message(TableChosen(self, partial(self._sessions.resume, chosen.name)))

    @work(exclusive=True, group="change")
    async def action_rename(self) -> None:
        if chosen := self._chosen:
            rename = partial(self._sessions.rename, chosen.name)
            prompt = Prompt(_("A new name for this session:"), rename, chosen.name)
            if name := await self.app.push_screen_wait(prompt):
                self._open = name if chosen.name == self._open else self._open
                self._load()

    @work(exclusive=True, group="change")
    async def action_delete(self) -> None:
        if not (chosen := self._chosen):
            return
        if not await self.app.push_screen_wait(Confirm(deletion_question(chosen), _("Delete"))):
            return
        if chosen.name == self._open:
            self.post_message(TableChosen(self, self._replace_the_open_one, then=self._load))
        else:
            with self.show_refusals():
                await self.wait_for_saves(partial(self._sessions.delete, chosen.name))
            self._load()

    def _replace_the_open_one(self) -> TableService:
        """With a new one, for any other may be in play elsewhere."""
        table = self._sessions.start()
        self._sessions.delete(self._open)
        self._open = table.view.session
        return table

    @property
    def _chosen(self) -> SessionSummary | None:
        return self._summaries[self.query_one(Rows).cursor_row] if self._summaries else None

    @work(exclusive=True, group="load")
    async def _load(self) -> None:
        with self.show_refusals():
            self._summaries = await self.wait_for_saves(self._sessions.summaries)
            self.query_one(Rows).show(
                [
                    Text(text, justify="right" if column in _NUMBER_COLUMNS else "left")
                    for column, text in enumerate(session_row(summary))
                ]
                for summary in self._summaries
            )
            self.show_heading()
