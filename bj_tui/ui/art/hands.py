"""Draws the hands of one seat, with their chips and captions."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from bj_tui.game.cards import Card
from bj_tui.game.money import Cents
from bj_tui.ui.art.canvas import Canvas, Span, width_of
from bj_tui.ui.art.cards import (
    HUGE,
    SMALL,
    THREE_ROWS,
    TWO_ROWS,
    Fan,
    cards_in_a_line,
    draw_fan,
    fan_within,
)
from bj_tui.ui.art.chips import LARGE_CHIP_WIDTH, STACK_WIDTH, draw_chips, draw_large_chips

Label = tuple[Span, ...]
NEW_LINE: Label = ()

_CLOSED_UP = Fan(THREE_ROWS, 2)


class HandFace(NamedTuple):
    """A hand as it is shown."""

    cards: tuple[Card, ...]
    labels: tuple[Label, ...]
    brief: Label  # instead of the labels, when there is hardly room
    is_active: bool
    bright: bool
    bet: Cents = 0
    net: Cents = 0
    wagers: tuple[tuple[Label, ...], ...] = ()  # ways to describe them, the fullest first

    @property
    def captions(self) -> list[tuple[Label, ...]]:
        """Every way to caption the hand, the fullest first."""
        headings = self.labels, (self.brief,)
        return [(*heading, *told) for heading in headings for told in self.wagers] + [*headings]

    @property
    def paper(self) -> str:
        return "card" if self.bright else "card-dim"


def draw_hands(
    canvas: Canvas, area: Region, hands: Sequence[HandFace], paid: float, tallest: int
) -> None:
    """Draw hands side by side with their chips, or in rows if they do not fit.

    `paid` runs from 0 to 1 while the chips that were won or lost are moving.
    """
    slot, height = (area.width + 1) // len(hands), min(area.height - 1, tallest)
    longest = max(2, *(len(hand.cards) for hand in hands))
    # Cards close up to make room for their chips, but never shrink for them.
    fan = fan_within(slot - 1, height, longest, plain=canvas.plain)
    stack = _stack_width(fan)
    snug = fan_within(slot - 2 * stack, height, longest, plain=canvas.plain)
    is_cramped = max(width_of(hand.brief) for hand in hands) >= slot or (
        fan and fan.size == TWO_ROWS and area.height > SMALL.height
    )
    if fan is None or (is_cramped and len(hands) > 1):
        if height >= THREE_ROWS.height and _closed_up_width(hands) <= area.width:
            _draw_closed_up(canvas, area, hands, paid)
        else:
            _draw_rows(canvas, area, hands)
        return
    if snug and snug.size == fan.size:
        fan = snug
    elif hands[0].bet:
        fan = fan.closed()
    slot = min(slot, fan.width(longest) + 2 * stack + 8) if len(hands) > 1 else slot
    left = area.x + (area.width + 1 - slot * len(hands)) // 2
    for index, hand in enumerate(hands):
        is_spread = hand.is_active or (hand.bright and len(hands) == 1)
        own_fan = fan if is_spread else fan.closed()
        own_area = Region(left + index * slot, area.y, slot - 1, area.height)
        _draw_hand(canvas, own_area, hand, own_fan, paid)


def _closed_up_width(hands: Sequence[HandFace]) -> int:
    fans = (_CLOSED_UP.width(max(len(hand.cards), 2)) for hand in hands)
    return sum(map(max, fans, (width_of(hand.brief) for hand in hands))) + len(hands) - 1


def _draw_closed_up(canvas: Canvas, area: Region, hands: Sequence[HandFace], paid: float) -> None:
    """Draw each hand in the least room that its own cards need."""
    x = area.x + (area.width - _closed_up_width(hands)) // 2
    for hand in hands:
        slot = _closed_up_width([hand])
        _draw_hand(canvas, Region(x, area.y, slot, area.height), hand, _CLOSED_UP, paid)
        x += slot + 1


def _draw_hand(canvas: Canvas, area: Region, hand: HandFace, fan: Fan, paid: float) -> None:
    width = fan.width(max(len(hand.cards), 2))
    spare = area.width - width
    x = area.x + spare // 2
    if hand.bet and spare > (stack_width := _stack_width(fan)):
        draw = draw_large_chips if fan.size == HUGE else draw_chips
        x = max(x, area.x + stack_width)
        stack = Region(x - stack_width, area.y, stack_width - 1, fan.size.height)
        # Chips that are lost travel up to the dealer, and winnings come down.
        if hand.net < 0 and paid < 1:
            draw(canvas, stack.translate((0, -round(paid * stack.height))), hand.bet)
        else:
            draw(canvas, stack, hand.bet + min(hand.net, 0))  # a surrender keeps half
        winnings = stack.translate((stack_width + width + 1, -round((1 - paid) * stack.height)))
        if hand.net > 0 and winnings.right <= area.right:
            draw(canvas, winnings, hand.net)
    draw_fan(canvas, x, area.y, hand.cards, fan, hand.paper)
    beneath = area.shrink((fan.size.height, 0, 0, 0))
    _draw_caption(canvas, beneath, x + width // 2, hand.captions)


def _draw_caption(
    canvas: Canvas, area: Region, middle: int, captions: Sequence[Sequence[Label]]
) -> None:
    """Draw the first caption that fits on the felt."""
    rooms = [canvas.bare_felt(area, y) for y in area.line_range]
    lines = next(filter(None, (_wrapped(labels, rooms) for labels in captions)), [])
    for y, room, line in zip(area.line_range, rooms, lines, strict=False):
        width = width_of(line)
        canvas.spans(max(min(middle - width // 2, room.stop - width), room.start), y, line)


def _stack_width(fan: Fan | None) -> int:
    return LARGE_CHIP_WIDTH + 2 if fan and fan.size == HUGE else STACK_WIDTH


def _wrapped(labels: Sequence[Label], rooms: Sequence[range]) -> list[list[Span]]:
    """Return the labels as lines that fit these rows, or no lines if they do not fit."""
    lines, left = [], list(labels)
    for room in rooms:
        line: list[Span] = []
        while left and width_of([*line, *left[0]]) + (2 if line and left[0] else 0) <= len(room):
            if (label := left.pop(0)) == NEW_LINE and line:
                break
            line += [(" ", "foreground"), *label] if line else label
        lines.append(line)
    return [] if left else lines


def _draw_rows(canvas: Canvas, area: Region, hands: Sequence[HandFace]) -> None:
    columns = 1 if len(hands) <= area.height else 2
    width, tall = area.width // columns - 1, 3 * len(hands) - 1 <= area.height
    label_width = max(width_of(hand.brief) for hand in hands)
    for number, hand in enumerate(hands):
        row, column = divmod(number, columns)
        x, y = area.x + column * (width + 1), area.y + (3 * row if tall else row)
        room = width - label_width - 1
        canvas.right(x + label_width, y, *hand.brief)
        if tall and (fan := fan_within(room, TWO_ROWS.height, len(hand.cards))):
            draw_fan(canvas, x + label_width + 1, y, hand.cards, fan, hand.paper)
        else:
            canvas.spans(x + label_width + 1, y, cards_in_a_line(hand.cards, room, hand.paper))
    used = 3 * len(hands) - 1 if tall else -(-len(hands) // columns)
    beneath = area.shrink((used, 0, 0, 0))
    _draw_caption(canvas, beneath, area.x + min(width, 20) // 2, hands[0].wagers)
