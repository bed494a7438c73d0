"""Moving an older file on to the present format loses nothing, whatever interrupts it."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.context import new_context
from tests.support.tables import refusal_of, resume

RICH = Path(__file__).parents[1] / "formats/1-rich"
RENAME = """
import os, sys
from bj_tui.storage import migration, saves as saves_module
from tests.support.context import new_context
saves = new_context().saves
entry = saves.find(sys.argv[1])
exec(sys.argv[2])
print(flush=True)
sys.stdin.readline()
saves.rename(entry, entry.name)
"""


@pytest.fixture(autouse=True)
def old_home(home):
    shutil.copytree(RICH, home)


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0], list(database.iterdump())


def everything(home):
    saves = new_context(home).saves
    found = {entry.name: (entry.state, list(saves.history(entry))) for entry in saves.sessions()}
    assert not saves.repairs
    return found


def writer(name, home, preparation=""):
    """Start a process that makes its first write once it is sent a line."""
    child = subprocess.Popen(
        [sys.executable, "-c", RENAME, name, preparation],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"BJ_TUI_HOME": str(home)},
        bufsize=0,
    )
    child.stdout.readline()
    return child


def test_reading_changes_nothing(cli, home):
    assert cli("history", "--session", "counted").status == 0
    assert (home / "saves.db").read_bytes() == (RICH / "saves.db").read_bytes()


@pytest.mark.parametrize(("format", "session"), [(1, "fresh"), (2, "lados")])
def test_the_first_write_keeps_the_old_file_and_shuts_out_its_release(home, format, session):
    shutil.copytree(RICH.with_name(f"{format}-rich"), home, dirs_exist_ok=True)
    old, context, shares = dump(home / "saves.db"), new_context(), []
    context.saves.on_migrating = shares.append
    context.saves.delete(context.saves.find(session))
    [kept] = home.glob(f"saves-format-{format}-*.db")
    assert dump(kept) == old
    assert shares[-1] == 1
    assert dump(home / "saves.db")[0] == 3  # a release refuses a higher number, at every write


def test_two_processes_may_start_at_once(home):
    before = everything(home)
    with writer("fresh", home) as first, writer("counted", home) as second:
        for child in (first, second):
            child.stdin.write(b"\n")
    assert (first.returncode, second.returncode) == (0, 0)
    assert everything(home) == before
    assert len(list(home.glob("saves-format-1-*.db"))) == 1


@pytest.mark.parametrize(
    "dies_at", ["saves.on_migrating", "migration.raise_format", "saves_module._refuse_if_taken"]
)
def test_a_kill_loses_nothing(home, dies_at):
    """It dies while copying the old file, after that, or with the new number not committed."""
    before, old = everything(home), dump(home / "saves.db")
    with writer("fresh", home, f"{dies_at} = lambda *_: os._exit(9)") as child:
        child.stdin.write(b"\n")
    assert (child.returncode, dump(home / "saves.db")) == (9, old)
    assert everything(home) == before
    resume("fresh").deal()
    assert [dump(kept) == old for kept in home.glob("saves-format-1-*.db")] in ([True], [True] * 2)


def test_a_full_disk_loses_nothing(home):
    resource = pytest.importorskip("resource", reason="needs POSIX: a limit on the size of files")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (8192, limits[1]))
    try:
        refusal = refusal_of(lambda: resume("fresh").deal())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert refusal.reason == "save_failed"
    assert (home / "saves.db").read_bytes() == (RICH / "saves.db").read_bytes()
    assert not list(home.glob("*format-1*"))
    assert resume("fresh").deal()
