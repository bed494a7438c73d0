"""The terminal driver for Linux and macOS, made safe for slow and dropped links."""

import os
import select
import signal
import sys
import time
from contextlib import suppress
from typing import Any

from bj_tui.ui.input.keyboard import Keyboard
from bj_tui.ui.input.timing import ESCAPE_SECONDS
from bj_tui.wording.plain_text import to_ascii

assert sys.platform != "win32"  # tells the type checker to go no further there

import termios  # noqa: E402

from bj_tui.ui.compat import MOUSE_OFF, PatchedLinuxDriver  # noqa: E402

_STDOUT = 1
_RESET = f"{MOUSE_OFF}\x1b[?1004l\x1b[?2004l\x1b[?7h\x1b[?1049l\x1b[?25h".encode()


class PosixDriver(PatchedLinuxDriver):
    """Reads input through `Keyboard`, and gives the terminal back however the game ends."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._ascii_only = False
        signal.signal(signal.SIGALRM, self._give_up)

    def write(self, data: str) -> None:
        super().write(to_ascii(data) if self._ascii_only else data)

    def adapt(self, *, mouse: bool, hover: bool, ascii_only: bool) -> None:
        """Apply the settings that concern the terminal."""
        self.use_mouse(mouse=mouse, hover=hover)
        self._ascii_only = ascii_only

    def start_application_mode(self) -> None:
        with suppress(termios.error):  # keys typed before the first frame must not play
            termios.tcflush(self.fileno, termios.TCIFLUSH)
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def run_input_thread(self) -> None:
        keyboard = Keyboard()
        while not self.exit_event.is_set():
            is_ready = select.select([self.fileno], [], [], ESCAPE_SECONDS)[0]
            for message in keyboard.feed(self._read() if is_ready else b"", time.monotonic()):
                self.process_message(message)

    def _read(self) -> bytes:
        with suppress(OSError):
            if data := os.read(self.fileno, 4096):
                return data
        os._exit(1)  # the terminal has gone without a SIGHUP, and all is saved already

    def _give_up(self, *_signal: object) -> None:
        """Restore what can be restored and exit, when stalled output blocks a tidy exit."""
        with suppress(OSError, termios.error):
            if self.attrs_before:
                termios.tcsetattr(self.fileno, termios.TCSANOW, self.attrs_before)
            if select.select([], [_STDOUT], [], 0)[1]:
                os.write(_STDOUT, _RESET)
        os._exit(1)
