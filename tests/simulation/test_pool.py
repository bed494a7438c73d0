"""The pool of workers, on tasks that do next to nothing."""

import multiprocessing
import os
import signal
import subprocess
import sys
from functools import partial
from itertools import repeat

import pytest

from bj_tui.simulation.pool import in_order
from tests.support.systems import posix_only
from tests.support.tables import refusal_of


def test_every_result_comes_in_the_order_of_the_tasks():
    assert list(in_order((partial(int, number) for number in range(9)), 2)) == list(range(9))
    assert not multiprocessing.active_children()


def test_a_killed_worker_is_reported_and_takes_the_other_with_it():
    results = in_order(repeat(int), 2)
    next(results)
    multiprocessing.active_children()[0].kill()
    assert refusal_of(list, results).reason == "worker_lost"
    assert not multiprocessing.active_children()


RUN_UNTIL_STOPPED = """
import collections, contextlib, io, itertools, os, signal, sys
from bj_tui.simulation.pool import in_order

class NoDescriptor(io.StringIO):  # standard error as it is inside a Textual app
    def fileno(self):
        return -1

sys.stderr = NoDescriptor()
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    with contextlib.closing(in_order(itertools.repeat(os.getpid), 2)) as results:
        first = next(results)
        # On Windows, Python itself complains in a worker whose parent is killed as it loads.
        while sys.platform == "win32" and next(results) == first:
            pass
        print("running", flush=True)
        collections.deque(results, maxlen=0)
except KeyboardInterrupt:
    print("interrupted")
"""


def press_ctrl_c(parent):
    os.killpg(parent.pid, signal.SIGINT)


@pytest.mark.parametrize(
    ("stop", "last_words"),
    [
        pytest.param(press_ctrl_c, "interrupted\n", marks=posix_only("process groups")),
        (subprocess.Popen.kill, ""),
    ],
)
def test_workers_end_silently_with_their_parent(stop, last_words):
    with subprocess.Popen(
        [sys.executable, "-c", RUN_UNTIL_STOPPED],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as parent:
        assert parent.stdout.readline() == "running\n"
        stop(parent)
        # Every worker holds the pipe, so it ends only when they all have.
        assert parent.communicate(timeout=60)[0] == last_words


# interrupt_main is how a signal arrives when some other thread was the one to catch it.
INTERRUPTED_AT_A_STEP = """
import itertools, multiprocessing, os, signal
from _thread import interrupt_main
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import resource_tracker, util
from bj_tui.simulation.pool import in_order

signal.signal(signal.SIGINT, signal.default_int_handler)
if os.name == "posix":
    resource_tracker.ensure_running()
{step} = lambda *given, step={step}, **named: {interrupted}
try:
    list(in_order(itertools.repeat(int, 9), 2))
except KeyboardInterrupt:
    print("stopped with", len(multiprocessing.active_children()), "workers")
"""
START_A_PROCESS = "util.spawnv_passfds"
if sys.platform == "win32":
    START_A_PROCESS = "__import__('_winapi').CreateProcess"


@pytest.mark.parametrize(
    ("step", "interrupted"),
    [
        (START_A_PROCESS, "(step(*given), interrupt_main())[0]"),
        ("ProcessPoolExecutor.shutdown", "(interrupt_main(), step(*given, **named))"),
    ],
    ids=["as a worker starts", "as the workers are stopped"],
)
def test_an_interrupt_leaves_no_worker_and_no_traceback(step, interrupted):
    code = INTERRUPTED_AT_A_STEP.format(step=step, interrupted=interrupted)
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert (ended.stdout, ended.stderr) == ("stopped with 0 workers\n", "")


# A worker imports the main script again, before the pool can tell it to ignore anything.
CTRL_C_AS_A_WORKER_LOADS = """
import contextlib, ctypes, os, signal, sys, time
sys.path.append(os.getcwd())
from bj_tui.simulation.pool import in_order

if __name__ == "__main__":
    ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)  # the tests may be ignoring it
    with contextlib.suppress(KeyboardInterrupt):
        list(in_order(iter([int]), 1))
else:
    os.kill(0, signal.CTRL_C_EVENT)  # to every process of the console
    time.sleep(1)
    print("the worker went on", flush=True)
"""


@pytest.mark.skipif(sys.platform != "win32", reason="needs a Windows console")
def test_on_windows_a_worker_that_is_still_loading_ignores_ctrl_c(tmp_path):
    (script := tmp_path / "script.py").write_text(CTRL_C_AS_A_WORKER_LOADS)
    ended = subprocess.run(
        [sys.executable, script],
        creationflags=subprocess.CREATE_NO_WINDOW,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (ended.stdout, ended.stderr) == ("the worker went on\n", "")
