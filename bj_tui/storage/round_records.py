"""A round in the save format: who bet what, the cards, the moves and the result."""

from datetime import datetime
from typing import Annotated, NamedTuple

from pydantic import Field, FiniteFloat

from bj_tui.game.bets import MAX_SEATS
from bj_tui.game.cards import format_cards
from bj_tui.game.hand import Hand, Outcome
from bj_tui.game.position import Action, Phase, Position
from bj_tui.game.replay import replay
from bj_tui.game.round import Advance
from bj_tui.game.rules import Rules
from bj_tui.game.seats import FIRST_PLAYER, PlayerId, Seat, Wager
from bj_tui.game.tournament import Opponent
from bj_tui.storage.records import (
    Amount,
    Moment,
    Record,
    Signed,
    require,
    stored_cards,
)
from bj_tui.training.checks import Asked
from bj_tui.training.counting import SystemName
from bj_tui.training.standard import Standard

StoredPlayerId = Annotated[PlayerId, Field(ge=0, lt=2**53)]


class CountCheck(Record):
    """A player's answer to a count check of their count, with the right answer."""

    asked: Asked
    system: SystemName
    answer: FiniteFloat
    truth: FiniteFloat


class Move(Record):
    """One action in a round, with who made it and how it is to be graded."""

    action: Action
    standard: Standard | None = None  # None is not graded: a computer's, or the house's
    hinted: bool = False
    by_house: bool = False  # for a person whose clock ran out
    owner: Amount = 0  # of the hand, unless the move is a computer's

    @property
    def is_computer(self) -> bool:
        return not (self.standard or self.by_house)


class SeatFacts(Record):
    """A seat at the deal: its owner, which is None for a computer, and its bets."""

    owner: Amount | None = None  # an index into the round's `people`
    bet_cents: Amount = 0
    side_bets_cents: dict[str, Amount] = Field(default_factory=dict)  # {} would be deep-copied

    @classmethod
    def of(cls, seat: Seat) -> "SeatFacts":
        side_bets = {wager.name: wager.bet for wager in seat.side_bets}
        return cls(owner=seat.owner, bet_cents=seat.bet, side_bets_cents=side_bets)

    @property
    def seat(self) -> Seat:
        side_bets = tuple(Wager(name, bet) for name, bet in self.side_bets_cents.items())
        return Seat(self.owner, self.bet_cents, side_bets)


class Person(Record):
    """A player, or a tournament's opponent, at the start of a round. One with no seat watched."""

    player: StoredPlayerId | None = FIRST_PLAYER  # None for an opponent
    opponent: Opponent | None = None
    bankroll_cents: Amount  # before the deal; in a tournament, their chips
    rebuy_at: Moment | None = None  # of a rebuy since the round before
    ramp_bet_cents: Amount | None = None  # what their ramp called for, if they were held to one
    other_ramp_bets_cents: tuple[Amount, ...] = ()  # also right, with the decks judged to a half
    system: SystemName = "hi-lo"  # the count that the ramp and their moves went by
    checks: tuple[CountCheck, ...] = ()  # since the round before

    @property
    def accepted_bets(self) -> tuple[int, ...]:
        """The bets that were on the player's ramp, or none if they were not held to one."""
        wanted = self.ramp_bet_cents
        return () if wanted is None else (wanted, *self.other_ramp_bets_cents)


class WagerResult(Record):
    """How insurance or a side bet ended."""

    name: str
    bet_cents: Amount
    net_cents: Signed


class HandResult(Record):
    """How one of a person's hands ended."""

    owner: Amount = 0
    outcome: Outcome
    bet_cents: Amount
    net_cents: Signed
    wagers: tuple[WagerResult, ...] = ()
    seat: Amount = 0
    cards: str = ""

    @classmethod
    def of(cls, hand: Hand) -> "HandResult":
        wagers = (WagerResult(name=w.name, bet_cents=w.bet, net_cents=w.net) for w in hand.wagers)
        return cls(
            owner=hand.owner,
            outcome=hand.outcome,
            bet_cents=hand.bet,
            net_cents=hand.net,
            wagers=tuple(wagers),
            seat=hand.seat,
            cards=format_cards(hand.cards),
        )


