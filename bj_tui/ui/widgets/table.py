"""The table, which play, the lesson, replays and drills all compose."""

from itertools import chain

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.reactive import var
from textual.widget import Widget

from bj_tui.game.bets import SPOTS
from bj_tui.game.position import QUESTIONS, Position
from bj_tui.services.view import EMPTY_VIEW, View
from bj_tui.training.counting import System
from bj_tui.ui.widgets.betting import BettingCircle, SideCircle
from bj_tui.ui.widgets.dealer import DealerHand, DiscardTray, ShoePicture
from bj_tui.ui.widgets.middle import Middle, Saying, banner_for
from bj_tui.ui.widgets.neighbours import WingSeat, neighbours_in
from bj_tui.ui.widgets.picture import Felt
from bj_tui.ui.widgets.seat import SeatPicture
from bj_tui.ui.widgets.text import Line, Note, NoteStrip
from bj_tui.wording import play
from bj_tui.wording.advice import count_parts
from bj_tui.wording.friends import clock
from bj_tui.wording.language import _

_GAUGE_COLUMNS = 24  # so that a half deck is a whole number of them, in most shoes
_ARC_COLUMNS, _ARC_ROWS = 118, 29  # from which the others can sit on either side of the player


class Table(Felt):
    view: var[View] = var(EMPTY_VIEW, init=False)
    circle: var[int | None] = var(None, init=False)  # the chosen circle, while the circles show
    totals: var[bool] = var(True, init=False)
    counting: var[System | None] = var(None, init=False)
    paid: var[float] = var(1.0, init=False)
    judges_depth: var[bool] = var(False, init=False)  # by eye, as a counter does
    seconds_left: var[int | None] = var(None, init=False)
    note: var[Note | None] = var(None, init=False)

    def __init__(
        self,
        first: View = EMPTY_VIEW,
        *answers: Widget,
        stakes: bool = True,
        one_spot: bool = False,
    ) -> None:
        """It is laid out for the game of the `first` view. `answers` go under the prompt."""
        super().__init__(id="table")
        side_bets = first.position.rules.side_bets
        self.set_class(bool(side_bets), "-side-bets", update=False)
        self.set_class(first.shared is not None, "-shared", update=False)
        self._answers = answers
        self._count, self._middle = Line(id="count"), Middle(id="prompt")
        self._dealer = DealerHand(id="dealer")
        self._shoe, self._tray = ShoePicture(id="shoe"), DiscardTray(id="tray")
        self._seats = [SeatPicture(f"seat-{index}", stakes=stakes) for index in range(SPOTS)]
        indices = [1] if one_spot else range(SPOTS)
        self._circles = {index: BettingCircle(index) for index in indices}
        self._side_circles = {
            index: {name: SideCircle(name) for name in side_bets} for index in indices
        }
        self._wings = [Vertical(id=f"{side}-wing", classes="wing") for side in ("left", "right")]
        self._neighbours = [[WingSeat() for _neighbour in side] for side in neighbours_in(first)]
        self._mind_the_crowd()
        self._note = NoteStrip(id="note")

    def compose(self) -> ComposeResult:
        yield self._note  # first: when a widget comes or goes, Textual repaints all before it
        for wing, ornament, seats in zip(
            self._wings, (self._tray, self._shoe), self._neighbours, strict=True
        ):
            with wing:
                yield from (ornament, *seats)
        yield from (self._count, self._dealer, self._middle, *self._answers)
        yield Horizontal(*self._seats, id="seats")
        with Horizontal(id="circles"):
            for index, circle in self._circles.items():
                yield circle
                if beside := self._side_circles[index]:
                    yield Vertical(*beside.values(), id=f"beside-{index}", classes="beside")

    def on_resize(self) -> None:
        self._mind_the_crowd()
        self.call_after_refresh(self._show_count)

    def watch_judges_depth(self) -> None:
        self._show_count()

    def watch_view(self) -> None:
        self._show()

    def watch_circle(self, circle: int | None) -> None:
        self.set_class(circle is not None, "-betting")
        self._show()

    def watch_totals(self) -> None:
        self._show()

    def watch_counting(self) -> None:
        self._show()

    def watch_seconds_left(self) -> None:
        self._show()

    def watch_note(self, note: Note | None) -> None:
        self._note.note = note

    def watch_paid(self, paid: float) -> None:
        for seat in chain(self._seats, *self._neighbours):
            seat.paid = paid

    def _show(self) -> None:
        view, position, rules = self.view, self.view.position, self.view.position.rules
        at_circles = self.circle is not None
        self._shoe.left = position.cards_left / rules.shoe_size
        self._shoe.behind_the_cut = 1 - rules.penetration
        self._tray.filled = _discards(view, swept=at_circles) / rules.shoe_size
        self._show_count()
        is_asking = bool(self._answers) and not view.event
        is_asking &= (position.phase in QUESTIONS and position.is_own_turn) or position.is_broke
        self.set_class(is_asking and any(self._neighbours), "-asking")  # for them to make room
        prompt = play.prompt(view, at_circles=at_circles, totals=self.totals)
        if prompt and self.seconds_left is not None:
            prompt += f" {clock(self.seconds_left)}"
        banner = None if at_circles or view.is_resumed else banner_for(position)
        self._middle.saying = Saying(rules, prompt, banner, is_asking)
        self._dealer.show(position, totals=self.totals)
        self._show_circles(view)
        self._show_seats(view)
        self._show_neighbours(view, with_cards=not at_circles)

    def _show_count(self) -> None:
        """Where there is no room for the tray, a counter gets a gauge to judge instead."""
        if self.counting:
            self._count.text = _count(self.counting, self.view.position)
        elif self.judges_depth and not self._tray.display:
            self._count.text = _gauge(self._tray.filled)
        else:
            self._count.text = Content()

    def _show_circles(self, view: View) -> None:
        for index, circle in self._circles.items():
            circle.bet = view.circles[index]
            circle.is_chosen = index == self.circle
            for name, side in self._side_circles[index].items():
                unused = 0 if circle.is_chosen else None
                side.bet = view.side_bets.get(name, 0) if circle.bet else unused

    def _show_seats(self, view: View) -> None:
        """A stand-in, who has no seat of a computer's, takes the player's."""
        position = view.position
        stand_in = () if view.computers else [hand for hand in position.hands if hand.is_computers]
        in_front = position.own_hands or stand_in
        seat_numbers = iter(dict.fromkeys(hand.seat for hand in in_front))
        for seat in self._seats:
            seat.show(position, next(seat_numbers, None), totals=self.totals)
            seat.row = tuple(len(hand.cards) for hand in in_front)
            seat.styles.width = f"{len(seat.hands) or 1}fr"
            seat.display = bool(seat.hands)

    def _show_neighbours(self, view: View, *, with_cards: bool) -> None:
        """Seats are added and taken away only as friends come and go."""
        sides = neighbours_in(view, with_cards=with_cards)
        for wing, seats, neighbours in zip(self._wings, self._neighbours, sides, strict=True):
            while len(seats) > len(neighbours):
                seats.pop().remove()
            while len(seats) < len(neighbours):
                seats.append(WingSeat())
                wing.mount(seats[-1])
            for seat, neighbour in zip(seats, neighbours, strict=True):
                seat.neighbour = neighbour
                seat.show(view.position, neighbour.seat, totals=self.totals)
        self._mind_the_crowd()

    def _mind_the_crowd(self) -> None:
        """By the table's own size, which the coach's panel takes from the window's."""
        most, (width, height) = max(map(len, self._neighbours)), self.outer_size
        has_arc = most == 2 and width >= _ARC_COLUMNS and height >= _ARC_ROWS
        classes = {"-company": most > 0, "-crowded": most > 1, "-packed": most > 2, "-arc": has_arc}
        self.update_classes(classes, update=self.is_mounted)


def _discards(view: View, *, swept: bool) -> int:
    position = view.position
    on_felt = len(position.dealer) + sum(len(hand.cards) for hand in position.hands)
    return max(position.rules.shoe_size - sum(position.unseen) - (0 if swept else on_felt), 0)


def _gauge(filled: float) -> Content:
    length = round(filled * _GAUGE_COLUMNS)
    rest = ("·" * (_GAUGE_COLUMNS - length), "$felt-muted")
    return Content.assemble((f"{_('Discards')} ", "$felt-muted"), "█" * length, rest)


def _count(system: System, position: Position) -> Content:
    parts = [Content.styled(system.title, "$accent")]
    for label, value in count_parts(system.count(position)):
        parts.append(Content.assemble((f"{label} ", "$felt-muted"), (value, "bold")))
    return Content("  ").join(parts)
