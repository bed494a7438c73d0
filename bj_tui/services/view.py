"""What a front is given to show: frozen, and only what the player can see."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from bj_tui.game.bets import Circles, SideBets
from bj_tui.game.cards import full_counts
from bj_tui.game.events import Event
from bj_tui.game.money import Cents
from bj_tui.game.position import Position
from bj_tui.game.rules import Rules


class Companion(NamedTuple):
    """One who has a seat at a shared table, the viewer included."""

    place: int
    name: str
    owner: int | None  # of their hands, if they are in the round on the felt
    bankroll: Cents
    result: Cents  # the net of their finished rounds
    bet: Cents  # for the next round
    is_present: bool
    is_ready: bool
    sits_out: bool


class Company(NamedTuple):
    players: tuple[Companion, ...]  # from the left
    deadline: float | None  # of the turn or the deal, as time.time() counts
    timed_out: frozenset[int]  # the seats at which the house has played in this round
    is_rigged: bool  # by a seed or stacked cards, so the host may know what comes


@dataclass(frozen=True)
class View:
    session: str
    table: str
    position: Position
    round: int  # the one on the felt, or the last; 0 before the first deal
    circles: Circles = (0, 0, 0)
    side_bets: SideBets = field(default_factory=dict)
    computers: int = 0
    buy_in: Cents = 0
    bought_in: Cents = 0  # with every rebuy
    event: Event | None = None  # what has just happened
    shuffled: bool = False  # the shoe, after the round on the felt
    bet_lowered: bool = False
    company: Company | None = None  # at a shared table
    place: int = 0  # among its players
    by_house: bool = False  # the move that has just happened was made for its owner
    day: date | None = None  # whose shoe this is
    is_over: bool = False  # that shoe
    is_resumed: bool = field(default=False, compare=False)  # the round shown is old news

    @property
    def me(self) -> Companion | None:
        players = self.company.players if self.company else ()
        return next((each for each in players if each.place == self.place), None)

    @property
    def has_one_spot(self) -> bool:
        return bool(self.day or self.company)

    @property
    def has_left(self) -> bool:
        """The shared table."""
        return self.company is not None and self.me is None

    @property
    def is_waiting(self) -> bool:
        """At a shared table, for the deal or for another's move."""
        if self.company and self.position.active is not None:
            return not self.position.is_own_turn
        return self.me is not None and self.me.is_ready

    @property
    def result(self) -> Cents:
        """The net of the session's finished rounds."""
        return self.position.bankroll + self.position.staked - self.bought_in


EMPTY_VIEW = View("", "", Position(Rules(), (0,), full_counts(Rules().decks)), round=0)
"""What a widget holds until it is given a real one."""
