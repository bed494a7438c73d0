"""What a front is given to show. A view is frozen, and holds only what the player can see."""

from dataclasses import dataclass, field
from datetime import date
from math import ceil
from typing import NamedTuple

from bj_tui.game.bets import Circles, SideBets
from bj_tui.game.cards import full_counts
from bj_tui.game.events import Event
from bj_tui.game.money import Cents
from bj_tui.game.position import Position
from bj_tui.game.rules import Rules
from bj_tui.game.seats import FIRST_PLAYER, PlayerId


class SeatedPlayer(NamedTuple):
    """Someone who has a seat at a shared table. The viewer is one too."""

    player_id: PlayerId
    name: str
    owner: int | None  # the owner number of their hands, if they are in the round on the felt
    bankroll: Cents
    result: Cents  # the net of their finished rounds
    bet: Cents  # for the next round
    is_present: bool
    is_ready: bool
    sits_out: bool


class SharedState(NamedTuple):
    """What only a shared table has: its players and its clock."""

    players: tuple[SeatedPlayer, ...]  # from the left
    deadline: float | None  # of the turn or the deal, in Unix time
    timed_out: frozenset[int]  # the seats at which the house has played in this round
    is_rigged: bool  # by a seed or stacked cards, so the host may know what comes

    def seconds_left(self, now: float) -> int | None:
        """Return the whole seconds from `now` to the deadline, or None if no clock is running."""
        return None if self.deadline is None else max(ceil(self.deadline - now), 0)


@dataclass(frozen=True)
class View:
    """The table at one moment: just after `event` or, if that is None, at rest."""

    session: str
    table: str
    position: Position
    round: int  # the one on the felt, or the last; 0 before the first deal
    circles: Circles = (0, 0, 0)
    side_bets: SideBets = field(default_factory=dict)
    computers: int = 0
    buy_in: Cents = 0
    bought_in: Cents = 0  # the buy-in and every rebuy
    event: Event | None = None
    shuffled: bool = False  # the shoe was shuffled after the round on the felt
    bet_lowered: bool = False  # the bankroll no longer covers the last round's bet
    shared: SharedState | None = None
    player_id: PlayerId = FIRST_PLAYER  # the viewer
    by_house: bool = False  # the event is a move that the house made for a person
    day: date | None = None  # set if this is a daily challenge
    is_over: bool = False  # the daily challenge has no rounds left
    is_resumed: bool = field(default=False, compare=False)  # the round is from an earlier visit

    @property
    def me(self) -> SeatedPlayer | None:
        """The viewer's own seat at a shared table."""
        players = self.shared.players if self.shared else ()
        return next((each for each in players if each.player_id == self.player_id), None)

    @property
    def has_one_spot(self) -> bool:
        """Whether the player may bet on one spot only."""
        return bool(self.day or self.shared)

    @property
    def has_left(self) -> bool:
        """Whether the viewer has given up their seat at a shared table."""
        return self.shared is not None and self.me is None

    @property
    def is_waiting(self) -> bool:
        """Whether the viewer is waiting for other players to move or to be ready."""
        if self.shared and self.position.active is not None:
            return not self.position.is_own_turn
        return self.me is not None and self.me.is_ready

    @property
    def result(self) -> Cents:
        """The net of the session's finished rounds."""
        return self.position.bankroll + self.position.staked - self.bought_in

    @property
    def turn(self) -> tuple[object, ...]:
        """A value that changes whenever play passes to another hand, question or round."""
        position = self.position
        return self.round, position.phase, position.active, len(position.hands)


EMPTY_VIEW = View("", "", Position(Rules(), (0,), full_counts(Rules().decks)), round=0)
"""What a widget holds until it is given a real view."""
