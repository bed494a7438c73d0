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


def chip_face(chip: Cents) -> Span:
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
        base = top + rows // 2 + (rows > 7) * bool(bet)
        _draw_stacks(canvas, middle, base, bet, tallest=rows // 2)
        label: Span = (money(bet), "text bold") if bet else ("+", "felt_muted")
        marks = ("▶ ", " ◀") if spot == chosen else ("", "")
        spans = [(marks[0], "accent"), label, (marks[1], "accent")]
        canvas.centre(base + bool(bet), *spans, middle=middle)


def _draw_stacks(canvas: Canvas, middle: int, base: int, bet: Cents, tallest: int) -> None:
    """Chips seen from the side, with their edge spots."""
    piles = stacks(bet)
    edge = ("-o---o-", "-o-o-", "-o-", "-o-", "-o")[len(piles) - 1] if piles else ""
    left = middle - (len(piles) * (len(edge) + 1) - 1) // 2
    for column, (chip, count) in enumerate(piles):
        inks = {"-": chip_role(chip), "o": "blue" if chip == CHIPS[0] else "white"}
        for level in range(min(count, tallest)):
            spans = [("▆", inks[mark]) for mark in edge]
            canvas.spans(left + column * (len(edge) + 1), base - level, spans)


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
