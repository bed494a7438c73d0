"""A player's hand: its cards, its stake, and its result against the dealer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from bj_tui.game.cards import ACE, Card, Total, is_natural, total_of
from bj_tui.game.money import Cents
from bj_tui.game.rules import Rules
from bj_tui.game.seats import INSURANCE, Owner, Wager
from bj_tui.game.side_bets import with_net

_CHARLIE, _BLACKJACK = 22, 23  # their ranks in a showdown, above any total


class Outcome(StrEnum):
    """How a hand ended."""

    BLACKJACK = auto()
    WIN = auto()
    PUSH = auto()
    LOSE = auto()
    BUST = auto()
    SURRENDER = auto()


@dataclass(frozen=True, slots=True)
class Hand:
    """One hand of a person or a computer player. Its methods return changed copies."""

    seat: int  # from 0 at the left; the hands of a split share it
    bet: Cents  # the whole stake, a double included
    cards: tuple[Card, ...] = ()
    from_split: bool = False
    doubled: bool = False
    outcome: Outcome | None = None  # set at the end of the round, or at once by a bust or surrender
    net: Cents = 0  # won or lost on `bet`
    owner: Owner = 0
    wagers: tuple[Wager, ...] = ()  # insurance and side bets; after a split, on the first hand

    @property
    def total(self) -> Total:
        return total_of(self.cards)

    @property
    def is_computer(self) -> bool:
        """Whether a computer player holds this hand."""
        return self.owner is None

    @property
    def insurance(self) -> Cents:
        """The amount bet on insurance, or 0."""
        return sum(wager.bet for wager in self.wagers if wager.name == INSURANCE)

    @property
    def insurance_net(self) -> Cents:
        """What the insurance won or lost. It is 0 until the round is settled."""
        return sum(wager.net or 0 for wager in self.wagers if wager.name == INSURANCE)

    @property
    def side_bets(self) -> tuple[Wager, ...]:
        """The hand's wagers other than insurance."""
        return tuple(wager for wager in self.wagers if wager.name != INSURANCE)

    @property
    def stake(self) -> Cents:
        """All the money on this hand: its bet, its insurance and its side bets."""
        return self.bet + sum(wager.bet for wager in self.wagers)

    @property
    def whole_net(self) -> Cents:
        """What the hand won or lost, with its insurance and side bets."""
        return self.net + sum(wager.net or 0 for wager in self.wagers)

    @property
    def is_blackjack(self) -> bool:
        """Whether the hand is a natural. Two cards that make 21 after a split are not."""
        return not self.from_split and is_natural(self.cards)

    @property
    def is_pair(self) -> bool:
        """Whether the hand is two cards of equal value, such as a king and a ten."""
        return len(self.cards) == 2 and self.cards[0].value == self.cards[1].value

    @property
    def is_split_ace(self) -> bool:
        return self.from_split and self.cards[0].value == ACE

    def is_charlie(self, rules: Rules) -> bool:
        """Return whether the hand has drawn enough cards to win by the Charlie rule."""
        return 0 < rules.charlie <= len(self.cards) and self.total.points <= 21

    def is_decided(self, rules: Rules) -> bool:
        """Return whether the result is the same whatever the dealer draws after two cards."""
        return self.outcome is not None or self.is_blackjack or self.is_charlie(rules)

    def stands_by_itself(self, rules: Rules) -> bool:
        """Return whether the hand is finished without its player being asked.

        A soft 21 is still asked at a Charlie table: it cannot bust, so it may be worth a card.
        """
        points, soft = self.total
        return self.is_decided(rules) or (points == 21 and not (soft and rules.charlie))

    def with_card(self, card: Card) -> "Hand":
        """Return the hand with one more card. If that busts it, it has lost."""
        hand = replace(self, cards=(*self.cards, card))
        return hand.with_outcome(Outcome.BUST, -hand.bet) if hand.total.points > 21 else hand

    def with_outcome(self, outcome: Outcome, net: Cents) -> "Hand":
        """Return the hand with its result."""
        return replace(self, outcome=outcome, net=net)

    def with_side_bets_decided(self, dealer_has_blackjack: bool | None) -> "Hand":
        """Return the hand with a net on each side bet whose result is known.

        `dealer_has_blackjack` is None while that is not known.
        """
        wagers = (
            wager if wager.name == INSURANCE else with_net(wager, dealer_has_blackjack)
            for wager in self.wagers
        )
        return replace(self, wagers=tuple(wagers)) if self.wagers else self

    def settled(
        self, dealer: Sequence[Card], rules: Rules, *, is_first_in_seat: bool = True
    ) -> "Hand":
        """Return the hand with its result, and its wagers', against the dealer's final cards.

        Under "original bets only", a dealer's blackjack takes one bet from the first hand of a
        seat, and nothing from the hands that were split off it.
        """
        blackjack = is_natural(dealer)
        hand = self.with_side_bets_decided(blackjack)._with_insurance_paid(2 if blackjack else -1)
        if blackjack and rules.original_bets_only and not hand._keeps_its_result:
            if not is_first_in_seat:
                return hand.with_outcome(Outcome.PUSH, 0)
            first_bet = self.bet // 2 if self.doubled else self.bet
            return hand.with_outcome(self.outcome or Outcome.LOSE, -first_bet)
        if self.outcome:
            return hand
        mine = _CHARLIE if self.is_charlie(rules) else _showdown_rank(self.cards, self.is_blackjack)
        theirs = _showdown_rank(dealer, blackjack)
        if mine == theirs:
            return hand.with_outcome(Outcome.PUSH, 0)
        if mine < theirs:
            return hand.with_outcome(Outcome.LOSE, -self.bet)
        if self.is_blackjack:
            return hand.with_outcome(Outcome.BLACKJACK, rules.blackjack_win(self.bet))
        return hand.with_outcome(Outcome.WIN, self.bet)

    @property
    def _keeps_its_result(self) -> bool:
        return self.is_blackjack or self.outcome is Outcome.SURRENDER

    def _with_insurance_paid(self, odds: int) -> "Hand":
        wagers = (w._replace(net=odds * w.bet) if w.name == INSURANCE else w for w in self.wagers)
        return replace(self, wagers=tuple(wagers)) if self.wagers else self


def _showdown_rank(cards: Sequence[Card], blackjack: bool) -> int:
    """Return a number by which the higher hand wins. A bust is 0."""
    points = total_of(cards).points
    if points > 21:
        return 0
    return _BLACKJACK if blackjack else points
