"""The one way in for keys, clicks and pastes.

Textual would deliver each event as it arrives, even to a screen that is half built or closing.
Here an event waits until all that the one before it set off has been handled and laid out.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Container
from math import inf
from typing import Any

from textual import events
from textual.app import App
from textual.errors import NoWidget
from textual.geometry import Region
from textual.timer import Timer
from textual.widget import Widget

from bj_tui.clock import Clock
from bj_tui.ui.compat import PatchedApp
from bj_tui.ui.input.guard import Click, HeldKeyGuard, KeyVerdict
from bj_tui.ui.input.keys import name_of
from bj_tui.ui.input.timing import FASTEST_TAP, LONGEST_SETTLE, SETTLE_POLL, SLOWEST_REPEAT
from bj_tui.wording.language import _

TABLE_BUTTON = "table-button"
"""The CSS class of a button that moves chips or cards, and so is guarded for longer."""


class InputQueue:
    """Passes events to `deliver` one at a time, leaving out held keys and stray clicks.

    `deliver` returns whether the screen took the event. `tell` shows the player a message.
    """

    def __init__(
        self,
        app: PatchedApp[Any],
        clock: Clock,
        guarded_keys: Container[str],
        deliver: Callable[[events.Event], Awaitable[bool]],
        tell: Callable[[str], None],
    ) -> None:
        self._app, self._clock, self._guarded_keys = app, clock, guarded_keys
        self._deliver, self._tell = deliver, tell
        self._waiting: deque[events.Event] = deque()
        self._retry: asyncio.TimerHandle | None = None
        self._unsettled_since: float | None = None
        self._on_close: Callable[[], None] | None = None
        self._key_guard = HeldKeyGuard(clock.monotonic())
        self._unsure: tuple[events.Key, Timer] | None = None
        self._last_click: Click | None = None
        self._chips_shown_at = -inf
        self._is_press_ignored = False

    def start(self) -> None:
        """Note that the first frame is up. The Enter that started the program may still be held."""
        self._key_guard.restart(self._clock.monotonic())

    def note_chips_shown(self) -> None:
        """Note that the chips have just appeared, where a click on a move may be on its way."""
        self._chips_shown_at = self._clock.monotonic()

    def use_key_repeat(self, *, is_slow: bool) -> None:
        """Set whether the keyboard repeats so slowly that a held key would pass for tapping."""
        self._key_guard.fastest_tap = SLOWEST_REPEAT if is_slow else FASTEST_TAP

    async def put(self, event: events.Event) -> None:
        """Take an event from the terminal, and deliver it now if the screen is ready."""
        if self._on_close:
            return
        if isinstance(event, events.Key):
            self._put_key(event)
        else:
            if self._waiting and isinstance(self._waiting[-1], events.MouseMove):
                self._waiting.pop()  # only the pointer's last place matters
            self._waiting.append(event)
        await self._deliver_next()

    def close(self, then: Callable[[], None]) -> None:
        """Drop all input from now on, and call `then` as soon as no screen is half built."""
        if not self._on_close:
            self._on_close = then
            self._take_unsure()
            self._waiting.clear()
            self._app.call_later(self._deliver_next)

    def _put_key(self, event: events.Key) -> None:
        name, focused = name_of(event.key), self._app.focused
        verdict = self._key_guard.judge(name, event.time)
        is_typing = focused and focused.check_consume_key(event.key, event.character)
        if name not in self._guarded_keys or is_typing:
            verdict = KeyVerdict.MEANT
        earlier = self._take_unsure()
        if verdict is KeyVerdict.REPEAT:
            self._tell(_("Holding a key down plays only one move."))
        if verdict in (KeyVerdict.REPEAT, KeyVerdict.LEFT_OVER):
            return
        if earlier:
            self._waiting.append(earlier)
        if verdict is KeyVerdict.MEANT:
            self._waiting.append(event)
        else:  # the wait runs from the key's arrival, so that a busy machine does not add to it
            wait = event.time + self._key_guard.fastest_tap - self._clock.monotonic()
            self._unsure = event, self._app.set_timer(max(wait, SETTLE_POLL), self._release_unsure)

    async def _release_unsure(self) -> None:
        if event := self._take_unsure():
            self._waiting.append(event)
            await self._deliver_next()

    def _take_unsure(self) -> events.Key | None:
        if not self._unsure:
            return None
        (event, timer), self._unsure = self._unsure, None
        timer.stop()
        return event

    async def _deliver_next(self) -> None:
        if (self._waiting or self._on_close) and self._is_screen_ready():
            if self._on_close:
                self._on_close()
                return
            await self._deliver_if_meant(self._waiting.popleft())
        if self._waiting or self._on_close:
            if self._retry:
                self._retry.cancel()
            loop = asyncio.get_running_loop()
            self._retry = loop.call_later(SETTLE_POLL, self._app.call_later, self._deliver_next)

    def _is_screen_ready(self) -> bool:
        now = self._clock.monotonic()
        since = now if self._unsettled_since is None else self._unsettled_since
        is_ready = self._app.is_settled or now - since > LONGEST_SETTLE
        self._unsettled_since = None if is_ready else since
        return is_ready

    async def _deliver_if_meant(self, event: events.Event) -> None:
        if isinstance(event, events.MouseDown):
            if is_stray := self._is_stray(event):
                self._tell(_("That second click was ignored."))
            self._is_press_ignored = is_stray or not await self._deliver(event)
        elif not (isinstance(event, events.MouseUp) and self._is_press_ignored):
            await self._deliver(event)

    def _is_stray(self, event: events.MouseDown) -> bool:
        """Return whether this repeats a click, where something else has appeared since."""
        earlier, target = self._last_click, widget_at(self._app, event.x, event.y)
        button = target.region if target and target.has_class(TABLE_BUTTON) else Region()
        click = Click(event.x, event.y, event.time, target, button)
        if (
            earlier
            and click.repeats(earlier, self._chips_shown_at)
            and widget_at(self._app, earlier.x, earlier.y) is not earlier.target
        ):
            return True
        self._last_click = click
        return False


def widget_at(app: App[Any], x: int, y: int) -> Widget | None:
    """Return the widget at this cell of the top screen, if there is one."""
    try:
        return app.get_widget_at(x, y)[0]
    except NoWidget:
        return None
