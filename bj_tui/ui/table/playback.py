"""Sends requests to the table service one at a time, and shows their views at a dealer's pace."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Protocol

from textual import events

from bj_tui.clock import Clock
from bj_tui.game.events import Kind
from bj_tui.game.position import Action, Phase
from bj_tui.keymap import Keys
from bj_tui.services.table import TableService
from bj_tui.services.view import View
from bj_tui.ui.input.guard import DecisionGuard
from bj_tui.ui.input.keys import key_for, label_of, name_of, playing_keys
from bj_tui.ui.input.queue import widget_at
from bj_tui.ui.screen import BaseScreen
from bj_tui.ui.table.pace import PAYOUT_SECONDS, PAYOUT_STEPS, SPEEDS, frames
from bj_tui.ui.table.part import Request, TableChange
from bj_tui.ui.widgets.buttons import PLAYS
from bj_tui.wording.language import _

_WORKERS = "playback"


class Stage(Protocol):
    """Whatever shows the views: the table screen, or the lesson."""

    async def before_showing(self, change: TableChange) -> None:
        """Called before the first view of a change."""

    def show_view(self, view: View, paid: float) -> None:
        """Show a view. `paid` is the share of the round's payout that has moved so far."""

    def after_showing(self, change: TableChange) -> None:
        """Called once the table is at rest after a change."""


