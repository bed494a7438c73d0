"""The table, which play, the lesson, replays and drills all show."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Region, Size
from textual.reactive import var
from textual.widget import Widget

from bj_tui.game.bets import SPOTS
from bj_tui.game.position import QUESTIONS, Position
from bj_tui.services.highlights import Highlights
from bj_tui.services.view import EMPTY_VIEW, TournamentState, View
from bj_tui.training.counting import System
from bj_tui.ui.art.felt import has_rail
from bj_tui.ui.widgets.arc import (
    ARC_SEATS,
    ArcSeat,
    Occupant,
    arc_regions,
    corner_region,
    has_room_for_arc,
    seat_players,
)
from bj_tui.ui.widgets.betting import BettingCircle, SideBetBox
from bj_tui.ui.widgets.corners import Corners
from bj_tui.ui.widgets.dealer import DealerHand, DiscardTray, ShoePicture
from bj_tui.ui.widgets.middle import Middle, Saying, banner_for
from bj_tui.ui.widgets.others import Accuracies, others_in, record_of
from bj_tui.ui.widgets.picture import Felt
from bj_tui.ui.widgets.player_list import Listing, PlayerList
from bj_tui.ui.widgets.seat import SeatPicture
from bj_tui.ui.widgets.standings import Chance, Standings
from bj_tui.ui.widgets.text import FittedLine
from bj_tui.wording import play
from bj_tui.wording.advice import count_parts
from bj_tui.wording.friends import clock, countdown
from bj_tui.wording.language import _

_GAUGE_COLUMNS = 24  # so that a half deck is a whole number of them, in most shoes
_PANEL_COLUMNS = 30  # of the list of players, beside the felt
_TALK_ROWS = 5  # under that list
_SLIM_COLUMNS = 76  # below this, the felt has no room for the shoe and the tray
_HAND_COLUMNS = 20  # that each of the player's hands needs on a slim felt


class Table(Felt):
    """Shows a view on the felt. The other players sit in an arc if it fits, and else in a list."""

    view: var[View] = var(EMPTY_VIEW, init=False)
    circle: var[int | None] = var(None, init=False)  # the chosen one, while the circles show
    totals: var[bool] = var(True, init=False)
    counting: var[System | None] = var(None, init=False)  # the count on show
    judges_depth: var[bool] = var(False, init=False)  # the player estimates the decks left by eye
    paid: var[float] = var(1.0, init=False)
    seconds_left: var[int | None] = var(None, init=False)
    has_talk: var[bool] = var(False, init=False)
    accuracies: var[Accuracies] = var(dict, init=False)
    highlights: var[Highlights] = var(Highlights(), init=False)
    chances: var[Sequence[Chance]] = var((), init=False)  # of winning a tournament

    def __init__(
        self,
        first: View = EMPTY_VIEW,
        *answers: Widget,
        stakes: bool = True,
        one_spot: bool = False,
        talk: Widget | None = None,
    ) -> None:
        """Lay the table out for the game of the `first` view. `answers` go under the prompt."""
        super().__init__(id="table")
        self.set_reactive(Table.view, first)
        self._answers, self._talk = answers, talk
        self._count, self._middle = FittedLine(id="count-line"), Middle(id="prompt")
        self._dealer, self._list = DealerHand(id="dealer"), PlayerList()
        self._shoe, self._tray = ShoePicture(id="shoe"), DiscardTray(id="tray")
        self._corners = Corners()
        self._seats = [SeatPicture(f"seat-{spot}", stakes=stakes) for spot in range(SPOTS)]
        self._column = Vertical(id="column")
        self._circles = {at: BettingCircle(at) for at in ([1] if one_spot else range(SPOTS))}
        self._side_bets = {name: SideBetBox(name) for name in first.position.rules.side_bets}
        has_company = first.computers or first.shared
        self._arc = [ArcSeat() for _seat in range(ARC_SEATS if has_company else 0)]

    def compose(self) -> ComposeResult:
        self._choose_layout()
        yield from (self._tray, self._shoe, self._corners, *self._arc)
        if self._talk:
            yield self._talk
        with self._column:
            yield from (self._count, self._dealer, self._list, self._middle, *self._answers)
            yield Horizontal(*self._seats, id="seats")
            yield Horizontal(*self._circles.values(), id="circles")
            if self._side_bets:
                yield Horizontal(*self._side_bets.values(), id="side-bet-boxes")

    @property
    def top_size(self) -> Size:
        width, height = self._room
        return Size(width - _PANEL_COLUMNS * self.has_class("-panel"), height)

    @property
    def _room(self) -> Size:
        """The widget's size. Before the first layout, it is guessed from the window's."""
        return self.outer_size or self.app.size - Size(0, 7)

    @property
    def _tournament(self) -> TournamentState | None:
        """The tournament on show. At a shared table, one that is over goes with its last cards."""
        view = self.view
        return view.tournament if view.is_in_tournament or self.circle is None else None

    def on_resize(self) -> None:
        self._show()

    def watch_view(self) -> None:
        self._show()

    def watch_circle(self, circle: int | None) -> None:
        self.set_class(circle is not None, "-betting")
        self._show()

    def watch_totals(self) -> None:
        self._show()

    def watch_counting(self) -> None:
        self._show_count()

    def watch_judges_depth(self) -> None:
        self._show_count()

    def watch_seconds_left(self) -> None:
        self._show()

    def watch_has_talk(self, has_talk: bool) -> None:
        self.set_class(has_talk, "-talking")
        self.call_after_refresh(self._list.on_resize)  # its padding changes, which is no Resize

    def watch_accuracies(self) -> None:
        self._show()

    def watch_chances(self) -> None:
        self._show()

    def watch_paid(self, paid: float) -> None:
        for seat in self._seats:
            seat.paid = paid

    def watch_highlights(self, highlights: Highlights) -> None:
        self._corners.highlights = highlights

    def _choose_layout(self) -> None:
        """Set the classes that depend on the table's own size, which is not the window's."""
        view, room = self.view, self._room
        others = sum(map(len, others_in(view, {})))
        has_standings = self._tournament is not None
        has_arc = bool(self._arc) and others <= ARC_SEATS and has_room_for_arc(room)
        has_arc &= not has_standings
        has_list = bool(self._arc or others or has_standings) and not has_arc
        has_panel = has_list and not self.screen.has_class("-phone")
        width = room.width - _PANEL_COLUMNS * has_panel
        classes = {
            "-arc": has_arc,
            "-panel": has_panel,
            "-standings": has_standings,
            "-side-bets": bool(self._side_bets) and not has_standings,
            "-slim": width < _SLIM_COLUMNS,
            "-flat": not has_rail(width, room.height),
        }
        self.update_classes(classes, update=self.is_mounted)
        regions = arc_regions(room) if has_arc else []
        for seat, region in zip(self._arc, regions, strict=False):
            _place(seat, region)
        if self._talk:
            under_list = Region(width, room.height - _TALK_ROWS, _PANEL_COLUMNS, _TALK_ROWS)
            _place(self._talk, corner_region(room) if has_arc else under_list)
        self._column.styles.margin = 0, regions[1].right + 1 if has_arc else 0

    def _show(self) -> None:
        if not self.is_attached:
            return
        self._choose_layout()
        view, position, rules = self.view, self.view.position, self.view.position.rules
        at_circles = self.circle is not None
        self._shoe.left = position.cards_left / rules.shoe_size
        self._shoe.behind_the_cut = 1 - rules.penetration
        self._tray.filled = _discards(view, swept=at_circles) / rules.shoe_size
        self._show_count()
        prompt = play.prompt(view, at_circles=at_circles, totals=self.totals)
        is_asking = bool(self._answers) and position.phase in QUESTIONS and position.is_own_turn
        banner = None if at_circles or view.is_resumed else banner_for(position)
        in_words = countdown if position.is_own_turn else clock
        seconds = in_words(self.seconds_left) if prompt and self.seconds_left is not None else ""
        is_last = bool(view.tournament and view.tournament.scoreboard.is_last_round)
        is_question = is_asking and not view.event
        self._middle.saying = Saying(rules, prompt, banner, is_question, seconds, is_last)
        self._dealer.show(position, totals=self.totals)
        for index, circle in self._circles.items():
            circle.bet, circle.is_chosen = view.circles[index], index == self.circle
            circle.visible = not view.only_watches
        for name, box in self._side_bets.items():
            box.bet, box.spots = view.side_bets.get(name, 0), sum(map(bool, view.circles))
        waiting = self._show_own_hands(view)
        self._show_others(view, [] if at_circles else waiting, is_asking=is_asking)

    def _show_count(self) -> None:
        """Show the count or, where there is no room for the tray, a gauge to judge instead."""
        if self.counting:
            self._count.choices = _count(self.counting, self.view.position)
        elif self.judges_depth and self.has_class("-slim"):
            self._count.choices = (_gauge(self._tray.filled),)
        else:
            self._count.choices = (Content(),)
        self._count.set_class(not self._count.choices[0], "-empty")

    def _show_own_hands(self, view: View) -> list[int]:
        """Lay the player's hands out, and return the indices of those that there is no room for."""
        position, is_slim = view.position, self.has_class("-slim")
        hands = position.hands
        own = [index for index, hand in enumerate(hands) if position.owns(hand)]
        if not (own or view.computers):  # a stand-in takes the seat of a player who watches
            own = [index for index, hand in enumerate(hands) if hand.is_computer]
        shown = own
        if is_slim and len(own) > max(self.top_size.width // _HAND_COLUMNS, 1):
            turn = len(hands) if position.active is None else position.active
            shown = [next((index for index in own if index >= turn), own[-1])]
        seats = iter(dict.fromkeys(hands[index].seat for index in shown))
        for picture in self._seats:
            seat = next(seats, None)
            indices = [index for index in shown if hands[index].seat == seat]
            picture.show(position, indices, totals=self.totals, wagers=not is_slim)
            picture.row = tuple(len(hands[index].cards) for index in shown)
            picture.styles.width = f"{len(indices) or 1}fr"
            picture.display = bool(indices)
        return [index for index in own if index not in shown]

    def _show_others(self, view: View, waiting_hands: list[int], *, is_asking: bool) -> None:
        position, with_cards = view.position, self.circle is None
        before, after = others_in(view, self.accuracies, with_cards=with_cards)
        if self.has_class("-arc"):
            for seat, player in zip(self._arc, seat_players(before, after), strict=True):
                seat.occupant = Occupant(player, position, self.totals)
        has_wagers = with_cards and any(hand.wagers for hand in position.own_hands)
        players = [*before, *after]
        if not self.has_class("-panel"):  # on a phone, a computer with no cards is not worth a row
            players = [each for each in players if each.seat is not None or not each.is_computer]
        standings = None
        if tournament := self._tournament:
            standings, players = Standings(view, tournament, with_cards, self.chances), []
        listing = Listing(
            position,
            players,
            waiting_hands,
            lists_own_wagers=has_wagers and self.has_class("-slim"),
            own_record=record_of(view.me, self.accuracies) if view.me else "",
            shows_totals=self.totals,
            is_alone=view.shared is not None and not (before or after),
            standings=standings,
        )
        has_rows = standings or listing.players or listing.own_hands or listing.lists_own_wagers
        is_needed = self.has_class("-panel") or (has_rows and not self.has_class("-arc"))
        self._list.set_class(is_asking, "-gives-way")
        self._list.set_class(not is_needed, "-empty")
        if is_needed:
            self._list.listing = listing


def _place(widget: Widget, region: Region) -> None:
    widget.styles.offset = region.offset
    widget.styles.width, widget.styles.height = region.size


def _discards(view: View, *, swept: bool) -> int:
    position = view.position
    on_felt = len(position.dealer) + sum(len(hand.cards) for hand in position.hands)
    return max(position.rules.shoe_size - sum(position.unseen) - (0 if swept else on_felt), 0)


def _gauge(filled: float) -> Content:
    length = round(filled * _GAUGE_COLUMNS)
    rest = ("·" * (_GAUGE_COLUMNS - length), "$felt-muted")
    return Content.assemble((f"{_('Discards')} ", "$felt-muted"), "█" * length, rest)


def _count(system: System, position: Position) -> tuple[Content, ...]:
    """Return the count in full, then without the system's name, then without its last part."""
    title = Content.styled(system.title, "$accent")
    parts = [
        Content.assemble((f"{label} ", "$felt-muted"), (value, "bold"))
        for label, value in count_parts(system.count(position))
    ]
    return tuple(Content("  ").join(each) for each in ([title, *parts], parts, parts[:-1]))
