"""The clock that every test runs on. It stands still until a test moves it."""

import sys
from datetime import UTC, datetime
from pathlib import Path

from bj_tui.clock import Clock


class FakeClock(Clock):
    """A clock that moves only when it is told to."""

    def __init__(self):
        self.reset()

    def reset(self):
        self._elapsed, self._offset = 1000.0, 0.0
        self.zone = UTC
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
        """Set the date and time of day. No time passes."""
        self._offset = moment.timestamp() - self._elapsed


CLOCK = FakeClock()
"""Reset before each test. The `clock` fixture gives the same object."""

PROGRAM_ON_FAKE_CLOCK = [
    sys.executable,
    "-c",
    f"import sys; sys.path.append({str(Path(__file__).parents[2])!r});"
    "from bj_tui.cli.main import main; from tests.support.clock import CLOCK;"
    "sys.exit(main(clock=CLOCK))",
]
"""The command for a bj-tui process whose clock stays at the time at which every test starts."""
