"""The other people at a shared table: their news, the clock, and their accuracy."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from textual import work
from textual.message import Message
from textual.reactive import var

from bj_tui.clock import Clock
from bj_tui.refusal import Refusal
from bj_tui.services.table import POLL_SECONDS
from bj_tui.services.view import View
from bj_tui.ui.table.notices import Topic
from bj_tui.ui.table.part import TableChange, TablePart
from bj_tui.ui.widgets.others import Accuracies
from bj_tui.ui.widgets.text import Note
from bj_tui.wording import friends as words

_GRADING_SECONDS = 2  # how long a counter's own process may take to grade their round


class Friends(TablePart):
    """Tells what the others do, and asks the screen to poll when they may have acted.

    `may_have_news` must be quick. `load_accuracies` is called in a thread.
    """

    seconds_left: var[int | None] = var(None, init=False)
    """What is left on the clock, while that is worth showing."""

    accuracies: var[Accuracies] = var(dict, init=False)

    class PollWanted(Message):
        """Another player may have written, or a deadline has passed."""

    class TurnStarted(Message):
        """The turn has passed to this player."""

    def __init__(
        self,
        clock: Clock,
        may_have_news: Callable[[], bool],
        load_accuracies: Callable[[View], Accuracies],
    ) -> None:
        super().__init__(classes="unseen")
        self._clock, self._may_have_news = clock, may_have_news
        self._load_accuracies = load_accuracies
        self._rounds_scored: int | None = None

    @work
    async def on_mount(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            was_running = bool(self.seconds_left)
            self._show_clock()
            if self._may_have_news() or (was_running and self.seconds_left == 0):
                self.post_message(self.PollWanted())

    def watch_view(self, view: View) -> None:
        self._show_clock()
        finished = view.round - (view.position.active is not None)
        if not view.event and finished != self._rounds_scored:
            self._rounds_scored = finished
            self._update_accuracies(view)

    def after_showing(self, change: TableChange) -> None:
        before, after = change.before, change.after
        assert before.shared
        sentences = [words.last_move(change.views), *words.changes(before.shared, after)]
        if news := " ".join(filter(None, sentences)):
            self.tell(Topic.FRIENDS, Note(body=news))
        if after.position.is_own_turn and not before.position.is_own_turn:
            self.post_message(self.TurnStarted())

    def _show_clock(self) -> None:
        view = self.view
        left = view.shared.seconds_left(self._clock.time()) if view.shared else None
        # The wait for the deal is short, so all of it is shown.
        is_low = left is not None and (
            left <= words.SHOW_CLOCK_FROM or view.position.active is None
        )
        self.seconds_left = left if is_low and not view.event else None

    @work(exclusive=True, group="accuracies")
    async def _update_accuracies(self, view: View) -> None:
        with suppress(Refusal):
            self.accuracies = await asyncio.to_thread(self._load_accuracies, view)
            await asyncio.sleep(_GRADING_SECONDS)
            self.accuracies = await asyncio.to_thread(self._load_accuracies, view)
