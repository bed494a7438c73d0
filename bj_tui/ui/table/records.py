"""The session's past at the table: broken records, the last rounds, and how a buy-in went."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from textual import work
from textual.reactive import var

from bj_tui.game.events import Kind
from bj_tui.refusal import Refusal
from bj_tui.services.highlights import BuyInRun, Highlights
from bj_tui.services.view import View
from bj_tui.ui.table.notices import Lifetime, Topic
from bj_tui.ui.table.part import TableChange, TablePart
from bj_tui.ui.widgets.text import Note
from bj_tui.wording.language import ngettext
from bj_tui.wording.numbers import money, number
from bj_tui.wording.records import record_news

_PAUSE_SECONDS = 1.5  # grading would slow quick play, so it waits for a pause this long


class RecordSources(NamedTuple):
    """Where the part reads the past of a view's player. Each is called in a thread."""

    broken_records: Callable[[View], Mapping[str, int]]
    highlights: Callable[[View], Highlights]
    last_run: Callable[[View], BuyInRun | None]


class Records(TablePart):
    """Announces a broken record, keeps the highlights, and sums up a run that ends broke."""

    FOR_THE_FELT = {"highlights": "highlights"}

    highlights: var[Highlights] = var(Highlights(), init=False)

    def __init__(self, sources: RecordSources) -> None:
        super().__init__(classes="unseen")
        self._sources, self._wants_highlights = sources, False
        # Each thread keeps the megabytes that NumPy has used in it, so grading has only one.
        self._grading = ThreadPoolExecutor(max_workers=1)

    def load_highlights(self) -> None:
        """Read the highlights, the first time that there is room to show them."""
        if not self._wants_highlights:
            self._wants_highlights = True
            self._read_highlights()

    def watch_view(self, view: View) -> None:
        if view.position.is_broke and not (view.event or view.is_in_tournament):
            self._sum_up_run(view)

    def after_showing(self, change: TableChange) -> None:
        position = change.after.position
        if Kind.SETTLE in change.kinds and position.own_hands and not change.after.tournament:
            outcomes = [hand.outcome for hand in position.own_hands]
            self.highlights = self.highlights.after(position.net or 0, position.bankroll, outcomes)
            if not change.after.day:
                self._announce_record(change.after)

    @work(group="highlights")
    async def _read_highlights(self) -> None:
        with suppress(Refusal):
            self.highlights = await asyncio.to_thread(self._sources.highlights, self.view)

    @work(exclusive=True, group="records")
    async def _announce_record(self, view: View) -> None:
        await asyncio.sleep(_PAUSE_SECONDS)
        if self.view.round == view.round:
            with suppress(Refusal):
                loop, load = asyncio.get_running_loop(), self._sources.broken_records
                if news := record_news(await loop.run_in_executor(self._grading, load, view)):
                    self.tell(Topic.RECORD, Note(news), Lifetime.ROUND, about=view)

    @work(exclusive=True, group="run")
    async def _sum_up_run(self, view: View) -> None:
        with suppress(Refusal):
            if run := await asyncio.to_thread(self._sources.last_run, view):
                sentence = ngettext(
                    "That buy-in lasted {count} round, and peaked at {peak}.",
                    "That buy-in lasted {count} rounds, and peaked at {peak}.",
                    run.rounds,
                ).format(count=number(run.rounds), peak=money(run.peak))
                self.tell(Topic.RECORD, Note(body=sentence), about=view)
