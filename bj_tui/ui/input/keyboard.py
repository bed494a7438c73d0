"""Splits what a terminal sends into keys, mouse reports and pastes, however the link cut it.

Textual's parser gives up on a sequence after a tenth of a second, and plays its tail as keys: the
tail of Left is D, which doubles. So it is only ever given whole sequences. This module has no
clock and no I/O.
"""

import codecs
import re
from collections.abc import Iterator

from textual import events
from textual.message import Message

from bj_tui.ui.compat import parse_input
from bj_tui.ui.input.timing import ESCAPE_SECONDS, LONGEST_CUT, PASTE_GAP

_LONGEST_SEQUENCE, _LONGEST_PASTE = 32, 1000

_ESC, _PASTE_START, _PASTE_END = "\x1b", "\x1b[200~", "\x1b[201~"
_TAILS = "[O\x7f\t"  # how the rest of a sequence begins, if it is not a plain character
_WHOLE = re.compile(
    r"""\x1b(?:
        \[M.{3}                     # an old mouse report
      | \[\[.                       # the Linux console's function keys
      | \[\d+\$                     # rxvt's shifted keys
      | \[(?![M\[])[ -?]*[@-~]      # any other control sequence
      | O[0-9;]*[@-~]               # application mode
      | [^\[O\x1b]                  # Alt and a key
    )""",
    re.DOTALL | re.VERBOSE,
)
_BEGUN = re.compile(r"\x1b(?:\[M.{0,2}|\[\[|\[[ -?]{0,64}|O[0-9;]{0,64})?\Z", re.DOTALL)
# What can be typed too fast to arrive key by key, and can play nothing: chips, deleting, Tab.
_TYPED_AT_ONCE = re.compile(r"[0-9+\-=\x7f\x08\t]+")


class Keyboard:
    """Turns bytes into Textual's events, holding back an escape sequence until it is whole."""

    def __init__(self, encoding: str = "utf-8") -> None:
        self._decoder = codecs.getincrementaldecoder(encoding)("replace")
        self._begun = ""  # a sequence that is not yet whole
        self._was_escape = False  # its ESC has been passed on as the Escape key
        self._pasted: str | None = None
        self._heard_at = self._pasted_at = -LONGEST_CUT

    def feed(self, data: bytes, now: float) -> list[Message]:
        """Return the events that these bytes complete. With no data, only let time pass."""
        messages = list(self._after_silence(now - self._heard_at))
        if data:
            self._heard_at = now
            messages += self._read(self._decoder.decode(data), now)
        return messages

    def _after_silence(self, seconds: float) -> Iterator[Message]:
        is_lone_escape = self._begun == _ESC and self._pasted is None
        if is_lone_escape and seconds >= ESCAPE_SECONDS and not self._was_escape:
            self._was_escape = True
            yield events.Key("escape", _ESC)
        if seconds > LONGEST_CUT:
            if self._pasted is not None or len(self._begun) > 1:
                yield events.Paste(self._pasted or "")
            self._begun, self._was_escape, self._pasted = "", False, None
            self._decoder.reset()

    def _read(self, text: str, now: float) -> Iterator[Message]:
        if self._was_escape and self._begun == _ESC and text[:1] not in _TAILS:
            self._begun, self._was_escape = "", False
        text, self._begun = self._begun + text, ""
        while text:
            if self._pasted is not None:
                pasted, end, text = text.partition(_PASTE_END)
                if not end:
                    cut = max(pasted.rfind(_ESC), 0)
                    if _PASTE_END.startswith(pasted[cut:]):
                        pasted, self._begun = pasted[:cut], pasted[cut:]
                self._pasted = (self._pasted + pasted)[:_LONGEST_PASTE]
                if end:
                    yield events.Paste(self._pasted)
                    self._pasted = None
            elif not text.startswith(_ESC):
                typed, escape, rest = text.partition(_ESC)
                text = escape + rest
                yield from self._typed(typed, now)
            elif whole := _WHOLE.match(text):
                text = text[whole.end() :]
                yield from self._sequence(whole[0], now)
            elif _BEGUN.match(text):
                self._begun, text = text, ""
            else:  # Escape before another sequence, or a sequence that makes no sense
                text, self._was_escape = text[1:], False
                if text.startswith(_ESC):
                    yield events.Key("escape", _ESC)

    def _sequence(self, sequence: str, now: float) -> Iterator[Message]:
        was_escape, self._was_escape = self._was_escape, False
        if sequence == _PASTE_START:
            self._pasted = ""
        elif was_escape:  # that may have closed the screen which this was meant for
            yield events.Paste("")
        elif len(sequence) <= _LONGEST_SEQUENCE and now - self._pasted_at > PASTE_GAP:
            yield from parse_input(sequence)

    def _typed(self, text: str, now: float) -> Iterator[Message]:
        """Yield keys for typed text. Text that arrives all at once is a paste, marked or not."""
        is_burst = len(text) > 1 and not _TYPED_AT_ONCE.fullmatch(text)
        if is_burst or "\ufffd" in text or now - self._pasted_at < PASTE_GAP:
            self._pasted_at = now
            yield events.Paste(text[:_LONGEST_PASTE])
        else:
            yield from parse_input(text[:_LONGEST_PASTE])
