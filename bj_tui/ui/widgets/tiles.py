"""What the lobby is made of: a large tile for each way to play, and buttons for the rest."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region
from textual.widgets import Button

from bj_tui.game.cards import Card
from bj_tui.game.daily import ROUNDS
from bj_tui.game.money import DOLLAR
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.art.cards import draw_fan, fan_within
from bj_tui.ui.art.chips import STACK_WIDTH, draw_chips
from bj_tui.ui.steady_text import shortened, steady
from bj_tui.ui.themes import FeltColour, colours_of
from bj_tui.ui.widgets.picture import Picture

Art = Callable[[Canvas, Region], None]
"""Draws a tile's picture in the middle of an area, as large as fits."""

_TEXT_ROWS = 4  # the title, two details and the status
_ROWS_FOR_ART = 3
_COLUMNS_FOR_ART_BESIDE, _ART_BESIDE = 34, 11
_MARKS_IN_A_ROW = 5
_STACKS = (12, 115, 605, 40)  # in dollars


class TileFace(NamedTuple):
    """All that a tile shows, and the action that pressing it runs."""

    name: str
    action: str
    felt: FeltColour
    art: Art
    title: str
    details: Sequence[str]  # at most two, which a low tile leaves out
    status: str  # the line that stands out
    purpose: str  # what the lobby says while the tile has the focus


