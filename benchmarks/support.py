"""Drives a program in a real pty, and times what comes back."""

import os
import re
import select
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pexpect

from bj_tui.game.position import Action
from bj_tui.services.store import MemoryStore
from bj_tui.services.table import TableService

PROGRAM = str(Path(sys.executable).with_name("bj-tui"))
RELEASE_1 = "be9582d"
ESCAPES = re.compile(rb"\x1b\[[0-9;?<>$]*[a-zA-Z]")
QUIET = 0.1  # seconds without output, after which a paint is over

_UNGUARDED_KEY = "\x1b[15~"  # F5, which does nothing


class Press(NamedTuple):
    seconds: float  # to the last byte
    bytes_sent: int
    is_ordinary_hit: bool  # one that leaves the hand in play


def release_1(folder):
    """The command that runs it, from this repository's history."""
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", RELEASE_1], cwd=Path(__file__).parents[1])
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    subprocess.run([sys.executable, "-m", "compileall", "-q", folder / "bj_tui"], check=True)
    start = f"import sys; sys.path.insert(0, {str(folder)!r}); from bj_tui.cli.main import main"
    return [sys.executable, "-c", f"{start}; sys.exit(main())"]


class Timed:
    """At 80x24 and 256 colours. No emulator reads the output, as that would be timed too."""

    def __init__(self, command, home, first_words):
        env = {"PATH": os.environ["PATH"], "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        self.child = pexpect.spawn(
            command[0], command[1:], dimensions=(24, 80), env=env | {"BJ_TUI_HOME": str(home)}
        )
        self.child.delaybeforesend = None
        self.first_frame = self.until(first_words, time.perf_counter())
        self._home, self._last_key = home, "\r"
        self.drain()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    def read(self, seconds):
        ready = select.select([self.child.child_fd], [], [], seconds)[0]
        return os.read(self.child.child_fd, 65536) if ready else b""

    def until(self, words, since):
        seen = b""
        while words.encode() not in ESCAPES.sub(b"", seen):
            data = self.read(120)
            assert data, f"{words!r} never came"
            seen = seen[-4000:] + data
        return time.perf_counter() - since

    def drain(self, quiet=QUIET):
        return b"".join(iter(lambda: self.read(quiet), b""))

    def press(self, key, quiet=QUIET):
        """The seconds from a key to the last byte that answers it, and how many bytes those are."""
        if key == self._last_key:
            self.child.send(_UNGUARDED_KEY)  # or this one would wait, in case it is being held
            time.sleep(0.01)
        self._last_key, start = key, time.perf_counter()
        self.child.send(key)
        data, sent = self.read(5), 0
        assert data, f"no answer to {key!r}"
        while data:
            seconds, sent = time.perf_counter() - start, sent + len(data)
            data = self.read(quiet)
        return seconds, sent

    def play(self, twin, quiet=QUIET):
        """Make a sensible move, here and at `twin`, a table with the same seed."""
        position = twin.view.position
        if position.active is None:
            key, views = "\r", twin.deal()
        else:
            move = "hit" if position.hand.total.points < 15 else "stand"
            move = "decline" if "decline" in position.actions else move
            key, views = {"hit": "h", "stand": "s", "decline": "n"}[move], twin.act(Action(move))
        is_ordinary_hit = key == "h" and views[-1].position.active is not None
        return Press(*self.press(key, quiet), is_ordinary_hit)

    @property
    def rounds(self):
        with closing(sqlite3.connect(self._home / "saves.db")) as database:
            return database.execute("SELECT count(*) FROM rounds").fetchone()[0]

    @property
    def megabytes(self):
        status = Path(f"/proc/{self.child.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024


def twin_of(context, state):
    """The same game in memory, so that the benchmark knows the cards without reading a screen."""
    return TableService(
        MemoryStore("twin", state), context.preferences.settings, context.strategy, context.clock
    )


def report(what, figure, target="", met=None):
    verdict = "" if met is None else "met" if met else "MISSED"
    print(f"{what:<44}{figure:<40}{target:<12}{verdict}".rstrip(), flush=True)
