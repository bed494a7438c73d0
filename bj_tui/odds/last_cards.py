"""A shoe so short that the hand may finish on the reshuffled discards.

So few cards are left that they can be followed one by one. Two things are approximate: the
discards keep their proportions as they are drawn, and a split is twice one hand, not split again.
The figures are paybacks, as in `hands`.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from bj_tui.game.cards import ACE, Counts, count_values, full_counts
from bj_tui.game.position import Action, Position
from bj_tui.odds.dealer import BLACKJACK_CARD, DealerOdds, points_of
from bj_tui.odds.drawing import Floats
from bj_tui.odds.limits import rules_after_split
from bj_tui.odds.values import DEALER_ENDS, DEALER_TOTALS

_ENDS = dict(zip(DEALER_ENDS, np.eye(len(DEALER_ENDS)), strict=True))


def draws(position: Position, left: Counts, held: int) -> Iterator[tuple[int, float, Counts]]:
    """Each next card's value, its chance, and what it leaves. `held` of `left` lie face down."""
    in_shoe = sum(left) > held
    pile = left if in_shoe else _discards(position)
    for at, count in enumerate(pile):
        if count:
            rest = (*left[:at], count - 1, *left[at + 1 :]) if in_shoe else left
            yield at + 1, count / sum(pile), rest


def _discards(position: Position) -> Counts:
    shown = count_values(position.dealer + sum((hand.cards for hand in position.hands), ()))
    counts = zip(full_counts(position.rules.decks), shown, position.unseen, strict=True)
    tray = tuple(max(full - up - unseen, 0) for full, up, unseen in counts)
    return tray if any(tray) else full_counts(1)


class LastCards:
    def __init__(self, position: Position, dealer: DealerOdds) -> None:
        self._position, self._dealer = position, dealer
        self._draws = cache(lambda left, held: list(draws(position, left, held)))
        self._finish, self._hit = cache(self._dealer_finish), cache(self._payback_of_hit)

    def ends(self, left: Counts) -> Floats:
        """The chance of each of DEALER_ENDS, the peek aside."""
        up, ends = self._dealer.up, np.zeros(len(DEALER_ENDS))
        for card, chance, rest in self._draws(left, 0):
            natural = card == BLACKJACK_CARD.get(up)
            ends += chance * (
                _ENDS["blackjack"] if natural else self._finish(rest, up + card, ACE in (up, card))
            )
        return ends

    def ev(self) -> dict[Action, float]:
        values, left = [card.value for card in self._position.hand.cards], self._position.unseen
        hand = left, sum(values), ACE in values
        paybacks = {
            Action.STAND: self._stand(*hand),
            Action.HIT: self._hit(*hand),
            Action.DOUBLE: self._double(*hand),
        }
        if not self._position.objection(Action.SPLIT):
            paybacks[Action.SPLIT] = self._split(left, values[0])
        ev = {move: paid / self._weight(left) - 1 for move, paid in paybacks.items()}
        return ev | {Action.SURRENDER: -0.5}

    def _dealer_finish(self, left: Counts, hard: int, has_ace: bool) -> Floats:
        points = points_of(hard, has_ace)
        if not self._position.rules.dealer_draws(points, points > hard):
            return _ENDS["bust" if points > 21 else str(points)]
        ends = np.zeros(len(DEALER_ENDS))
        for card, chance, rest in self._draws(left, 0):
            ends += chance * self._finish(rest, hard + card, has_ace or card == ACE)
        return ends

    def _weight(self, left: Counts) -> float:
        return float(self._dealer.weight(np.array([left]))[0])

    def _taking(
        self, left: Counts, hard: int, has_ace: bool
    ) -> Iterator[tuple[float, tuple[Counts, int, bool]]]:
        """The hands that one more card can make without a bust, each with its chance."""
        for card, chance, rest in self._draws(left, self._position.hole_down):
            if hard + card <= 21:
                yield chance, (rest, hard + card, has_ace or card == ACE)

    def _stand(self, left: Counts, hard: int, has_ace: bool) -> float:
        against_totals = 1 + np.sign(points_of(hard, has_ace) - np.array(DEALER_TOTALS))
        return float(self.ends(left) @ [*against_totals, 2, 0])

    def _payback_of_hit(self, left: Counts, hard: int, has_ace: bool) -> float:
        if points_of(hard, has_ace) == 21:
            return 0.0
        hands = self._taking(left, hard, has_ace)
        return sum(chance * max(self._stand(*hand), self._hit(*hand)) for chance, hand in hands)

    def _double(self, left: Counts, hard: int, has_ace: bool) -> float:
        hands = self._taking(left, hard, has_ace)
        return 2 * sum(chance * self._stand(*hand) for chance, hand in hands) - self._weight(left)

    def _split(self, left: Counts, value: int) -> float:
        rules, one_hand = rules_after_split(self._position), 0.0
        for chance, hand in self._taking(left, value, value == ACE):
            points, choices = points_of(*hand[1:]), [self._stand(*hand)]
            if points < 21 and (value != ACE or rules.hit_split_aces):
                choices.append(self._hit(*hand))
                if rules.double_after_split and rules.may_double_on(points):
                    choices.append(self._double(*hand))
            one_hand += chance * max(choices)
        return 2 * one_hand - self._weight(left)
