"""Playing cards, in four sizes."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from bj_tui.game.cards import Card
from bj_tui.ui.art.canvas import Canvas, Span
from bj_tui.wording.play import rank_mark, suit_mark


class Size(NamedTuple):
    width: int
    height: int


SLIM, SMALL, MEDIUM, LARGE = Size(4, 2), Size(7, 5), Size(11, 7), Size(13, 9)

# Each row of pips, top to bottom: a pair, one in the middle, or none.
_PIPS = {
    5: ("  1  ", "1   1", "1 1 1", "2   2", "2 1 2", "2 2 2", "212 2", "21212", "22122", "22222"),
    7: (
        *("   1   ", "1     1", "1  1  1", "2     2", "2  1  2"),
        *("2  2  2", "21 2  2", "21 2 12", "2 212 2", "212 212"),
    ),
}
_CROWNS = {"K": "▲▲▲", "Q": "•◆•", "J": "─▲─"}
_OFF_THE_CARD = {"black": "text", "red": "bad", "blue": "info", "green": "good"}


class Fan(NamedTuple):
    """How a hand lies: each card is `step` columns to the right of the last."""

    size: Size
    step: int

    def width(self, cards: int) -> int:
        return self.size.width + self.step * (max(cards, 1) - 1)


def fans(size: Size) -> list[Fan]:
    """From side by side to as tight as can be read."""
    return [Fan(size, step) for step in (size.width + 1, 4, 3)]


def fan_within(width: int, cards: int, size: Size) -> Fan:
    smaller = [each for each in (LARGE, MEDIUM, SMALL) if each < size]
    options = [fan for each in (size, *smaller) for fan in fans(each)]
    return next((fan for fan in options if fan.width(cards) <= width), Fan(options[-1].size, 2))


def suit_ink(card: Card, four_colours: bool) -> str:
    inks = {"h": "red", "d": "blue", "c": "green"} if four_colours else {"h": "red", "d": "red"}
    return inks.get(card.suit, "black")


def cards_as_text(cards: Sequence[Card], four_colours: bool, width: int) -> list[Span]:
    """They lose their suits, and then their spaces, if they must to fit."""
    with_suits = sum(len(rank_mark(card.rank)) + 2 for card in cards) <= width
    with_gaps = sum(len(rank_mark(card.rank)) + 1 for card in cards) <= width
    return [
        (
            f"{rank_mark(card.rank)}{suit_mark(card.suit) * with_suits} "
            if with_gaps
            else card.rank,
            _OFF_THE_CARD[suit_ink(card, four_colours)],
        )
        for card in cards
    ]


def draw_fan(
    canvas: Canvas,
    x: int,
    y: int,
    cards: Sequence[Card | None],
    fan: Fan,
    *,
    four_colours: bool,
    paper: str = "card",
) -> None:
    """None is a card face down."""
    overlapping = fan.step <= fan.size.width
    for index, card in enumerate(cards):
        area = Region(x + index * fan.step, y, *fan.size)
        if card is None:
            _draw_back(canvas, area)
            continue
        covered = overlapping and index < len(cards) - 1
        canvas.fill(area, paper)
        if overlapping and index:
            for row in area.line_range:
                canvas.put(area.x, row, "▏", "card_edge")
        ink, rank, suit = suit_ink(card, four_colours), rank_mark(card.rank), suit_mark(card.suit)
        canvas.put(area.x + (len(rank) < fan.step), y, rank, f"{ink} bold")
        has_pips = fan.size > SMALL and not covered and card.value > 1 and card.rank not in _CROWNS
        corner = "" if has_pips else suit  # it would be miscounted as one of them
        canvas.put(area.x + 1, y + 1, corner, ink)
        if not covered and fan.size != SLIM:
            canvas.put(area.right - 2, area.bottom - 2, corner, ink)
            canvas.right(area.right - 1, area.bottom - 1, (rank, f"{ink} bold"))
            _draw_middle(canvas, area, card, ink)


def _draw_middle(canvas: Canvas, area: Region, card: Card, ink: str) -> None:
    suit, x, y = suit_mark(card.suit), area.x + area.width // 2, area.y + area.height // 2
    if area.height == SMALL.height:
        canvas.put(x, y, suit, ink)
    elif card.rank in _CROWNS:
        _draw_frame(canvas, area.shrink((1, 3, 1, 3)), "card_gilt")
        canvas.centre(y - 1, (_CROWNS[card.rank], "card_gilt"), middle=x)
        canvas.put(x, y, card.rank, f"{ink} bold")
        canvas.put(x, y + 1, suit, ink)
    else:
        for row, pips in enumerate(_PIPS[area.height - 2][card.value - 1], start=area.y + 1):
            for offset in {"1": (0,), "2": (-2, 2)}.get(pips, ()):
                canvas.put(x + offset, row, suit, ink)


def _draw_back(canvas: Canvas, area: Region) -> None:
    for row in area.line_range:
        canvas.put(area.x, row, "░" * area.width, "on_back", "back")
    _draw_frame(canvas, area, "on_back")


def _draw_frame(canvas: Canvas, area: Region, ink: str) -> None:
    canvas.put(area.x, area.y, f"╭{'─' * (area.width - 2)}╮", ink)
    for row in range(area.y + 1, area.bottom - 1):
        canvas.put(area.x, row, "│", ink)
        canvas.put(area.right - 1, row, "│", ink)
    canvas.put(area.x, area.bottom - 1, f"╰{'─' * (area.width - 2)}╯", ink)
