"""Playing cards, in six sizes, and as a line of text."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from bj_tui.game.cards import SUITS, Card
from bj_tui.ui.art.banner import lettered
from bj_tui.ui.art.canvas import Canvas, Span, width_of
from bj_tui.ui.art.courts import portrait
from bj_tui.wording.play import rank_mark, suit_mark


class CardSize(NamedTuple):
    width: int
    height: int


TWO_ROWS, THREE_ROWS = CardSize(4, 2), CardSize(5, 3)
SMALL, MEDIUM, LARGE = CardSize(7, 5), CardSize(11, 7), CardSize(13, 9)
HUGE = CardSize(17, 11)  # with its rank in large letters

# By the rows between a card's corners. Each row has a pair of pips, one in the middle, or none.
_PIPS = {
    5: ("  1  ", "1   1", "1 1 1", "2   2", "2 1 2", "2 2 2", "212 2", "21212", "22122", "22222"),
    7: (
        *("   1   ", "1     1", "1  1  1", "2     2", "2  1  2"),
        *("2  2  2", "21 2  2", "21 2 12", "2 212 2", "212 212"),
    ),
}
_LARGE_SUITS = """
    ....#.... .##...##. ....#.... ...###...
    ...###... ####.#### ...###... ..#####..
    ..#####.. ######### ..#####.. ..#####..
    .#######. ######### .#######. .#######.
    ######### ######### ######### #########
    ######### .#######. .#######. #########
    .##.#.##. ..#####.. ..#####.. .##.#.##.
    ....#.... ...###... ...###... ....#....
    ...###... ....#.... ....#.... ...###...
