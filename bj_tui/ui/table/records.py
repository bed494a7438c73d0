"""Announces a personal record that the last round broke."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress

from textual import work

from bj_tui.game.events import Kind
from bj_tui.refusal import Refusal
from bj_tui.services.view import View
from bj_tui.ui.table.notices import Lifetime, Topic
from bj_tui.ui.table.part import TableChange, TablePart
from bj_tui.ui.widgets.text import Note
from bj_tui.wording.results import record_news

_PAUSE_SECONDS = 1.5  # grading would slow quick play, so it waits for a pause this long


class Records(TablePart):
    """`load_broken` returns the records that a view's round broke. It is called in a thread."""

    def __init__(self, load_broken: Callable[[View], Mapping[str, int]]) -> None:
        super().__init__(classes="unseen")
        self._load_broken = load_broken

    def after_showing(self, change: TableChange) -> None:
        if Kind.SETTLE in change.kinds and not change.after.day:
            self._announce(change.after)

    @work(exclusive=True)
    async def _announce(self, view: View) -> None:
        await asyncio.sleep(_PAUSE_SECONDS)
        if self.view.round == view.round:
            with suppress(Refusal):
                if news := record_news(await asyncio.to_thread(self._load_broken, view)):
                    self.tell(Topic.RECORD, Note(news), Lifetime.ROUND, about=view)
