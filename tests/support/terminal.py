"""The installed program in a real pty, read as a terminal would show it."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pexpect
import pyte
import pytest

PROGRAM = str(Path(sys.executable).with_name("bj-tui"))
# Seconds after which a key counts as a new press. One sent at the instant of a paint may not play.
PAST_THE_GUARD = 0.2


class Terminal:
    def __init__(self, *arguments, program=PROGRAM, size=(80, 24), env=None):
        self.screen, self.output = pyte.Screen(*size), b""
        self._stream = pyte.ByteStream(self.screen)
        self.child = pexpect.spawn(
            program,
            list(arguments),
            dimensions=size[::-1],
            env={**os.environ, **(env or {})},
            # Tests that a script runs with `&` would pass on an ignored Ctrl+C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def read(self, seconds=0.05):
        """What arrives next, within this time; None once the program has gone."""
        try:
            data = self.child.read_nonblocking(65536, seconds)
        except pexpect.TIMEOUT:
            return b""
        except pexpect.EOF:
            return None
        self.output += data
        self._stream.feed(data.replace(b"\x1b[<u", b""))  # pyte would print the "u"
        return data

    def watch(self, seconds):
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0 and self.read(left) is not None:
            pass

    def see(self, text, timeout=30):
        end = time.monotonic() + timeout
        while text not in self.text:
            assert self.read() is not None, f"it ended before showing {text!r}:\n{self.text}"
            assert time.monotonic() < end, f"{text!r} is not in\n{self.text}"
        return self

    def send(self, data):
        self.child.send(data)
        return self

    def press(self, key, then):
        self.watch(PAST_THE_GUARD)
        return self.send(key).see(then)

    def click(self, label):
        y = max(y for y, line in enumerate(self.screen.display) if label in line)
        x = self.screen.display[y].index(label)
        return self.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def ended(self, timeout=15):
        """The exit status, or minus the signal."""
        end = time.monotonic() + timeout
        while self.read() is not None:
            assert time.monotonic() < end, f"it is still running:\n{self.text}"
        self.child.wait()
        return -self.child.signalstatus if self.child.signalstatus else self.child.exitstatus

    @property
    def is_restored(self):
        last = self.output.rfind
        modes_off = all(
            last(b"\x1b[?%dl" % mode) >= last(b"\x1b[?%dh" % mode)
            for mode in (1049, 1000, 1002, 1003, 2004)
        )
        return modes_off and last(b"\x1b[?25h") > last(b"\x1b[?25l")


def run(*arguments, input=""):
    return subprocess.run(
        [PROGRAM, *arguments], input=input, capture_output=True, text=True, timeout=60, check=False
    )


def state(*arguments):
    """Where a new login finds the game."""
    return json.loads(run("--json", *arguments).stdout)


def needed(program):
    """Its path. Without it a test skips, except in CI, which installs it."""
    path = shutil.which(program, path=f"{os.environ['PATH']}:/usr/sbin")
    if not path:
        (pytest.fail if os.environ.get("BJ_TUI_NO_SKIPS") else pytest.skip)(f"no {program} here")
    return path


def is_running(pid):
    status = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return bool(status.stdout.strip()) and not status.stdout.strip().startswith("Z")


def eventually(condition, timeout=15):
    end = time.monotonic() + timeout
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.05)
    return True
