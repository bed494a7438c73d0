"""The source of time for the game, shared tables and the input guard. Tests pass their own."""

import time
from datetime import UTC, datetime


class Clock:
    """The system's clocks."""

    def time(self) -> float:
        """Return the Unix time. It can jump, so measure waits with `monotonic`."""
        return time.time()

    def monotonic(self) -> float:
        """Return seconds on a clock that never jumps: the one with which Textual stamps events."""
        return time.perf_counter()

    def now(self) -> datetime:
        """Return the date and time in UTC."""
        return datetime.fromtimestamp(self.time(), UTC)
