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
from bj_tui.game.tournament import BettingTurn, Level, Scoreboard
from bj_tui.storage.talk_records import TalkRecord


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
    is_idle: bool = False  # the table has stopped waiting for them


class Proposal(NamedTuple):
    """A tournament that someone has proposed at a shared table."""

    rounds: int
    accepted: tuple[str, ...]  # names, the proposer's first
    has_accepted: bool  # the viewer


class SharedState(NamedTuple):
    """What only a shared table has: its players and its clock."""

    players: tuple[SeatedPlayer, ...]  # from the left
    deadline: float | None  # of the turn or the deal, in Unix time
    timed_out: frozenset[int]  # the seats at which the house has played in this round
    is_rigged: bool  # by a seed or stacked cards, so the host may know what comes
    clock_seconds: int = 0  # for each decision; 0 is no limit
    messages: tuple[TalkRecord, ...] = ()  # the oldest first
    proposal: Proposal | None = None
    winners: tuple[tuple[str, int], ...] = ()  # each name and its tournaments won here, most first

    def seconds_left(self, now: float) -> int | None:
        """Return the whole seconds from `now` to the deadline, or None if no clock is running."""
        return None if self.deadline is None else max(ceil(self.deadline - now), 0)


class Standing(NamedTuple):
    """One entrant of a tournament. Their number is also the owner of their hands."""

    entrant: int
    name: str  # an `Opponent`, if it is a computer
    player_id: PlayerId | None  # None for a computer
    place: int  # after the last finished round
    chips: Cents  # including what they have at stake
    bet: Cents  # on this round, with any double or split; 0 until they have bet
    out_in_round: int | None
    is_helped: bool  # by a hint or the coach
    is_house_bet: bool  # their time ran out, so the house made this round's bet


class TournamentState(NamedTuple):
    """A tournament, while it runs and until the next ordinary deal."""

    level: Level | None  # None among friends
    scoreboard: Scoreboard
    standings: tuple[Standing, ...]  # by entrant
    own_entrant: int | None  # None if the viewer only watches
    to_bet: int | None  # the entrant whose turn it is to bet

    @property
    def own(self) -> Standing | None:
        """The viewer's standing, if they entered."""
        return None if self.own_entrant is None else self.standings[self.own_entrant]

    @property
    def is_own_turn_to_bet(self) -> bool:
        return self.to_bet is not None and self.to_bet == self.own_entrant

    @property
    def by_place(self) -> list[Standing]:
        """The standings, with the leader first."""
        return sorted(self.standings, key=lambda each: each.place)

    def betting_turn(self, position: Position) -> BettingTurn:
        """Return what the entrant whose turn it is to bet can see."""
        assert self.to_bet is not None
        bets = tuple(each.bet for each in self.standings)
        return BettingTurn(self.scoreboard, bets, self.to_bet, position.unseen)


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
    tournament: TournamentState | None = None
    is_over: bool = False  # this daily challenge, or tournament of one's own, has no rounds left
    is_resumed: bool = field(default=False, compare=False)  # the round is from an earlier visit

    @property
    def me(self) -> SeatedPlayer | None:
        """The viewer's own seat at a shared table."""
        players = self.shared.players if self.shared else ()
        return next((each for each in players if each.player_id == self.player_id), None)

    @property
    def messages(self) -> tuple[TalkRecord, ...]:
        """The latest talk at a shared table, the oldest first."""
        return self.shared.messages if self.shared else ()

    @property
    def proposal(self) -> Proposal | None:
        """The tournament that is proposed at a shared table."""
        return self.shared.proposal if self.shared else None

    @property
    def may_join_tournament(self) -> bool:
        """Whether a tournament is proposed, and the viewer has yet to accept."""
        return self.proposal is not None and not self.proposal.has_accepted

    @property
    def running_tournament(self) -> TournamentState | None:
        """The tournament, unless it is over."""
        tournament = self.tournament
        return tournament if tournament and not tournament.scoreboard.is_over else None

    @property
    def is_in_tournament(self) -> bool:
        """Whether the money in view is a tournament's chips.

        At a shared table, that ends as soon as the tournament's last round has been shown.
        """
        is_over_among_friends = self.shared and not (self.running_tournament or self.event)
        return self.tournament is not None and not is_over_among_friends

    @property
    def only_watches(self) -> bool:
        """Whether a tournament is running that the viewer did not enter, or is out of."""
        tournament = self.running_tournament
        return bool(tournament and (not tournament.own or tournament.own.out_in_round is not None))

    @property
    def finished_tournament(self) -> TournamentState | None:
        """The tournament that a shared table has just played, until its next deal."""
        return None if self.is_in_tournament else self.tournament

    @property
    def has_one_spot(self) -> bool:
        """Whether the player may bet on one spot only."""
        return bool(self.day or self.shared or self.tournament)

    @property
    def has_left(self) -> bool:
        """Whether the viewer has given up their seat at a shared table."""
        return self.shared is not None and self.me is None

    @property
    def is_idle(self) -> bool:
        """Whether a shared table has stopped waiting for the viewer."""
        return self.me is not None and self.me.is_idle

    @property
    def is_waiting(self) -> bool:
        """Whether the viewer is waiting for other players to move, to bet or to be ready."""
        if (tournament := self.running_tournament) and tournament.to_bet is not None:
            return not tournament.is_own_turn_to_bet
        if self.shared and self.position.active is not None:
            return not self.position.is_own_turn
        if self.proposal and self.proposal.has_accepted:
            return True
        return self.me is not None and self.me.is_ready

    @property
    def result(self) -> Cents:
        """The net of the session's finished rounds."""
        return self.position.bankroll + self.position.staked - self.bought_in

    @property
    def turn(self) -> tuple[object, ...]:
        """A value that changes whenever play passes to another hand, question or round."""
        position, to_bet = self.position, self.tournament and self.tournament.to_bet
        return self.round, position.phase, position.active, len(position.hands), to_bet


EMPTY_VIEW = View("", "", Position(Rules(), (0,), full_counts(Rules().decks)), round=0)
"""What a widget holds until it is given a real view."""
