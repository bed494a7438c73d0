"""A process pool whose workers print nothing and never outlive the program."""

import ctypes
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager, redirect_stderr
from functools import partial
from itertools import islice
from multiprocessing import get_context, parent_process
from threading import Thread, current_thread, main_thread
from typing import TypeVar

from bj_tui.refusal import Reason, Refusal

Result = TypeVar("Result")

_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more there

# Without these, the resource tracker would print warnings when it cleans up after a killed
# parent, and each worker would start a BLAS thread for every core.
_WORKER_ENVIRONMENT = {"PYTHONWARNINGS": "ignore", "OPENBLAS_NUM_THREADS": "1"}


def in_order(tasks: Iterator[Callable[[], Result]], jobs: int) -> Generator[Result, None, None]:
    """Run the tasks in `jobs` processes, and yield their results in the order of the tasks.

    Only a few tasks are taken from the iterator at a time.
    """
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
        with _interrupts_deferred():
            pool.shutdown(cancel_futures=True)


@contextmanager
def _starting_children() -> Iterator[None]:
    """Set the environment, standard error and signal mask that new workers should inherit."""
    added = _WORKER_ENVIRONMENT.keys() - os.environ.keys()
    os.environ.update({name: _WORKER_ENVIRONMENT[name] for name in added})
    try:
        # Textual's stand-in for standard error has no file descriptor for a child to inherit.
        with redirect_stderr(sys.__stderr__), _interrupts_deferred(), _interrupts_masked():
            yield
    finally:
        for name in added:
            os.environ.pop(name, None)


@contextmanager
def _interrupts_deferred() -> Iterator[None]:
    """Hold back ctrl+c until the block ends.

    A signal mask is not enough: whichever thread receives the signal, Python raises it in the main
    thread.
    """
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
    """Block SIGINT. A child inherits that, so it ignores ctrl+c even while it is importing."""
    if sys.platform == "win32":  # which has no mask, so a ctrl+c at this very instant is lost
        ignore_ctrl_c = partial(ctypes.windll.kernel32.SetConsoleCtrlHandler, None)
        ignore_ctrl_c(True)
        try:
            yield
        finally:
            ignore_ctrl_c(False)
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
    """Wait until the parent process has ended, and then end this worker."""
    parent = parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
