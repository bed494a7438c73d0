"""A seat at the table, with its hands and their chips."""

from textual.geometry import Region
from textual.message import Message
from textual.reactive import var

from bj_tui.game.hand import Hand, Outcome
from bj_tui.game.money import CHIPS
from bj_tui.game.position import Phase, Position
from bj_tui.ui.art.canvas import Canvas, money_ink
from bj_tui.ui.art.cards import SMALL, fan_within
from bj_tui.ui.art.chips import draw_chips
from bj_tui.ui.art.hands import HandFace, Label, draw_hands
from bj_tui.ui.widgets.picture import OnFelt
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money
from bj_tui.wording.play import insurance_line, outcome_name, own_outcome_name, total_mark

_TOKENS = ("♠", "♥", "♦", "♣")
_TOKEN_INKS = ("split", "surrender", "stand", "double")
_RESULTS = {
    Outcome.BLACKJACK: ("✓", "success"),
    Outcome.WIN: ("✓", "success"),
    Outcome.PUSH: ("=", "felt-muted"),
}


class Seat(OnFelt):
    hands: var[tuple[HandFace, ...]] = var((), init=False)
    row: var[tuple[int, ...]] = var((), init=False)  # how many cards each hand in its row has
    paid: var[float] = var(1.0, init=False)  # how far the chips won or lost have travelled

    class Chosen(Message):
        pass

    def __init__(self, id: str, *, stakes: bool = True) -> None:
        super().__init__(id=id)
        self._has_stakes = stakes

    def on_click(self) -> None:
        self.post_message(self.Chosen())

    def show(self, position: Position, seat: int | None, *, totals: bool) -> None:
        self.hands = tuple(
            self._face(position, index, _total(position, index, shown=totals))
            for index, hand in enumerate(position.hands)
            if hand.seat == seat
        )

    def watch_hands(self) -> None:
        self.redraw()

    def watch_row(self) -> None:
        self.redraw()

    def watch_paid(self) -> None:
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        if self.hands and self.row:
            # The whole row decides, so that its cards are of one size.
            slot = sum(seat.region.width for seat in (self, *self.siblings)) // len(self.row)
            fan = fan_within(slot - 1, canvas.height - 1, max(2, *self.row))
            tallest = max(fan.size.height if fan else 0, SMALL.height)
            draw_hands(canvas, canvas.area, self.hands, self.paid, tallest)

    def _face(self, position: Position, index: int, total: str) -> HandFace:
        hand, is_over = position.hands[index], position.phase is Phase.BETTING
        is_active = index == position.active
        if is_over:
            amount = (money(hand.net, signed=True), f"bold {money_ink(hand.net)}")
        else:
            amount = (money(hand.bet), "felt-muted")
        mark = _turn_mark(total) if is_active else ((total, "bold foreground"),)
        if not self._has_stakes:
            return HandFace(hand.cards, (mark,), mark, is_active, True)
        labels = [_heading(hand, mark), (amount,)]
        if hand.insurance:
            ink = money_ink(hand.insurance_net) if is_over else "felt-muted"
            labels.append(((insurance_line(hand, position), ink),))
        bright = is_active or position.active is None
        brief = (*mark, (" ", "foreground"), amount)
        return HandFace(hand.cards, tuple(labels), brief, is_active, bright, hand.bet, hand.net)


class ComputerSeat(Seat):
    """It has a number and a token of its own, and stays between rounds."""

    def __init__(self, number: int) -> None:
        super().__init__(f"computer-{number}")
        name = _("Computer {number}").format(number=number)
        token = (f" {_TOKENS[number - 1]} ", "black", _TOKEN_INKS[number - 1])
        self._nameplate: Label = (token, (f" {name}", "felt-muted"))

    def draw(self, canvas: Canvas) -> None:
        room = Region(0, 0, canvas.width, min(canvas.height - 1, SMALL.height + 1))
        if self.hands:
            draw_hands(canvas, room, self.hands, self.paid, SMALL.height)
        else:
            draw_chips(canvas, room, CHIPS[1])
        canvas.centre(room.bottom, *self._nameplate)

    def _face(self, position: Position, index: int, total: str) -> HandFace:
        hand = position.hands[index]
        is_bust = hand.outcome is Outcome.BUST
        mark: Label = ((total, "bold error" if is_bust else "bold foreground"),)
        if index == position.active:
            mark = ((f"▶{total}", "bold accent"),)
        label = brief = mark
        if hand.outcome:
            sign, ink = _RESULTS.get(hand.outcome, ("✗", "error"))
            label = (*mark, (f" {outcome_name(hand.outcome)}", ink))
            brief = (*mark, (f" {sign}", ink))
        return HandFace(hand.cards, (label,), brief, False, False, position.rules.min_cents)


def _total(position: Position, index: int, *, shown: bool) -> str:
    hand, is_over = position.hands[index], position.phase is Phase.BETTING
    if not hand.cards or not (shown or is_over):
        return ""
    was_played = position.phase is Phase.PLAYING and index < (position.active or 0)
    is_final = is_over or was_played or hand.doubled or len(position.dealer) > 1
    return total_mark(hand.cards, final=is_final)


def _turn_mark(total: str) -> Label:
    return ((f" ▶ {total} " if total else " ▶ ", "bold on-chosen", "chosen"),)


def _heading(hand: Hand, mark: Label) -> Label:
    if hand.is_blackjack and hand.outcome is not Outcome.PUSH:
        return ((f" {outcome_name(Outcome.BLACKJACK)} ", "bold on-chosen", "chosen"),)
    if hand.outcome:
        paper = {"success": "won", "error": "lost"}.get(money_ink(hand.net), "even")
        badge = (f" {own_outcome_name(hand.outcome)} ", "black", paper)
        return (*mark, (" ", "foreground"), badge)
    return (*mark, (f" {_('doubled')}", "felt-muted")) if hand.doubled else mark
