"""The source of time for the game, shared tables and the input guard. Tests pass their own."""

import time
from datetime import UTC, date, datetime, timedelta, tzinfo


class Clock:
    """The system's clocks."""

    zone: tzinfo | None = None  # None is the system's own time zone

    def time(self) -> float:
        """Return the Unix time. It can jump, so measure waits with `monotonic`."""
        return time.time()

    def monotonic(self) -> float:
        """Return seconds on a clock that never jumps: the one with which Textual stamps events."""
        return time.perf_counter()

    def now(self) -> datetime:
        """Return the date and time in UTC."""
        return datetime.fromtimestamp(self.time(), UTC)

    def today(self) -> date:
        """Return the date in the local time zone."""
        return datetime.fromtimestamp(self.time(), self.zone).date()

    def start_of(self, day: date) -> float:
        """Return the Unix time at which a day begins in the local time zone."""
        return datetime(day.year, day.month, day.day, tzinfo=self.zone).timestamp()

    def is_ahead_of_utc(self, timestamp: float) -> bool:
        """Return whether local time was later than UTC at this moment."""
        offset = datetime.fromtimestamp(timestamp, UTC).astimezone(self.zone).utcoffset()
        return offset is not None and offset > timedelta(0)
