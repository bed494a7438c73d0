"""What the drivers of all systems share: the loop that reads input, and the settings for output."""

import time
from collections.abc import Callable
from threading import Event

from textual.message import Message

from bj_tui.ui.input.keyboard import Keyboard
from bj_tui.ui.input.timing import ESCAPE_SECONDS
from bj_tui.wording.plain_text import to_ascii

MOUSE_OFF = "\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[?1006l"


def listen(
    read: Callable[[float], bytes], encoding: str, deliver: Callable[[Message], None], stop: Event
) -> None:
    """Pass input through a `Keyboard` to `deliver`, until `stop` is set.

    `read` returns the bytes that arrive within the seconds that it is given, if any do.
    """
    keyboard = Keyboard(encoding)
    while not stop.is_set():
        for message in keyboard.feed(read(ESCAPE_SECONDS), time.perf_counter()):
            deliver(message)


class TerminalOutput:
    """Writes to the terminal in ASCII or not, and asks it for mouse reports or not.

    Textual decides about the mouse once, and always asks for hover. So the app runs with
    `mouse=False`, and leaves the mouse to this class.
    """

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write
        self._mouse = self._hover = self._ascii_only = False

    def write(self, text: str) -> None:
        """Send text to the terminal, in the character set that was asked for."""
        self._write(to_ascii(text) if self._ascii_only else text)

    def adapt(self, *, mouse: bool, hover: bool, ascii_only: bool) -> None:
        """Apply the settings that concern the terminal, at once."""
        self._ascii_only = ascii_only
        if (mouse, hover) != (self._mouse, self._hover):
            self.stop_mouse()
            self._mouse, self._hover = mouse, hover
            self.start_mouse()

    def start_mouse(self) -> None:
        """Switch on the mouse reports that the settings ask for."""
        if self._mouse:
            movements = "\x1b[?1003h" if self._hover else "\x1b[?1002h"  # all, or only drags
            self._write(f"\x1b[?1000h{movements}\x1b[?1006h")

    def stop_mouse(self) -> None:
        """Switch mouse reports off, if the settings have switched them on."""
        if self._mouse:
            self._write(MOUSE_OFF)
