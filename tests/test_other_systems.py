"""What can be checked of Windows without it."""

import ctypes
import sqlite3
import sys
from contextlib import closing
from pathlib import PureWindowsPath
from unittest.mock import Mock

import pytest

from bj_tui.simulation import pool
from bj_tui.storage.database import uri_of
from bj_tui.wording.language import language, use_language


@pytest.mark.parametrize(
    ("path", "uri"),
    [  # the forms of sqlite.org/uri.html, which allows no host
        (r"C:\Users\a b\saves.db", "file:///C:/Users/a%20b/saves.db"),
        (r"\\server\homes\saves.db", "file:////server/homes/saves.db"),
    ],
)
def test_a_windows_home_has_a_uri_that_sqlite_takes(path, uri):
    assert uri_of(PureWindowsPath(path)) == uri


def test_a_home_may_hold_any_character_that_the_system_allows(tmp_path):
    path = tmp_path / ("ab#c%d é.db" if sys.platform == "win32" else "a?b#c%d é.db")
    with closing(sqlite3.connect(uri_of(path), uri=True)) as database:
        database.execute("CREATE TABLE t (x)")
    assert path.exists()


@pytest.mark.parametrize(("identifier", "code"), [(0x080A, "es"), (0x0C0A, "es"), (0x0409, "en")])
def test_windows_has_its_own_word_for_the_language(monkeypatch, identifier, code):
    monkeypatch.delenv("LANG")
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(ctypes, "windll", Mock(), raising=False)
    ctypes.windll.kernel32.GetUserDefaultUILanguage.return_value = identifier
    use_language("auto")
    assert language() == code


def test_windows_gets_no_more_workers_than_its_pool_allows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(ctypes, "windll", Mock(), raising=False)
    monkeypatch.setattr(pool, "ProcessPoolExecutor", Mock())
    list(pool.in_order(iter([]), 62))
    assert pool.ProcessPoolExecutor.call_args.args[0] == 61
