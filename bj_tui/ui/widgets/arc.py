"""The arc of seats: in a large window, up to four other players sit on either side."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region, Size
from textual.reactive import var

from bj_tui.game.position import Position
from bj_tui.services.view import EMPTY_VIEW
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.art.cards import MEDIUM, SMALL, fan_within
from bj_tui.ui.art.chips import draw_chips
from bj_tui.ui.art.hands import draw_hands
from bj_tui.ui.steady_text import shortened
from bj_tui.ui.widgets.hand_rows import RowWriter
from bj_tui.ui.widgets.others import OtherPlayer
from bj_tui.ui.widgets.picture import OnFelt
from bj_tui.ui.widgets.seat import others_face, total_shown

ARC_SEATS = 4
_SMALLEST_TABLE = Size(118, 29)
_NARROWEST_CORNER = 23


def has_room_for_arc(table: Size) -> bool:
    """Return whether a table of this size has room for seats on either side."""
    return table.width >= _SMALLEST_TABLE.width and table.height >= _SMALLEST_TABLE.height


def arc_regions(table: Size) -> list[Region]:
    """Return where the four seats lie, in order of play: two on the left, then two on the right."""
    is_large = table.width >= 160 and table.height >= 39
    width, height = (28, 13) if is_large else (24, 9)
    top = 11 if table.height >= 36 else 7  # below the shoe and the tray, which grow too
    outer = Region(table.width // 28, top, width, height)
    shift = min(4 + (table.width - _SMALLEST_TABLE.width) // 3, width + 1)
    inner = outer.translate((shift, height if shift <= width else height * 2 // 3))
    mirrored = (each.translate((table.width - each.right - each.x, 0)) for each in (inner, outer))
    return [outer, inner, *mirrored]


def corner_region(table: Size) -> Region:
    """Return the free part of the lower right corner: beside the seats if wide enough, or below."""
    _, _, inner, outer = arc_regions(table)
    bottom = table.height - (2 if table.height > 36 else 0)  # above the figures in the corners
    is_beside = table.width - inner.right >= _NARROWEST_CORNER
    left, top = (inner.right, outer.bottom) if is_beside else (table.width - 32, inner.bottom)
    left, top = max(left, table.width - 40), max(top, bottom - 9)
    return Region.from_corners(left, top, table.width, bottom)


def seat_players(
    before: Sequence[OtherPlayer], after: Sequence[OtherPlayer]
) -> list[OtherPlayer | None]:
    """Return who sits in each of the four seats.

    The player is in the middle, so those for whom one side has no room go round to the other.
    """
    side = ARC_SEATS // 2
    everyone = [*before, *after]
    on_left = min(max(len(before), len(everyone) - side), side)
    turn = len(before) - on_left
    everyone = everyone[turn:] + everyone[:turn]
    left, right = everyone[:on_left], everyone[on_left:]
    return [*[None] * (side - len(left)), *left, *right, *[None] * (side - len(right))]


class Occupant(NamedTuple):
    player: OtherPlayer | None = None
    position: Position = EMPTY_VIEW.position
    shows_totals: bool = True


class ArcSeat(OnFelt):
    """Another player's name and cards. Hands that need more room are shown as rows of text."""

    occupant: var[Occupant] = var(Occupant(), init=False)

    def watch_occupant(self) -> None:
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        player, position, shows_totals = self.occupant
        if player is None:
            return
        writer = RowWriter(position, canvas.width, shows_totals, "felt-muted")
        heading, indices = writer.heading(player), writer.hands_at(player.seat)
        canvas.centre(
            0, *heading.left, *([(" ", "foreground"), *heading.right] * bool(heading.right))
        )
        size = MEDIUM if canvas.height > MEDIUM.height + 4 else SMALL
        rows, top = writer.seat(player.seat, with_hands=False), 2 + size.height
        cards = len(position.hands[indices[0]].cards) if len(indices) == 1 else 0
        if (
            cards
            and fan_within(canvas.width, size.height, cards)
            and top + len(rows) <= canvas.height
        ):
            [index] = indices
            face = others_face(position, index, total_shown(position, index, shown=shows_totals))
            draw_hands(canvas, Region(0, 1, canvas.width, size.height + 1), [face], 1, size.height)
        elif indices:
            rows, top = writer.seat(player.seat), 1
        else:
            draw_chips(canvas, Region(0, 2, canvas.width, 2), player.next_bet)
            top = 5
        if len(rows) > canvas.height - top:  # the player's total stands for the wagers left out
            rows = [*rows[: canvas.height - top - 1], *rows[-1:]]
        for y, row in enumerate(rows, start=top):
            row.draw(canvas, y)
        if player.record and top + len(rows) < canvas.height:
            canvas.centre(top + len(rows), (shortened(player.record, canvas.width), "felt-muted"))
