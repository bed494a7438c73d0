"""The list of the other players, for wherever the arc of seats does not fit, or the standings.

It stands beside the felt, or on a phone in the middle of it. In a narrow window it also has the
player's own waiting hands and wagers.
"""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.geometry import Region
from textual.reactive import var

from bj_tui.game.position import Position
from bj_tui.services.view import EMPTY_VIEW
from bj_tui.ui.art.canvas import Canvas, Span, width_of
from bj_tui.ui.steady_text import shortened, steady
from bj_tui.ui.widgets.hand_rows import Row, RowWriter
from bj_tui.ui.widgets.others import OtherPlayer
from bj_tui.ui.widgets.picture import Picture
from bj_tui.ui.widgets.standings import Standings
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money

_NAME_COLUMN = 9  # at most, on a phone
_ROWS_OF_THE_REST = 15  # of a phone's screen, with the smallest cards


class Listing(NamedTuple):
    """What the list shows."""

    position: Position = EMPTY_VIEW.position
    players: Sequence[OtherPlayer] = ()
    own_hands: Sequence[int] = ()  # the indices of those of the player's hands that are listed
    lists_own_wagers: bool = False
    own_record: str = ""
    shows_totals: bool = True
    is_alone: bool = False  # at a shared table that nobody else has joined
    standings: Standings | None = None  # in a tournament, instead of `players`


def panel_rows(listing: Listing, width: int, height: float = inf) -> Iterator[Row]:
    """Yield the rows of the list beside the felt: a heading for each player, then their hands."""
    writer = RowWriter(listing.position, width, listing.shows_totals, "muted")
    if listing.standings:
        yield from listing.standings.panel_rows(writer, height)
        return
    if own := list(_own_rows(listing, writer)):
        yield from (Row(((_("You"), "bold accent"),)), *own, Row())
    for player in listing.players:
        yield writer.heading(player)
        if player.seat is not None:
            yield from writer.seat(player.seat)
        elif player.next_bet and not player.is_computer:
            yield Row(((_("Bet"), "muted"),), ((money(player.next_bet), "foreground"),))
        if player.record:
            yield Row(right=((shortened(player.record, width), "muted"),))
        yield Row()
    if listing.is_alone:
        yield Row(((shortened(_("No friends here yet"), width), "muted"),))
    elif listing.own_record:
        you = _("You")
        record = shortened(listing.own_record, width - len(you) - 1)
        yield Row(((you, "bold accent"),), ((record, "muted"),))


def felt_rows(listing: Listing, width: int) -> Iterator[Row]:
    """Yield the rows of the list on a phone's felt, where a name shares the row of a hand."""
    longest = max((cell_len(steady(each.name)) for each in listing.players), default=0)
    column = min(longest + 2, _NAME_COLUMN)
    whole = RowWriter(listing.position, width, listing.shows_totals, "felt-muted")
    beside_name = whole._replace(width=width - column - 1)
    if listing.standings:
        yield from listing.standings.felt_rows(whole)
    for player in listing.players:
        if player.seat is None or player.status:
            yield whole.heading(player)
        for number, row in enumerate(beside_name.seat(player.seat)):
            is_named = not (number or player.status)
            name: Span = whole.name(player, column) if is_named else ("", "foreground")
            yield row.after((name, (" " * (column + 1 - width_of([name])), "foreground")))
    yield from _own_rows(listing, whole)


def _own_rows(listing: Listing, writer: RowWriter) -> Iterator[Row]:
    position = listing.position
    own = [index for index, hand in enumerate(position.hands) if position.owns(hand)]
    column = len(_("Hand {number}").format(number=len(own))) + 1
    for index in listing.own_hands:
        title = _("Hand {number}").format(number=own.index(index) + 1)
        for row in writer._replace(width=writer.width - column).hand(index):
            yield row.after(((title.ljust(column), writer.muted),))
            title = ""
    if listing.lists_own_wagers:
        yield from writer.wagers(position.own_hands)


class _PlayerRows(Picture):
    rows: var[Sequence[Row]] = var((), init=False)

    def watch_rows(self) -> None:
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, "felt" if self.screen.has_class("-phone") else "surface")
        for y, row in enumerate(self.rows[: canvas.height]):
            row.draw(canvas, y)


class PlayerList(VerticalScroll, can_focus=False):
    """Shows a listing, and scrolls to keep the active hand in view."""

    listing: var[Listing] = var(Listing(), init=False)

    def __init__(self) -> None:
        super().__init__(id="players")
        self._picture = _PlayerRows()

    def compose(self) -> ComposeResult:
        yield self._picture

    def watch_listing(self) -> None:
        self._show()

    def on_resize(self) -> None:
        self._show()

    def _height_of_standings(self, rows: int) -> int | None:
        """Return the rows that standings take on a phone: one for each entrant, at the least."""
        if not (standings := self.listing.standings):
            return None
        spare = self.screen.size.height - _ROWS_OF_THE_REST
        return max(len(standings.tournament.standings), min(rows, spare))

    def _show(self) -> None:
        is_on_felt, width = self.screen.has_class("-phone"), self.size.width - 1  # for a scroll bar
        if width <= 0:
            return
        listing, height = self.listing, self.size.height
        rows = list(felt_rows(listing, width) if is_on_felt else panel_rows(listing, width, height))
        while rows and rows[-1] == Row():
            rows.pop()
        if not is_on_felt and len(rows) > self.size.height:
            rows = [row for row in rows if row != Row()]
        self.styles.max_height = max(len(rows), 1) if is_on_felt else None
        self.styles.height = self._height_of_standings(len(rows)) if is_on_felt else None
        # Beside the felt it keeps one height, so that a new row needs no layout.
        self._picture.styles.height = max(len(rows), 1 if is_on_felt else self.size.height)
        self._picture.rows = rows
        for y, row in enumerate(rows):
            if any(text.startswith("▶") for text, *_inks in row.right):
                self.call_after_refresh(self.scroll_to_region, Region(0, y, 1, 1), animate=False)
