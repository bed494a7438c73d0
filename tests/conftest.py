import io
import json
import os
from functools import cache
from typing import NamedTuple

import pytest
from hypothesis import settings

from bj_tui.cli.main import main
from bj_tui.odds import derivation
from bj_tui.training import index_derivation
from bj_tui.wording.language import use_language
from tests.support.clock import CLOCK

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

_TERMINAL = ("NO_COLOR", "COLORTERM", "COLUMNS", "LINES", "SSH_TTY", "SSH_CONNECTION")
_derive_chart = cache(derivation.derive_chart)
_sheets = {}


def _derive_indices(rules, chart, system, given=(), derive=index_derivation.derive_indices):
    key = rules.strategy_key, rules.cut_card, system, given
    if key not in _sheets:
        _sheets[key] = list(derive(rules, chart, system, given))
    return iter(_sheets[key])


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since tests in a terminal mostly wait."""
    return (yield) + 1


class Result(NamedTuple):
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
    monkeypatch.setenv("TERM", "xterm-256color")
    return folder


@pytest.fixture(autouse=True)
def _english():
    use_language("en")


@pytest.fixture(autouse=True)
def _charts_and_indices_derived_once(monkeypatch):
    monkeypatch.setattr(derivation, "derive_chart", _derive_chart)
    monkeypatch.setattr(index_derivation, "derive_indices", _derive_indices)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs the command line in this process."""

    def run(*arguments, input=""):
        data = input if isinstance(input, bytes) else input.encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        try:
            status = main([str(argument) for argument in arguments], CLOCK)
        except SystemExit as stop:
            status = stop.code
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture(autouse=True)
def clock():
    CLOCK.reset()
    return CLOCK