class Result(Record):
    """How a round ended. It is the authority on past money, whatever a later engine would say.

    It has the final cards too, which spares history a replay. One from format 1 has none.
    """

    hands: tuple[HandResult, ...]  # the people's
    dealer: str = ""
    shuffled: bool = False
    ended_at: Moment

    @classmethod
    def of(cls, end: Position, ended_at: datetime, *, shuffled: bool = False) -> "Result":
        """Record the position at the end of a round."""
        hands = tuple(HandResult.of(hand) for hand in end.hands if not hand.is_computer)
        return cls(
            hands=hands, dealer=format_cards(end.dealer), shuffled=shuffled, ended_at=ended_at
        )

    @property
    def layout(self) -> tuple[str, list[tuple[int, str]]]:
        """The dealer's final cards, and the seat and cards of each hand."""
        return self.dealer, [(hand.seat, hand.cards) for hand in self.hands]


class Share(NamedTuple):
    """One person's part of a result."""

    hands: tuple[HandResult, ...]
    wagered_cents: int
    net_cents: int
    bankroll_cents: int
    ended_at: datetime


class Round(Record):
    """The facts from which a round can be replayed. It has no result while it is in play."""

    number: Annotated[int, Field(ge=1, lt=2**53)]
    people: Annotated[tuple[Person, ...], Field(min_length=1, max_length=MAX_SEATS)]
    seats: Annotated[tuple[SeatFacts, ...], Field(min_length=1, max_length=MAX_SEATS)]
    unseen: Annotated[
        tuple[Annotated[int, Field(ge=0, le=128)], ...], Field(min_length=10, max_length=10)
    ]
    cards: str = ""
    refills: tuple[int, ...] = ()
    moves: tuple[Move, ...] = ()
    result: Result | None = None
    is_tournament: bool = False  # it was played for a tournament's chips
    is_last_round: bool = False  # of that tournament

    def replay(self, rules: Rules) -> Advance:
        """Play the facts through the engine. Raise one of UNREADABLE if they do not fit."""
        require(all((seat.owner or 0) < len(self.people) for seat in self.seats), "seats")
        for person in self.people:
            is_allowed = self.is_tournament if person.opponent else person.player is not None
            require(is_allowed and None in (person.player, person.opponent), "people")
        start = Position(rules, tuple(each.bankroll_cents for each in self.people), self.unseen)
        cards, seats = stored_cards(self.cards), [facts.seat for facts in self.seats]
        advance = replay(start, seats, cards, (move.action for move in self.moves))
        require((advance.game.drawn, advance.game.refills) == (cards, self.refills), "cards")
        position = advance.game.position
        require((position.phase is Phase.BETTING) == (self.result is not None), "moves")
        owners = [hand.owner for hand in position.hands if hand.owner is not None]
        require(not self.result or [hand.owner for hand in self.result.hands] == owners, "hands")
        if self.result and self.result.dealer:
            require(self.result.layout == Result.of(position, self.result.ended_at).layout, "hands")
        return advance

    def continues(self, earlier: "Round") -> bool:
        """Return whether this is the same deal as `earlier`, with all of its cards and moves."""
        actions = [move.action for move in self.moves[: len(earlier.moves)]]
        return (
            self._opening == earlier._opening
            and self.cards.startswith(earlier.cards)
            and actions == [move.action for move in earlier.moves]
        )

    @property
    def _opening(self) -> tuple[object, ...]:
        money = [(person.player, person.bankroll_cents) for person in self.people]
        return self.number, money, self.seats, self.unseen

    def owner_of(self, player_id: PlayerId) -> int | None:
        """Return a player's index among this round's people, or None if they were not there."""
        return next(
            (at for at, person in enumerate(self.people) if person.player == player_id), None
        )

    def bets_cents(self, owner: int = 0) -> tuple[int, ...]:
        """Return the opening bet on each of one person's seats."""
        return tuple(seat.bet_cents for seat in self.seats if seat.owner == owner)

    def stake_cents(self, owner: int = 0) -> int:
        """Return all that one person staked at the deal, side bets included."""
        return sum(facts.seat.stake for facts in self.seats if facts.owner == owner)

    def share(self, owner: int = 0) -> Share:
        """Return one person's part of the result. The round must be finished."""
        if self.result is None:
            raise ValueError("result")
        hands = tuple(hand for hand in self.result.hands if hand.owner == owner)
        bets: list[HandResult | WagerResult] = [
            *hands,
            *(wager for hand in hands for wager in hand.wagers),
        ]
        wagered, net = sum(bet.bet_cents for bet in bets), sum(bet.net_cents for bet in bets)
        bankroll = self.people[owner].bankroll_cents + net
        return Share(hands, wagered, net, bankroll, self.result.ended_at)
