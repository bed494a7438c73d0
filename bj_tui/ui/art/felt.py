"""The table itself: felt and rail, the shoe and the discard tray."""

from functools import lru_cache
from math import ceil, sqrt

from textual.geometry import Region

from bj_tui.ui.art.canvas import Canvas

_ROOMY_ROWS = 26
_LEAST_COLUMNS, _LEAST_ROWS = 48, 15  # for a rail


def has_rail(width: int, height: int) -> bool:
    """Return whether a table of this size can spare the room for a rail."""
    return width >= _LEAST_COLUMNS and height >= _LEAST_ROWS


@lru_cache(maxsize=2)
def table_top(width: int, height: int, *, plain: bool) -> Canvas:
    """Return the felt and its rail: straight on the dealer's side, curved on the players'."""
    canvas, roomy = Canvas(width, height, "felt", plain=plain), height >= _ROOMY_ROWS
    if plain or not has_rail(width, height):
        return canvas
    radius = min(0.75 * height, 0.22 * width)  # the margins of the seats allow for no more
    rail, foot_of_rail = (2, 3) if roomy else (1, 1)  # in a short window, the last row alone
    lines: list[list[str | None]] = []
    for y in range(2 * height):
        line: list[str | None] = ["background"] * width
        for colour, side, foot in (
            ("rail", 0, 0),
            ("rail-trim", rail, foot_of_rail),
            ("felt", rail + 1, foot_of_rail + 1),
        ):
            rise = 2 * height - foot - y - 0.5  # above this layer's lower edge
            if rise > 0:
                into_corner = max(1 - rise / (1.2 * radius), 0)
                inset = side + round(radius * (1 - sqrt(1 - into_corner**2)))
                line[inset : width - inset] = [colour] * (width - 2 * inset)
        lines.append(line)
    canvas.pixels(0, 0, lines)
    return canvas


def draw_shoe(canvas: Canvas, area: Region, left: float, cut: float) -> None:
    """Draw the shoe. `left`, and `cut` behind the cut card, are shares of a full one."""
    slots = max(area.width - 3, 0)
    cards = ceil(slots * left)
    cut_slot = min(round(slots * cut), slots - 1)
    if canvas.plain:
        edges = "".join("#" if slot == cut_slot else "|" for slot in reversed(range(cards)))
        canvas.put(area.x, area.bottom - 2, f"[ {edges:<{slots}}]", "foreground")
        canvas.put(area.x, area.bottom - 1, "─" * area.width, "foreground")
        return
    edges_ = [
        "gold" if slot == cut_slot else ("card", "card-dim")[slot % 2]
        for slot in reversed(range(cards))
    ]
    inside = ["shoe", "back", *edges_, *["black"] * (slots - cards), "shoe"]
    wall = ["shoe"] * len(inside)
    canvas.pixels(area.x, area.y, [wall, *[inside] * (2 * area.height - 2), wall])


def draw_tray(canvas: Canvas, area: Region, filled: float) -> None:
    """Draw the discard tray. It has no marks, because judging it is a counter's skill."""
    rows, width = area.height - 1, area.width - 2
    eighths = ceil(8 * rows * filled)
    for level in range(rows):
        y, block = area.y + rows - 1 - level, " ▁▂▃▄▅▆▇█"[min(max(eighths - 8 * level, 0), 8)]
        walls = "││" if canvas.plain else "▐▌"
        cards = (block * width, "card-dim" if level % 2 else "card")
        canvas.spans(area.x, y, [(walls[0], "felt-faint"), cards, (walls[1], "felt-faint")])
    floor = f"╰{'─' * width}╯" if canvas.plain else f"▝{'▀' * width}▘"
    canvas.put(area.x, area.y + rows, floor, "felt-faint")
