"""The player's hands: side by side while they fit, and as a list when they do not."""

from collections.abc import Iterator
from dataclasses import dataclass

from textual.geometry import Region

from bj_tui.game.hand import Hand, Outcome
from bj_tui.game.position import Phase, Position
from bj_tui.storage.settings import Settings
from bj_tui.ui.art.canvas import Canvas, Span, width_of
from bj_tui.ui.art.cards import (
    LARGE,
    MEDIUM,
    SLIM,
    SMALL,
    Fan,
    Size,
    cards_as_text,
    draw_fan,
    fan_within,
)
from bj_tui.ui.art.chips import stake
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money
from bj_tui.wording.play import insurance_line, outcome_name, total_mark

_GAP = 2
_LIST_WIDTH = 22
_WIDEST_LIST = 34


def money_ink(cents: float) -> str:
    return "good" if cents > 0 else "bad" if cents < 0 else "text"


@dataclass
class _Shown:
    """A hand, with all that its labels depend on."""

    hand: Hand
    index: int
    position: Position
    settings: Settings

    @property
    def active(self) -> bool:
        return self.index == self.position.active

    @property
    def over(self) -> bool:
        return self.position.phase is Phase.BETTING

    @property
    def total(self) -> str:
        hand, turn = self.hand, self.position.active
        if not hand.cards or not (self.settings.show_totals or self.over):
            return ""
        played = self.position.phase is Phase.PLAYING and turn is not None and self.index < turn
        done = self.over or played or hand.doubled or len(self.position.dealer) > 1
        return total_mark(hand.cards, final=done)

    def heading(self) -> list[Span]:
        hand, total = self.hand, self.total
        if hand.outcome:
            paper = "won" if hand.net > 0 else "lost" if hand.net < 0 else "even"
            badge = (f" {outcome_name(hand.outcome)} ", "black bold", paper)
            return (
                [badge]
                if hand.outcome is Outcome.BLACKJACK
                else [(f"{total} ", "text bold"), badge]
            )
        if self.active:
            return [(f" ▶ {total or _('Your turn')} ", "on_chosen bold", "chosen")]
        if hand.is_blackjack:
            return [(outcome_name(Outcome.BLACKJACK), "accent bold")]
        return [(total, "text bold"), (f" {_('doubled')}" * hand.doubled, "felt_muted")]

    def amount(self) -> list[Span]:
        if not self.over:
            return stake(self.hand.bet)
        return [(money(self.hand.net, signed=True), f"{money_ink(self.hand.net)} bold")]

    def insurance(self) -> list[Span]:
        line = insurance_line(self.hand, self.position) if self.hand.insurance else ""
        return [(line, money_ink(self.hand.insurance_net) if self.over else "felt_muted")]

    def width(self, fan: Fan) -> int:
        labels = (self.heading(), self.amount(), self.insurance())
        return max(fan.width(max(len(self.hand.cards), 2)), *map(width_of, labels))


def draw_hands(
    canvas: Canvas, area: Region, position: Position, size: Size, settings: Settings
) -> None:
    """`area` has a row for insurance, then the cards, then two rows of labels."""
    hands = [
        _Shown(hand, index, position, settings)
        for index, hand in enumerate(position.hands)
        if hand.is_players
    ]
    for plan in _plans(hands, size, area.width):
        widths = [shown.width(fan) for shown, fan in zip(hands, plan, strict=True)]
        if sum(widths) + _GAP * (len(hands) - 1) <= area.width:
            for shown, fan, middle in zip(hands, plan, _middles(widths, area), strict=True):
                _draw_hand(canvas, middle, area, shown, fan)
            return
    _draw_list(canvas, area, hands, size)


def _plans(hands: list[_Shown], size: Size, width: int) -> Iterator[list[Fan]]:
    """Ways to lay the hands out, the roomiest first."""
    if len(hands) == 1:
        yield [fan_within(width * 3 // 4, len(hands[0].hand.cards), size)]
    elif len(hands) * (4 * size.width + _GAP) <= width:
        yield [fan_within(width // len(hands) - _GAP, len(s.hand.cards), size) for s in hands]
    for each in (LARGE, MEDIUM, SMALL):
        if each <= size:
            yield from ([Fan(each, step)] * len(hands) for step in (4, 3))
    yield [Fan(SMALL if shown.active else SLIM, 3) for shown in hands]


def _middles(widths: list[int], area: Region) -> list[int]:
    """Equal places where all fit them, so that one hand's card does not move the others."""
    place = min(area.width // len(widths), max(area.width // 3, *widths) + _GAP)
    if max(widths) + _GAP <= place:
        widths = [place - _GAP] * len(widths)
    x = area.x + (area.width - sum(widths) - _GAP * (len(widths) - 1)) // 2
    middles = []
    for width in widths:
        middles.append(x + width // 2)
        x += width + _GAP
    return middles


def _draw_hand(canvas: Canvas, middle: int, area: Region, shown: _Shown, fan: Fan) -> None:
    cards, labels = shown.hand.cards, area.bottom - 2
    waiting = shown.position.active is not None and not shown.active
    draw_fan(
        canvas,
        middle - fan.width(len(cards) if shown.hand.from_split else max(len(cards), 2)) // 2,
        labels - fan.size.height - (area.height > SMALL.height + 3),
        cards,
        fan,
        four_colours=shown.settings.four_colour_suits,
        paper="card_dim" if waiting else "card",
    )
    canvas.centre(area.y, *shown.insurance(), middle=middle)
    canvas.centre(labels, *shown.heading(), middle=middle)
    canvas.centre(labels + 1, *shown.amount(), middle=middle)


def _draw_list(canvas: Canvas, area: Region, hands: list[_Shown], size: Size) -> None:
    """Two columns of text, with the active hand's cards between them."""
    between = 3 * _GAP
    for shown in hands:
        if shown.active:
            fan = fan_within(area.width - 2 * (_LIST_WIDTH + _GAP), len(shown.hand.cards), size)
            between = shown.width(fan) + 2 * _GAP
            _draw_hand(canvas, area.x + area.width // 2, area, shown, fan)
    width = min((area.width - between) // 2, _WIDEST_LIST)
    lines = []
    for shown in hands:
        lines.append(_line(shown, width))
        if shown.hand.insurance:
            lines.append(([], shown.insurance()))
    rows = (len(lines) + 1) // 2
    edges = area.x + (area.width - between) // 2 - width, area.x + (area.width + between) // 2
    for number, (cards, labels) in enumerate(lines):
        x, y = edges[number // rows], area.y + max(area.height - rows, 0) // 2 + number % rows
        canvas.spans(x, y, cards)
        canvas.right(x + width, y, *labels)


def _line(shown: _Shown, width: int) -> tuple[list[Span], list[Span]]:
    amount = shown.amount()[-1]
    heading = shown.heading() if shown.over or shown.active else [(shown.total, "text bold")]
    labels = [*heading, (f" {amount[0]:>{7 if shown.over else 4}}", amount[1])]
    room = width - width_of(labels)
    return cards_as_text(shown.hand.cards, shown.settings.four_colour_suits, room), labels
