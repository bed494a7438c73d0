"""The daily challenge at the table: a mark for each round, in the bankroll's place."""

import asyncio
from contextlib import suppress
from datetime import date

from textual import work
from textual.content import Content

from bj_tui.game.daily import ROUNDS
from bj_tui.refusal import Refusal
from bj_tui.services.daily import Daily, Mark
from bj_tui.services.view import View
from bj_tui.ui.art.marks import mark_spans
from bj_tui.ui.table.notices import Topic
from bj_tui.ui.table.part import TableChange, TablePart
from bj_tui.ui.widgets.text import Note
from bj_tui.wording.daily import late_notice


class DailyProgress(TablePart):
    """Marks each round as soon as it is over. A challenge that is already over shows its score."""

    def __init__(self, view: View, daily: Daily, today: date) -> None:
        super().__init__(id="marks")
        self.set_reactive(TablePart.view, view)
        self._daily, self._today = daily, today
        self._marks: list[Mark] = []

    def on_mount(self) -> None:
        self.call_after_refresh(self._arrive)

    def watch_view(self) -> None:
        self.refresh()

    def after_showing(self, change: TableChange) -> None:
        self._grade_new_rounds(change.after)

    def render(self) -> Content:
        spans = mark_spans(self._marks, self.view.round, ascii_only=self.app.has_class("-ascii"))
        gap = Content(" " if self.size.width >= 2 * ROUNDS - 1 else "")
        return gap.join(Content.styled(sign, f"${ink}") for sign, ink in spans)

    async def _arrive(self) -> None:
        view = self.view
        if view.is_over:
            await self.run_action("app.open('score')")
            return
        if view.day and (notice := late_notice(view.day, self._today)):
            self.tell(Topic.GREETING, Note(body=notice))
        self._grade_new_rounds(view)

    def _grade_new_rounds(self, view: View) -> None:
        finished = view.round - (view.position.active is not None)
        if finished > len(self._marks):
            self._load_marks(view.session)

    @work(exclusive=True, group="marks")
    async def _load_marks(self, session: str) -> None:
        with suppress(Refusal):  # the table reports trouble with the saves
            known = self._marks
            self._marks = known + await asyncio.to_thread(self._daily.marks, session, len(known))
            self.refresh()
