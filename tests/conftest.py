import gc
import io
import json
import os
import sys
import tempfile
from collections.abc import Iterator
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from hypothesis import settings

from bj_tui.cli.main import main
from bj_tui.wording.language import use_language
from tests.support.clock import CLOCK
from tests.support.derived import Derived

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

_TERMINAL = ("NO_COLOR", "COLORTERM", "COLUMNS", "LINES", "SSH_TTY", "SSH_CONNECTION")
_RAM_DISK = "/dev/shm"


def pytest_configure():
    # Every move is synced to disk, which takes far longer than the move. On a RAM disk the same
    # code runs without the wait. Set TMPDIR to test on a real disk.
    if "TMPDIR" not in os.environ and _can_hold_temporary_files(_RAM_DISK):
        tempfile.tempdir = _RAM_DISK
    gc.set_threshold(50_000)  # with the default, pytest's own objects are scanned again and again


def _can_hold_temporary_files(folder):
    if sys.platform != "linux" or not os.access(folder, os.W_OK):
        return False
    disk = os.statvfs(folder)  # in a container it is often tiny, and runs no programs
    return disk.f_bavail * disk.f_frsize > 2**30 and not disk.f_flag & os.ST_NOEXEC


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since tests in a terminal mostly wait."""
    return (yield) + 1


class Result(NamedTuple):
    """The exit status and output of one run of the command line."""

    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def last(self):
        return self.lines[-1]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test, nor any program that it starts, sees a real config directory or locale."""
    folder = tmp_path / "home"
    for name in list(os.environ):
        if name.startswith(("LC_", "LANG", "TEXTUAL", "PYTHON")) or name in _TERMINAL:
            monkeypatch.delenv(name)
    monkeypatch.setenv("BJ_TUI_HOME", str(folder))
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("LANGUAGE", "")
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # or each program starts a thread for each core
    monkeypatch.setenv("TERM", "xterm-256color")
    return folder


@pytest.fixture(autouse=True)
def _english():
    use_language("en")


@pytest.fixture(scope="session")
def shared_derivations(tmp_path_factory):
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "derived"
    folder.mkdir(exist_ok=True)
    return Derived(folder)


@pytest.fixture(autouse=True)
def _derived_only_once(shared_derivations, monkeypatch):
    shared_derivations.install(monkeypatch)


def _standard_input(input):
    if isinstance(input, Iterator):
        return SimpleNamespace(readline=lambda _limit: next(input, ""), isatty=lambda: False)
    data = input if isinstance(input, bytes) else input.encode()
    return io.TextIOWrapper(io.BufferedReader(io.BytesIO(data)))


@pytest.fixture
def cli(capsys, monkeypatch):
    """Return a function that runs the command line in this process, on the tests' clock.

    Its `input` is text, bytes, or a generator of lines, which can do things between commands.
    """

    def run(*arguments, input=""):
        monkeypatch.setattr("sys.stdin", _standard_input(input))
        try:
            status = main([str(argument) for argument in arguments], CLOCK)
        except SystemExit as stop:
            status = stop.code
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture(autouse=True)
def clock():
    """Return the tests' clock, reset to its starting time."""
    CLOCK.reset()
    return CLOCK
