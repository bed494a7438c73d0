"""The last round's advice, as the fronts are given it. This module does not import NumPy."""

from dataclasses import dataclass
from enum import Enum, auto

from bj_tui.game.money import Cents
from bj_tui.game.position import Action, Position
from bj_tui.game.tournament import BettingTurn


class MoveReason(Enum):
    """What is known about why a move is the best, beyond its chance."""

    NO_DIFFERENCE = auto()  # every move has the same chance, so the chart's is given
    WIN_IS_ENOUGH = auto()  # standing finishes first whenever it beats the dealer
    NEEDS_MORE = auto()  # winning more bets finishes first more often than winning one
    NOTHING_TO_LOSE = auto()  # losing two bets finishes first as often as losing one
    BEST_CHANCE = auto()


class BetReason(Enum):
    """The plainest way in which a bet finishes first."""

    OUT_OF_REACH = auto()  # no bet is likely to
    SAFE = auto()  # even if it loses, and every other bet wins
    EITHER_WAY = auto()  # if every bet wins, and if every bet loses
    ALL_WIN = auto()
    ALL_LOSE = auto()
    WIN_ALONE = auto()  # if it wins, and every other bet loses
    LONG_SHOT = auto()  # it takes more than that, such as a double or a blackjack


@dataclass(frozen=True)
class MoveAdvice:
    """The move that is most likely to finish first. A tie among k players counts 1/k."""

    position: Position
    best: Action
    win_chance: dict[Action, float]  # for each legal move
    reason: MoveReason


@dataclass(frozen=True)
class BetAdvice:
    """The bet that is most likely to finish first, beside the amount now in the circle."""

    turn: BettingTurn
    best: Cents
    best_chance: float
    current: Cents
    current_chance: float | None  # None if that amount may not be bet
    reason: BetReason


LastRoundAdvice = MoveAdvice | BetAdvice
