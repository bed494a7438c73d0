"""The dealer's side of the table: the hand, the shoe and the discard tray."""

from textual.geometry import Region
from textual.reactive import var

from bj_tui.game.cards import Card, is_natural, total_of
from bj_tui.game.hand import Outcome
from bj_tui.game.position import Phase, Position
from bj_tui.ui.art.canvas import Canvas, Span, width_of
from bj_tui.ui.art.cards import TWO_ROWS, Fan, draw_fan, fan_within
from bj_tui.ui.art.felt import draw_shoe, draw_tray
from bj_tui.ui.widgets.picture import OnFelt
from bj_tui.wording.language import _
from bj_tui.wording.play import outcome_name, total_mark


class DealerHand(OnFelt):
    """The dealer's cards, with their total and a badge for a bust or a blackjack."""

    cards: var[tuple[Card | None, ...]] = var((), init=False)  # None is the hole card
    total: var[str] = var("", init=False)

    def show(self, position: Position, *, totals: bool) -> None:
        """Show the dealer of this position. The total is left out during play unless `totals`."""
        cards, is_over = position.dealer, position.phase is Phase.BETTING
        is_final = is_over or not position.rules.dealer_draws(*total_of(cards))
        self.total = total_mark(cards, final=is_final) if cards and (totals or is_over) else ""
        self.cards = (*cards, None) if position.hole_down else cards

    def watch_cards(self) -> None:
        self.redraw()

    def watch_total(self) -> None:
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        shown = [card for card in self.cards if card]
        lines: list[list[Span]] = [
            [(f"{_('Dealer')} ", "felt-muted"), (self.total, "bold foreground")]
        ]
        if is_natural(shown):
            lines.append([(f" {outcome_name(Outcome.BLACKJACK)} ", "black", "lost")])
        elif total_of(shown).points > 21:
            lines.append([(f" {_('Busts!')} ", "bold black", "won")])
        margin, count = max(map(width_of, lines)) + 2, max(len(self.cards), 2)
        fan = fan_within(canvas.width - margin, canvas.height, count, plain=canvas.plain)
        fan = fan or Fan(TWO_ROWS, 2)
        x = max((canvas.width - fan.width(count)) // 2, margin)
        draw_fan(canvas, x, 0, self.cards, fan)
        for y, line in enumerate(lines, start=(fan.size.height - 1) // 2):
            canvas.right(x - 2, y, *line)


class ShoePicture(OnFelt):
    """The shoe. Its two figures are shares of a full one."""

    left: var[float] = var(1.0, init=False)
    behind_the_cut: var[float] = var(0.0, init=False)

    def watch_left(self) -> None:
        self.redraw()

    def watch_behind_the_cut(self) -> None:
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        draw_shoe(canvas, _above_caption(canvas, _("Shoe")), self.left, self.behind_the_cut)


class DiscardTray(OnFelt):
    """The tray of used cards. `filled` is a share of the whole shoe."""

    filled: var[float] = var(0.0, init=False)

    def watch_filled(self) -> None:
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        draw_tray(canvas, _above_caption(canvas, _("Discards")), self.filled)


def _above_caption(canvas: Canvas, caption: str) -> Region:
    canvas.centre(canvas.height - 1, (caption, "felt-muted"))
    return canvas.area.shrink((0, 0, 1, 0))
