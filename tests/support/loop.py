"""An event loop on the tests' clock, so that no test of the app depends on the machine's speed.

Time stands still while anything can run, a thread included. When nothing can, it jumps to the
next timer. So `asyncio.sleep(1)` returns at once, after all that one second would have brought.
"""

import asyncio
import functools
import selectors
import threading
from contextlib import contextmanager
from unittest.mock import patch

from tests.support.clock import CLOCK

HUNG_SECONDS = 300  # of real time, after which a thread is taken to be stuck


class _Selector(selectors.DefaultSelector):
    loop = None

    def select(self, timeout=None):
        loop = self.loop
        if timeout == 0:
            return super().select(0)
        if timeout is None or (loop.threads > loop.held_threads and not loop.ignores_threads):
            if not (ready := super().select(HUNG_SECONDS)):
                raise TimeoutError("nothing has happened, and a thread has not finished")
            return ready
        # Threads that the test does not wait for get real time in which to work.
        if not (ready := super().select(timeout if loop.ignores_threads else 0)):
            CLOCK.run(timeout)
        return ready


class VirtualTimeLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        super().__init__(selector := _Selector())
        selector.loop = self
        self._clock_resolution = 1e-9  # on Windows, timers would come up to 16 ms early
        self.threads = self.held_threads = 0
        self.ignores_threads = False
        self.gates = []

    def time(self):
        return CLOCK.monotonic()

    def run_in_executor(self, executor, function, *arguments):
        def finished(_future):
            self.threads -= 1

        self.threads += 1
        future = super().run_in_executor(executor, function, *arguments)
        future.add_done_callback(finished)
        return asyncio.shield(future)  # a thread goes on when its caller is cancelled

    async def shutdown_default_executor(self, timeout=None):
        # Python 3.12 and later pass a timeout, which would run out at once on this clock.
        await super().shutdown_default_executor()


@contextmanager
def threads_in_background():
    """Let time pass while threads work, for work that the test does not want to see the end of."""
    loop = asyncio.get_running_loop()
    loop.ignores_threads = True
    try:
        yield
    finally:
        loop.ignores_threads = False


class Gate:
    """Holds up threads that call `wait` until the test calls `open`. Time passes meanwhile."""

    def __init__(self):
        self._loop, self._opened, self._held = asyncio.get_running_loop(), threading.Event(), 0
        self._loop.gates.append(self)

    def wait(self):
        self._loop.call_soon_threadsafe(self._hold)
        assert self._opened.wait(HUNG_SECONDS), "the gate was never opened"
        return True

    def open(self):
        self._loop.held_threads -= self._held
        self._held = 0
        self._opened.set()

    def _hold(self):
        if not self._opened.is_set():
            self._held += 1
            self._loop.held_threads += 1


def run(coroutine):
    """Run a coroutine to its end in virtual time. Textual's timers and stamps follow it too."""
    with (
        patch("textual._time.get_time", CLOCK.monotonic),
        patch("textual._time.sleep", asyncio.sleep),
        patch("textual.timer.sleep", asyncio.sleep),
        asyncio.Runner(loop_factory=VirtualTimeLoop) as runner,
    ):
        try:
            return runner.run(coroutine)
        finally:  # or a test that fails behind a shut gate would wait for its threads
            for gate in runner.get_loop().gates:
                gate.open()


def run_async(test):
    """Make a test of an async function."""

    @functools.wraps(test)
    def run_test(*arguments, **options):
        run(test(*arguments, **options))

    return run_test
