"""Ctrl+C at the worst instants, in a process whose workers share its standard error."""

import subprocess
import sys

import pytest

# interrupt_main is how a signal arrives when some other thread was the one to catch it.
PROGRAM = """
import itertools, multiprocessing, signal
from _thread import interrupt_main
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import resource_tracker, util
from bj_tui.simulation.pool import in_order

signal.signal(signal.SIGINT, signal.default_int_handler)
resource_tracker.ensure_running()
{step} = lambda *given, step={step}, **named: {interrupted}
try:
    list(in_order(itertools.repeat(int, 9), 2))
except KeyboardInterrupt:
    print("stopped with", len(multiprocessing.active_children()), "workers")
"""


@pytest.mark.parametrize(
    ("step", "interrupted"),
    [
        ("util.spawnv_passfds", "(step(*given), interrupt_main())[0]"),
        ("ProcessPoolExecutor.shutdown", "(interrupt_main(), step(*given, **named))"),
    ],
    ids=["as a worker starts", "as the workers are stopped"],
)
def test_an_interrupt_leaves_no_worker_and_no_traceback(step, interrupted):
    code = PROGRAM.format(step=step, interrupted=interrupted)
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert (ended.stdout, ended.stderr) == ("stopped with 0 workers\n", "")
