"""Making text safe for any terminal: ASCII stand-ins, and excerpts of what a user typed."""

import locale
import os
import re
import shlex
import sys
import unicodedata
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from bj_tui.parsing.names import is_control

# Terminals disagree on whether these join their neighbours: the joiners, variation selectors,
# skin tones, keycaps and the tags of a flag.
JOINERS = re.compile("[\u200c\u200d\ufe00-\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]")
FLAG_LETTERS = {0x1F1E6 + index: ord("A") + index for index in range(26)}

_LOOKALIKES = {
    "♠": "s", "♥": "h", "♦": "d", "♣": "c", "●": "o", "○": "o", "•": "*", "★": "*", "◆": "*",
    "▶": ">", "◀": "<", "→": ">", "←": "<", "▲": "^", "▼": "v", "↑": "^", "↓": "v", "⌫": "<",
    "“": '"', "”": '"', "«": '"', "»": '"', "‘": "'", "’": "'", "¿": " ", "¡": " ", "·": "-",
    "–": "-", "—": "-", "−": "-", "…": ".", "×": "x", "÷": "/", "±": "~", "≥": ">", "✓": "+",
    "✗": "x", "▀": "'", "▄": ".", "▔": "-", "▁": "_", "▂": "_", "▃": ".", "░": ":", "▒": ":",
    "━": "=", "▆": "=", "═": "=",
    **dict.fromkeys("─╴╶╸╺┄╌", "-"),
    **dict.fromkeys("│┃║▏▕▎▊▌▐┆", "|"),
}  # fmt: skip


@lru_cache(maxsize=1024)
def _ascii_for(character: str) -> str:
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    if "\u2800" <= character <= "\u28ff":  # Braille, in which circles are drawn
        return "."
    if "\u2500" <= character <= "\u259f":  # corners and blocks
        return "+" if character < "\u2580" else "#"
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return ""
    bare = unicodedata.normalize("NFKD", character)[0]
    width = 2 if unicodedata.east_asian_width(character) in "WF" else 1
    return (bare if bare.isascii() else "?") * width


def to_ascii(text: str) -> str:
    """Return the nearest ASCII text that takes up the same columns."""
    return text if text.isascii() else "".join(map(_ascii_for, text))


def wants_ascii(setting: str) -> bool:
    """Return whether to draw in ASCII, given the setting "on", "off" or "auto"."""
    return setting == "on" or (setting == "auto" and not _locale_is_utf8())


def _locale_is_utf8() -> bool:
    if sys.platform == "win32":
        return True
    chosen = _ctype_at_start()
    asked = os.environ.get("LC_ALL") or chosen or os.environ.get("LANG", "")
    if chosen == os.environ.get(
        "LC_CTYPE", ""
    ):  # Python did not change it, so the encoding is real
        asked += locale.getencoding() if asked not in ("", "C", "POSIX") else ""
    return "utf" in asked.lower()


def _ctype_at_start() -> str:
    """Return LC_CTYPE as it was when the process started.

    Python changes it to UTF-8 if the locale is C or is not installed (PEP 538).
    """
    now = os.environ.get("LC_CTYPE", "")
    if now in ("C.UTF-8", "C.utf8", "UTF-8"):
        with suppress(OSError):  # Linux keeps the environment that a process was given
            given = Path("/proc/self/environ").read_bytes().split(b"\0")
            found = (entry.partition(b"=")[2] for entry in given if entry.startswith(b"LC_CTYPE="))
            return os.fsdecode(next(found, b""))
    return now


def is_right_to_left(character: str) -> bool:
    """Return whether this is a letter of a script such as Hebrew or Arabic."""
    return unicodedata.bidirectional(character) in ("R", "AL")


def shell_word(name: str, *, ascii_only: bool = False) -> str:
    """Quote a name for a command that will be copied from the screen.

    A character that the screen would not show as it is becomes its bytes, as in $'\\xe2\\x80\\x8d'.
    """

    def is_altered(character: str) -> bool:
        is_emoji_part = JOINERS.match(character) or ord(character) in FLAG_LETTERS
        is_replaced = ascii_only and not character.isascii()
        return bool(is_emoji_part or is_replaced or is_right_to_left(character))

    def escaped(character: str) -> str:
        if is_altered(character) or character in "\\'":
            return "".join(f"\\x{byte:02x}" for byte in character.encode())
        return character

    return f"$'{''.join(map(escaped, name))}'" if any(map(is_altered, name)) else shlex.quote(name)


def excerpt(text: object, limit: int = 48) -> str:
    """Return something that a user typed, shortened and with no control characters, to quote."""
    safe = "".join("?" if is_control(each) else each for each in str(text)[: limit + 1])
    return safe if len(safe) <= limit else f"{safe[:limit]}…"