class Playback:
    """Plays one table on one screen. It lets a move through only on a decision that was painted.

    `screen` runs its workers and shows its messages.
    """

    def __init__(
        self, table: TableService, screen: BaseScreen[None], stage: Stage, keys: Keys, clock: Clock
    ) -> None:
        self._table, self._screen, self._stage, self._keys = table, screen, stage, keys
        self._playing_keys, self._guard = playing_keys(keys), DecisionGuard(clock)
        self.lock = asyncio.Lock()  # held for each request and its cards, in the order asked
        self.latest = self._shown = table.view  # `_shown` trails it while cards are being dealt
        self._paid = 1.0
        self._hurried = asyncio.Event()
        self._is_playing = False  # a deal or move has been asked for, and is not at rest yet
        self._is_dealing = False  # cards are falling, whoever set them off

    # Requests

    def play(self, request: Request) -> None:
        """Deal or move, unless the last deal or move is still on its way."""
        if not self._is_playing:
            self._is_playing = True
            self._guard.forget_paint()
            self._start(partial(self._play, request, self._shown))

    def move(self, action: Action, *, for_every_spot: bool = False) -> None:
        """Make a move on the hand in view, or answer the question for every spot."""
        position = self._shown.position
        if position.phase is Phase.BETTING:
            sentence = _("Press {key} to deal first.")
            self._tell(sentence.format(key=key_for("deal", self._keys)))
        elif for_every_spot:
            self.play(lambda table: table.answer_for_all(position.as_answer(action)))
        else:
            self.play(lambda table: table.act(action))

    def submit(self, request: Request) -> None:
        """Make a request that can be undone, such as a bet, after those before it."""
        self._start(partial(self._submit, request))

    def poll(self) -> None:
        """Show whatever other processes have done, and update the spare copy if that is due."""
        self._start(self._poll)

    def stop(self) -> None:
        """Abandon every request that is waiting, because the player has left this table."""
        self._screen.workers.cancel_group(self._screen, _WORKERS)

    def _start(self, job: Callable[[], Awaitable[None]]) -> None:
        self._screen.run_worker(job, group=_WORKERS)

    async def _play(self, request: Request, meant_for: View) -> None:
        async with self.lock:
            if meant_for.turn == self._shown.turn:
                self._hurried.clear()
                await self._run(request)
            else:  # other players moved the game on while this waited
                self._tell(_("The game moved on, so that was not played."))
            self._is_playing = False
            self.await_paint()

    async def _submit(self, request: Request) -> None:
        async with self.lock:
            await self._run(request)

    async def _run(self, request: Request) -> None:
        with self._screen.show_refusals():
            if views := await self._screen.wait_for_saves(partial(request, self._table)):
                await self._show(TableChange(self.latest, views, self._table.view, is_own=True))

    async def _poll(self) -> None:
        async with self.lock:
            with self._screen.show_refusals():
                if views := await asyncio.to_thread(self._table.poll):
                    self._hurried.clear()
                    await self._show(TableChange(self.latest, views, self._table.view, False))
                await asyncio.to_thread(self._table.back_up)

    # The dealer's pace

    def hurry(self) -> None:
        """Skip the rest of the dealing and the paying."""
        self._hurried.set()
        if self._paid < 1:
            self._show_view(self._shown, 1.0)

    async def _show(self, change: TableChange) -> None:
        self.latest, kinds = change.after, change.kinds
        speed = SPEEDS[self._table.settings.dealing_speed]
        if kinds:
            self._is_dealing = True
            self._guard.forget_paint()
        await self._stage.before_showing(change)
        is_unpaid = bool(speed) and Kind.SETTLE in kinds
        for view, seconds in frames(change.views) if speed else ():
            if not self._hurried.is_set():
                # In a tournament, the opponents' bets on the next round follow the result.
                is_paying = is_unpaid and not view.event and view.round == change.after.round
                self._show_view(view, 0.0 if is_paying else 1.0)
                if is_paying:
                    is_unpaid = False
                    self._start(partial(self._pay, speed))
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._hurried.wait(), seconds * speed)
        is_paying = is_unpaid and not self._hurried.is_set()
        self._show_view(change.after, 0.0 if is_paying else 1.0)
        self._stage.after_showing(change)
        if is_paying:  # the result is up already, so nothing waits for this
            self._start(partial(self._pay, speed))
        if kinds:
            self._is_dealing = False
            self.await_paint()

    async def _pay(self, speed: float) -> None:
        for step in range(1, PAYOUT_STEPS + 1):
            await asyncio.sleep(speed * PAYOUT_SECONDS / PAYOUT_STEPS)
            if self._paid == 1:
                return
            self._show_view(self._shown, step / PAYOUT_STEPS)

    def _show_view(self, view: View, paid: float) -> None:
        self._shown, self._paid = view, paid
        self._stage.show_view(view, paid)

    # Only on a painted decision

    def await_paint(self) -> None:
        """Let nothing play until the screen has been painted again."""
        self._guard.forget_paint()
        self._screen.call_after_refresh(self.note_paint)  # in case there is nothing new to paint

    def note_paint(self) -> None:
        """Note that the screen has been sent to the terminal."""
        if not (self._is_playing or self._is_dealing):
            self._guard.note_paint()

    def accepts(self, event: events.Event) -> bool:
        """Return whether this input may reach the screen. Any key or click hurries the dealer."""
        if isinstance(event, events.Paste):
            self._tell(_("Pasted or garbled input was ignored."))
            return False
        if isinstance(event, events.Key):
            self.hurry()
            return self._accepts_key(name_of(event.key), event.time)
        if isinstance(event, events.MouseDown):
            self.hurry()
            target = widget_at(self._screen.app, event.x, event.y)
            return not (target and target.has_class(PLAYS)) or self._accepts_click(event.time)
        return True

    def _accepts_key(self, key: str, time: float) -> bool:
        follows_escape = self._guard.follows_escape(key, time)
        if key not in self._playing_keys or (self._guard.was_painted(time) and not follows_escape):
            return True
        # A key that hurries the dealer has done its job, and one before the first frame had none.
        if not self._shown.event and self._guard.was_ever_painted(time):
            self._tell(_("Too quick. Press {key} again.").format(key=label_of(key)))
        return False

    def _accepts_click(self, time: float) -> bool:
        if self._shown.event:
            return False
        if not self._guard.was_painted(time) or self._guard.is_double_click(self._shown.turn, time):
            self._tell(_("That second click was ignored."))
            return False
        return True

    def _tell(self, text: str) -> None:
        self._screen.show_message(text, is_warning=False)
