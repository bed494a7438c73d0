"""Making text safe for any terminal: ASCII stand-ins, and excerpts of what a user typed."""

import locale
import os
import sys
import unicodedata
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from bj_tui.parsing.names import is_control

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


def excerpt(text: object, limit: int = 48) -> str:
    """Return something that a user typed, shortened and with no control characters, to quote."""
    safe = "".join("?" if is_control(each) else each for each in str(text)[: limit + 1])
    return safe if len(safe) <= limit else f"{safe[:limit]}…"
