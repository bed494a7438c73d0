"""Makes a player's text take the same width in every terminal, so that it cannot shift a row."""

import re
import unicodedata

from rich.cells import cell_len, set_cell_size

# Terminals disagree on whether these join their neighbours: the joiners, variation selectors,
# skin tones, keycaps and the tags of a flag.
_JOINERS = re.compile("[\u200c\u200d\ufe00-\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]")
_FLAG_LETTERS = {0x1F1E6 + index: ord("A") + index for index in range(26)}
_LEFT_TO_RIGHT_MARK = "\u200e"


def steady(text: str) -> str:
    """Return the text with emoji taken apart, and with right-to-left words fenced in."""
    if text.isascii():
        return text
    text = _JOINERS.sub("", text).translate(_FLAG_LETTERS)
    # Without the mark, a terminal that reorders text would move the figures that follow a name.
    ends = (at for at, character in enumerate(text) if _is_right_to_left(character))
    if (end := max(ends, default=None)) is None or _LEFT_TO_RIGHT_MARK in text[end:]:
        return text
    while text[end + 1 :] and unicodedata.combining(text[end + 1]):
        end += 1
    return text[: end + 1] + _LEFT_TO_RIGHT_MARK + text[end + 1 :]


def shortened(name: str, width: int) -> str:
    """Return the name, steadied, and cut short with an ellipsis if it is wider than this."""
    name = steady(name)
    if cell_len(name) <= width:
        return name
    return steady(set_cell_size(name, max(width - 1, 0)).rstrip()) + "…"


def _is_right_to_left(character: str) -> bool:
    return unicodedata.bidirectional(character) in ("R", "AL")
