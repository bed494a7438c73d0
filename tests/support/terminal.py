"""The installed program in a real pty, read as a terminal would show it.

Nothing here pauses in place of a condition, and every wait fails after `PATIENCE`.
"""

import os
import re
import signal
import sqlite3
import subprocess
import sys
import sysconfig
import time
from contextlib import closing
from pathlib import Path

import pexpect
import pyte

from tests.support import words
from tests.support.systems import posix_only

if sys.platform != "win32":
    import termios

PROGRAM = str(Path(sysconfig.get_path("scripts"), "bj-tui"))
PATIENCE = 120  # seconds
needs_pty = posix_only("a pty")

# Ctrl+L between two idle reports, so that it cannot run into a key and be taken for a paste.
REPAINT = "\x1b[0n\x0c\x1b[0n"
_CURSOR_MOVE = rb"\x1b\[\d+;\d+H"  # one of these ends each frame


class Terminal:
    """A program in a pty. `output` is all that it has written, and `text` is what is on show."""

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
        self.child.ptyproc.delayafterclose = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.kill(signal.SIGKILL)
        self.ended()
        self.child.close()

    @property
    def text(self):
        rows, columns = range(self.screen.lines), range(self.screen.columns)
        cells = self.screen.buffer  # pyte's own `display` measures every character, slowly
        return "\n".join("".join(cells[y][x].data for x in columns) for y in rows)

    def read(self, seconds=0.05):
        """Return what arrives next within this time, or None once the program has gone."""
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
        """Read for this long. It is for recording: a test waits with `until` or `see`."""
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0 and self.read(left) is not None:
            pass

    def until(self, condition, what):
        """Read until the condition holds."""
        end = time.monotonic() + PATIENCE
        while not condition():
            assert self.read() is not None, f"it ended before {what}:\n{self.text}"
            assert time.monotonic() < end, f"{what} never came:\n{self.text}"
        return self

    def see(self, text):
        """Read until this text is on the screen."""
        return self.until(lambda: text in self.text, repr(text))

    def send(self, data):
        self.child.send(data)
        return self

    def await_table(self, text=words.TABLE_IS_UP):
        """Wait for the table to show this text and come to rest, after a start or another screen.

        It takes several frames, and no key is answered before the last.
        """
        return self.see(text).send(words.UNUSED_KEY).see(words.UNUSED_KEY)

    def has_repainted_since(self, length):
        """Return whether a frame from top to bottom has come since the output was this long."""
        rows = (rb"\x1b\[%d;1H[^\n]*" % (y + 1) for y in range(self.screen.lines))
        return bool(re.search(b"\n".join(rows) + _CURSOR_MOVE, self.output[length:]))

    def repaint(self):
        """Have the full screen painted again, and wait for it.

        The game has then noted that the frame before was shown. It has also seen a key that plays
        nothing, so the next key passes its guards however soon it comes.
        """
        length = len(self.output)
        return self.send(REPAINT).until(lambda: self.has_repainted_since(length), "a repaint")

    def press(self, key, then):
        """Press a key on the full screen, and wait for the words that it brings."""
        return self.repaint().send(key).see(then)

    def position_of(self, label):
        """Return the lowest place of a label, as a mouse report gives it."""
        lines = self.text.splitlines()
        y = max(y for y, line in enumerate(lines) if label in line)
        return f"{lines[y].index(label) + 1};{y + 1}"

    def click(self, label):
        position = self.repaint().position_of(label)
        return self.send(f"\x1b[<0;{position}M\x1b[<0;{position}m")

    def freeze(self, home):
        """Stop the program, at an instant when it has no database in `home` locked."""

        def is_stopped_with_no_lock():
            self.child.kill(signal.SIGSTOP)
            eventually(lambda: process_state(self.child.pid) == "T")
            if not (is_free := all(map(_is_unlocked, home.glob("*.db*")))):
                self.child.kill(signal.SIGCONT)
            return is_free

        eventually(is_stopped_with_no_lock)

    def ended(self):
        """Wait for the program to end. Return its exit status, or minus the signal."""
        end = time.monotonic() + PATIENCE
        while self.read() is not None:
            assert time.monotonic() < end, f"it is still running:\n{self.text}"
        eventually(lambda: not self.child.isalive())
        return -self.child.signalstatus if self.child.signalstatus else self.child.exitstatus

    @property
    def modes(self):
        """The numbers of the terminal's private modes that are switched on. 25 is the cursor."""
        changes = re.findall(rb"\x1b\[\?(\d+)([hl])", self.output)
        last = {7: b"h", 25: b"h"} | {int(mode): switch for mode, switch in changes}
        return {mode for mode, switch in last.items() if switch == b"h"}

    @property
    def is_restored(self):
        """Whether the terminal is as a shell expects it: wrapping, with a cursor and an echo."""
        *_, local_flags, _in_speed, _out_speed, _keys = termios.tcgetattr(self.child.child_fd)
        return self.modes == {7, 25} and bool(local_flags & termios.ECHO)


def _is_unlocked(path):
    with closing(sqlite3.connect(path, timeout=0)) as database:
        try:
            database.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError:
            return False
    return True


def process_state(pid):
    """Return the letter that `ps` gives a process, such as T for stopped, or "" if it has gone."""
    status = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return status.stdout.strip()[:1]


def is_running(pid):
    return process_state(pid) not in ("", "Z")


def eventually(condition):
    """Wait until the condition holds, and return True."""
    end = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.02)
    return True
