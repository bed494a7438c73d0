"""A hand: its total, its stake, and what it comes to against the dealer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple

from bj_tui.game.cards import ACE, Card
from bj_tui.game.money import Cents
from bj_tui.game.rules import Rules
from bj_tui.game.seats import INSURANCE, Owner, Wager


class Outcome(StrEnum):
    BLACKJACK = auto()
    WIN = auto()
    PUSH = auto()
    LOSE = auto()
    BUST = auto()
    SURRENDER = auto()


class Total(NamedTuple):
    points: int
    soft: bool  # an ace is counting 11


def total_of(cards: Sequence[Card]) -> Total:
    values = [card.value for card in cards]
    soft = ACE in values and sum(values) <= 11
    return Total(sum(values) + 10 * soft, soft)


def is_natural(cards: Sequence[Card]) -> bool:
    return len(cards) == 2 and total_of(cards).points == 21


@dataclass(frozen=True, slots=True)
class Hand:
    seat: int  # from 0 at the left; the hands of a split share it
    bet: Cents  # the whole stake, a double included
    cards: tuple[Card, ...] = ()
    from_split: bool = False
    doubled: bool = False
    outcome: Outcome | None = None  # a bust or surrender has it at once, the rest at the end
    net: Cents = 0
    owner: Owner = 0
    wagers: tuple[Wager, ...] = ()  # after a split they stay with the first hand

    @property
    def total(self) -> Total:
        return total_of(self.cards)

    @property
    def is_computers(self) -> bool:
        return self.owner is None

    @property
    def insurance(self) -> Cents:
        return sum(wager.bet for wager in self.wagers if wager.name == INSURANCE)

    @property
    def insurance_net(self) -> Cents:
        return sum(wager.net or 0 for wager in self.wagers if wager.name == INSURANCE)

    @property
    def stake(self) -> Cents:
        """With its wagers."""
        return self.bet + sum(wager.bet for wager in self.wagers)

    @property
    def whole_net(self) -> Cents:
        return self.net + sum(wager.net or 0 for wager in self.wagers)

    @property
    def is_blackjack(self) -> bool:
        return not self.from_split and is_natural(self.cards)

    @property
    def is_pair(self) -> bool:
        return len(self.cards) == 2 and self.cards[0].value == self.cards[1].value

    @property
    def is_split_ace(self) -> bool:
        return self.from_split and self.cards[0].value == ACE

    def taking(self, card: Card) -> "Hand":
        hand = replace(self, cards=(*self.cards, card))
        return hand.ending(Outcome.BUST, -hand.bet) if hand.total.points > 21 else hand

    def ending(self, outcome: Outcome, net: Cents) -> "Hand":
        return replace(self, outcome=outcome, net=net)

    def settled(self, dealer: Sequence[Card], rules: Rules) -> "Hand":
        odds = 2 if is_natural(dealer) else -1
        wagers = (w._replace(net=odds * w.bet) if w.name == INSURANCE else w for w in self.wagers)
        hand = replace(self, wagers=tuple(wagers)) if self.wagers else self
        if self.outcome:
            return hand
        mine, theirs = (
            _strength(self.cards, self.is_blackjack),
            _strength(dealer, is_natural(dealer)),
        )
        if mine == theirs:
            return hand.ending(Outcome.PUSH, 0)
        if mine < theirs:
            return hand.ending(Outcome.LOSE, -self.bet)
        if self.is_blackjack:
            return hand.ending(Outcome.BLACKJACK, rules.blackjack_win(self.bet))
        return hand.ending(Outcome.WIN, self.bet)


def _strength(cards: Sequence[Card], blackjack: bool) -> int:
    """A blackjack beats any 21, and a bust beats nothing."""
    points = total_of(cards).points
    if points > 21:
        return 0
    return 22 if blackjack else points
