"""`python -m tests.support.console FILE` types into its own Windows console while an app reads it.

It writes to FILE, as JSON, the input that the app got and the text that its driver sent.
"""

import asyncio
import json
import sys
from ctypes import byref
from ctypes.wintypes import DWORD, HANDLE
from pathlib import Path
from unittest.mock import patch

from textual import events

from bj_tui.ui.compat import PatchedApp, WriterThread, win32
from bj_tui.ui.input.windows_driver import WindowsDriver

SHIFT = "\0"  # its record has no character
LEFT_ARROW, LEFT_ALT, ALT_GR = 0x25, 0x02, 0x0A
BURSTS = [
    *([text] for text in (f"{SHIFT}H", "\x1b[D", "\x1b[<0;3;4M", "🂡")),
    *(["\0", LEFT_ARROW], ["f", 0, LEFT_ALT], ["z", 0, ALT_GR]),  # from a console with no sequences
    *(["\x1b"], ["do you want lunch"]),
]


def type_at_once(text, key_code=0, modifiers=0):
    """Put each character's press and release in the console's input, in one call."""
    units = memoryview(text.encode("utf-16-le")).cast("H")
    records = (win32.INPUT_RECORD * (2 * len(units)))()
    for index, record in enumerate(records):
        record.EventType, key = 1, record.Event.KeyEvent
        key.bKeyDown, key.wRepeatCount = index % 2 == 0, 1
        key.wVirtualKeyCode, key.dwControlKeyState = key_code, modifiers
        key.uChar.UnicodeChar = chr(units[index // 2])
    console = HANDLE(win32.GetStdHandle(win32.STD_INPUT_HANDLE))
    assert win32.KERNEL32.WriteConsoleInputW(console, records, len(records), byref(DWORD()))


class Listener(PatchedApp):
    def __init__(self):
        super().__init__(WindowsDriver)
        self.heard = asyncio.Queue()

    async def on_event(self, event):
        if isinstance(event, events.InputEvent | events.Paste):
            self.heard.put_nowait(getattr(event, "key", type(event).__name__))
        else:
            await super().on_event(event)

    def on_ready(self):
        self.run_worker(self.try_everything)

    async def try_everything(self):
        heard = []
        for burst in BURSTS:
            type_at_once(*burst)
            heard.append(await self.heard.get())
        for mouse, hover, ascii_only in [(True, True, True), (True, False, False)]:
            self.driver.adapt(mouse=mouse, hover=hover, ascii_only=ascii_only)
            self.driver.write("<♠>")
        self.exit(heard)


if __name__ == "__main__":
    sent = []
    type_at_once("q")  # before the first frame
    with patch.object(WriterThread, "write", lambda _thread, text: sent.append(text)):
        heard = Listener().run(mouse=False)
    report = {"heard": heard, "sent": "".join(sent)}
    Path(sys.argv[1]).write_text(json.dumps(report))
