"""Chips, and the betting circles that hold them."""

from functools import cache
from math import sqrt

from textual.geometry import Region

from bj_tui.game.bets import Circles
from bj_tui.game.money import CHIPS, DOLLAR, Cents
from bj_tui.ui.art.canvas import Canvas, Span
from bj_tui.wording.numbers import money


def chip_role(chip: Cents) -> str:
    """Its colour in a theme, and the command that bets it."""
    return f"chip_{chip // DOLLAR}"


def chip_face(chip: Cents) -> tuple[str, str, str]:
    ink = "black bold" if chip in (CHIPS[0], CHIPS[2]) else "white bold"
    return f" {money(chip)} ", ink, chip_role(chip)


def stacks(bet: Cents) -> list[tuple[Cents, int]]:
    """The fewest chips that make a bet, dearest first."""
    counts = []
    for chip in reversed(CHIPS):
        count, bet = divmod(bet, chip)
        counts.append((chip, count))
    return [(chip, count) for chip, count in counts if count]


def stake(bet: Cents) -> list[Span]:
    return [("● ", chip_role(stacks(bet)[0][0])), (money(bet), "text")]


def draw_circles(canvas: Canvas, area: Region, circles: Circles, chosen: int) -> None:
    rows = min(area.height, 13, (area.width // 3 - 3) // 2)
    rows -= 1 - rows % 2
    width, pitch = 2 * rows + 1, min(area.width // 3, 2 * rows + 10)
    top = area.y + (area.height - rows) // 2
    for spot, bet in enumerate(circles):
        middle = area.x + area.width // 2 + (spot - 1) * pitch
        for row, line in enumerate(_ring(rows), start=top):
            canvas.put(middle - rows, row, line, "accent" if spot == chosen else "felt_muted")
        canvas.target(Region(middle - rows, top, width, rows), f"circle {spot}")
        centre = top + rows // 2
        _draw_piles(canvas, Region(middle - rows + 2, centre - 2, width - 4, 4), bet)
        label: Span = (money(bet), "text bold") if bet else ("+", "felt_muted")
        marks = ("▶ ", " ◀") if spot == chosen else ("", "")
        spans = [(marks[0], "accent"), label, (marks[1], "accent")]
        canvas.centre(centre + 2 * bool(bet), *spans, middle=middle)


def _draw_piles(canvas: Canvas, area: Region, bet: Cents) -> None:
    """One chip for each pile, seen from above, with how many there are under it."""
    piles = stacks(bet)
    step = min((area.width - 5) // max(len(piles) - 1, 1), 6)
    left = area.x + (area.width - 5 - step * (len(piles) - 1)) // 2
    for place, (chip, count) in reversed(list(enumerate(piles))):
        x, (_face, ink, colour) = left + place * step, chip_face(chip)
        spot = "blue" if chip == CHIPS[0] else "white"
        canvas.spans(x, area.y, [("▄", colour), (" ▀ ", spot, colour), ("▄", colour)])
        canvas.put(x, area.y + 1, str(chip // DOLLAR).center(5), ink, colour)
        canvas.spans(x, area.y + 2, [("▀", colour), (" ▄ ", spot, colour), ("▀", colour)])
        canvas.centre(area.y + 3, (f"×{count}" * (count > 1), "felt_muted"), middle=x + 2)


@cache
def _ring(rows: int) -> list[str]:
    """Half blocks are nearly square, so a circle can be plotted in them."""
    centre = rows - 0.5
    dots = set()
    for step in range(-round(0.7 * rows), round(0.7 * rows) + 1):
        for side in (-1, 1):
            dots.add((step, round(centre + side * sqrt(1 - (step / rows) ** 2) * centre)))
            y = rows + step - (step > 0)
            dots.add((side * round(rows * sqrt(1 - ((y - centre) / rows) ** 2)), y))
    return [
        "".join(
            " ▀▄█"[((x, 2 * row) in dots) + 2 * ((x, 2 * row + 1) in dots)]
            for x in range(-rows, rows + 1)
        )
        for row in range(rows)
    ]
