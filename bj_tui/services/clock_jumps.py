"""Keeps a shared table's deadline the same distance away when the system's clock is set."""

from datetime import timedelta

from bj_tui.clock import Clock
from bj_tui.services.rounds import TableState

_JUMP_SECONDS = 1.0  # a smaller change is ignored


class JumpWatch:
    """Notices that the time of day has jumped, by its offset from the monotonic clock.

    A deadline is stored with the offset at which it was set. It is moved only by a process that
    has had that offset itself, because one on another machine has an unrelated monotonic clock.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._offsets_had = [self._offset()]

    def corrected(self, state: TableState) -> TableState:
        """Return the state with its deadline moved by any jump since that was set."""
        offset, session = self._offset(), state.session
        if not self._has_had(offset):
            self._offsets_had.append(offset)
        jump = offset - session.clock_offset
        if session.deadline and abs(jump) > _JUMP_SECONDS and self._has_had(session.clock_offset):
            return self.stamped(state.with_deadline(session.deadline + timedelta(seconds=jump)))
        return state

    def stamped(self, state: TableState) -> TableState:
        """Return the state with a record that its deadline goes by the clock as it is now."""
        offset = self._offset() if state.session.deadline else 0
        return state._replace(session=state.session.model_copy(update={"clock_offset": offset}))

    def _offset(self) -> float:
        return self._clock.time() - self._clock.monotonic()

    def _has_had(self, offset: float) -> bool:
        return any(abs(offset - each) <= _JUMP_SECONDS for each in self._offsets_had)
