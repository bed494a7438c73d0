"""The table, which play, the lesson, replays and drills all compose."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.reactive import var
from textual.widget import Widget

from bj_tui.game.bets import SPOTS
from bj_tui.game.hand import Outcome
from bj_tui.game.money import DOLLAR
from bj_tui.game.position import Phase, Position
from bj_tui.game.rules import Rules
from bj_tui.services.view import EMPTY_VIEW, View
from bj_tui.training.counting import System
from bj_tui.ui.art.banner import draw_banner
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.widgets.betting import BettingCircle
from bj_tui.ui.widgets.dealer import DealerHand, DiscardTray, Shoe
from bj_tui.ui.widgets.picture import Felt, OnFelt
from bj_tui.ui.widgets.seat import ComputerSeat, Seat
from bj_tui.ui.widgets.text import Line, Note, NoteStrip
from bj_tui.wording import play
from bj_tui.wording.advice import count_parts
from bj_tui.wording.language import _
from bj_tui.wording.numbers import number
from bj_tui.wording.rules import dealer_rule, payout

_BIG_WIN = 10  # table minimums


class Banner(NamedTuple):
    text: str
    is_grand: bool


class Lettering(OnFelt):
    """The rules that are printed on the felt, or in their place a result worth cheering."""

    rules: var[Rules] = var(Rules(), init=False)
    banner: var[Banner | None] = var(None, init=False)

    def watch_rules(self) -> None:
        self.redraw()

    def watch_banner(self) -> None:
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        if self.banner:
            text, is_grand = self.banner
            draw_banner(canvas, text, "accent" if is_grand else "success", grand=is_grand)
        elif canvas.height > 4:
            title, top = payout(self.rules).upper(), (canvas.height - 3) // 2
            spaced = " ".join(title)
            canvas.centre(top, (spaced if len(spaced) <= canvas.width else title, "bold accent"))
            canvas.centre(top + 1, (dealer_rule(self.rules), "felt-muted"))
            canvas.centre(top + 2, (_("Insurance pays 2 to 1"), "felt-muted"))


class Table(Felt):
    view: var[View] = var(EMPTY_VIEW, init=False)
    spot: var[int | None] = var(None, init=False)  # the chosen circle, while the circles show
    totals: var[bool] = var(True, init=False)
    counting: var[System | None] = var(None, init=False)
    paid: var[float] = var(1.0, init=False)
    note: var[Note | None] = var(None, init=False)

    def __init__(self, computers: int = 0, *answers: Widget, stakes: bool = True) -> None:
        """`answers` go under the prompt."""
        super().__init__(id="table")
        self.set_class(computers > 0, "-company", update=False)
        self.set_class(computers > 2, "-crowded", update=False)
        self._answers = answers
        self._count, self._prompt = Line(id="count"), Line(id="prompt")
        self._dealer, self._lettering = DealerHand(id="dealer"), Lettering(id="lettering")
        self._shoe, self._tray = Shoe(id="shoe"), DiscardTray(id="tray")
        self._seats = [Seat(f"seat-{spot}", stakes=stakes) for spot in range(SPOTS)]
        self._circles = [BettingCircle(spot) for spot in range(SPOTS)]
        self._computers = [ComputerSeat(number + 1) for number in range(computers)]
        self._note = NoteStrip(id="note")

    def compose(self) -> ComposeResult:
        on_the_left = (len(self._computers) + 1) // 2
        yield Vertical(self._tray, *self._computers[:on_the_left], id="left-wing", classes="wing")
        yield Vertical(
            self._shoe, *self._computers[on_the_left:][::-1], id="right-wing", classes="wing"
        )
        yield from (self._count, self._dealer, self._lettering, self._prompt, *self._answers)
        yield Horizontal(*self._seats, id="seats")
        yield Horizontal(*self._circles, id="circles")
        yield self._note

    def watch_view(self) -> None:
        self._show()

    def watch_spot(self, spot: int | None) -> None:
        self.set_class(spot is not None, "-betting")
        self._show()

    def watch_totals(self) -> None:
        self._show()

    def watch_counting(self) -> None:
        self._show()

    def watch_note(self, note: Note | None) -> None:
        self._note.note = note

    def watch_paid(self, paid: float) -> None:
        for seat in self._seats:
            seat.paid = paid

    def _show(self) -> None:
        view, position, rules = self.view, self.view.position, self.view.position.rules
        at_circles = self.spot is not None
        self._shoe.left = position.cards_left / rules.shoe_size
        self._shoe.behind_the_cut = 1 - rules.penetration
        self._tray.filled = _discards(view, swept=at_circles) / rules.shoe_size
        self._count.text = _count(self.counting, position) if self.counting else Content()
        self._lettering.rules = rules
        self._lettering.banner = None if at_circles or view.is_resumed else _banner(position)
        self._prompt.text = Content(play.prompt(view, at_circles=at_circles, totals=self.totals))
        self._prompt.set_class(not (at_circles or self._lettering.banner), "-apart")
        is_asking = position.phase is Phase.INSURANCE or position.is_broke
        self.set_class(bool(self._answers) and is_asking and not view.event, "-asking")
        for spot, circle in enumerate(self._circles):
            circle.bet, circle.is_chosen = view.circles[spot], spot == self.spot
        self._dealer.show(position, totals=self.totals)
        own = iter(dict.fromkeys(hand.seat for hand in position.own_hands))
        for seat in self._seats:
            seat.show(position, next(own, None), totals=self.totals)
            seat.row = tuple(len(hand.cards) for hand in position.own_hands)
            seat.styles.width = f"{len(seat.hands) or 1}fr"
            seat.display = bool(seat.hands)
        others = iter(dict.fromkeys(hand.seat for hand in position.hands if hand.is_computers))
        for seat in self._computers:
            seat.show(position, None if at_circles else next(others, None), totals=self.totals)


def _discards(view: View, *, swept: bool) -> int:
    position = view.position
    on_felt = len(position.dealer) + sum(len(hand.cards) for hand in position.hands)
    return max(position.rules.shoe_size - sum(position.unseen) - (0 if swept else on_felt), 0)


def _count(system: System, position: Position) -> Content:
    parts = [Content.styled(system.title, "$accent")]
    for label, value in count_parts(system.count(position)):
        parts.append(Content.assemble((f"{label} ", "$felt-muted"), (value, "bold")))
    return Content("  ").join(parts)


def _banner(position: Position) -> Banner | None:
    """In proportion: a loss or a push has none."""
    net = position.net or 0
    if net <= 0:
        return None
    if any(hand.outcome is Outcome.BLACKJACK for hand in position.own_hands):
        return Banner(play.outcome_name(Outcome.BLACKJACK), is_grand=True)
    return Banner(
        number(net / DOLLAR, 2 if net % DOLLAR else 0, signed=True),
        is_grand=net >= _BIG_WIN * position.rules.min_cents,
    )
