"""The chance of finishing first with each bet in a tournament's last round.

Those who have yet to bet are taken to bet as Fox would, and then everyone to follow the chart.
"""

from collections.abc import Sequence

import numpy as np

from bj_tui.game.money import DOLLAR, Cents
from bj_tui.game.tournament import BettingTurn
from bj_tui.odds.chart import Chart
from bj_tui.odds.drawing import Floats, Ints
from bj_tui.odds.values import DEALER_ENDS, TIE
from bj_tui.tournament.advice import BetAdvice, BetReason
from bj_tui.tournament.by_chart import ChartPlayer
from bj_tui.tournament.first_place import share_of_first
from bj_tui.tournament.hands import CARDS, ONE_BET, dealer_ends, frequencies
from bj_tui.tournament.styles import fox_bet, rivals_of

_HOPELESS = 0.005  # a chance that rounds to 0%
_EVEN_STEPS = 20  # amounts that are tried across the whole range, besides those at thresholds


class BetOdds:
    """The odds of one turn to bet. Once they are made, any amount is quick to ask about."""

    def __init__(self, turn: BettingTurn, chart: Chart) -> None:
        self._turn = turn
        self._dealer, self._nets, self._results = _results_by_chart(turn, chart)
        amounts = _amounts_to_try(turn)
        chances = self.win_chances(amounts)
        best = int(np.argmax(chances >= chances.max() - TIE))  # the smallest, of equal bets
        self.best, self._best_chance = amounts[best], float(chances[best])

    def advice(self, current: Cents) -> BetAdvice:
        """Return the bet that is most likely to finish first, and the chance of `current`."""
        turn, board = self._turn, self._turn.scoreboard
        best, best_chance, current_chance = self.best, self._best_chance, None
        if board.rules.min_cents <= current <= board.highest_bet(turn.entrant):
            current_chance = float(self.win_chances([current])[0])
            if current_chance > best_chance + TIE:  # the search has missed it
                best = current
            best_chance = max(best_chance, current_chance)  # equal bets differ by rounding
        reason = BetReason.OUT_OF_REACH if best_chance < _HOPELESS else _reason_for(turn, best)
        return BetAdvice(turn, best, best_chance, current, current_chance, reason)

    def win_chances(self, amounts: Sequence[Cents]) -> Floats:
        """Return the chance of finishing first with each of these bets."""
        bets = np.array([_all_bets(self._turn, amount) for amount in amounts], dtype=np.int64)
        chips, own_chances = self._final_chips(self._turn.entrant, bets)
        own = chips[..., None]
        shares = share_of_first(
            ((theirs[:, None] < own) @ chances, (theirs[:, None] == own) @ chances)
            for theirs, chances in (self._final_chips(each, bets) for each in rivals_of(self._turn))
        )
        by_amount: Floats = (own_chances * shares).sum(axis=1) @ self._dealer
        return by_amount.clip(0, 1)

    def _final_chips(self, entrant: int, bets: Ints) -> tuple[Ints, Floats]:
        """Return an entrant's chips by row of `bets` and net, with chances by dealer's hand."""
        chips, bet = self._turn.scoreboard.chips[entrant], bets[:, entrant]
        can_stake_more = (chips >= 2 * bet).astype(int)
        return chips + np.outer(bet, self._nets) // ONE_BET, self._results[can_stake_more]


def _results_by_chart(turn: BettingTurn, chart: Chart) -> tuple[Floats, Ints, Floats]:
    """Return the chance of each dealer's hand, a seat's nets, and their chances given that hand.

    A dealer's hand is an up card with an end. The last array has one table for a seat that cannot
    afford a second bet, and another for one that can.
    """
    # Resplits, and running short after a split, are too rare to matter before the deal.
    rules, draws = turn.scoreboard.rules.but(max_hands=2), frequencies(turn.unseen)
    players = [ChartPlayer(rules, chart, up, draws) for up in CARDS]
    results = [[player.results_of_any_deal(spare) for player in players] for spare in (0, 3)]
    nets = sorted({net for by_up in results for each in by_up for net in each})
    never = np.zeros(len(DEALER_ENDS))
    table = [[[each.get(net, never) for each in by_up] for net in nets] for by_up in results]
    dealer = [draws[up - 1] * dealer_ends(rules, up, draws, has_peeked=False) for up in CARDS]
    return np.ravel(dealer), np.array(nets), np.reshape(table, (2, len(nets), -1))


def _all_bets(turn: BettingTurn, amount: Cents) -> tuple[Cents, ...]:
    """Return everyone's bet, if the entrant bets `amount` and those after them bet as Fox would."""
    bets = list(turn.bets)
    bets[turn.entrant] = amount
    for entrant in turn.scoreboard.order:
        if not bets[entrant]:
            bets[entrant] = fox_bet(turn._replace(bets=tuple(bets), entrant=entrant))
    return tuple(bets)


def _amounts_to_try(turn: BettingTurn) -> list[Cents]:
    """Return the amounts on either side of each threshold at which the chance can jump, in order.

    A threshold is a bet with which some common result ties with a rival's. Those who bet later move
    the thresholds as they answer the bet, so some evenly spaced amounts are tried too.
    """
    board = turn.scoreboard
    own = board.chips[turn.entrant]
    low, high = board.rules.min_cents, board.highest_bet(turn.entrant)
    nets = (-20, -10, -5, 0, 10, board.rules.blackjack_win(ONE_BET), 20)
    gaps = {
        board.chips[rival] + net * bets[rival] // ONE_BET - own
        for bets in (_all_bets(turn, low), _all_bets(turn, high))
        for rival in rivals_of(turn)
        for net in nets
    }
    thresholds = {gap * ONE_BET // net for gap in gaps for net in nets if net}
    amounts = {each + side for each in thresholds for side in (-1, DOLLAR)}
    amounts |= {low + (high - low) * step // _EVEN_STEPS for step in range(_EVEN_STEPS + 1)}
    amounts.add(own // 2)  # the most that can be doubled
    whole = {amount // DOLLAR * DOLLAR for amount in amounts}
    return sorted(amount for amount in whole if low <= amount <= high)


def _reason_for(turn: BettingTurn, amount: Cents) -> BetReason:
    chips, bets = turn.scoreboard.chips, _all_bets(turn, amount)

    def is_first(own: int, others: int) -> bool:
        """Return whether the entrant is first if they win `own` bets, and each rival `others`."""
        best_rival = max(chips[each] + others * bets[each] for each in rivals_of(turn))
        return chips[turn.entrant] + own * amount > best_rival

    reasons = {
        BetReason.SAFE: is_first(-1, 1),
        BetReason.EITHER_WAY: is_first(1, 1) and is_first(-1, -1),
        BetReason.ALL_WIN: is_first(1, 1),
        BetReason.ALL_LOSE: is_first(-1, -1),
        BetReason.WIN_ALONE: is_first(1, -1),
    }
    return next((reason for reason, holds in reasons.items() if holds), BetReason.LONG_SHOT)