"""
_EMBLEMS = {"K": "♚", "Q": "♛", "J": "♞"}
_CROWNS = {"K": "WWW", "Q": "vVv", "J": "_A_"}


class Fan(NamedTuple):
    """How a hand lies: each card is `step` columns to the right of the last."""

    size: CardSize
    step: int

    def closed(self) -> "Fan":
        """Return the same cards, overlapping."""
        return self._replace(step=min(self.step, _steps(self.size)[1]))

    def width(self, cards: int) -> int:
        return self.size.width + self.step * (max(cards, 1) - 1)


def fan_within(width: int, height: int, cards: int, *, plain: bool = True) -> Fan | None:
    """Return the largest cards that fit, side by side or overlapping, or None if none do.

    The very largest are drawn in pixels, which a `plain` canvas cannot show.
    """
    sizes = (
        (LARGE, MEDIUM, SMALL, THREE_ROWS, TWO_ROWS)
        if plain
        else (HUGE, LARGE, MEDIUM, SMALL, THREE_ROWS, TWO_ROWS)
    )
    fans = (Fan(size, step) for size in sizes if size.height <= height for step in _steps(size))
    return next((fan for fan in fans if fan.width(cards) <= width), None)


def _steps(size: CardSize) -> tuple[int, ...]:
    """Return how far apart cards of this size may lie and still be read, the widest first."""
    overlapping = {THREE_ROWS: (4, 3, 2), HUGE: (8,)}.get(size, (4, 3))
    return size.width + 1, *overlapping


def cards_in_a_line(cards: Sequence[Card], width: int, paper: str = "card") -> list[Span]:
    """Return the cards as text. To fit, they lose their spaces and then their suits."""
    marks = [rank_mark(card.rank) + suit_mark(card.suit) for card in cards]
    ranks = [card.rank for card in cards]
    for texts, gap in ((marks, " "), (marks, ""), (ranks, "")):
        spans: list[Span] = []
        for text, card in zip(texts, cards, strict=True):
            spans += [(gap, "foreground"), (text, f"suit-{card.suit}", paper)]
        if width_of(spans[1:]) <= width:
            break
    return spans[1:]


def draw_fan(
    canvas: Canvas, x: int, y: int, cards: Sequence[Card | None], fan: Fan, paper: str = "card"
) -> None:
    """Draw a hand of cards with its top left corner at this cell. None is a card face down."""
    overlapping = fan.step <= fan.size.width
    for index, card in enumerate(cards):
        area = Region(x + index * fan.step, y, *fan.size)
        canvas.fill(area, paper)
        if card is None:
            _draw_back(canvas, area)
            continue
        if overlapping and index:
            for row in area.line_range:
                canvas.put(area.x, row, "▏", "card-edge")
        ink, rank, suit = f"suit-{card.suit}", rank_mark(card.rank), suit_mark(card.suit)
        if fan.size == HUGE:
            _draw_huge_face(canvas, area, card, ink)
            continue
        canvas.put(
            area.x + 1 if len(rank) < fan.step or index == len(cards) - 1 else area.x,
            y,
            rank,
            f"bold {ink}",
        )
        if fan.size == TWO_ROWS or (overlapping and index < len(cards) - 1):
            canvas.put(area.x + 1, y + 1, suit, ink)
        elif fan.size == THREE_ROWS:
            canvas.put(area.x + 2, y + 1, suit, ink)
            canvas.right(area.right - 1, area.bottom - 1, (rank, f"bold {ink}"))
        else:
            canvas.right(area.right - 1, area.bottom - 1, (rank, f"bold {ink}"))
            _draw_face(canvas, area, card, ink)


def _draw_face(canvas: Canvas, area: Region, card: Card, ink: str) -> None:
    suit, x, y = suit_mark(card.suit), area.x + area.width // 2, area.y + area.height // 2
    is_small, is_court = area.height == SMALL.height, card.rank in _EMBLEMS
    # Beside pips, the suits in the corners would be counted too.
    if is_court or (card.rank == "A" and not is_small):
        canvas.put(area.x + 1, area.y + 1, suit, ink)
        canvas.put(area.right - 2, area.bottom - 2, suit, ink)
    if is_court and canvas.plain:
        canvas.centre(y - 1, (_CROWNS[card.rank], ink), middle=x)
        canvas.centre(y, ('(")', ink), middle=x)
        canvas.centre(y + 1, ("/_\\", ink), middle=x)
    elif is_court and is_small:
        canvas.put(x, y, _EMBLEMS[card.rank], "gilt")
    elif is_court:
        canvas.pixels(area.x + 3, area.y + 1, portrait(card.rank, area.width - 6, ink))
    elif is_small:
        canvas.put(x, y, suit, ink)
    else:
        for row, pips in enumerate(_PIPS[area.height - 2][card.value - 1], start=area.y + 1):
            for offset in {"1": (0,), "2": (-2, 2)}.get(pips, ()):
                canvas.put(x + offset, row, suit, ink)


def _draw_huge_face(canvas: Canvas, area: Region, card: Card, ink: str) -> None:
    def draw(x: int, y: int, lines: Sequence[str]) -> None:
        canvas.pixels(x, y, [[ink if dot == "#" else None for dot in line] for line in lines])

    # A 1 of the font's width would leave no room for the 0.
    rank = [f"#.{line}" for line in lettered("0")] if card.rank == "T" else lettered(card.rank)
    draw(area.x + 2, area.y, ["." * len(rank[0]), *rank])
    canvas.put(area.x + 3, area.y + 4, suit_mark(card.suit), ink)
    if card.rank in _EMBLEMS:
        canvas.pixels(area.x + 8, area.y + 3, portrait(card.rank, 7, ink))
    else:
        lines = _LARGE_SUITS.strip().splitlines()
        draw(area.x + 6, area.y + 5, [line.split()[SUITS.index(card.suit)] for line in lines])


def _draw_back(canvas: Canvas, area: Region) -> None:
    inside = area.width - 2
    for row in area.line_range:
        if canvas.plain:
            canvas.put(area.x + 1, row, "░" * inside, "back")
        elif row == area.y:
            canvas.put(area.x + 1, row, "▄" * inside, "back")
        elif row == area.bottom - 1:
            canvas.put(area.x + 1, row, "▀" * inside, "back")
        else:
            canvas.put(area.x + 1, row, ("▀▄" * inside)[:inside], "back-dark", "back")
