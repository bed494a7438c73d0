"""A picture of a table, for the screens on which one is chosen or changed."""

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual.geometry import Region
from textual.reactive import var

from bj_tui.game.cards import Card, parse_cards
from bj_tui.game.money import DOLLAR
from bj_tui.game.rules import Rules
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.art.cards import LARGE, MEDIUM, SMALL, THREE_ROWS, Fan, draw_fan
from bj_tui.ui.art.chips import STACK_WIDTH, draw_chips
from bj_tui.ui.named_tables import felt_colour
from bj_tui.ui.steady_text import shortened, steady
from bj_tui.ui.themes import FeltColour
from bj_tui.ui.widgets.picture import Picture
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money
from bj_tui.wording.rules import dealer_rule, decks, payout, table_title

BLACKJACK = parse_cards("As Kh")

_ROWS_FOR_RAIL = 7
_CHIPS_WIDTH, _CHIPS_GAP = 2 * STACK_WIDTH - 1, 5


class Scene(NamedTuple):
    """What a preview shows. The cards, and then the last lines, are left out if room is short."""

    felt: FeltColour = "green"
    title: str = ""
    lines: Sequence[str] = ()
    cards: Sequence[Card] = BLACKJACK


def table_scene(table: str, rules: Rules) -> Scene:
    """Return a table with its name and its main rules printed on the felt."""
    lines = payout(rules), dealer_rule(rules), decks_and_limits(rules)
    return Scene(felt_colour(table), table_title(table, rules), lines)


def decks_and_limits(rules: Rules) -> str:
    """Return "2 decks · $5 to $500" or the like."""
    low, high = money(rules.min_cents), money(rules.max_cents)
    limits = low if low == high else _("{minimum} to {maximum}").format(minimum=low, maximum=high)
    return f"{decks(rules.decks)} · {limits}"


class TablePreview(Picture):
    """Draws a scene on a table top of whatever size it is given."""

    scene: var[Scene] = var(Scene(), init=False)

    def __init__(self, scene: Scene | None = None) -> None:
        super().__init__(id="preview")
        self.set_reactive(TablePreview.scene, scene or Scene())

    def watch_scene(self) -> None:
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        scene, room = self.scene, _draw_table(canvas, f"felt-{self.scene.felt}")
        lines = [(_lettered(scene.title, room.width), "bold accent")]
        for line in scene.lines:
            wrapped = Text(steady(line)).wrap(self.app.console, max(room.width, 1))
            if len(lines) + len(wrapped) <= room.height:
                lines += [(each.plain.rstrip(), "foreground") for each in wrapped]
        if len(lines) < room.height:
            lines.insert(1, ("", "foreground"))
        spare = room.height - len(lines) - 2
        fan = _largest_fan(room.width - 2, spare, len(scene.cards))
        top = room.y + (room.height - len(lines) - (fan.size.height + 1 if fan else 0)) // 2
        for y, span in enumerate(lines, start=top):
            canvas.centre(y, span)
        if fan:
            width = fan.width(len(scene.cards))
            hand = Region((canvas.width - width) // 2, top + len(lines) + 1, width, fan.size.height)
            draw_fan(canvas, hand.x, hand.y, scene.cards, fan)
            if room.width >= width + 2 * (_CHIPS_WIDTH + _CHIPS_GAP):
                _draw_chips_beside(canvas, hand)


def _draw_chips_beside(canvas: Canvas, hand: Region) -> None:
    lefts = hand.x - _CHIPS_GAP - _CHIPS_WIDTH, hand.right + _CHIPS_GAP
    for x, dollars in zip(lefts, (115, 1100), strict=True):
        draw_chips(canvas, Region(x, hand.y, _CHIPS_WIDTH, hand.height), dollars * DOLLAR)


def _largest_fan(width: int, height: int, cards: int) -> Fan | None:
    """Return the largest cards that fit side by side, if any do."""
    fans = (Fan(size, size.width + 1) for size in (LARGE, MEDIUM, SMALL, THREE_ROWS))
    return next((f for f in fans if f.size.height <= height and f.width(cards) <= width), None)


def _draw_table(canvas: Canvas, paper: str) -> Region:
    """Draw the felt, with a rail if there is room, and return the part that is clear of it."""
    if canvas.height < _ROWS_FOR_RAIL:
        canvas.fill(canvas.area, paper)
        return canvas.area.shrink((0, 1, 0, 1))
    if canvas.plain:
        canvas.fill(canvas.area, paper)
    else:
        canvas.pixels(0, 0, [*_table_lines(canvas.width, 2 * canvas.height, paper)])
    side = max(canvas.width // 10, 3)
    return canvas.area.shrink((1, side, max(canvas.height // 8, 1), side))


def _table_lines(width: int, height: int, felt: str) -> Iterator[list[str]]:
    """Yield the pixels of a model table. The real one is drawn with no rail at such sizes."""
    radius = min(height // 3, width // 7)
    for y in range(height):
        line = ["background"] * width
        for depth, colour in enumerate(("rail", "rail-trim", felt)):
            if (rise := height - depth - y - 0.5) > 0:  # above this layer's lower edge
                into_corner = max(radius - rise, 0)
                inset = depth + round(radius - sqrt(radius**2 - into_corner**2))
                line[inset : width - inset] = [colour] * (width - 2 * inset)
        yield line[:width]


def _lettered(title: str, width: int) -> str:
    """Return the title in spaced capitals if they fit, or else as it is."""
    spaced = " ".join(title.upper())
    is_latin = all(character <= "ÿ" for character in title)  # other scripts would fall apart
    return spaced if is_latin and cell_len(spaced) <= width else shortened(title, width)
