"""How hands grow and what they are paid, when every card is drawn at fixed frequencies.

Nets are in tenths of a seat's first bet, in which every payout is a whole number. An array "by
end" has an entry for each of `DEALER_ENDS`.
"""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from bj_tui.game.cards import ACE, TEN, Card, Counts, full_counts
from bj_tui.game.hand import Hand
from bj_tui.game.position import Action
from bj_tui.game.rules import Rules
from bj_tui.odds.dealer import BLACKJACK_CARD, points_of
from bj_tui.odds.drawing import Floats, Ints
from bj_tui.odds.values import DEALER_ENDS, DEALER_TOTALS

CARDS = range(ACE, TEN + 1)
ONE_BET = 10  # in tenths

DEALER_BUST, DEALER_BLACKJACK = DEALER_ENDS.index("bust"), DEALER_ENDS.index("blackjack")

# A finish is all that matters of a hand once it is played. The first eight are a bust, a total
# under 17, the totals from 17 to 21, and a Charlie. The next eight are the same, doubled.
_BUST, _UNDER_17, _CHARLIE = 0, 1, 7
DOUBLED = 8
NATURAL, SURRENDERED = 2 * DOUBLED, 2 * DOUBLED + 1
FINISHES = SURRENDERED + 1
IS_DOUBLED = np.arange(FINISHES) // DOUBLED == 1

_FEWEST_CARDS = 20  # a round is likely to use up a shoe with fewer


@dataclass(frozen=True, eq=False)
class Holding:
    """A hand's cards, reduced to what its future depends on. Get one from `holding_of`."""

    hard: int  # the total with every ace as 1
    has_ace: bool
    to_charlie: int | None  # how many more cards make a Charlie, at a table that has one

    @cached_property
    def points(self) -> int:
        return points_of(self.hard, self.has_ace)

    @cached_property
    def is_soft(self) -> bool:
        return self.points > self.hard

    @cached_property
    def finish(self) -> int:
        """The finish if the hand takes no more cards, and was not doubled."""
        if self.hard > 21:
            return _BUST
        return _CHARLIE if self.to_charlie == 0 else _UNDER_17 + max(self.points - 16, 0)

    @cached_property
    def stands_by_itself(self) -> bool:
        may_draw_to_charlie = self.is_soft and self.to_charlie is not None
        return self.to_charlie == 0 or (self.points >= 21 and not may_draw_to_charlie)

    @cached_property
    def after_a_card(self) -> tuple["Holding", ...]:
        """What the holding becomes with each of `CARDS`."""
        to_charlie = self.to_charlie and self.to_charlie - 1
        return tuple(
            _holding(min(self.hard + card, 22), self.has_ace or card == ACE, to_charlie)
            for card in CARDS
        )


_holding = cache(Holding)  # equal holdings are one object, which works each fact out once


def holding_of(*values: int, charlie: int = 0) -> Holding:
    """Return the holding of cards with these values, where `charlie` cards make a Charlie."""
    return _holding(sum(values), ACE in values, charlie - len(values) if charlie else None)


def frequencies(unseen: Counts) -> Floats:
    """Return the chance of drawing each of `CARDS`. A nearly empty shoe is topped up evenly."""
    counts, deck = np.array(unseen), np.array(full_counts(1))
    topped_up = counts + max(_FEWEST_CARDS - counts.sum(), 0) * deck / deck.sum()
    chances: Floats = topped_up / topped_up.sum()
    return chances


def dealer_ends(rules: Rules, up: int, draws: Floats, *, has_peeked: bool) -> Floats:
    """Return the chance of each end of the dealer's hand."""
    certain = np.eye(len(DEALER_ENDS))

    @cache
    def ends_from(holding: Holding) -> Floats:
        if holding.hard > 21:
            return certain[DEALER_BUST, :]
        if not rules.dealer_draws(holding.points, holding.is_soft):
            return certain[DEALER_TOTALS.index(holding.points), :]
        mean: Floats = draws @ np.array([ends_from(each) for each in holding.after_a_card])
        return mean

    by_card = np.array([ends_from(each) for each in holding_of(up).after_a_card])
    if up in BLACKJACK_CARD:
        by_card[BLACKJACK_CARD[up] - 1] = 0 if has_peeked else certain[DEALER_BLACKJACK]
    ends: Floats = draws @ by_card
    ends /= ends.sum()  # a peek has ruled some out
    return ends


@cache
def payouts(rules: Rules, *, is_first_in_seat: bool) -> Ints:
    """Return the net of each finish, by end."""
    ranks = np.array([-1, 16, *DEALER_TOTALS, 22])  # from a bust to a Charlie
    single = ONE_BET * np.sign(ranks[:, None] - [*DEALER_TOTALS, 0, 23])
    natural = np.full(len(DEALER_ENDS), rules.blackjack_win(ONE_BET))
    nets = np.vstack([single, 2 * single, natural, np.full(len(DEALER_ENDS), -ONE_BET // 2)])
    nets[NATURAL, DEALER_BLACKJACK] = 0
    if rules.hole_card or rules.original_bets_only:  # a peek finds it before any more is staked
        nets[:NATURAL, DEALER_BLACKJACK] = -ONE_BET if is_first_in_seat else 0
    if rules.surrender == "late":
        nets[SURRENDERED, DEALER_BLACKJACK] = -ONE_BET
    return nets


def moves_on_two_cards(
    rules: Rules, first: int, second: int, *, hands_in_seat: int, can_stake: bool
) -> list[Action]:
    """Return the legal moves other than surrender, on cards that have yet to be dealt.

    `Position.objection` says the same, but is too slow to ask about every possible hand.
    """
    holding, is_split = holding_of(first, second, charlie=rules.charlie), hands_in_seat > 1
    if holding.stands_by_itself:
        return [Action.STAND]
    is_split_ace = is_split and first == ACE
    may_draw = rules.hit_split_aces or not is_split_ace
    may_double = rules.may_double_on(holding.points) and (rules.double_after_split or not is_split)
    may_split = hands_in_seat < rules.max_hands and (rules.resplit_aces or not is_split_ace)
    legal = {
        Action.STAND: True,
        Action.HIT: may_draw,
        Action.DOUBLE: can_stake and may_draw and may_double,
        Action.SPLIT: can_stake and first == second and may_split,
    }
    return [action for action, is_legal in legal.items() if is_legal]


def values_of(hand: Hand) -> tuple[int, ...]:
    """Return the values of a hand's cards."""
    return tuple(card.value for card in hand.cards)


DEALER_HANDS = tuple(
    tuple(map(Card, ranks)) for ranks in ("T7", "T8", "T9", "TT", "T65", "T66", "AT")
)
"""An example of each end of the dealer's hand, for the game itself to settle against."""
