"""Makes a player's text take the same width in every terminal, so that it cannot shift a row."""

import unicodedata

from rich.cells import cell_len, set_cell_size

from bj_tui.wording.plain_text import FLAG_LETTERS, JOINERS, is_right_to_left

_LEFT_TO_RIGHT_MARK = "\u200e"


def steady(text: str) -> str:
    """Return the text with emoji taken apart, and with right-to-left words fenced in."""
    if text.isascii():
        return text
    text = JOINERS.sub("", text).translate(FLAG_LETTERS)
    # Without the mark, a terminal that reorders text would move the figures that follow a name.
    ends = (at for at, character in enumerate(text) if is_right_to_left(character))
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
