"""Large letters, five pixels tall, for a round's result."""

from bj_tui.ui.art.canvas import Canvas

_CHARACTERS = "ABCJKL0123456789+,. "
_FONT = """
    .#. ##. .## ..# #.# #.. ### .#. ### ### #.# ### ### ### ### ### ... . . .
    #.# #.# #.. ..# #.# #.. #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# .#. . . .
    ### ##. #.. ..# ##. #.. #.# .#. ### .## ### ### ### ..# ### ### ### . . .
    #.# #.# #.. #.# #.# #.. #.# .#. #.. ..# ..# ..# #.# ..# #.# ..# .#. # . .
    #.# ##. .## .#. #.# ### ### ### ### ### ..# ### ### ..# ### ### ... # # .
"""
_GLYPHS = dict(
    zip(_CHARACTERS, zip(*map(str.split, _FONT.strip().splitlines()), strict=True), strict=True)
)


def draw_banner(canvas: Canvas, text: str, ink: str, *, grand: bool) -> None:
    """A grand one is twice the size where that fits. Without room or letters, it is plain text."""
    text = text.upper()
    if set(text) <= _GLYPHS.keys():
        lines = [".".join(_GLYPHS[each][row] for each in text) for row in range(5)]
        fits_doubled = 2 * len(lines[0]) <= canvas.width and canvas.height >= 5
        if fits_doubled and (grand or canvas.plain):
            _draw_doubled(canvas, lines, ink)
            return
        if len(lines[0]) <= canvas.width and canvas.height >= 3 and not canvas.plain:
            pixels = [[ink if dot == "#" else None for dot in line] for line in lines]
            top = (canvas.height - 3) // 2
            canvas.pixels(
                (canvas.width - len(lines[0])) // 2, top, [[None] * len(lines[0]), *pixels]
            )
            return
    stars = "★ ★ ★" if grand else "★"
    canvas.centre(canvas.height // 2, (f" {stars}  {text}  {stars} ", "bold on-chosen", "chosen"))


def _draw_doubled(canvas: Canvas, lines: list[str], ink: str) -> None:
    for y, line in enumerate(lines, start=(canvas.height - len(lines)) // 2):
        canvas.centre(y, (line.replace(".", "  ").replace("#", "██"), ink))
