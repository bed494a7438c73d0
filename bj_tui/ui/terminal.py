"""Textual's POSIX driver, made safe for bad links. It leans on private names of Textual 8.2."""

import os
import select
import signal
import sys
import time
from contextlib import suppress
from typing import Any

from textual import constants
from textual.drivers.linux_driver import LinuxDriver

from bj_tui.ui.keyboard import ESCAPE_SECONDS, Keyboard
from bj_tui.wording.plain_text import to_ascii

assert sys.platform != "win32"  # tells the type checker to go no further there

import termios  # noqa: E402

_STDOUT = 1
_MOUSE_OFF = "\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[?1006l"
_RESET = f"{_MOUSE_OFF}\x1b[?1004l\x1b[?2004l\x1b[?7h\x1b[?1049l\x1b[?25h".encode()


class Terminal(LinuxDriver):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        # Standard error, where Textual would draw, may be a log file.
        self._file = os.fdopen(_STDOUT, "w", encoding="utf-8", closefd=False)
        self._ascii_only = self._hover = False
        # After a dropped link the user's own terminal would be left speaking the kitty protocol.
        constants.DISABLE_KITTY_KEY = True  # type: ignore[misc]
        signal.signal(signal.SIGALRM, self._give_up)

    def write(self, data: str) -> None:
        super().write(to_ascii(data) if self._ascii_only else data)

    def adapt(self, *, mouse: bool, hover: bool, ascii_only: bool) -> None:
        if (mouse, hover) != (self._mouse, self._hover):
            self._disable_mouse_support()
            self._mouse, self._hover = mouse, hover
            self._enable_mouse_support()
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

    def _enable_mouse_support(self) -> None:
        if self._mouse:
            every_movement = "\x1b[?1003h" if self._hover else "\x1b[?1002h"  # or drags alone
            self.write(f"\x1b[?1000h{every_movement}\x1b[?1006h")

    def _disable_mouse_support(self) -> None:
        if self._mouse:
            self.write(_MOUSE_OFF)

    def _query_in_band_window_resize(self) -> None:
        """SIGWINCH does as well, and leaves no mode behind on a dropped link."""

    def _sigcont_application(self, *_signal: object) -> None:
        # After a bare SIGSTOP it never left; starting twice would take raw mode for the original.
        if not (self._key_thread and self._key_thread.is_alive()):
            super()._sigcont_application()
        self._loop.call_soon_threadsafe(self._app.refresh)

    def _give_up(self, *_signal: object) -> None:
        """An exit is overdue, because stalled output blocks the app: restore what can be."""
        with suppress(OSError, termios.error):
            if self.attrs_before:
                termios.tcsetattr(self.fileno, termios.TCSANOW, self.attrs_before)
            if select.select([], [_STDOUT], [], 0)[1]:
                os.write(_STDOUT, _RESET)
        os._exit(1)
