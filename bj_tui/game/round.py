"""Dealing a round. `deal` and `act` each take a game, and return the next one with its events."""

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
from bj_tui.game.seats import INSURANCE, Seat, Wager
from bj_tui.game.shoe import Shoe, discards
from bj_tui.game.side_bets import with_pay_line
from bj_tui.refusal import Reason, Refusal

_MOVES_OTHER_THAN_STAND = [action for action in PLAY_ACTIONS if action is not Action.STAND]


@dataclass(frozen=True, slots=True)
class Game:
    """A position together with what the players cannot see: the shoe and the hole card."""

    position: Position
    shoe: Shoe
    hole: Card | None = None
    drawn: tuple[Card, ...] = ()  # this round's cards, in dealt order
    refills: tuple[int, ...] = ()  # the length of `drawn` each time the shoe ran out


class Advance(NamedTuple):
    """The game after a deal or a move, and the events that led to it."""

    game: Game
    events: list[Event]


def deal(game: Game, seats: Sequence[Seat]) -> Advance:
    """Start a round with these seats, given from the left, and deal to the first decision.

    A person who has none of the seats watches.
    """
    if game.position.phase is not Phase.BETTING:
        raise Refusal(Reason.ROUND_IN_PLAY)
    for owner in {seat.owner for seat in seats if seat.owner is not None}:
        check_seats(game.position.seen_by(owner), [s for s in seats if s.owner == owner])
    dealer = _RoundDealer(Game(game.position, game.shoe))
    dealer.open_round(seats)
    return dealer.result()


def change_shoe(game: Game) -> Game:
    """Return the game with a freshly shuffled shoe and an empty table. Refuse during a round."""
    position = game.position
    if position.phase is not Phase.BETTING:
        raise Refusal(Reason.ROUND_IN_PLAY)
    rules = position.rules
    clear = Position(rules, position.bankrolls, full_counts(rules.decks), viewer=position.viewer)
    return Game(clear, game.shoe.filled_with(DECK * rules.decks))


def act(game: Game, action: Action) -> Advance:
    """Make a move for the active hand, and deal on to the next decision or the round's end."""
    game.position.check(action)
    dealer = _RoundDealer(game)
    dealer.make_move(action)
    return dealer.result()