class Tile(Picture, can_focus=True):
    """A patch of felt with a picture and a few words. A click, Enter or Space presses it."""

    BINDINGS = [Binding("enter,space", "press", show=False)]

    def __init__(self, face: TileFace) -> None:
        super().__init__(id=f"to-{face.name}")
        self._face = face

    @property
    def purpose(self) -> str:
        return self._face.purpose

    def show(self, face: TileFace) -> None:
        """Replace what the tile shows."""
        self._face = face
        self.redraw()

    async def on_click(self) -> None:
        await self.action_press()

    async def action_press(self) -> None:
        await self.run_action(self._face.action)

    def draw(self, canvas: Canvas) -> None:
        self._draw_frame(canvas)
        face, room = self._face, canvas.area.shrink((1, 1, 1, 1))
        if room.height >= _TEXT_ROWS + _ROWS_FOR_ART:
            margin = room.height // 9
            art, words = room.shrink((margin, 1, margin, 1)).split_horizontal(-_TEXT_ROWS)
            face.art(canvas, art.shrink((0, 0, margin, 0)))
            words = words.grow((0, 1, 0, 1))
        elif room.width >= _COLUMNS_FOR_ART_BESIDE:
            art, words = room.split_vertical(_ART_BESIDE)
            face.art(canvas, art.shrink((0, 0, 0, 1)))
        else:
            words = room
        lines = self._lines(words.width, words.height)
        for y, (text, ink) in enumerate(lines, start=words.y + (words.height - len(lines)) // 2):
            canvas.centre(y, (text, ink), middle=words.x + words.width // 2)

    def _lines(self, width: int, rows: int) -> list[tuple[str, str]]:
        face = self._face
        details = [shortened(detail, width) for detail in (*face.details, "", "")]
        title = shortened(face.title, width)
        if rows < _TEXT_ROWS - 1 and cell_len(joined := f"{title} · {details[0]}") <= width:
            title = joined if details[0] else title
        shown = [(detail, "foreground") for detail in details[: min(max(rows - 2, 0), 2)]]
        return [(title, "bold foreground"), *shown, (steady(face.status), "bold accent")]

    def _draw_frame(self, canvas: Canvas) -> None:
        paper, colours = f"felt-{self._face.felt}", colours_of(self.app.theme)
        width, height = canvas.area.size
        canvas.fill(canvas.area.shrink((1, 1, 1, 1)), paper)
        if canvas.plain or colours[paper] == colours["background"]:  # only a line can show it
            corners, across, down = ("╔╗╚╝", "═", "║") if self.has_focus else ("╭╮╰╯", "─", "│")
            ink = "bold accent" if self.has_focus else "faint"
            for y in range(1, height - 1):
                canvas.put(0, y, down, ink)
                canvas.put(width - 1, y, down, ink)
            canvas.put(0, 0, corners[0] + across * (width - 2) + corners[1], ink)
            canvas.put(0, height - 1, corners[2] + across * (width - 2) + corners[3], ink)
            return
        edge = "chosen" if self.has_focus else "background"
        for y in range(height):
            canvas.put(0, y, " ", "foreground", edge)
            canvas.put(width - 1, y, " ", "foreground", edge)
        canvas.put(1, 0, "▄" * (width - 2), paper, edge)
        canvas.put(1, height - 1, "▀" * (width - 2), paper, edge)

    def _circumstances(self) -> object:
        return super()._circumstances(), self.has_focus, self.app.theme


def cards_art(cards: Sequence[Card]) -> Art:
    """Return a picture of a hand."""

    def draw(canvas: Canvas, area: Region) -> None:
        if fan := fan_within(area.width, area.height, len(cards)):
            x = area.x + (area.width - fan.width(len(cards))) // 2
            draw_fan(canvas, x, area.y + (area.height - fan.size.height) // 2, cards, fan)

    return draw


def rounds_art(played: int) -> Art:
    """Return a picture with a mark for each round of the daily challenge, filled once played."""

    def draw(canvas: Canvas, area: Region) -> None:
        rows = ROUNDS // _MARKS_IN_A_ROW
        if area.height < rows:
            return
        is_large = area.height >= 2 * rows and area.width >= 5 * _MARKS_IN_A_ROW
        across, down = (5, 3 if area.height >= 3 * rows else 2) if is_large else (2, 1)
        left = area.x + (area.width - across * (_MARKS_IN_A_ROW - 1)) // 2
        top = area.y + (area.height - down * (rows - 1) - 1) // 2
        for round in range(ROUNDS):
            row, column = divmod(round, _MARKS_IN_A_ROW)
            x, y, is_played = left + across * column, top + down * row, round < played
            ink = "accent" if is_played else "foreground"
            if is_large and not canvas.plain:
                canvas.put(x - 1, y, "╭─╮" if not is_played else "▄▄▄", ink)
                canvas.put(x - 1, y + 1, "╰─╯" if not is_played else "▀▀▀", ink)
            else:
                canvas.put(x, y, ("•" if canvas.plain else "●") if is_played else "○", ink)

    return draw


def chips_art(canvas: Canvas, area: Region) -> None:
    """Draw several players' stacks of chips, side by side."""
    stacks, rows = _STACKS[: (area.width + 1) // STACK_WIDTH], min(area.height, 7)
    left = area.x + (area.width + 1 - STACK_WIDTH * len(stacks)) // 2
    top = area.y + (area.height - rows) // 2
    for index, dollars in enumerate(stacks):
        stack = Region(left + STACK_WIDTH * index, top, STACK_WIDTH - 1, rows)
        draw_chips(canvas, stack, dollars * DOLLAR)


class LobbyButton(Button, inherit_css=False):
    """A button that shows as much as it has room for: its key, its title and its purpose.

    `titles` go from the longest to the shortest.
    """

    BINDINGS = [Binding("space", "press", show=False)]

    def __init__(
        self, name: str, action: str, key: str, titles: Sequence[str], purpose: str
    ) -> None:
        super().__init__(Content(titles[0]), id=f"to-{name}", action=action)
        self.key, self.titles, self.purpose = key, titles, purpose
        self.active_effect_duration = 0  # a flash would cost two more paints

    def render(self) -> Content:
        width, height = self.size
        key = Content.styled(f"{self.key} ", "" if self.has_focus else "bold $button-key")
        faces = [Content(title) for title in self.titles]
        if self.key and not self.screen.has_class("-phone"):  # which has no keys to press
            faces = [key + face for face in faces] + faces
        face = next((each for each in faces if each.cell_length <= width), faces[-1])
        if height > 1 and cell_len(self.purpose) <= width:
            return face + "\n" + Content.styled(self.purpose, "" if self.has_focus else "$muted")
        return face
