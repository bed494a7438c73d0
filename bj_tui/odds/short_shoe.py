"""The odds in a shoe so short that the hand may finish on the reshuffled discards.

So few cards are left that they can be followed one by one. Two things are approximate: the discards
keep their proportions as they are drawn, and a split is valued as twice one hand, with no resplit.
The figures are mean results, in which a deal that the peek has ruled out counts as 0.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from bj_tui.game.cards import ACE, Counts, count_values, full_counts
from bj_tui.game.position import Action, Position
from bj_tui.odds.dealer import BLACKJACK_CARD, CHARLIE, BlackjackEffect, DealerOdds, points_of
from bj_tui.odds.drawing import Floats
from bj_tui.odds.limits import may_split, rules_after_split
from bj_tui.odds.values import DEALER_ENDS, DEALER_TOTALS

_ENDS = dict(zip(DEALER_ENDS, np.eye(len(DEALER_ENDS)), strict=True))


def draws(position: Position, left: Counts, face_down: int) -> Iterator[tuple[int, float, Counts]]:
    """Yield each possible next card as (value, chance, unseen cards after it).

    `face_down` of the cards in `left` are already dealt. When no others remain, the card comes from
    the discards.
    """
    in_shoe = sum(left) > face_down
    pile = left if in_shoe else _discards(position)
    for at, count in enumerate(pile):
        if count:
            rest = (*left[:at], count - 1, *left[at + 1 :]) if in_shoe else left
            yield at + 1, count / sum(pile), rest


def _discards(position: Position) -> Counts:
    """Return the cards that would refill the shoe: the discards, or else a fresh deck."""
    shown = count_values(position.dealer + sum((hand.cards for hand in position.hands), ()))
    counts = zip(full_counts(position.rules.decks), shown, position.unseen, strict=True)
    tray = tuple(max(full - up - unseen, 0) for full, up, unseen in counts)
    return tray if any(tray) else full_counts(1)


class _HandState(NamedTuple):
    """All that matters about a hand part-way through its draws."""

    left: Counts  # the unseen cards
    hard: int  # the total with every ace as 1
    has_ace: bool
    cards: int

    @property
    def points(self) -> int:
        return points_of(self.hard, self.has_ace)


class ShortShoeOdds:
    """Values the active hand by following every card that it and the dealer can draw."""

    def __init__(self, position: Position, dealer: DealerOdds) -> None:
        self._position, self._dealer = position, dealer
        self._draws = cache(lambda left, face_down: list(draws(position, left, face_down)))
        self.ends, self._finish = cache(self._dealer_ends), cache(self._dealer_finish)
        self._best = cache(self._hit_or_stand)

    def _dealer_ends(self, left: Counts) -> Floats:
        """Return the chance of each of DEALER_ENDS, ignoring any peek."""
        up, ends = self._dealer.up, np.zeros(len(DEALER_ENDS))
        for card, chance, rest in self._draws(left, 0):
            natural = card == BLACKJACK_CARD.get(up)
            ends += chance * (
                _ENDS["blackjack"] if natural else self._finish(rest, up + card, ACE in (up, card))
            )
        return ends

    def ev(self) -> dict[Action, float]:
        """Return the expected values of standing, hitting, doubling and any legal split."""
        values, left = [card.value for card in self._position.hand.cards], self._position.unseen
        hand = _HandState(left, sum(values), ACE in values, len(values))
        results = {
            Action.STAND: self._stand(hand),
            Action.HIT: self._hit(hand),
            Action.DOUBLE: self._double(hand),
        }
        if may_split(self._position):
            results[Action.SPLIT] = self._split(left, values[0])
        weight = self._weight(left)
        return {move: self._dealer.ev(result, weight) for move, result in results.items()}

    def _dealer_finish(self, left: Counts, hard: int, has_ace: bool) -> Floats:
        """Return the chance of each of DEALER_ENDS for a dealer who has reached this total."""
        points = points_of(hard, has_ace)
        if not self._position.rules.dealer_draws(points, points > hard):
            return _ENDS["bust" if points > 21 else str(points)]
        ends = np.zeros(len(DEALER_ENDS))
        for card, chance, rest in self._draws(left, 0):
            ends += chance * self._finish(rest, hard + card, has_ace or card == ACE)
        return ends

    def _weight(self, left: Counts) -> float:
        """Return `DealerOdds.weight`, allowing for a second card that comes from the discards."""
        takes_all = self._dealer.blackjack is BlackjackEffect.TAKES_ALL
        return 1.0 if takes_all else 1 - float(self.ends(left)[-1])

    def _next_hands(self, hand: _HandState) -> Iterator[tuple[float, _HandState]]:
        """Yield each hand that one more card can make, with its chance."""
        for card, chance, rest in self._draws(hand.left, self._position.hole_down):
            yield (
                chance,
                _HandState(rest, hand.hard + card, hand.has_ace or card == ACE, hand.cards + 1),
            )

    def _may_draw(self, hand: _HandState) -> bool:
        if charlie := self._position.rules.charlie:
            return hand.hard < 21 and hand.cards < charlie
        return hand.points < 21

    def _stand(self, hand: _HandState, bets: int = 1) -> float:
        paid, weight = 0.0, self._weight(hand.left)
        if hand.hard <= 21:
            points = CHARLIE if hand.cards == self._position.rules.charlie else hand.points
            against_totals = 1 + np.sign(points - np.array(DEALER_TOTALS))
            paid = float(self.ends(hand.left) @ [*against_totals, 2, 0])
        return self._dealer.result(bets * paid - (bets - 1) * weight, weight)

    def _hit_or_stand(self, hand: _HandState) -> float:
        stand = self._stand(hand)
        return max(stand, self._hit(hand)) if self._may_draw(hand) else stand

    def _hit(self, hand: _HandState) -> float:
        return sum(chance * self._best(longer) for chance, longer in self._next_hands(hand))

    def _double(self, hand: _HandState) -> float:
        return sum(
            chance * self._stand(longer, bets=2) for chance, longer in self._next_hands(hand)
        )

    def _split(self, left: Counts, value: int) -> float:
        rules, one_hand = rules_after_split(self._position), 0.0
        for chance, hand in self._next_hands(_HandState(left, value, value == ACE, 1)):
            choices = [self._stand(hand)]
            if self._may_draw(hand) and (value != ACE or rules.hit_split_aces):
                choices.append(self._hit(hand))
                if rules.double_after_split and rules.may_double_on(hand.points):
                    choices.append(self._double(hand))
            one_hand += chance * max(choices)
        weight = self._weight(left)
        # If a dealer's blackjack takes just one bet, only one of the two hands loses it.
        return 2 * one_hand - self._dealer.result(weight, weight)
