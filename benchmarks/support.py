"""Drives a program in a real pty, and times what comes back."""

import argparse
import os
import re
import select
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pexpect

from bj_tui.game.position import Action
from bj_tui.services.store import MemoryStore
from bj_tui.services.table import TableService
from tests.support.words import TABLE_IS_UP

PROGRAM = str(Path(sys.executable).with_name("bj-tui"))
RELEASE_2 = "b6566f7"
ESCAPES = re.compile(rb"\x1b\[[0-9;?<>$]*[a-zA-Z]")
QUIET = 0.1  # seconds without output, after which a paint is over

_CHECKOUT = Path(__file__).parents[1]
_UNGUARDED_KEY = "\x1b[15~"  # F5, which does nothing


class Press(NamedTuple):
    seconds: float  # to the last byte
    bytes_sent: int
    is_ordinary_hit: bool  # one that leaves the hand in play


def both_releases(folder):
    """Return the commands that run release 2 and today's program, by name."""
    _cache_bytecode(_CHECKOUT)
    return {"release 2": _unpack_release_2(folder / "source"), "now": [PROGRAM]}


def _cache_bytecode(source):
    subprocess.run([sys.executable, "-m", "compileall", "-q", source / "bj_tui"], check=True)


def _unpack_release_2(folder):
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", RELEASE_2], cwd=_CHECKOUT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    _cache_bytecode(folder)
    start = f"import sys; sys.path.insert(0, {str(folder)!r}); from bj_tui.__main__ import start"
    return [sys.executable, "-c", f"{start}; sys.exit(start())"]


def environment(home):
    """Return the whole environment of a game with this home, on a terminal of 256 colours."""
    terminal = {"TERM": "xterm-256color", "LANG": "C.UTF-8"}
    return {"PATH": os.environ["PATH"], "BJ_TUI_HOME": str(home), **terminal}


def spawn(command, home, size=(80, 24)):
    """Start a command in a pty of this size, and return pexpect's handle on it."""
    child = pexpect.spawn(command[0], command[1:], dimensions=size[::-1], env=environment(home))
    child.delaybeforesend = None
    return child


class Timed:
    """A program at 80x24. No emulator reads its output, as that would be timed too."""

    def __init__(self, command, home, first_words=TABLE_IS_UP):
        self.child = spawn(command, home)
        self.first_frame = self.until(first_words, time.perf_counter())
        self.home, self._last_key = home, "\r"
        self.drain()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    def read(self, seconds):
        ready = select.select([self.child.child_fd], [], [], seconds)[0]
        return os.read(self.child.child_fd, 65536) if ready else b""

    def until(self, words, since):
        """Read until these words have come, and return the seconds since `since`."""
        seen = b""
        while words.encode() not in ESCAPES.sub(b"", seen):
            data = self.read(120)
            assert data, f"{words!r} never came"
            seen = seen[-4000:] + data
        return time.perf_counter() - since

    def drain(self, quiet=QUIET):
        """Return all that comes until the program has been quiet this long."""
        return b"".join(iter(lambda: self.read(quiet), b""))

    def press(self, key, quiet=QUIET):
        """Return the seconds from a key to the last byte of its answer, and the bytes sent."""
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
        with closing(sqlite3.connect(self.home / "saves.db")) as database:
            return database.execute("SELECT count(*) FROM rounds").fetchone()[0]

    @property
    def megabytes(self):
        status = Path(f"/proc/{self.child.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024


def twin_of(context, state):
    """Return the same game in memory, so that the cards are known without reading a screen."""
    return TableService(
        MemoryStore("twin", state), context.preferences.settings, context.strategy, context.clock
    )


def report(what, figure, target="", met=None):
    """Print one row of a benchmark's table."""
    verdict = "" if met is None else "met" if met else "MISSED"
    print(f"{what:<44}{figure:<40}{target:<12}{verdict}".rstrip(), flush=True)


def no_slower(name, time, time_of_release_2):
    """Return the target of a row and whether it was met, if the row is about today's program."""
    return ("release 2", time <= time_of_release_2) if name.startswith("now") else ()


def run_parts(parts):
    """Run the parts that the command line names, or all. Each is given an empty folder."""
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    chosen = parser.parse_args().parts or parts
    if unknown := set(chosen) - set(parts):
        parser.error(f"no part is called {min(unknown)}: choose from {', '.join(parts)}")
    for name in chosen:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder))
