"""Finished rounds, each from the point of view of one of its players."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bj_tui.game.cards import Card
from bj_tui.game.events import Event, Kind
from bj_tui.game.money import Cents
from bj_tui.game.position import Position
from bj_tui.game.rules import Rules
from bj_tui.game.seats import INSURANCE
from bj_tui.storage.records import stored_cards
from bj_tui.storage.round_records import HandResult, Move, Person, Result, Round, Share, WagerResult
from bj_tui.storage.rows import SavedSession
from bj_tui.storage.saves import Saves
from bj_tui.training.counting import SYSTEMS, Count
from bj_tui.training.ramp import is_off_ramp


class PlayedHand(NamedTuple):
    """One of the player's hands in a finished round."""

    spot: int  # which of the player's own spots it was on, from 1
    cards: Sequence[Card]
    result: HandResult


class PlayedRound(NamedTuple):
    """A finished round, with one player's bets, hands and moves picked out."""

    saved: SavedSession
    round: Round
    person: Person
    bets: tuple[Cents, ...]  # at the deal; none if the round was watched
    share: Share
    hands: list[PlayedHand]
    dealer: Sequence[Card]
    moves: list[Move]  # on the player's hands, including those that the house made for them

    @property
    def count_at_deal(self) -> Count:
        """The count before the deal, in the system that the player was using."""
        start = Position(self.saved.state.setup.rules, (), self.round.unseen)
        return SYSTEMS[self.person.system].count(start)

    @property
    def side_bets(self) -> list[WagerResult]:
        """The side bets on all of the player's hands."""
        return side_bets_on(self.share.hands)

    @property
    def is_off_ramp(self) -> bool:
        """Whether the player made a bet that was not their ramp's."""
        return bool(self.bets) and is_off_ramp(self.bets, self.person.accepted_bets)

    @property
    def rebuy(self) -> Cents:
        """The amount that the player bought in for just before this round, or 0."""
        return self.saved.state.setup.buy_in_cents if self.person.rebuy_at else 0


def was_counting(person: Person) -> bool:
    """Return whether the player was held to a bet ramp, or answered a count check, in a round."""
    return person.ramp_bet_cents is not None or bool(person.checks)


def played_rounds(saves: Saves, sessions: Sequence[SavedSession]) -> Iterator[PlayedRound]:
    """Yield every finished round that each session's chosen player was at, oldest first.

    Chips never stand among money, so a tournament's rounds come only if it is the one session.
    """
    with_chips = len(sessions) == 1 and sessions[0].state.is_contest
    for saved in sessions:
        for round, owner in attended_rounds(saved, saves.history(saved)):
            if with_chips or not round.is_tournament:
                yield as_played(saved, round, owner)


def attended_rounds(saved: SavedSession, rounds: Iterable[Round]) -> Iterator[tuple[Round, int]]:
    """Yield the rounds that `saved.player_id` was at, each with their owner number in it."""
    for round in rounds:
        if (owner := round.owner_of(saved.player_id)) is not None:
            yield round, owner


def as_played(saved: SavedSession, round: Round, owner: int) -> PlayedRound:
    """Return a finished round from the point of view of this owner."""
    result, share = round.result, round.share(owner)
    if not (result and result.dealer):  # format 1 kept no final cards
        result = Result.of(round.replay(saved.state.setup.rules).game.position, share.ended_at)
    seats = [seat for seat, facts in enumerate(round.seats) if facts.owner == owner]
    final_hands = (hand for hand in result.hands if hand.owner == owner)
    hands = [
        PlayedHand(seats.index(hand.seat) + 1, stored_cards(hand.cards), paid)
        for hand, paid in zip(final_hands, share.hands, strict=True)
    ]
    moves = [move for move in round.moves if move.owner == owner and not move.is_computer]
    person, bets = round.people[owner], round.bets_cents(owner)
    return PlayedRound(saved, round, person, bets, share, hands, stored_cards(result.dealer), moves)


def side_bets_on(hands: Iterable[HandResult]) -> list[WagerResult]:
    """Return the side bets on these hands. Insurance is not among them."""
    return [wager for hand in hands for wager in hand.wagers if wager.name != INSURANCE]


def events_of(round: Round, rules: Rules, owner: int) -> Iterator[tuple[Event, Move | None]]:
    """Replay a round, and yield each event with the owner's answer to it, or else None."""
    moves = iter(round.moves)
    for event in round.replay(rules).events:
        move = next(moves) if event.kind is Kind.TURN else None
        yield event, move if move and event.position.hand.owner == owner else None
