"""`python -m tests.support.still_game ARGUMENTS` is bj-tui at a shared table whose clock stands.

Unlike `PROGRAM_ON_FAKE_CLOCK`, it can be played on the full screen.
"""

import sys
import time

from bj_tui.cli.main import main
from tests.support.clock import CLOCK

if __name__ == "__main__":
    # Textual stamps keys by the real clock, and a key plays only if it is later than the paint.
    start = CLOCK.now()
    CLOCK.run(time.perf_counter() - CLOCK.monotonic())
    CLOCK.set(start)
    sys.exit(main(clock=CLOCK))
