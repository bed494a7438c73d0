"""Textual's POSIX driver, made safe for bad links. It leans on private names of Textual 8.2."""

import codecs
import os
import select
import signal
import termios
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from bj_tui.wording.plain_text import to_ascii

_STDOUT = 1
_OLD_MOUSE = "\x1b[M"
_MOST_TYPED_AT_ONCE = 8
_NOISE_LINGERS = 0.2  # seconds; a long paste comes in pieces
_RESET = b"\x1b[?1000l\x1b[?1006l\x1b[?1004l\x1b[?2004l\x1b[?7h\x1b[?1049l\x1b[?25h"


class Terminal(LinuxDriver):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        # Standard error, where Textual would draw, may be a log file.
        self._file = os.fdopen(_STDOUT, "w", encoding="utf-8", closefd=False)
        self._noisy_until, self._ascii_only = 0.0, False
        # After a dropped link the user's own terminal would be left speaking the kitty protocol.
        constants.DISABLE_KITTY_KEY = True  # type: ignore[misc]
        signal.signal(signal.SIGALRM, self._give_up)

    def write(self, data: str) -> None:
        super().write(to_ascii(data) if self._ascii_only else data)

    def adapt(self, *, mouse: bool, ascii_only: bool) -> None:
        if mouse != self._mouse:
            self._disable_mouse_support()
            self._mouse = mouse
            self._enable_mouse_support()
        if ascii_only != self._ascii_only:
            self._ascii_only = ascii_only
            self._app.refresh()

    def start_application_mode(self) -> None:
        with suppress(termios.error):  # keys typed before the first frame must not play
            termios.tcflush(self.fileno, termios.TCIFLUSH)
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def run_input_thread(self) -> None:
        parser, decoder = XTermParser(), codecs.getincrementaldecoder("utf-8")("replace")
        while not self.exit_event.is_set():
            data = self._read() if select.select([self.fileno], [], [], 0.05)[0] else b""
            text = decoder.decode(data, final=not data)  # half a character must not wait for a key
            try:
                self._deliver([*parser.feed(text)] if text else [], suspect=_OLD_MOUSE in text)
                self._deliver([*parser.tick()], suspect=True)  # a sequence that never made sense
            except Exception:  # a malformed report is no reason to end a game
                parser = XTermParser()

    def _read(self) -> bytes:
        with suppress(OSError):
            if data := os.read(self.fileno, 4096):
                return data
        os._exit(1)  # the terminal has gone without a SIGHUP, and all is saved already

    def _deliver(self, batch: list[Message], *, suspect: bool) -> None:
        """Keys that cannot have been typed become a paste, which plays nothing."""
        keys = [message for message in batch if isinstance(message, events.Key)]
        if keys and (_is_noise(keys, suspect) or time.monotonic() < self._noisy_until):
            self._noisy_until = time.monotonic() + _NOISE_LINGERS
            batch = [message for message in batch if message not in keys]
            batch.append(events.Paste("".join(_printable(keys))))
        for message in batch:
            self.process_message(message)

    def _enable_mouse_support(self) -> None:
        if self._mouse:  # clicks and the wheel, but not every movement
            self.write("\x1b[?1000h\x1b[?1006h")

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


def _printable(keys: Iterable[events.Key]) -> list[str]:
    return [key.character for key in keys if key.is_printable and key.character]


def _is_noise(keys: list[events.Key], suspect: bool) -> bool:
    """An unbracketed paste, bytes that are not text, or an escape sequence that spilled."""
    typed = _printable(keys)
    spilled = (suspect and bool(typed)) or ("^" in typed and len(keys) > 1)
    return len(typed) > _MOST_TYPED_AT_ONCE or "\ufffd" in typed or spilled
