"""Dealing a round. `deal` and `act` take a game, and return the next with the events between."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bj_tui.game.bets import check_seats
from bj_tui.game.cards import (
    ACE,
    DECK,
    TEN,
    Card,
    count_values,
    full_counts,
    is_natural,
    total_of,
    without,
)
from bj_tui.game.events import Event, Kind
from bj_tui.game.hand import Hand, Outcome
from bj_tui.game.money import Cents
from bj_tui.game.position import PLAY_ACTIONS, Action, Phase, Position
from bj_tui.game.rules import Rules
from bj_tui.game.seats import INSURANCE, Seat, Wager
from bj_tui.game.shoe import Shoe, discards
from bj_tui.game.side_bets import dealt
from bj_tui.refusal import Reason, Refusal

_MORE_THAN_STANDING = [action for action in PLAY_ACTIONS if action is not Action.STAND]


@dataclass(frozen=True, slots=True)
class Game:
    """A position, and what is hidden behind it."""

    position: Position
    shoe: Shoe
    hole: Card | None = None
    drawn: tuple[Card, ...] = ()  # this round's cards, in dealt order
    refills: tuple[int, ...] = ()  # how many had been drawn each time that the shoe ran out


class Advance(NamedTuple):
    game: Game
    events: list[Event]


def sit_down(rules: Rules, bankroll: Cents, shoe: Shoe) -> Game:
    return Game(Position(rules, (bankroll,), count_values(shoe.cards)), shoe)


def deal(game: Game, seats: Sequence[Seat]) -> Advance:
    """Start a round at these seats, from the left. A person who has none of them watches."""
    if game.position.phase is not Phase.BETTING:
        raise Refusal(Reason.ROUND_IN_PLAY)
    for person in {seat.owner for seat in seats if seat.owner is not None}:
        check_seats(game.position.seen_by(person), [s for s in seats if s.owner == person])
    round = _RoundDealer(Game(game.position, game.shoe))
    round.open_round(seats)
    return round.advance()


def change_shoe(game: Game) -> Game:
    """Walk to a table of the same rules, whose shoe has just been shuffled."""
    position = game.position
    if position.phase is not Phase.BETTING:
        raise Refusal(Reason.ROUND_IN_PLAY)
    rules = position.rules
    clear = Position(rules, position.bankrolls, full_counts(rules.decks), viewer=position.viewer)
    return Game(clear, game.shoe.filled_with(DECK * rules.decks))


def act(game: Game, action: Action) -> Advance:
    game.position.check(action)
    round = _RoundDealer(game)
    round.make_move(action)
    return round.advance()


class _RoundDealer:
    """Works on a game up to the next decision, noting each step."""

    def __init__(self, game: Game) -> None:
        self.position, self.shoe, self.hole = game.position, game.shoe, game.hole
        self.drawn, self.refills = game.drawn, game.refills
        self.rules = game.position.rules
        self.events: list[Event] = []

    def advance(self) -> Advance:
        game = Game(self.position, self.shoe, self.hole, self.drawn, self.refills)
        return Advance(game, self.events)

    def open_round(self, seats: Sequence[Seat]) -> None:
        hands = tuple(
            Hand(seat_number, seat.bet, owner=seat.owner, wagers=seat.side_bets)
            for seat_number, seat in enumerate(seats)
        )
        bankrolls = self._bankrolls_with((hand, -hand.stake) for hand in hands)
        self._show(Kind.BETS_DOWN, phase=Phase.PLAYING, hands=hands, dealer=(), bankrolls=bankrolls)
        for index in range(len(hands)):
            self._deal_to(index)
        self._turn_up(Kind.DEALER_CARD, self._draw())
        for index in range(len(hands)):
            self._deal_to(index)
        if self.rules.hole_card:
            self.hole = self._draw()
            self._show(Kind.HOLE_CARD, hole_down=True)
        self._open_side_bets()
        self._offer_surrender_from(0)

    def make_move(self, action: Action) -> None:
        index, hand = self.position.active, self.position.hand
        assert index is not None
        is_early = self.position.phase is Phase.SURRENDER
        match action:
            case Action.INSURE:
                wager = Wager(INSURANCE, hand.bet // 2)
                self._move(action, [replace(hand, wagers=(*hand.wagers, wager))], wager.bet)
                self._offer_insurance_from(index + 1)
            case Action.DECLINE:
                self._move(action, [hand])
                (self._offer_surrender_from if is_early else self._offer_insurance_from)(index + 1)
            case Action.HIT:
                self._move(action, [hand])
                self._deal_to(index)
                self._play_from(index)
            case Action.STAND:
                self._move(action, [hand])
                self._play_from(index + 1)
            case Action.DOUBLE:
                self._move(action, [replace(hand, bet=2 * hand.bet, doubled=True)], hand.bet)
                self._deal_to(index)
                self._play_from(index + 1)
            case Action.SPLIT:
                first = replace(hand, cards=hand.cards[:1], from_split=True)
                second = replace(first, cards=hand.cards[1:], wagers=())
                self._move(action, [first, second], hand.bet)
                self._play_from(index)
            case Action.SURRENDER:
                self._move(action, [hand.ending(Outcome.SURRENDER, -hand.bet // 2)])
                (self._offer_surrender_from if is_early else self._play_from)(index + 1)

    def _open_side_bets(self) -> None:
        [up] = self.position.dealer
        hands = (
            replace(hand, wagers=tuple(dealt(w, hand.cards, up) for w in hand.wagers))
            for hand in self.position.hands
        )
        if any(hand.wagers for hand in self.position.hands):
            self._decide_side_bets(hands, None if up.value in (ACE, TEN) else False)

    def _decide_side_bets(self, hands: Iterable[Hand], dealer_has_blackjack: bool | None) -> None:
        decided = tuple(hand.knowing(dealer_has_blackjack) for hand in hands)
        if decided != self.position.hands:
            self._show(Kind.SIDE_BETS, hands=decided)

    def _offer_surrender_from(self, first: int) -> None:
        if self.rules.asks_surrender_before_peek(self.position.dealer[0].value):
            for index, hand in enumerate(self.position.hands[first:], start=first):
                if not hand.is_blackjack:
                    self._show(Kind.TURN, index, phase=Phase.SURRENDER, active=index)
                    return
        self._offer_insurance_from(0)

    def _offer_insurance_from(self, first: int) -> None:
        if self.position.dealer[0].value == ACE:
            for index, hand in enumerate(self.position.hands[first:], start=first):
                if hand.outcome is Outcome.SURRENDER:
                    continue
                if not self.position.covers(hand, hand.bet // 2):
                    self._show(Kind.NO_MONEY_TO_INSURE, index, phase=Phase.PLAYING, active=None)
                elif not hand.is_computers:
                    self._show(Kind.TURN, index, phase=Phase.INSURANCE, active=index)
                    return
        self._peek()

    def _peek(self) -> None:
        self._change(phase=Phase.PLAYING, active=None)
        up = self.position.dealer[0]
        if self.hole and self.rules.peeks_under(up.value):
            if is_natural((up, self.hole)):
                self._finish()
                return
            self._show(Kind.PEEK)
            self._decide_side_bets(self.position.hands, dealer_has_blackjack=False)
        self._play_from(0)

    def _play_from(self, first: int) -> None:
        for index in range(first, len(self.position.hands)):
            self._change(active=index)
            if len(self.position.hand.cards) == 1:
                self._deal_to(index)
            is_done = self.position.hand.stands_by_itself(self.rules)
            if not is_done and not all(map(self.position.objection, _MORE_THAN_STANDING)):
                self._show(Kind.TURN, index)
                return
        self._finish()

    def _finish(self) -> None:
        self._change(active=None)
        if self.hole:
            self._turn_up(Kind.REVEAL, self.hole, hole_down=False)
            self.hole = None
        else:
            self._turn_up(Kind.DEALER_CARD, self._draw())
        if not all(hand.is_decided(self.rules) for hand in self.position.hands):
            while self.rules.dealer_draws(*total_of(self.position.dealer)):
                self._turn_up(Kind.DEALER_CARD, self._draw())
        self._settle()

    def _settle(self) -> None:
        position, rules = self.position, self.rules
        seats = [hand.seat for hand in position.hands]
        hands = tuple(
            hand.settled(position.dealer, rules, is_spots_first=seats.index(hand.seat) == index)
            for index, hand in enumerate(position.hands)
        )
        bankrolls = self._bankrolls_with((hand, hand.stake + hand.whole_net) for hand in hands)
        self._show(Kind.SETTLE, phase=Phase.BETTING, hands=hands, bankrolls=bankrolls)
        if self.refills or rules.shoe_size - len(self.shoe.cards) >= rules.cut_card:
            self.shoe = self.shoe.filled_with(DECK * rules.decks)
            self._show(Kind.SHUFFLE, unseen=full_counts(rules.decks))

    def _draw(self) -> Card:
        if not self.shoe.cards:
            self._refill()
        card, self.shoe = self.shoe.draw()
        self.drawn += (card,)
        return card

    def _refill(self) -> None:
        tray = discards(self.rules.decks, self.drawn)
        pile = tray or DECK
        self.shoe = self.shoe.filled_with(pile)
        self.refills += (len(self.drawn),)
        unseen = count_values((*pile, self.hole) if self.hole else pile)
        self._show(Kind.DISCARDS_SHUFFLED if tray else Kind.FRESH_DECK, unseen=unseen)

    def _deal_to(self, index: int) -> None:
        card = self._draw()
        hands = self._hands_with(index, [self.position.hands[index].taking(card)])
        self._show(Kind.CARD, index, hands=hands, unseen=without(self.position.unseen, [card]))

    def _turn_up(self, kind: Kind, card: Card, **changes: Any) -> None:
        dealer, unseen = (*self.position.dealer, card), without(self.position.unseen, [card])
        self._show(kind, dealer=dealer, unseen=unseen, **changes)

    def _move(self, action: Action, becomes: list[Hand], stake: Cents = 0) -> None:
        index = self.position.active
        assert index is not None
        bankrolls = self._bankrolls_with([(self.position.hand, -stake)])
        self._change(hands=self._hands_with(index, becomes), bankrolls=bankrolls)
        self.events.append(Event(Kind.MOVE, self.position, index, action))

    def _bankrolls_with(self, amounts: Iterable[tuple[Hand, Cents]]) -> tuple[Cents, ...]:
        """Each amount goes to the owner of its hand."""
        bankrolls = list(self.position.bankrolls)
        for hand, amount in amounts:
            if hand.owner is not None:
                bankrolls[hand.owner] += amount
        return tuple(bankrolls)

    def _hands_with(self, index: int, becomes: list[Hand]) -> tuple[Hand, ...]:
        return (*self.position.hands[:index], *becomes, *self.position.hands[index + 1 :])

    def _show(self, kind: Kind, hand: int | None = None, **changes: Any) -> None:
        self._change(**changes)
        self.events.append(Event(kind, self.position, hand))

    def _change(self, **changes: Any) -> None:
        self.position = replace(self.position, **changes)