class _RoundDealer:
    """Deals a game on to the next decision, and records each step as an event."""

    def __init__(self, game: Game) -> None:
        self.position, self.shoe, self.hole = game.position, game.shoe, game.hole
        self.drawn, self.refills = game.drawn, game.refills
        self.rules = game.position.rules
        self.events: list[Event] = []

    def result(self) -> Advance:
        """Return the game as it now stands, with the events so far."""
        game = Game(self.position, self.shoe, self.hole, self.drawn, self.refills)
        return Advance(game, self.events)

    def open_round(self, seats: Sequence[Seat]) -> None:
        """Take the bets, deal the first cards, and go on to the first decision."""
        hands = tuple(
            Hand(seat_number, seat.bet, owner=seat.owner, wagers=seat.side_bets)
            for seat_number, seat in enumerate(seats)
        )
        bankrolls = self._bankrolls_with((hand, -hand.stake) for hand in hands)
        self._emit(Kind.BETS_DOWN, phase=Phase.PLAYING, hands=hands, dealer=(), bankrolls=bankrolls)
        for index in range(len(hands)):
            self._deal_to(index)
        self._show_dealer_card(Kind.DEALER_CARD, self._draw())
        for index in range(len(hands)):
            self._deal_to(index)
        if self.rules.hole_card:
            self.hole = self._draw()
            self._emit(Kind.HOLE_CARD, hole_down=True)
        self._open_side_bets()
        self._offer_surrender_from(0)

    def make_move(self, action: Action) -> None:
        """Carry out a legal move of the active hand, and go on to the next decision."""
        index, hand = self.position.active, self.position.hand
        assert index is not None
        is_early = self.position.phase is Phase.SURRENDER
        match action:
            case Action.INSURE:
                wager = Wager(INSURANCE, hand.bet // 2)
                self._record_move(action, [replace(hand, wagers=(*hand.wagers, wager))], wager.bet)
                self._offer_insurance_from(index + 1)
            case Action.DECLINE:
                self._record_move(action, [hand])
                (self._offer_surrender_from if is_early else self._offer_insurance_from)(index + 1)
            case Action.HIT:
                self._record_move(action, [hand])
                self._deal_to(index)
                self._play_from(index)
            case Action.STAND:
                self._record_move(action, [hand])
                self._play_from(index + 1)
            case Action.DOUBLE:
                self._record_move(action, [replace(hand, bet=2 * hand.bet, doubled=True)], hand.bet)
                self._deal_to(index)
                self._play_from(index + 1)
            case Action.SPLIT:
                first = replace(hand, cards=hand.cards[:1], from_split=True)
                second = replace(first, cards=hand.cards[1:], wagers=())
                self._record_move(action, [first, second], hand.bet)
                self._play_from(index)
            case Action.SURRENDER:
                self._record_move(action, [hand.with_outcome(Outcome.SURRENDER, -hand.bet // 2)])
                (self._offer_surrender_from if is_early else self._play_from)(index + 1)

    def _open_side_bets(self) -> None:
        [up] = self.position.dealer
        hands = (
            replace(hand, wagers=tuple(with_pay_line(w, hand.cards, up) for w in hand.wagers))
            for hand in self.position.hands
        )
        if any(hand.wagers for hand in self.position.hands):
            self._decide_side_bets(hands, None if up.value in (ACE, TEN) else False)

    def _decide_side_bets(self, hands: Iterable[Hand], dealer_has_blackjack: bool | None) -> None:
        decided = tuple(hand.with_side_bets_decided(dealer_has_blackjack) for hand in hands)
        if decided != self.position.hands:
            self._emit(Kind.SIDE_BETS, hands=decided)

    def _offer_surrender_from(self, first: int) -> None:
        if self.rules.asks_surrender_before_peek(self.position.dealer[0].value):
            for index, hand in enumerate(self.position.hands[first:], start=first):
                if not hand.is_blackjack:
                    self._emit(Kind.TURN, index, phase=Phase.SURRENDER, active=index)
                    return
        self._offer_insurance_from(0)

    def _offer_insurance_from(self, first: int) -> None:
        if self.position.dealer[0].value == ACE:
            for index, hand in enumerate(self.position.hands[first:], start=first):
                if hand.outcome is Outcome.SURRENDER:
                    continue
                if not self.position.covers(hand, hand.bet // 2):
                    self._emit(Kind.NO_MONEY_TO_INSURE, index, phase=Phase.PLAYING, active=None)
                elif not hand.is_computer:
                    self._emit(Kind.TURN, index, phase=Phase.INSURANCE, active=index)
                    return
        self._peek()

    def _peek(self) -> None:
        self._update(phase=Phase.PLAYING, active=None)
        up = self.position.dealer[0]
        if self.hole and self.rules.peeks_under(up.value):
            if is_natural((up, self.hole)):
                self._finish()
                return
            self._emit(Kind.PEEK)
            self._decide_side_bets(self.position.hands, dealer_has_blackjack=False)
        self._play_from(0)

    def _play_from(self, first: int) -> None:
        """Give the turn to the next hand that has a choice. If none has, finish the round."""
        for index in range(first, len(self.position.hands)):
            self._update(active=index)
            if len(self.position.hand.cards) == 1:
                self._deal_to(index)
            is_done = self.position.hand.stands_by_itself(self.rules)
            if not is_done and not all(map(self.position.objection, _MOVES_OTHER_THAN_STAND)):
                self._emit(Kind.TURN, index)
                return
        self._finish()

    def _finish(self) -> None:
        """Play the dealer's hand, and settle the round."""
        self._update(active=None)
        if self.hole:
            self._show_dealer_card(Kind.REVEAL, self.hole, hole_down=False)
            self.hole = None
        else:
            self._show_dealer_card(Kind.DEALER_CARD, self._draw())
        if not all(hand.is_decided(self.rules) for hand in self.position.hands):
            while self.rules.dealer_draws(*total_of(self.position.dealer)):
                self._show_dealer_card(Kind.DEALER_CARD, self._draw())
        self._settle()

    def _settle(self) -> None:
        """Pay or take every bet, and shuffle if the cut card was reached."""
        position, rules = self.position, self.rules
        seats = [hand.seat for hand in position.hands]
        hands = tuple(
            hand.settled(position.dealer, rules, is_first_in_seat=seats.index(hand.seat) == index)
            for index, hand in enumerate(position.hands)
        )
        bankrolls = self._bankrolls_with((hand, hand.stake + hand.whole_net) for hand in hands)
        self._emit(Kind.SETTLE, phase=Phase.BETTING, hands=hands, bankrolls=bankrolls)
        if self.refills or rules.shoe_size - len(self.shoe.cards) >= rules.cut_card:
            self.shoe = self.shoe.filled_with(DECK * rules.decks)
            self._emit(Kind.SHUFFLE, unseen=full_counts(rules.decks))

    def _draw(self) -> Card:
        if not self.shoe.cards:
            self._refill()
        card, self.shoe = self.shoe.draw()
        self.drawn += (card,)
        return card

    def _refill(self) -> None:
        """Refill an empty shoe with the discards or, if there are none, a fresh deck."""
        tray = discards(self.rules.decks, self.drawn)
        pile = tray or DECK
        self.shoe = self.shoe.filled_with(pile)
        self.refills += (len(self.drawn),)
        unseen = count_values((*pile, self.hole) if self.hole else pile)
        self._emit(Kind.DISCARDS_SHUFFLED if tray else Kind.FRESH_DECK, unseen=unseen)

    def _deal_to(self, index: int) -> None:
        card = self._draw()
        hands = self._hands_with(index, [self.position.hands[index].with_card(card)])
        self._emit(Kind.CARD, index, hands=hands, unseen=without(self.position.unseen, [card]))

    def _show_dealer_card(self, kind: Kind, card: Card, **changes: Any) -> None:
        dealer, unseen = (*self.position.dealer, card), without(self.position.unseen, [card])
        self._emit(kind, dealer=dealer, unseen=unseen, **changes)

    def _record_move(self, action: Action, new_hands: list[Hand], stake: Cents = 0) -> None:
        """Replace the active hand with `new_hands`, and take `stake` more from its owner."""
        index = self.position.active
        assert index is not None
        bankrolls = self._bankrolls_with([(self.position.hand, -stake)])
        self._update(hands=self._hands_with(index, new_hands), bankrolls=bankrolls)
        self.events.append(Event(Kind.MOVE, self.position, index, action))

    def _bankrolls_with(self, amounts: Iterable[tuple[Hand, Cents]]) -> tuple[Cents, ...]:
        """Return the bankrolls with each amount added for the owner of its hand."""
        bankrolls = list(self.position.bankrolls)
        for hand, amount in amounts:
            if hand.owner is not None:
                bankrolls[hand.owner] += amount
        return tuple(bankrolls)

    def _hands_with(self, index: int, new_hands: list[Hand]) -> tuple[Hand, ...]:
        return (*self.position.hands[:index], *new_hands, *self.position.hands[index + 1 :])

    def _emit(self, kind: Kind, hand: int | None = None, **changes: Any) -> None:
        """Change the position, and record an event that shows it."""
        self._update(**changes)
        self.events.append(Event(kind, self.position, hand))

    def _update(self, **changes: Any) -> None:
        self.position = replace(self.position, **changes)
