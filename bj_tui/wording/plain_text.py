"""Text that any terminal can take."""

import locale
import os
import sys
import unicodedata
from functools import lru_cache

from bj_tui.reading.names import is_control

_LOOKALIKES = {
    "♠": "s", "♥": "h", "♦": "d", "♣": "c", "●": "o", "○": "o", "•": "*", "★": "*", "◆": "*",
    "▶": ">", "◀": "<", "→": ">", "←": "<", "▲": "^", "▼": "v", "↑": "^", "↓": "v", "⌫": "<",
    "“": '"', "”": '"', "«": '"', "»": '"', "‘": "'", "’": "'", "¿": " ", "¡": " ", "·": "-",
    "–": "-", "—": "-", "−": "-", "…": ".", "×": "x", "÷": "/", "±": "~", "≥": ">", "✓": "+",
    "✗": "x", "▀": "'", "▄": ".", "▔": "-", "▁": "_", "▂": "_", "▃": ".", "░": ":", "▒": ":",
    "━": "=", "▆": "=", "✕": "x", "═": "=",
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
    """The nearest ASCII that takes up the same columns."""
    return text if text.isascii() else "".join(map(_ascii_for, text))


def wants_ascii(setting: str) -> bool:
    return setting == "on" or (setting == "auto" and not _locale_is_utf8())


def _locale_is_utf8() -> bool:
    # Python swaps a C locale for C.UTF-8 through LC_CTYPE, which says nothing of the terminal.
    coerced = sys.flags.utf8_mode and "PYTHONUTF8" not in os.environ
    if coerced and os.name == "posix":
        asked = os.environ.get("LC_ALL") or os.environ.get("LANG", "")
        return "utf" in asked.lower()
    return os.name != "posix" or "utf" in locale.getencoding().lower()


def excerpt(text: object, limit: int = 48) -> str:
    """Something that a user typed, fit to be quoted back."""
    safe = "".join("?" if is_control(each) else each for each in str(text)[: limit + 1])
    return safe if len(safe) <= limit else f"{safe[:limit]}…"
