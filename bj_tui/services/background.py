"""Runs long work at low priority, so that a guest cannot slow the host's computer."""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

_NICENESS = 10


def at_low_priority(steps: Iterator[T]) -> Iterator[T]:
    """Yield what `steps` yields, which must not be None, working each one out at low priority."""
    # A priority cannot be raised again, so the work gets a thread of its own. On Linux only that
    # thread is lowered. Elsewhere the whole process is.
    with ThreadPoolExecutor(1, initializer=_lower_priority) as thread:
        while (step := thread.submit(lambda: next(steps, None)).result()) is not None:
            yield step


def _lower_priority() -> None:
    if sys.platform != "win32":
        os.nice(max(_NICENESS - os.nice(0), 0))
