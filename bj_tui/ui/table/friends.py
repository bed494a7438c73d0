"""The other people at a shared table: their news, the clock, and their accuracy."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from textual import work
from textual.message import Message
from textual.reactive import var

from bj_tui.clock import Clock
from bj_tui.refusal import Refusal
from bj_tui.services.table import POLL_SECONDS, TableService
from bj_tui.services.view import View
from bj_tui.ui.table.notices import Lifetime, Topic, Urgency
from bj_tui.ui.table.part import ChangeRequested, TableChange, TablePart
from bj_tui.ui.table.turn_banner import banner_words, show_banner
from bj_tui.ui.widgets.others import Accuracies
from bj_tui.ui.widgets.text import Note
from bj_tui.wording import friends as words
from bj_tui.wording.language import _

_GRADING_SECONDS = 2  # how long a counter's own process may take to grade their round


class Friends(TablePart):
    """Tells what the others do, and asks the screen to poll when they may have acted.

    `may_have_news` must be quick. `load_accuracies` is called in a thread.
    """

    FOR_THE_FELT = {"seconds_left": "seconds_left", "accuracies": "accuracies"}

    seconds_left: var[int | None] = var(None, init=False)
    """What is left on the clock, while that is worth showing."""

    accuracies: var[Accuracies] = var(dict, init=False)

    class PollWanted(Message):
        """Another player may have written, or a deadline has passed."""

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
        self.app.screen_change_signal.subscribe(self, lambda _screen: self._show_banners())
        while True:
            await asyncio.sleep(POLL_SECONDS)
            was_running = bool(self.seconds_left)
            self._show_clock()
            if self._may_have_news() or (was_running and self.seconds_left == 0):
                self.post_message(self.PollWanted())

    def watch_view(self, view: View) -> None:
        self._show_clock()
        self._show_banners()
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
        if after.is_idle != before.is_idle:
            is_told = after.is_idle and not after.position.is_broke  # who is told to rebuy instead
            text = _("The table has stopped waiting for you. Press any key.") if is_told else ""
            self.tell(Topic.IDLE, Note(body=text), Lifetime.TABLE, urgency=Urgency.TALK)

    def note_activity(self) -> None:
        """Have the table wait for the player again, since they have just done something."""
        if self.view.is_idle:
            self.post_message(ChangeRequested(TableService.wake))

    def _show_clock(self) -> None:
        view = self.view
        left = view.shared.seconds_left(self._clock.time()) if view.shared else None
        is_anothers = view.position.active is not None and not view.position.is_own_turn
        is_far_off = is_anothers and (left or 0) > words.SHOW_CLOCK_FROM
        self.seconds_left = None if is_far_off or view.event else left

    def watch_seconds_left(self) -> None:
        self._show_banners()

    def _show_banners(self) -> None:
        text = banner_words(self.view, self.seconds_left)
        for screen in self.app.screen_stack[1:]:
            screen.call_later(show_banner, screen, text)  # by which time it has been built

    @work(exclusive=True, group="accuracies")
    async def _update_accuracies(self, view: View) -> None:
        with suppress(Refusal):
            self.accuracies = await asyncio.to_thread(self._load_accuracies, view)
            await asyncio.sleep(_GRADING_SECONDS)
            self.accuracies = await asyncio.to_thread(self._load_accuracies, view)
