"""Decides how each hand is captioned, and shows the player's own."""

from collections.abc import Sequence

from textual.message import Message
from textual.reactive import var

from bj_tui.game.hand import Hand, Outcome
from bj_tui.game.money import Cents
from bj_tui.game.position import Phase, Position
from bj_tui.game.seats import INSURANCE, Wager
from bj_tui.ui.art.canvas import Canvas, Span, money_ink
from bj_tui.ui.art.cards import TWO_ROWS, fan_within
from bj_tui.ui.art.hands import NEW_LINE, HandFace, Label, draw_hands
from bj_tui.ui.widgets.picture import OnFelt
from bj_tui.wording.language import _, pgettext
from bj_tui.wording.numbers import money
from bj_tui.wording.play import outcome_name, result_name, total_mark, wins_as_charlie
from bj_tui.wording.side_bets import line_name, side_bet_name

_NARROWEST_HAND = 10  # columns, for a total and an amount; with less, the hands go in rows
_RESULTS = {
    Outcome.BLACKJACK: ("✓", "success"),
    Outcome.WIN: ("✓", "success"),
    Outcome.PUSH: ("=", "felt-muted"),
}


class SeatPicture(OnFelt):
    """One of the player's spots, or the stand-in's: its hands, their chips and their captions."""

    hands: var[tuple[HandFace, ...]] = var((), init=False)
    row: var[tuple[int, ...]] = var((), init=False)  # how many cards each hand in its row has
    paid: var[float] = var(1.0, init=False)  # how far the chips won or lost have travelled

    class Chosen(Message):
        """The seat was clicked."""

    def __init__(self, id: str | None, *, stakes: bool = True) -> None:
        super().__init__(id=id)
        self._has_stakes = stakes

    def on_click(self) -> None:
        self.post_message(self.Chosen())

    def show(
        self, position: Position, indices: Sequence[int], *, totals: bool, wagers: bool = True
    ) -> None:
        """Show these hands of the position, with or without their insurance and side bets."""
        faces = (
            self._face(position, at, total_shown(position, at, shown=totals)) for at in indices
        )
        self.hands = tuple(face if wagers else face._replace(wagers=()) for face in faces)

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
            fan = fan_within(slot - 1, canvas.height - 1, max(2, *self.row), plain=canvas.plain)
            tallest = fan.size.height if fan and slot >= _NARROWEST_HAND else TWO_ROWS.height
            draw_hands(canvas, canvas.area, self.hands, self.paid, tallest)

    def _face(self, position: Position, index: int, total: str) -> HandFace:
        if position.hands[index].is_computer:
            face = others_face(position, index, total)
            name = ((_("Stand-in"), "felt-muted"),)
            return face._replace(labels=(*face.labels, NEW_LINE, name), bright=True)
        return _own_face(position, index, total, stakes=self._has_stakes)


def _own_face(position: Position, index: int, total: str, *, stakes: bool) -> HandFace:
    hand, is_active = position.hands[index], index == position.active
    mark = _turn_mark(total) if is_active else ((total, "bold foreground"),)
    if not stakes:
        return HandFace(hand.cards, (mark,), mark, is_active, True)
    amount = _amount(hand.bet, hand.net if position.phase is Phase.BETTING else None)
    heading = _heading(hand, position, mark)
    return HandFace(
        hand.cards,
        (heading, _beside(heading, amount)),
        (*mark, (" ", "foreground"), amount),
        is_active,
        is_active or position.active is None,
        hand.bet,
        hand.net,
        _wager_captions(hand.wagers),
    )


