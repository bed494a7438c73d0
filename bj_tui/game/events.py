"""What happens in a round, one visible step at a time."""

from dataclasses import dataclass
from enum import Enum, auto

from bj_tui.game.position import Action, Position


class Kind(Enum):
    """The kinds of event."""

    BETS_DOWN = auto()
    CARD = auto()  # dealt to a player's hand
    DEALER_CARD = auto()
    HOLE_CARD = auto()
    SIDE_BETS = auto()  # side bets were won or lost
    NO_MONEY_TO_INSURE = auto()
    PEEK = auto()  # the dealer peeked, and has no blackjack
    TURN = auto()  # a hand must decide
    MOVE = auto()
    REVEAL = auto()  # the hole card is turned up
    SETTLE = auto()
    SHUFFLE = auto()  # the whole shoe, between rounds
    DISCARDS_SHUFFLED = auto()  # the shoe ran out during a round
    FRESH_DECK = auto()  # the shoe ran out, and there were no discards


@dataclass(frozen=True, slots=True)
class Event:
    """One visible step of a round."""

    kind: Kind
    position: Position  # just after the event
    hand: int | None = None  # the index of the hand concerned
    action: Action | None = None  # set for a MOVE
