"""The cup that a tournament is played for."""

from textual.geometry import Region

from bj_tui.ui.art.canvas import Canvas

_PIXELS = (
    ".#########.",
    "#.#######.#",
    "#.#######.#",
    ".#########.",
    "...#####...",
    ".....#.....",
    "....###....",
    "..#######..",
)
_SMALL_PIXELS = ("#######", "#.###.#", ".#####.", "...#...", "...#...", ".#####.")
_TINY_PIXELS = ("#####", ".###.", "..#..", ".###.")
_OUTLINE = (" ._____. ", "(|     |)", "  \\   /  ", "   ) (   ", "  /___\\  ")
_SMALL_OUTLINE = ("(|---|)", "  \\_/  ", "  _|_  ")
_LARGEST_SCALE = 3


def draw_cup(canvas: Canvas, area: Region, ink: str) -> None:
    """Draw the largest cup that fits in the middle of an area, or none if none does."""
    if canvas.plain:
        for lines in (_OUTLINE, _SMALL_OUTLINE):
            if corner := _corner(area, len(lines[0]), len(lines)):
                for y, line in enumerate(lines, start=corner[1]):
                    canvas.put(corner[0], y, line, f"bold {ink}")
                return
        return
    sizes = [(_PIXELS, scale) for scale in range(_LARGEST_SCALE, 0, -1)]
    for picture, scale in (*sizes, (_SMALL_PIXELS, 1), (_TINY_PIXELS, 1)):
        if corner := _corner(area, len(picture[0]) * scale, len(picture) * scale // 2):
            rows = (
                [ink if dot == "#" else None for dot in row for _ in range(scale)]
                for row in picture
            )
            canvas.pixels(*corner, [row for row in rows for _ in range(scale)])
            return


def _corner(area: Region, width: int, height: int) -> tuple[int, int] | None:
    """Return the top left corner that centres a picture in an area, if it fits."""
    if width > area.width or height > area.height:
        return None
    return area.x + (area.width - width) // 2, area.y + (area.height - height) // 2
