"""A process pool whose workers keep quiet and never outlive the program."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager, redirect_stderr
from itertools import islice
from multiprocessing import get_context, parent_process
from threading import Thread, current_thread, main_thread
from typing import TypeVar

from bj_tui.refusal import Reason, Refusal

Result = TypeVar("Result")

_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more there

# Without these, the pool's helper process would warn of the locks that it frees for a parent that
# was killed, and each worker would start a BLAS thread for every core.
_CHILDRENS_ENVIRONMENT = {"PYTHONWARNINGS": "ignore", "OPENBLAS_NUM_THREADS": "1"}


def in_order(tasks: Iterator[Callable[[], Result]], jobs: int) -> Generator[Result, None, None]:
    """The results of these tasks, of which only a few are ever held at once."""
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    with _starting_children():
        pool = ProcessPoolExecutor(jobs, get_context("spawn"), initializer=_start_worker)
    try:
        with _starting_children():  # the first tasks start the workers
            pending = deque(pool.submit(task) for task in islice(tasks, 2 * jobs))
        for task in tasks:
            pending.append(pool.submit(task))
            yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor as error:
        raise Refusal(Reason.WORKER_LOST) from error
    finally:
        with _interrupts_put_off():
            pool.shutdown(cancel_futures=True)


@contextmanager
def _starting_children() -> Iterator[None]:
    added = _CHILDRENS_ENVIRONMENT.keys() - os.environ.keys()
    os.environ.update({name: _CHILDRENS_ENVIRONMENT[name] for name in added})
    try:
        # Textual's stand-in for standard error has no file descriptor to hand down.
        with redirect_stderr(sys.__stderr__), _interrupts_put_off(), _interrupts_masked():
            yield
    finally:
        for name in added:
            os.environ.pop(name, None)


@contextmanager
def _interrupts_put_off() -> Iterator[None]:
    """A mask is not enough: whichever thread catches ctrl+c, Python raises it in the main one."""
    if current_thread() is not main_thread():
        yield
        return
    caught: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _frame: caught.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if caught:
            signal.raise_signal(signal.SIGINT)


@contextmanager
def _interrupts_masked() -> Iterator[None]:
    """A child inherits this, and so is deaf to ctrl+c even while it is still importing."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
