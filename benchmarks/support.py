"""Drives a program in a real pty, and times what comes back."""

import os
import re
import select
import sys
import time
from pathlib import Path
from typing import NamedTuple

import pexpect

from bj_tui.storage.saves import Saves

PROGRAM = str(Path(sys.executable).with_name("bj-tui"))
ESCAPES = re.compile(rb"\x1b\[[0-9;?<>$]*[a-zA-Z]")
QUIET = 0.025  # seconds without output, after which a paint is over


class Press(NamedTuple):
    seconds: float
    bytes_sent: int
    is_ordinary_hit: bool  # one that leaves the hand in play


class Timed:
    """At 80x24 and 256 colours. No emulator reads the output, as that would be timed too."""

    def __init__(self, command, home, first_words):
        env = {"PATH": os.environ["PATH"], "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        self.child = pexpect.spawn(
            command[0], command[1:], dimensions=(24, 80), env=env | {"BJ_TUI_HOME": str(home)}
        )
        self.child.delaybeforesend = None
        self.first_frame = self.until(first_words, time.perf_counter())
        self._saves, self._last_key = Saves(home), None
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

    def play(self, quiet=QUIET):
        """Make a sensible move, and time it from the key to the paint that answers it."""
        position, key = self._position(), "\r"
        if position.active is not None:
            key = "n" if "decline" in position.actions else "hs"[position.hand.total.points >= 15]
        if key == self._last_key:
            self.child.send("x")  # any other key, or this one would be taken for a held key
            time.sleep(0.005)
        self._last_key, start = key, time.perf_counter()
        self.child.send(key)
        first = self.read(5)
        seconds = time.perf_counter() - start
        assert first, f"no answer to {key!r}"
        sent = first + self.drain(quiet)
        return Press(seconds, len(sent), key == "h" and self._position().active is not None)

    @property
    def rounds(self):
        return self._saves.latest().state.rounds

    def _position(self):
        return self._saves.latest().state.game().position

    @property
    def megabytes(self):
        status = Path(f"/proc/{self.child.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024


def report(what, figure, target="", met=None):
    verdict = "" if met is None else "met" if met else "MISSED"
    print(f"{what:<44}{figure:<34}{target:<16}{verdict}".rstrip(), flush=True)
