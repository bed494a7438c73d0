"""Everyone at the table but the player, friends and computers alike, as they are to be shown."""

from collections.abc import Mapping
from typing import NamedTuple

from bj_tui.game.money import Cents
from bj_tui.game.position import Phase
from bj_tui.game.seats import PlayerId, computers_before
from bj_tui.services.view import SeatedPlayer, View
from bj_tui.wording.language import _, pgettext
from bj_tui.wording.numbers import money, percent_right
from bj_tui.wording.play import computer_name
from bj_tui.wording.tournament import opponent_name

Accuracies = Mapping[PlayerId, float]
"""The share of each player's decisions that were right."""


class OtherPlayer(NamedTuple):
    name: str
    seat: int | None = None  # in the round on the felt, if they have cards in it
    is_computer: bool = False
    status: str = ""  # such as "ready" or "away"
    bankroll: Cents | None = None
    next_bet: Cents = 0  # what lies in front of them while they have no cards
    record: str = ""  # their result at this table so far, and how well they have played
    is_away: bool = False


def others_in(
    view: View, accuracies: Accuracies, *, with_cards: bool = True
) -> tuple[list[OtherPlayer], list[OtherPlayer]]:
    """Return those who play before the viewer and those who play after, each in order of play."""
    hands = view.position.hands if with_cards else ()
    seats = iter(dict.fromkeys(hand.seat for hand in hands if hand.is_computer))
    chip = view.position.rules.min_cents  # for show: a computer stakes nothing
    seated = view.shared.players if view.shared else ()
    taken = (*view.position.names, *(player.name for player in seated))
    computers = [
        OtherPlayer(
            computer_name(number, taken), next(seats, None), is_computer=True, next_bet=chip
        )
        for number in range(view.computers)
    ]
    first = computers_before(view.computers)
    before, after = computers[:first], list[OtherPlayer]()
    people = {hand.owner: hand.seat for hand in hands if hand.owner is not None}
    people.pop(view.position.viewer, None)
    for player in seated:
        if player.player_id != view.player_id:
            seat = None if player.owner is None else people.pop(player.owner, None)
            friend = _friend(view, player, seat, accuracies)
            (before if player.player_id < view.player_id else after).append(friend)
    # Someone who has been removed from the table stays for as long as their cards do. So do the
    # opponents in the replay of a tournament's round.
    names = view.position.names
    after += [
        OtherPlayer(opponent_name(names[owner]), seat, is_away=view.shared is not None)
        for owner, seat in people.items()
    ]
    return before, after + computers[first:]


def record_of(player: SeatedPlayer, accuracies: Accuracies) -> str:
    """Return a player's result at this table and their accuracy, or nothing before they play."""
    if (share := accuracies.get(player.player_id)) is None:
        return money(player.result, signed=True) if player.result else ""
    accuracy = pgettext("player", "{share} right").format(share=percent_right(share))
    return f"{money(player.result, signed=True)} · {accuracy}"


def status_of(player: SeatedPlayer, view: View) -> str:
    """Return a word or two on how a player stands, such as "ready" or "away", or else nothing."""
    assert view.shared
    position = view.position
    seats = {hand.seat for hand in position.hands if hand.owner == player.owner is not None}
    statuses = {
        _("away"): not player.is_present,
        _("no chips"): _is_broke(player, view),
        _("idle"): player.is_idle,
        _("sits out"): player.sits_out or not (seats or position.phase is Phase.BETTING),
        _("ready"): player.is_ready,
        _("timed out"): not (view.finished_tournament or seats.isdisjoint(view.shared.timed_out)),
    }
    return next((status for status, applies in statuses.items() if applies), "")


def _is_broke(player: SeatedPlayer, view: View) -> bool:
    return view.position.phase is Phase.BETTING and player.bankroll < view.position.rules.min_cents


def _friend(
    view: View, player: SeatedPlayer, seat: int | None, accuracies: Accuracies
) -> OtherPlayer:
    is_between_rounds = view.position.phase is Phase.BETTING
    is_out = player.sits_out or player.is_idle or _is_broke(player, view) or not player.is_present
    return OtherPlayer(
        player.name,
        seat,
        status=status_of(player, view),
        bankroll=player.bankroll,
        next_bet=player.bet if is_between_rounds and not is_out else 0,
        record=record_of(player, accuracies) if is_between_rounds else "",
        is_away=not player.is_present,
    )
