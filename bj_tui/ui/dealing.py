"""Shows the views of one action at a dealer's pace. All is saved before the first is shown."""

from collections import deque
from collections.abc import Callable, Iterable

from textual.message_pump import MessagePump
from textual.timer import Timer

from bj_tui.game.events import Kind
from bj_tui.services.view import View

_SPEEDS = {"slow": 1.7, "normal": 1.0, "fast": 0.5, "none": 0.0}
_BRISK, _DELIBERATE = 0.13, 0.4  # seconds


class Dealing:
    def __init__(
        self, clock: MessagePump, show: Callable[[View], None], done: Callable[[], None]
    ) -> None:
        self._clock, self._show, self._done = clock, show, done
        self._waiting: deque[tuple[float, View]] = deque()
        self._timer: Timer | None = None

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def start(self, views: Iterable[View], speed: str) -> None:
        before = None
        for view in views:
            self._waiting.append((_pause(before, view) * _SPEEDS[speed], view))
            before = view
        self._next()

    def finish(self) -> None:
        if self._timer:
            self._timer.stop()
        self._waiting.clear()
        self._done()

    def _next(self) -> None:
        if not self._waiting:
            return
        _, view = self._waiting.popleft()
        while self._waiting and not self._waiting[0][0]:
            _, view = self._waiting.popleft()
        if self._waiting:
            self._show(view)
            self._timer = self._clock.set_timer(self._waiting[0][0], self._next)
        else:
            self._done()


def _pause(before: View | None, view: View) -> float:
    """How long the view before this one stays up."""
    if not (before and before.event and view.event):
        return 0
    position, kind = view.position, view.event.kind
    match kind:
        case Kind.CARD if before.event.kind is Kind.MOVE and len(position.hand.cards) > 2:
            return 0 if position.hand.is_players else _BRISK  # a hit lands with its key
        case Kind.CARD if position.active is not None:
            return 2 * _BRISK
        case Kind.DEALER_CARD if len(position.dealer) > 1:
            return _DELIBERATE
        case Kind.CARD | Kind.DEALER_CARD | Kind.HOLE_CARD:
            return _BRISK
        case Kind.MOVE:
            return 2 * _BRISK  # a computer's; the player's own comes first
        case Kind.REVEAL:
            return 0 if before.event.kind is Kind.MOVE else _DELIBERATE
        case Kind.SETTLE:
            return 2 * _BRISK
    return 0