def others_face(position: Position, index: int, total: str) -> HandFace:
    """Return how a computer's or a friend's hand is shown. It is dim unless it is their turn."""
    hand, is_active = position.hands[index], index == position.active
    mark: Label = ((total, "bold error" if hand.outcome is Outcome.BUST else "bold foreground"),)
    label = brief = mark = ((f"▶{total}", "bold accent"),) if is_active else mark
    if hand.outcome:
        sign, ink = _RESULTS.get(hand.outcome, ("✗", "error"))
        label = (*mark, (f" {result_name(hand, position)}", ink))
        brief = (*mark, (f" {sign}", ink))
    if hand.is_computer:
        chip = position.rules.min_cents  # for show: a computer stakes nothing
        is_lost = position.phase is Phase.BETTING and hand.outcome not in _RESULTS
        return HandFace(hand.cards, (label,), brief, False, False, chip, -chip if is_lost else 0)
    amount = _amount(hand.bet, hand.net if position.phase is Phase.BETTING else None)
    brief = (*mark, (" ", "foreground"), *_beside(mark, amount))
    labels = label, _beside(label, amount)
    return HandFace(hand.cards, labels, brief, is_active, is_active, hand.bet, hand.net)


def total_shown(position: Position, index: int, *, shown: bool) -> str:
    """Return a hand's total as it is written, or nothing if totals are not `shown` in play."""
    hand, is_over = position.hands[index], position.phase is Phase.BETTING
    if not hand.cards or not (shown or is_over):
        return ""
    was_played = position.phase is Phase.PLAYING and index < (position.active or 0)
    is_final = is_over or was_played or hand.doubled or len(position.dealer) > 1
    return total_mark(hand.cards, final=is_final or hand.stands_by_itself(position.rules))


def _turn_mark(total: str) -> Label:
    return ((f" ▶ {total} " if total else " ▶ ", "bold on-chosen", "chosen"),)


def _heading(hand: Hand, position: Position, mark: Label) -> Label:
    if hand.is_blackjack and hand.outcome is not Outcome.PUSH:
        return ((f" {outcome_name(Outcome.BLACKJACK)} ", "bold on-chosen", "chosen"),)
    if wins_as_charlie(hand, position):
        badge = (f" {result_name(hand, position)} ", "bold on-chosen", "chosen")
    elif hand.outcome:
        paper = {"success": "won", "error": "lost"}.get(money_ink(hand.net), "even")
        badge = (f" {result_name(hand, position)} ", "black", paper)
    else:
        return (*mark, (f" {_('doubled')}", "felt-muted")) if hand.doubled else mark
    return (*mark, (" ", "foreground"), badge)


def _beside(heading: Label, amount: Span) -> Label:
    """Return an amount to follow a heading. A dot parts two bare numbers, such as "18 5 $"."""
    is_bare = len(heading[-1]) == 2 and heading[-1][0][-1:].isdigit() and amount[0][0].isdigit()
    return (("· ", "felt-muted"), amount) if is_bare else (amount,)


def _amount(bet: Cents, net: Cents | None) -> Span:
    if net is None:
        return money(bet), "felt-muted"
    return money(net, signed=True), f"bold {money_ink(net)}"


def _wager_captions(wagers: Sequence[Wager]) -> tuple[tuple[Label, ...], ...]:
    """Return the ways to caption wagers: with winning lines, by name, and as one sum."""
    if not wagers:
        return ()
    ways = [
        tuple(_wager(_wager_name(each, with_line=with_line), [each]) for each in wagers)
        for with_line in (True, False)
    ]
    has_side_bets = any(each.name != INSURANCE for each in wagers)
    if has_side_bets:
        ways.append((_wager(pgettext("short", "Side bets"), wagers),))
    return (*((NEW_LINE, *way) for way in ways if has_side_bets), *ways)


def _wager_name(wager: Wager, *, with_line: bool) -> str:
    if wager.name == INSURANCE:
        return _("Insurance")
    name = side_bet_name(wager.name)
    return f"{name}: {line_name(wager.line)}" if with_line and wager.line else name


def _wager(name: str, wagers: Sequence[Wager]) -> Label:
    """Return a label with the result of these wagers or, until that is known, their stake."""
    nets = [each.net for each in wagers if each.net is not None]
    text, ink, *_paper = _amount(sum(each.bet for each in wagers), sum(nets) if nets else None)
    if sum(nets) > 0:
        return ((f" {name} {text} ", "black", "won"),)
    return (f" {name} ", "felt-muted"), (text, ink)
