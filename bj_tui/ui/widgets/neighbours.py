"""Everyone at the table but the player: computer players and friends, on either side."""

from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from textual.geometry import Region
from textual.reactive import var

from bj_tui.game.money import CHIPS, Cents
from bj_tui.game.position import Phase, Position
from bj_tui.game.seats import PlayerId, computers_before
from bj_tui.services.view import SeatedPlayer, View
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.art.cards import MEDIUM, SMALL
from bj_tui.ui.art.chips import draw_chips
from bj_tui.ui.art.hands import HandFace, Label, draw_hands
from bj_tui.ui.widgets.seat import SeatPicture, amount_span, beside, others_face, ways_to_tell
from bj_tui.wording.friends import player_status
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money

_TOKENS = ("♠", "♥", "♦", "♣")
_TOKEN_INKS = ("split", "surrender", "stand", "double")
_LEAST_NAME = 4  # cells
_WING = 2  # seats, before a wing is crowded


class Neighbour(NamedTuple):
    name: str = ""
    seat: int | None = None  # in the round on the felt
    token: int | None = None  # a computer's
    bankroll: Cents | None = None  # a friend's
    bet: Cents = CHIPS[1]  # what lies before them while they have no cards
    remark: str = ""  # likewise
    is_away: bool = False
    is_timed_out: bool = False


def neighbours_in(
    view: View, *, with_cards: bool = True
) -> tuple[list[Neighbour], list[Neighbour]]:
    """Those on the left and those on the right, each from the dealer's end.

    The player sits in the middle, so those whom one side has no room for go round to the other.
    """
    hands = view.position.hands if with_cards else ()
    seats = iter(dict.fromkeys(hand.seat for hand in hands if hand.is_computers))
    computers = [
        Neighbour(_("Computer {number}").format(number=number + 1), next(seats, None), number)
        for number in range(view.computers)
    ]
    before = computers_before(view.computers)
    friends = _friends(view, with_cards=with_cards)
    row = [*computers[:before], *(friend for _player_id, friend in friends), *computers[before:]]
    before += sum(player_id < view.player_id for player_id, _friend in friends)
    room = max(_WING, (len(row) + 1) // 2)
    left = min(max(before, len(row) - room), room)
    row = row[before - left :] + row[: before - left]
    return row[:left], row[left:][::-1]


def _friends(view: View, *, with_cards: bool) -> list[tuple[PlayerId, Neighbour]]:
    """With their places. One who has been removed stays for as long as their cards do."""
    if not (shared := view.shared):
        return []
    hands = view.position.hands if with_cards else ()
    seats = {hand.owner: hand.seat for hand in hands if hand.owner is not None}
    seats.pop(view.position.viewer, None)

    def friend(each: SeatedPlayer) -> Neighbour:
        seat = None if each.owner is None else seats.pop(each.owner, None)
        is_betting = each.is_present and not each.sits_out and view.position.phase is Phase.BETTING
        bet, remark = each.bet if is_betting else 0, player_status(each, view.position)
        is_timed_out = seat in shared.timed_out
        return Neighbour(
            each.name, seat, None, each.bankroll, bet, remark, not each.is_present, is_timed_out
        )

    friends = [
        (each.player_id, friend(each))
        for each in shared.players
        if each.player_id != view.player_id
    ]
    gone = (Neighbour(view.position.names[owner], seat) for owner, seat in seats.items())
    return friends + [(view.player_id, each._replace(is_away=True)) for each in gone]


class WingSeat(SeatPicture):
    """A neighbour's. It has their name, and stays between rounds."""

    neighbour: var[Neighbour] = var(Neighbour(), init=False)

    def __init__(self) -> None:
        super().__init__(id=None)

    def watch_neighbour(self) -> None:
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        size = MEDIUM if canvas.height > MEDIUM.height + 2 else SMALL
        room = Region(0, 1, canvas.width, min(canvas.height - 1, size.height + 1))
        if self.hands:
            draw_hands(canvas, room, self.hands, self.paid, size.height)
        else:
            self._draw_waiting(canvas, top=2 if room.height > 3 else 1)
        canvas.centre(0, *self._nameplate(canvas.width))

    def _draw_waiting(self, canvas: Canvas, top: int) -> None:
        bet, remark = self.neighbour.bet, self.neighbour.remark
        if bet and not (remark and top == canvas.height - 1):
            draw_chips(canvas, Region(0, top, canvas.width, 1), bet)
            top += 1
        canvas.centre(top, (remark, "felt-muted"))

    def _nameplate(self, width: int) -> Label:
        name, token = self.neighbour.name, self.neighbour.token
        if token is not None:
            return (f" {_TOKENS[token]} ", "black", _TOKEN_INKS[token]), (f" {name}", "felt-muted")
        if any(hand.is_active for hand in self.hands):
            return ((f" ▶ {_clipped(name, width - 4)} ", "bold on-chosen", "chosen"),)
        aside = self._aside()
        name = _clipped(name, max(width - cell_len(aside), _LEAST_NAME))
        ink = "felt-muted" if self.neighbour.is_away else "bold foreground"
        return (name, ink), (aside if cell_len(name + aside) <= width else "", "felt-muted")

    def _aside(self) -> str:
        neighbour = self.neighbour
        if neighbour.is_timed_out:
            return f" ({_('timed out')})"
        if neighbour.is_away and self.hands:
            return f" ({_('away')})"
        return "" if neighbour.bankroll is None else f" {money(neighbour.bankroll)}"

    def _face(self, position: Position, index: int, total: str) -> HandFace:
        face, hand = others_face(position, index, total), position.hands[index]
        if hand.is_computers:
            return face
        amount = amount_span(hand.bet, hand.net if position.phase is Phase.BETTING else None)
        return face._replace(
            labels=(face.brief, beside(face.brief, amount)),
            is_active=index == position.active,
            bright=index == position.active,
            bet=hand.bet,
            net=hand.net,
            wagers=ways_to_tell(hand.wagers),
        )


def _clipped(name: str, width: int) -> str:
    return name if cell_len(name) <= width else set_cell_size(name, max(width - 1, 0)) + "…"
