"""A dealer's pace: how long each step of an action stays on the felt."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from bj_tui.game.cards import total_of
from bj_tui.game.events import Kind
from bj_tui.services.view import View
from bj_tui.ui.widgets.middle import jackpot_odds

SPEEDS = {"slow": 1.6, "normal": 1.0, "fast": 0.5, "none": 0.0}
TIME_TO_COUNT = 1.5  # seconds between rounds that are watched one after another

PAYOUT_STEPS, PAYOUT_SECONDS = 5, 0.4  # in which the chips travel, and the bankroll counts up
_BRISK, _STEADY, _BEAT = 0.13, 0.3, 0.7  # seconds
_JACKPOT = 2.0
_OPEN_BET, _RESULT = 0.5, 1.0  # in a tournament: after each bet, and before the first


def frames(views: Sequence[View]) -> Iterator[tuple[View, float]]:
    """Yield each view before the last that is worth showing, with its seconds on the screen."""
    for view, following in pairwise(views):
        if view.tournament and not view.event:
            yield view, _OPEN_BET
        elif following.running_tournament and not following.event:
            yield replace(view, event=None), _RESULT
        elif seconds := _pause(view, following):
            yield view, seconds


def _pause(before: View, view: View) -> float:
    """Return how long `before` stays up until `view` replaces it. 0 means that it is skipped."""
    if not (before.event and view.event):
        return 0
    if before.event.kind is Kind.SIDE_BETS and jackpot_odds(before.position):
        return _JACKPOT
    position, after_a_move = view.position, before.event.kind is Kind.MOVE
    match view.event.kind:
        case Kind.CARD if position.active is None:
            return _BRISK
        case Kind.CARD if position.hand.doubled:
            return _STEADY + _BRISK
        case Kind.CARD if after_a_move and len(position.hand.cards) > 2:
            return _BRISK if _is_computers_turn(view) else 0  # a hit lands with its key
        case Kind.CARD | Kind.SETTLE:
            return _STEADY
        case Kind.MOVE if _is_computers_turn(view):
            return _STEADY
        case Kind.HOLE_CARD:
            return _BRISK
        case Kind.DEALER_CARD if len(position.dealer) == 1:
            return _BRISK
        case Kind.DEALER_CARD:
            # By the cards before it, so that the length of the wait gives nothing away.
            points, soft = total_of(before.position.dealer)
            return _BEAT if points > 11 and not soft else _STEADY + _BRISK
        case Kind.REVEAL | Kind.SIDE_BETS:
            return _STEADY + _BRISK
    return 0


def _is_computers_turn(view: View) -> bool:
    owner = view.position.hand.owner
    return owner is None or bool(
        view.tournament and view.tournament.standings[owner].player_id is None
    )
