"""The results of a player who follows the chart, given each end of the dealer's hand."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from bj_tui.game.cards import ACE, TEN, VALUE_NAMES
from bj_tui.game.position import Action
from bj_tui.game.rules import Rules
from bj_tui.odds.chart import LETTERS, Cell, Chart
from bj_tui.odds.drawing import Floats
from bj_tui.odds.values import DEALER_ENDS
from bj_tui.tournament.hands import (
    CARDS,
    DOUBLED,
    FINISHES,
    IS_DOUBLED,
    NATURAL,
    SURRENDERED,
    Holding,
    holding_of,
    moves_on_two_cards,
    payouts,
)

Results = dict[int, Floats]
"""For each net of a seat, in tenths of its first bet, the chance of it given each dealer's end."""

NO_HANDS: Results = {0: np.ones(len(DEALER_ENDS))}

_CERTAIN = np.eye(FINISHES)


class ChartPlayer:
    """Follows the chart against one up card. `spare` is how many more bets the seat can stake."""

    def __init__(self, rules: Rules, chart: Chart, up: int, draws: Floats) -> None:
        self._rules, self._chart, self._up, self._draws = rules, chart, up, draws
        self._hit, self._double = cache(self._after_hitting), cache(self._after_doubling)
        self._split = cache(self._after_splitting)

    def results(self, first: int, second: int, spare: int, *, may_surrender: bool) -> Results:
        """Return the results of a seat that was dealt cards with these values."""
        return self._mixed({(first, second): 1.0}, spare, may_surrender)

    def results_of_any_deal(self, spare: int) -> Results:
        """Return the results of a seat that has yet to be dealt."""
        draws = self._draws.tolist()
        deals = {
            (low, high): draws[low - 1] * draws[high - 1] * (1 if low == high else 2)
            for low, high in combinations_with_replacement(CARDS, 2)
        }
        return self._mixed(deals, spare, self._rules.allows_surrender_against(self._up))

    def _mixed(
        self, deals: dict[tuple[int, int], float], spare: int, may_surrender: bool
    ) -> Results:
        """Return the results of a seat that has each of `deals` with the chance given."""
        results: Results = {}
        finishes = np.zeros(FINISHES)
        for (first, second), chance in deals.items():
            if {first, second} == {ACE, TEN}:
                finishes[NATURAL] += chance
                continue
            move = self._first_move(first, second, 1, spare, may_surrender)
            if move is Action.SPLIT:
                _add(results, self._split(first, 2, 2, spare - 1), chance)
            else:
                finishes += chance * self._finishes(
                    holding_of(first, second, charlie=self._rules.charlie), move
                )
        _add(results, self._paid(finishes, is_first_in_seat=True), 1)
        return results

    def _after_splitting(self, card: int, waiting: int, hands: int, spare: int) -> Results:
        """Return the joint results of the last `waiting` hands of a split, which hold one card."""
        if not waiting:
            return NO_HANDS
        if spare > (most := waiting + 2 * (self._rules.max_hands - hands)):  # it cannot all be used
            return self._split(card, waiting, hands, most)
        results: Results = {}
        finishes = np.zeros(FINISHES)
        for second, chance in zip(CARDS, self._draws, strict=True):
            move = self._first_move(card, second, hands, spare, may_surrender=False)
            if move is Action.SPLIT:
                _add(results, self._split(card, waiting + 1, hands + 1, spare - 1), chance)
            else:
                finishes += chance * self._finishes(
                    holding_of(card, second, charlie=self._rules.charlie), move
                )
        for is_doubled in (False, True):
            if (part := finishes * (is_doubled == IS_DOUBLED)).any():
                others = self._split(card, waiting - 1, hands, spare - is_doubled)
                for net, chances in self._paid(part, is_first_in_seat=waiting == hands).items():
                    _add(results, {net + other: each for other, each in others.items()}, chances)
        return results

    def _first_move(
        self, first: int, second: int, hands: int, spare: int, may_surrender: bool
    ) -> Action:
        rules = self._rules
        legal = moves_on_two_cards(rules, first, second, hands_in_seat=hands, can_stake=spare > 0)
        if may_surrender:
            legal.append(Action.SURRENDER)
        if first == second:
            return self._choice(Cell("pair", VALUE_NAMES[first - 1], self._up_name), 2, legal)
        return self._choice(self._cell(holding_of(first, second, charlie=rules.charlie)), 2, legal)

    def _choice(self, cell: Cell, cards: int, legal: Sequence[Action]) -> Action:
        if len(legal) == 1:  # the chart may have no such row
            return legal[0]
        choices = (LETTERS[letter] for letter in self._chart.letters(cell, cards))
        return next((move for move in choices if move in legal), Action.STAND)

    def _cell(self, holding: Holding) -> Cell:
        return Cell("soft" if holding.is_soft else "hard", str(holding.points), self._up_name)

    @property
    def _up_name(self) -> str:
        return VALUE_NAMES[self._up - 1]

    def _finishes(self, holding: Holding, move: Action) -> Floats:
        """Return the chance of each finish after any move but a split."""
        if move is Action.HIT:
            return self._hit(holding)
        if move is Action.DOUBLE:
            return self._double(holding)
        return _CERTAIN[SURRENDERED if move is Action.SURRENDER else holding.finish, :]

    def _after_hitting(self, holding: Holding) -> Floats:
        after = [self._finishes(each, self._later_move(each)) for each in holding.after_a_card]
        return self._draws @ np.array(after)

    def _after_doubling(self, holding: Holding) -> Floats:
        return self._draws @ _CERTAIN[[DOUBLED + each.finish for each in holding.after_a_card]]

    def _later_move(self, holding: Holding) -> Action:
        if holding.stands_by_itself:
            return Action.STAND
        cards = self._rules.charlie - holding.to_charlie if holding.to_charlie else 3
        return self._choice(self._cell(holding), cards, (Action.HIT, Action.STAND))

    def _paid(self, finishes: Floats, *, is_first_in_seat: bool) -> Results:
        """Turn the chances of one hand's finishes into its results."""
        nets, is_paid = _finishes_by_net(self._rules, is_first_in_seat)
        by_net = finishes @ is_paid
        return {nets[at]: by_net[at] for at in np.flatnonzero(by_net.any(axis=1))}


@cache
def _finishes_by_net(rules: Rules, is_first_in_seat: bool) -> tuple[list[int], Floats]:
    """Return the nets that one hand can have and, by net, finish and end, 1 where it has it."""
    paid = payouts(rules, is_first_in_seat=is_first_in_seat)
    nets = np.unique(paid)
    return nets.tolist(), (nets[:, None, None] == paid).astype(float)


def _add(total: Results, part: Results, weight: float | Floats) -> None:
    for net, chances in part.items():
        total[net] = total.get(net, 0) + weight * chances
