"""Stacks of chips, and the betting circle that holds them."""

from functools import cache
from math import hypot

from textual.geometry import Region

from bj_tui.game.chips import piles
from bj_tui.game.money import CHIPS, DOLLAR, Cents
from bj_tui.ui.art.canvas import Canvas

CHIP_WIDTH = 6
STACK_WIDTH = CHIP_WIDTH + 1
LARGE_CHIP_WIDTH = 10
_LARGE_CHIP = """
    ...#oo#...
    .########.
    .########.
    ##########
    o########o
    o########o
    ##########
    .########.
    .########.
    ...#oo#...
""".split()  # noqa: SIM905 - it is a picture

BRAILLE_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))


def chip_colour(chip: Cents) -> str:
    """Return the theme's variable for a chip's colour."""
    return f"chip-{chip // DOLLAR}"


def chip_ink(chip: Cents) -> str:
    """Return the ink that can be read on a chip."""
    return "black" if chip in (CHIPS[0], CHIPS[2]) else "white"


def stacks_within(amount: Cents, area: Region, chip_width: int = CHIP_WIDTH) -> list[list[Cents]]:
    """Return a stack for each colour if they fit. Else mix them, and leave out the smallest."""
    if not area:
        return []
    by_colour = [[chip] * min(count, area.height) for chip, count in piles(amount)]
    room = (area.width + 1) // (chip_width + 1)
    if len(by_colour) <= room:
        return by_colour
    chips = [chip for pile in by_colour for chip in pile]
    return [chips[at : at + area.height] for at in range(0, len(chips), area.height)][:room]


def draw_chips(canvas: Canvas, area: Region, amount: Cents) -> None:
    """Draw an amount as stacks of chips seen from the side, centred on the foot of the area."""
    stacks = stacks_within(amount, area)
    left = area.x + (area.width + 1 - STACK_WIDTH * len(stacks)) // 2
    for index, stack in enumerate(stacks):
        for level, chip in enumerate(stack):
            x, y = left + index * STACK_WIDTH, area.bottom - 1 - level
            if canvas.plain:
                canvas.put(x, y, f"({chip // DOLLAR:=^4})", "foreground")
                continue
            canvas.put(x, y, "▆" * CHIP_WIDTH, chip_colour(chip))
            for stripe in (level % 2 + 1, level % 2 + 4):
                canvas.put(x + stripe, y, "▆", "blue" if chip == CHIPS[0] else "white")


def draw_large_chips(canvas: Canvas, area: Region, amount: Cents) -> None:
    """Draw an amount as large round chips seen from above, each a little over the one before."""
    width, rows = LARGE_CHIP_WIDTH, len(_LARGE_CHIP) // 2
    stacks = stacks_within(amount, area.shrink((rows - 1, 0, 0, 0)), width)
    left = area.x + (area.width + 1 - (width + 1) * len(stacks)) // 2
    for index, stack in enumerate(stacks):
        x = left + index * (width + 1)
        for level, chip in enumerate(stack):
            inks = {"#": chip_colour(chip), "o": "blue" if chip == CHIPS[0] else "white"}
            y = area.bottom - rows - level
            canvas.pixels(x, y, [[inks.get(dot) for dot in line] for line in _LARGE_CHIP])
        value = (str(chip // DOLLAR), f"bold {chip_ink(chip)}")
        canvas.centre(y + rows // 2, value, middle=x + width // 2)


def draw_ring(canvas: Canvas, width: int, ink: str) -> Region:
    """Draw the largest ring that fits this width, and return the room inside it."""
    rows = min(canvas.height, width // 2)
    x, y = (canvas.width - 2 * rows) // 2, (canvas.height - rows) // 2
    for row, line in enumerate(_ring(rows), start=y):
        canvas.put(x, row, line, ink)
    curve = max(rows // 4, 2)
    return Region(x, y, 2 * rows, rows).shrink((curve, 2, curve, 2))


@cache
def _ring(rows: int) -> list[str]:
    """Return a ring drawn in Braille, whose dots are square: two across a cell, and four down."""
    radius = 2 * rows
    line = 1.6 if rows > 5 else 1.0

    def cell(column: int, row: int) -> str:
        dots = sum(
            dot
            for down, pair in enumerate(BRAILLE_DOTS)
            for across, dot in enumerate(pair)
            if radius - line
            <= hypot(2 * column + across + 0.5 - radius, 4 * row + down + 0.5 - radius)
            <= radius
        )
        return chr(0x2800 + dots) if dots else " "

    return ["".join(cell(column, row) for column in range(2 * rows)) for row in range(rows)]
