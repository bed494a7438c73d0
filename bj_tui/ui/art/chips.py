"""Chips, and the betting circles that hold them."""

from functools import cache
from math import hypot

from textual.geometry import Region

from bj_tui.game.bets import Circles
from bj_tui.game.money import CHIPS, DOLLAR, Cents
from bj_tui.ui.art.canvas import Canvas, Span
from bj_tui.wording.numbers import money


def chip_role(chip: Cents) -> str:
    """Its colour in a theme, and the command that bets it."""
    return f"chip_{chip // DOLLAR}"


def chip_face(chip: Cents) -> Span:
    ink = "black bold" if chip in (CHIPS[0], CHIPS[2]) else "white bold"
    return money(chip).center(5), ink, chip_role(chip)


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
        base = top + rows // 2 + (rows > 7) * bool(bet)
        _draw_stacks(canvas, middle, base, bet, tallest=rows // 2)
        label: Span = (money(bet), "text bold") if bet else ("+", "felt_muted")
        marks = ("▶ ", " ◀") if spot == chosen else ("", "")
        spans = [(marks[0], "accent"), label, (marks[1], "accent")]
        canvas.centre(base + bool(bet), *spans, middle=middle)


def _draw_stacks(canvas: Canvas, middle: int, base: int, bet: Cents, tallest: int) -> None:
    piles = stacks(bet)
    width = 5 if len(piles) < 3 else 3 if len(piles) < 4 else 2
    left = middle - (len(piles) * (width + 1) - 1) // 2
    for column, (chip, count) in enumerate(piles):
        for level in range(min(count, tallest)):
            canvas.put(left + column * (width + 1), base - level, "▆" * width, chip_role(chip))


@cache
def _ring(rows: int) -> list[str]:
    """Half blocks are nearly square, so a circle can be plotted in them."""
    radius = rows - 0.6

    def on(x: int, half_row: int) -> bool:
        return abs(hypot((x - rows) * radius / (rows - 0.1), half_row - rows + 0.5) - radius) < 0.52

    return [
        "".join(" ▀▄█"[on(x, 2 * row) + 2 * on(x, 2 * row + 1)] for x in range(2 * rows + 1))
        for row in range(rows)
    ]
