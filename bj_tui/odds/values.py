"""The result of valuing a decision. This module does not import NumPy, so any layer may use it."""

from collections.abc import Mapping
from dataclasses import dataclass

from bj_tui.game.position import Action

DEALER_TOTALS = (17, 18, 19, 20, 21)
DEALER_ENDS = (*map(str, DEALER_TOTALS), "bust", "blackjack")

TIE = 1e-12  # values this close differ only by rounding

_CAUTIOUS_FIRST = (
    Action.STAND,
    Action.HIT,
    Action.DOUBLE,
    Action.SPLIT,
    Action.DECLINE,
    Action.SURRENDER,
    Action.INSURE,
)


def best_of(ev: Mapping[Action, float]) -> Action:
    """Return the move with the highest value. A tie goes to the more cautious move."""
    enough = max(ev.values()) - TIE
    return next(action for action in _CAUTIOUS_FIRST if action in ev and ev[action] >= enough)


@dataclass(frozen=True)
class Valuation:
    """The odds of one decision. After a peek, they assume that the dealer has no blackjack."""

    ev: dict[Action, float]  # the expected value of each legal move, in bets of the active hand
    exact: bool  # False where `ev` may be an approximation
    bust: float  # the chance that a hit busts
    dealer: dict[str, float]  # the chance of each of DEALER_ENDS, if the player stands
    win: float  # the chance of a win, if the player stands
    push: float  # the chance of a push, if the player stands

    @property
    def best(self) -> Action:
        """The move with the highest expected value."""
        return best_of(self.ev)
