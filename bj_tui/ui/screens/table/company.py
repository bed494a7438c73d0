"""Among friends: showing what they do as it happens, the clock, and the scoreboard."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from threading import Event

from textual import work
from textual.reactive import var

from bj_tui.refusal import Refusal
from bj_tui.services.casino import Casino
from bj_tui.services.view import View
from bj_tui.ui.screens.table.counting import CountingScreen
from bj_tui.wording import company as words
from bj_tui.wording.language import _

_GRADING_SECONDS = 2  # that a counter's own process may take over their round


class CompanyScreen(CountingScreen):
    clock: var[int | None] = var(None, init=False)  # seconds left, while they are worth showing
    accuracy: var[Mapping[int, float]] = var(dict, init=False)

    @work(group="company", exclusive=True)
    async def follow_company(self, casino: Casino) -> None:
        """For as long as the player sits here."""
        table, stop, scored = self._table, Event(), None
        try:
            while True:
                self.show_clock()
                if (finished := _rounds_finished(self.view)) != scored:
                    scored = finished
                    self._score(casino)
                await asyncio.to_thread(table.await_news, self._until_the_next_tick(), stop)
                with self.explaining():
                    await self._catch_up()
        finally:
            stop.set()

    def action_move(self, name: str, for_every_spot: bool = False) -> None:
        if self.latest_view.is_waiting:
            self.say(words.waiting(self.latest_view), is_warning=False)
        else:
            super().action_move(name, for_every_spot)

    def action_hint(self) -> None:
        if self.latest_view.is_waiting:
            self.say(words.waiting(self.latest_view), is_warning=False)
        else:
            super().action_hint()

    def action_give_up_seat(self) -> None:
        self.play(self._table.leave)

    def played(self, before: View, views: Sequence[View]) -> None:
        super().played(before, views)
        if self.latest_view.has_left:
            self.app.exit()

    async def _catch_up(self) -> None:
        async with self.turn:
            if views := await asyncio.to_thread(self._table.news):
                await self._show_news(views)

    async def _show_news(self, views: Sequence[View]) -> None:
        before, last = self.latest_view, views[-1]
        if last.event:
            self._shown_at = None
            self._skip.clear()
            await self.show_granted(views)
            self._await_paint()
        else:
            self.latest_view = last
        assert before.company
        told = [words.last_move(views), *words.changes(before.company, self.latest_view)]
        self.news = " ".join(filter(None, [*told, self.news if last.event else ""])) or self.news
        self.show_latest()
        is_my_turn = self.view.position.is_own_turn and not before.position.is_own_turn
        if is_my_turn and not self.is_active:
            self.app.notify(_("It is your turn."))

    def show_clock(self) -> None:
        """The wait for the deal is short, and shown whole."""
        view = self.view
        left = words.seconds_left(view.company) if view.company and not view.event else None
        is_low = left is not None and (left <= words.LOW_CLOCK or view.position.active is None)
        self.clock = left if is_low else None

    def _until_the_next_tick(self) -> float:
        deadline = self.view.company.deadline if self.view.company else None
        return (deadline - time.time()) % 1 if deadline else 1

    @work(exclusive=True, group="scoreboard")
    async def _score(self, casino: Casino) -> None:
        def find() -> dict[int, float]:
            from bj_tui.services.sitting import scoreboard

            board = scoreboard(casino, self.view.session, self.view.place)
            return {each.place: each.right / each.decisions for each in board if each.decisions}

        with suppress(Refusal):
            self.accuracy = await asyncio.to_thread(find)
            await asyncio.sleep(_GRADING_SECONDS)
            self.accuracy = await asyncio.to_thread(find)


def _rounds_finished(view: View) -> int:
    return view.round - (view.position.active is not None)
