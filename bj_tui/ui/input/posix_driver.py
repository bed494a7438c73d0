"""The terminal driver for Linux and macOS, made safe for slow and dropped links."""

import os
import select
import signal
import sys
from contextlib import suppress
from typing import Any

from bj_tui.ui.input.terminal import MOUSE_OFF, TerminalOutput, listen

assert sys.platform != "win32"  # tells the type checker to go no further there

import termios  # noqa: E402

from bj_tui.ui.compat import PatchedLinuxDriver  # noqa: E402

_STDOUT = 1
_SLOW_EXIT_SECONDS = 60
_RESET = f"{MOUSE_OFF}\x1b[?1004l\x1b[?2004l\x1b[?7h\x1b[?1049l\x1b[?25h".encode()


class PosixDriver(PatchedLinuxDriver):
    """Reads input through `Keyboard`, and gives the terminal back however the game ends."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._output = TerminalOutput(super().write)
        signal.signal(signal.SIGALRM, self._on_exit_deadline)

    def write(self, data: str) -> None:
        self._output.write(data)

    def adapt(self, *, mouse: bool, hover: bool, ascii_only: bool) -> None:
        """Apply the settings that concern the terminal."""
        self._output.adapt(mouse=mouse, hover=hover, ascii_only=ascii_only)

    def start_application_mode(self) -> None:
        with suppress(termios.error):  # keys typed before the first frame must not play
            termios.tcflush(self.fileno, termios.TCIFLUSH)
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self._output.start_mouse()

    def disable_input(self) -> None:
        self._output.stop_mouse()
        super().disable_input()

    def run_input_thread(self) -> None:
        listen(self._read, "utf-8", self.process_message, self.exit_event)

    def _read(self, seconds: float) -> bytes:
        if not select.select([self.fileno], [], [], seconds)[0]:
            return b""
        with suppress(OSError):
            if data := os.read(self.fileno, 4096):
                return data
        os._exit(1)  # the terminal has gone without a SIGHUP, and all is saved already

    def _on_exit_deadline(self, *_signal: object) -> None:
        """Give up if the output has stalled. If it has not, the machine is only busy: wait on."""
        if _can_write():
            signal.signal(signal.SIGALRM, self._give_up)
            signal.alarm(_SLOW_EXIT_SECONDS)
        else:
            self._give_up()

    def _give_up(self, *_signal: object) -> None:
        """Restore what can be restored and exit, because a tidy exit has not come."""
        with suppress(OSError, termios.error):
            if self.attrs_before:
                termios.tcsetattr(self.fileno, termios.TCSANOW, self.attrs_before)
            if _can_write():
                os.write(_STDOUT, _RESET)
        os._exit(1)


def _can_write() -> bool:
    return bool(select.select([], [_STDOUT], [], 0)[1])
