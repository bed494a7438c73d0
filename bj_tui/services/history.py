"""Finished rounds, each as one of its players had it."""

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


class PlayedHand(NamedTuple):
    spot: int  # among the player's own, from 1
    cards: Sequence[Card]
    result: HandResult


class Played(NamedTuple):
    entry: SavedSession
    round: Round
    person: Person
    bets: tuple[Cents, ...]  # at the deal; none if the round was watched
    share: Share
    hands: list[PlayedHand]
    dealer: Sequence[Card]
    moves: list[Move]  # on the player's hands, the house's too

    @property
    def count_at_deal(self) -> Count:
        """In the system that the player went by."""
        start = Position(self.entry.state.setup.rules, (), self.round.unseen)
        return SYSTEMS[self.person.system].count(start)

    @property
    def side_bets(self) -> list[WagerResult]:
        return side_bets_on(self.share.hands)

    @property
    def rebuy(self) -> Cents:
        return self.entry.state.setup.buy_in_cents if self.person.rebuy_at else 0


def was_counting(person: Person) -> bool:
    return person.ramp_bet_cents is not None or bool(person.checks)


def played_rounds(saves: Saves, entries: Sequence[SavedSession]) -> Iterator[Played]:
    for entry in entries:
        for round, owner in attended(entry, saves.history(entry)):
            yield played(entry, round, owner)


def attended(entry: SavedSession, rounds: Iterable[Round]) -> Iterator[tuple[Round, int]]:
    """Those that the entry's player was at, each with their owner number in it."""
    for round in rounds:
        if (owner := round.owner_at(entry.player_id)) is not None:
            yield round, owner


def played(entry: SavedSession, round: Round, owner: int) -> Played:
    result, share = round.result, round.share(owner)
    if not (result and result.dealer):  # format 1 kept no final cards
        result = Result.of(round.replay(entry.state.setup.rules).game.position, share.ended_at)
    seats = [seat for seat, facts in enumerate(round.seats) if facts.owner == owner]
    laid = (hand for hand in result.hands if hand.owner == owner)
    hands = [
        PlayedHand(seats.index(hand.seat) + 1, stored_cards(hand.cards), paid)
        for hand, paid in zip(laid, share.hands, strict=True)
    ]
    moves = [move for move in round.moves if move.owner == owner and not move.is_computers]
    person, bets = round.people[owner], round.bets_cents(owner)
    return Played(entry, round, person, bets, share, hands, stored_cards(result.dealer), moves)


def side_bets_on(hands: Iterable[HandResult]) -> list[WagerResult]:
    return [wager for hand in hands for wager in hand.wagers if wager.name != INSURANCE]


def events_of(round: Round, rules: Rules, owner: int) -> Iterator[tuple[Event, Move | None]]:
    """Each event, and where it put a decision to that owner, the move that answered it."""
    moves = iter(round.moves)
    for event in round.replay(rules).events:
        move = next(moves) if event.kind is Kind.TURN else None
        yield event, move if move and event.position.hand.owner == owner else None
