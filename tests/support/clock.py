"""The clock that every test runs on. It stands still until a test moves it."""

from datetime import UTC, datetime

from bj_tui.clock import Clock


class FakeClock(Clock):
    def __init__(self):
        self.reset()

    def reset(self):
        self._elapsed, self._offset = 1000.0, 0.0
        self.set(datetime(2026, 1, 2, 20, 30, tzinfo=UTC))

    def time(self):
        return self._offset + self._elapsed

    def monotonic(self):
        return self._elapsed

    def run(self, seconds):
        """Let time pass."""
        self._elapsed += seconds

    def jump(self, seconds):
        """Set the time of day forward or back, as an administrator might. No time passes."""
        self._offset += seconds

    def set(self, moment):
        self._offset = moment.timestamp() - self._elapsed


CLOCK = FakeClock()
"""Reset before each test. The `clock` fixture gives the same object."""
