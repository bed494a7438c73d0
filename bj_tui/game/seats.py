"""Who sits where in a round, and what they bet."""

from typing import NamedTuple, NewType

from bj_tui.game.money import Cents

PlayerId = NewType("PlayerId", int)
"""One of a session's players, from 0 in the order of joining. It never changes.

It is not an `Owner`: a round numbers only the people who are in it.
"""
FIRST_PLAYER = PlayerId(0)  # the only one, at a table of one's own

Owner = int | None
"""Whose a hand is: an index into the people of its round, or None for a computer player."""

INSURANCE = "insurance"


class Wager(NamedTuple):
    """A bet beside a hand's main bet: insurance, or a side bet."""

    name: str
    bet: Cents
    net: Cents | None = None  # None until the result is known
    line: str | None = None  # the line of the pay table, if a side bet has won


class Seat(NamedTuple):
    """One box of a round before the deal: who plays it, and for how much."""

    owner: Owner
    bet: Cents = 0
    side_bets: tuple[Wager, ...] = ()

    @property
    def stake(self) -> Cents:
        """The main bet and the side bets together."""
        return self.bet + sum(wager.bet for wager in self.side_bets)


COMPUTER = Seat(None)


def computers_before(computers: int) -> int:
    """Return how many of the computer players are dealt to before the people."""
    return (computers + 1) // 2
