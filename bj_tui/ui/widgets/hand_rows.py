"""Hands, wagers and players as rows of text, for the list of players and the seats of the arc."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bj_tui.game.hand import Hand, Outcome
from bj_tui.game.position import Phase, Position
from bj_tui.game.seats import INSURANCE
from bj_tui.ui.art.canvas import Canvas, Span, money_ink, width_of
from bj_tui.ui.art.cards import cards_in_a_line
from bj_tui.ui.art.hands import Label
from bj_tui.ui.steady_text import shortened
from bj_tui.ui.widgets.others import OtherPlayer
from bj_tui.ui.widgets.seat import total_shown
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money
from bj_tui.wording.play import result_name
from bj_tui.wording.side_bets import side_bet_name

_GAP: Span = (" ", "foreground")
_AMOUNT_WIDTH = 6  # at least, so that the totals line up
_LEAST_NAME_WIDTH = 6
_OUTCOME_INKS = {Outcome.BLACKJACK: "success", Outcome.WIN: "success", Outcome.PUSH: "foreground"}


class Row(NamedTuple):
    """One row, with something at each end."""

    left: Label = ()
    right: Label = ()

    def fits(self, width: int) -> bool:
        return width_of(self.left) + bool(self.right) + width_of(self.right) <= width

    def after(self, prefix: Label) -> "Row":
        """Return the row with this in front of it."""
        return self._replace(left=(*prefix, *self.left))

    def draw(self, canvas: Canvas, y: int) -> None:
        canvas.spans(0, y, self.left)
        canvas.right(canvas.width, y, *self.right)


class RowWriter(NamedTuple):
    """Writes rows about one position, in the fullest form that fits the width."""

    position: Position
    width: int
    shows_totals: bool
    muted: str  # the ink for lesser text, which depends on what the rows lie on
    repeats_bet: bool = True  # beside a hand's result

    def hands_at(self, seat: int | None) -> list[int]:
        """Return the indices of the hands at a seat."""
        return [index for index, hand in enumerate(self.position.hands) if hand.seat == seat]

    def name(self, player: OtherPlayer, width: int) -> Span:
        """Return a player's name, marked if it is their turn."""
        if self.position.active in self.hands_at(player.seat):
            return f"▶ {shortened(player.name, width - 2)}", "bold accent"
        is_faint = player.is_away or player.is_computer
        return shortened(player.name, width), self.muted if is_faint else "bold foreground"

    def heading(self, player: OtherPlayer) -> Row:
        """Return a row with a player's name, status and bankroll. The name gives way first."""
        status: Label = (_GAP, (player.status, self.muted)) if player.status else ()
        bankroll: Label = (
            () if player.bankroll is None else ((money(player.bankroll), "bold foreground"),)
        )
        room = self.width - width_of((*status, _GAP, *bankroll))
        if room < _LEAST_NAME_WIDTH:
            bankroll, room = (), self.width - width_of(status)
        return Row((self.name(player, room), *status), bankroll)

    def hand(self, index: int) -> list[Row]:
        """Return a hand's cards, total, bet and result: in one row, or in two if they must be."""
        hand = self.position.hands[index]
        total = total_shown(self.position, index, shown=self.shows_totals)
        ink = "bold error" if hand.outcome is Outcome.BUST else "bold foreground"
        mark: Span = (f"▶{total}", "bold accent") if index == self.position.active else (total, ink)
        ends = [(mark, _GAP, *_padded(result)) for result in self._results(hand)]
        spaced = tuple(cards_in_a_line(hand.cards, self.width))
        squeezed = tuple(cards_in_a_line(hand.cards, self.width - width_of(ends[-1]) - 1))
        rows = [*(Row(spaced, end) for end in ends), Row(squeezed, ends[-1])]
        if row := next((row for row in rows if row.fits(self.width)), None):
            return [row]
        alone = next((end for end in ends if width_of(end) <= self.width), ends[-1])
        return [Row(spaced), Row(right=alone)]

    def wagers(self, hands: Sequence[Hand]) -> Iterator[Row]:
        """Yield a row for insurance and for each side bet, summed over these hands."""
        every = [wager for hand in hands for wager in hand.wagers]
        for name in dict.fromkeys(wager.name for wager in every):
            wagers = [wager for wager in every if wager.name == name]
            nets = [wager.net for wager in wagers if wager.net is not None]
            amount = _signed(sum(nets)) if nets else (money(sum(w.bet for w in wagers)), self.muted)
            title = _("Insurance") if name == INSURANCE else side_bet_name(name)
            yield Row(((shortened(title, self.width - len(amount[0]) - 1), self.muted),), (amount,))

    def seat(self, seat: int | None, *, with_hands: bool = True) -> list[Row]:
        """Return the rows of a seat's hands and wagers and, if there are several, their total."""
        indices = self.hands_at(seat)
        hands = [self.position.hands[index] for index in indices]
        rows = [row for index in indices for row in self.hand(index)] if with_hands else []
        rows += (wagers := list(self.wagers(hands)))
        is_paid = self.position.phase is Phase.BETTING and not any(h.is_computer for h in hands)
        if is_paid and len(hands) + len(wagers) > 1:
            total = _signed(sum(hand.whole_net for hand in hands))
            rows.append(Row(((_("Total"), self.muted),), (total,)))
        return rows

    def _results(self, hand: Hand) -> list[Label]:
        """Return the ways to show a hand's bet and result, the fullest first."""
        bet: Span = (money(hand.bet), self.muted)
        if hand.outcome is None:
            return [()] if hand.is_computer else [(bet,)]
        word = (result_name(hand, self.position), _OUTCOME_INKS.get(hand.outcome, "error"))
        if hand.is_computer:
            return [(word,)]
        net = _signed(hand.net)
        if not self.repeats_bet:
            return [(net if hand.net else word,), (net,)]
        if not hand.net:
            return [(bet, _GAP, word), (("=", "foreground"), bet)]
        return [(bet, _GAP, word, _GAP, net), (bet, _GAP, net), (net,)]


def _signed(amount: int) -> Span:
    return money(amount, signed=True), f"bold {money_ink(amount)}"


def _padded(label: Label) -> Label:
    return (" " * (_AMOUNT_WIDTH - width_of(label)), "foreground"), *label
