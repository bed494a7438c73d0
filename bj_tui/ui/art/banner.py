"""Large letters, five pixels tall, for a round's result and the ranks of the largest cards."""

from textual.geometry import Region

from bj_tui.ui.art.canvas import Canvas

_CHARACTERS = "ABCEHIJKLR0123456789+/,. :Q"
_FONT = """
.#. ##. .## ### #.# ### ..# #..# #.. ##. ### .#. ### ### #.# ### ### ### ### ### ... ..# . . . . ###.
#.# #.# #.. #.. #.# .#. ..# #.#. #.. #.# #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# .#. ..# . . . # #.#.
### ##. #.. ##. ### .#. ..# ##.. #.. ##. #.# .#. ### .## ### ### ### ..# ### ### ### .#. . . . . #.#.
#.# #.# #.. #.. #.# .#. #.# #.#. #.. #.# #.# .#. #.. ..# ..# ..# #.# ..# #.# ..# .#. #.. # . . # #.#.
#.# ##. .## ### #.# ### .#. #..# ### #.# ### ### ### ### ..# ### ### ..# ### ### ... #.. # # . . ####
"""  # noqa: E501
_GLYPHS = dict(
    zip(_CHARACTERS, zip(*map(str.split, _FONT.strip().splitlines()), strict=True), strict=True)
)


def banner_width(text: str, *, grand: bool, plain: bool) -> int:
    """Return the banner's width at its smaller size."""
    lines = lettered(text)
    return len(lines[0]) if lines and not plain else len(_starred(text, grand=grand))


def draw_banner(canvas: Canvas, area: Region, text: str, ink: str, *, grand: bool) -> None:
    """Draw text in large letters, twice as large if `grand`. Without room, draw it as text."""
    lines, middle = lettered(text), area.x + area.width // 2
    width = len(lines[0]) if lines else area.width + 1
    if 2 * width <= area.width and area.height >= 5 and (grand or canvas.plain):
        for y, line in enumerate(lines, start=area.y + (area.height - 5) // 2):
            canvas.centre(y, (line.replace(".", "  ").replace("#", "██"), ink), middle=middle)
    elif width <= area.width and area.height >= 3 and not canvas.plain:
        pixels = [[ink if dot == "#" else None for dot in line] for line in ("." * width, *lines)]
        canvas.pixels(middle - width // 2, area.y + (area.height - 3) // 2, pixels)
    else:
        starred = (_starred(text, grand=grand), "bold on-chosen", "chosen")
        canvas.centre(area.y + area.height // 2, starred, middle=middle)


def lettered(text: str) -> list[str]:
    """Return the text as five lines of "#" and ".", or no lines if the font lacks a letter."""
    if not set(text.upper()) <= _GLYPHS.keys():
        return []
    return [".".join(_GLYPHS[each][row] for each in text.upper()) for row in range(5)]


def _starred(text: str, *, grand: bool) -> str:
    stars = "★ ★ ★" if grand else "★"
    return f" {stars}  {text.upper()}  {stars} "
