"""The terminal driver for Windows, which gives its input the same checks as on Linux."""

import ctypes
import sys
from ctypes.wintypes import DWORD, HANDLE
from typing import Any

from textual import events
from textual.geometry import Size

from bj_tui.ui.input.terminal import TerminalOutput, listen

assert sys.platform == "win32"  # tells the type checker to go no further elsewhere

from bj_tui.ui.compat import PatchedWindowsDriver, win32  # noqa: E402

_KEY_EVENT, _WINDOW_BUFFER_SIZE_EVENT = 1, 4
_MOST_RECORDS = 4096
_ENCODING = "utf-16-le"

# A console that cannot send sequences, such as Wine's, gives only the key's code and modifiers.
_LEFT_ALT, _EITHER_CTRL = 0x02, 0x0C
_SEQUENCES = {
    0x1B: "\x1b", 0x21: "\x1b[5~", 0x22: "\x1b[6~", 0x23: "\x1b[F", 0x24: "\x1b[H",
    0x25: "\x1b[D", 0x26: "\x1b[A", 0x27: "\x1b[C", 0x28: "\x1b[B", 0x2E: "\x1b[3~",
}  # fmt: skip


class WindowsDriver(PatchedWindowsDriver):
    """Reads the console through `Keyboard`, as the text that a terminal would send."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._output = TerminalOutput(super().write)
        self._console = HANDLE(win32.GetStdHandle(win32.STD_INPUT_HANDLE))

    def write(self, data: str) -> None:
        self._output.write(data)

    def adapt(self, *, mouse: bool, hover: bool, ascii_only: bool) -> None:
        """Apply the settings that concern the terminal."""
        self._output.adapt(mouse=mouse, hover=hover, ascii_only=ascii_only)

    def start_application_mode(self) -> None:
        # Keys typed before the first frame must not play.
        win32.KERNEL32.FlushConsoleInputBuffer(self._console)
        super().start_application_mode()
        self._output.start_mouse()

    def disable_input(self) -> None:
        self._output.stop_mouse()
        super().disable_input()
        win32.KERNEL32.FlushConsoleInputBuffer(self._console)  # or the shell would get the rest

    def run_input_thread(self) -> None:
        listen(self._read, _ENCODING, self.process_message, self.exit_event)

    def _read(self, seconds: float) -> bytes:
        """Return the text that arrives in this time, and report any new size of the window."""
        text = ""
        for record in self._read_records(seconds):
            if record.EventType == _KEY_EVENT:
                text += _text_of(record.Event.KeyEvent)
            elif record.EventType == _WINDOW_BUFFER_SIZE_EVENT:
                cells = record.Event.WindowBufferSizeEvent.dwSize
                size = Size(cells.X, cells.Y)
                self.process_message(events.Resize(size, size))
        return text.encode(_ENCODING, "surrogatepass")  # a record may be half of a character

    def _read_records(self, seconds: float) -> list[win32.INPUT_RECORD]:
        if win32.wait_for_handles([self._console], round(1000 * seconds)) is None:
            return []
        records, count = (win32.INPUT_RECORD * _MOST_RECORDS)(), DWORD()
        if not win32.KERNEL32.ReadConsoleInputW(
            self._console, records, _MOST_RECORDS, ctypes.byref(count)
        ):
            raise ctypes.WinError(ctypes.get_last_error())
        return list(records[: count.value])


def _text_of(key: win32.KEY_EVENT_RECORD) -> str:
    """Return what a terminal would send for this record. A release, or Shift alone, is nothing."""
    text: str = key.uChar.UnicodeChar
    if text == "\0":
        text = _SEQUENCES.get(key.wVirtualKeyCode, "")
    elif key.dwControlKeyState & (_LEFT_ALT | _EITHER_CTRL) == _LEFT_ALT:  # with Ctrl it is AltGr
        text = f"\x1b{text}"
    return text * int(key.wRepeatCount) if key.bKeyDown else ""
