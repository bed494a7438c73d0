"""Files that are missing, forbidden, linked, held open or oddly encoded."""

import os
import subprocess
import sys
import time
from pathlib import Path
from unittest.mock import Mock

import pytest
from bs4 import dammit

from bj_tui.storage import database, files
from bj_tui.wording.refusals import explain
from tests.support.context import new_context
from tests.support.systems import needed
from tests.support.tables import change_settings, play_rounds, refusal_of, resume, sit

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links and permissions")

# Each home is listed in one process, which has Python 3.14's `Path.exists` on any version.
LIST_EACH_HOME = """
import os, pathlib, sys
from bj_tui.cli.main import main
pathlib.Path.exists = lambda path: os.path.exists(path)
for os.environ["BJ_TUI_HOME"] in sys.argv[1:]:
    print(main(["sessions"]))
"""


@posix
def test_what_cannot_be_read_is_not_taken_for_missing(tmp_path):
    (forbidden := tmp_path / "forbidden").mkdir()
    homes = {name: tmp_path / name for name in ("saves.db", "config.toml", "last-good.db", "mode")}
    for name, home in homes.items():
        sit(context=new_context(home)).close()
        change_settings(new_context(home), coach=True)
        if name != "mode":
            (home / name).rename(forbidden / name)
            (home / name).symlink_to(forbidden / name)
    (homes["last-good.db"] / "saves.db").write_bytes(b"")
    (tmp_path / "linked").symlink_to(forbidden / "home")
    before = {path: path.lstat().st_ino for path in tmp_path.rglob("*")}
    (homes["mode"] / "saves.db").chmod(0), forbidden.chmod(0)
    command = [sys.executable, "-c", LIST_EACH_HOME, *homes.values(), tmp_path / "linked"]
    if os.geteuid() == 0:  # root would read them regardless
        drop = "--bounding-set=-dac_override,-dac_read_search"
        command = [needed("setpriv"), drop, "--inh-caps=-all", *command]
    result = subprocess.run(command, capture_output=True, text=True)
    forbidden.chmod(0o700)
    assert (result.stdout.split(), result.stderr.count("Permission denied")) == (["1"] * 5, 5)
    assert {path: path.lstat().st_ino for path in tmp_path.rglob("*")} == before


@posix
def test_linked_saves_are_repaired_where_they_are(home, tmp_path):
    play_rounds(sit(), 1).close()
    (disk := tmp_path / "disk").mkdir()
    (home / "saves.db").unlink()
    (home / "saves.db").symlink_to(disk / "saves.db")
    (disk / "saves.db").write_bytes(b"junk")
    assert resume().view.round == 1
    assert [path.read_bytes() for path in home.glob("saves-damaged-*")] == [b"junk"]
    disk.rename(tmp_path / "unmounted")
    assert "link to a folder that does not exist" in explain(refusal_of(resume))
    assert ((home / "saves.db").is_symlink(), disk.exists()) == (True, False)


@pytest.mark.parametrize(
    ("platform", "busy_for", "tries"), [("win32", 3, 4), ("win32", 99, 41), ("linux", 3, 1)]
)
def test_windows_retries_a_file_that_is_held_open(home, monkeypatch, platform, busy_for, tries):
    context, replace, calls = new_context(), Path.replace, []

    def held_open(source, target):
        calls.append(target)
        if len(calls) <= busy_for:
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", held_open)
    monkeypatch.setattr(files, "sys", Mock(platform=platform))
    monkeypatch.setattr(time, "sleep", Mock())
    if tries > busy_for:
        change_settings(context, coach=True)
    else:
        assert "Access is denied" in explain(refusal_of(change_settings, context, coach=True))
    assert len(calls) == tries
    assert [path.name for path in home.iterdir()] == ["config.toml"] * (tries > busy_for)


def test_a_commit_asks_the_drive_itself_to_flush(home):
    sit()
    with database.transaction(home / "saves.db", write=True) as saves:
        settings = [
            saves.execute(f"PRAGMA {each}").fetchone() for each in ("fullfsync", "synchronous")
        ]
    assert settings == [(1,), (3,)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_is_obeyed(home, encoding):
    home.mkdir()
    (home / "config.toml").write_bytes('\ufeff[tables."Ávila"]'.encode(encoding))
    assert list(new_context().preferences.config.own_tables) == ["Ávila"]


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"", ""),
        (b"caf\xe9 \x805", "café €5"),
        ('[tables."Ávila"]'.encode() + b"\xe9", None),
        (b"<?xml encoding='shift_jis'?>\x81\x40", None),
    ],
)
def test_no_installed_detector_is_ever_asked(monkeypatch, data, text):
    detector = Mock(**{"detect.return_value": {"encoding": "shift_jis"}})
    monkeypatch.setattr(dammit, "chardet_module", detector)
    read = files.text_of(data)
    assert (read and read.text, detector.detect.called) == (text, False)
