"""The chance of finishing first with each bet in a tournament's last round.

Those who have yet to bet are taken to bet as Fox would, and then everyone to follow the chart.
"""

from collections.abc import Sequence

import numpy as np

from bj_tui.game.money import DOLLAR, Cents
from bj_tui.game.tournament import BettingTurn
from bj_tui.odds.chart import Chart
from bj_tui.odds.drawing import Floats, Ints
from bj_tui.odds.values import DEALER_ENDS
from bj_tui.tournament.advice import BetAdvice, BetReason
from bj_tui.tournament.by_chart import ChartPlayer
from bj_tui.tournament.first_place import share_of_first
from bj_tui.tournament.hands import CARDS, ONE_BET, dealer_ends, frequencies
from bj_tui.tournament.styles import fox_bet

_SAME = 1e-9  # chances this close differ only by rounding
_HOPELESS = 0.005  # a chance that rounds to 0%
_EVEN_STEPS = 20  # amounts that are tried across the whole range, besides those at thresholds


def advise_bet(turn: BettingTurn, chart: Chart, current: Cents = 0) -> BetAdvice:
    """Return the last-round bet that is most likely to finish first, and the chance of `current`.

    Of bets with the same chance, the smallest is advised.
    """
    board = turn.scoreboard
    is_legal = board.rules.min_cents <= current <= board.highest_bet(turn.entrant)
    amounts = sorted(_amounts_to_try(turn) | ({current} if is_legal else set()))
    chances = dict(zip(amounts, win_chances(turn, chart, amounts), strict=True))
    enough = max(chances.values()) - _SAME
    best = next(amount for amount in amounts if chances[amount] >= enough)
    reason = BetReason.OUT_OF_REACH if chances[best] < _HOPELESS else _reason_for(turn, best)
    return BetAdvice(turn, best, chances[best], current, chances.get(current), reason)


def win_chances(turn: BettingTurn, chart: Chart, amounts: Sequence[Cents]) -> list[float]:
    """Return the chance of finishing first with each of these bets."""
    board = turn.scoreboard
    dealer, nets, results = _results_by_chart(turn, chart)
    bets = np.array([_all_bets(turn, amount) for amount in amounts], dtype=np.int64)

    def final_chips(entrant: int) -> tuple[Ints, Floats]:
        """Return, by amount and net, an entrant's chips, and their chances by dealer's hand."""
        chips, bet = board.chips[entrant], bets[:, entrant]
        return chips + np.outer(bet, nets) // ONE_BET, results[(chips >= 2 * bet).astype(int)]

    own, own_chances = final_chips(turn.entrant)
    rivals = (final_chips(each) for each in board.order if each != turn.entrant)
    shares = share_of_first(
        (
            (theirs[:, None] < own[..., None]) @ chances,
            (theirs[:, None] == own[..., None]) @ chances,
        )
        for theirs, chances in rivals
    )
    return [float(each) for each in (own_chances * shares).sum(axis=1) @ dealer]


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
    dealer = np.ravel(
        [draws[up - 1] * dealer_ends(rules, up, draws, has_peeked=False) for up in CARDS]
    )
    return dealer, np.array(nets), np.reshape(table, (2, len(nets), -1))


def _all_bets(turn: BettingTurn, amount: Cents) -> tuple[Cents, ...]:
    """Return everyone's bet, if the entrant bets `amount` and those after them bet as Fox would."""
    bets = list(turn.bets)
    bets[turn.entrant] = amount
    for entrant in turn.scoreboard.order:
        if not bets[entrant]:
            bets[entrant] = fox_bet(turn._replace(bets=tuple(bets), entrant=entrant))
    return tuple(bets)


def _amounts_to_try(turn: BettingTurn) -> set[Cents]:
    """Return the amounts on either side of each threshold at which the chance can jump.

    A threshold is a bet with which some common result ties with a rival's. Those who bet later move
    the thresholds as they answer the bet, so some evenly spaced amounts are tried too.
    """
    board = turn.scoreboard
    low, high, own = (
        board.rules.min_cents,
        board.highest_bet(turn.entrant),
        board.chips[turn.entrant],
    )
    nets = (-20, -10, -5, 0, 10, board.rules.blackjack_win(ONE_BET), 20)
    gaps = {
        board.chips[rival] + net * bets[rival] // ONE_BET - own
        for bets in (_all_bets(turn, low), _all_bets(turn, high))
        for rival in board.order
        if rival != turn.entrant
        for net in nets
    }
    thresholds = {gap * ONE_BET // net for gap in gaps for net in nets if net} | {own // 2}
    below = {(each - 1) // DOLLAR * DOLLAR for each in thresholds}
    above = {each // DOLLAR * DOLLAR + DOLLAR for each in thresholds}
    even = {
        (low + (high - low) * step // _EVEN_STEPS) // DOLLAR * DOLLAR
        for step in range(_EVEN_STEPS + 1)
    }
    return {
        amount
        for amount in below | above | even | {own // 2 // DOLLAR * DOLLAR}
        if low <= amount <= high
    }


def _reason_for(turn: BettingTurn, amount: Cents) -> BetReason:
    board, bets = turn.scoreboard, _all_bets(turn, amount)

    def is_first(own: int, others: int) -> bool:
        """Return whether the entrant is first if they win `own` bets, and each rival `others`."""
        rivals = (each for each in board.order if each != turn.entrant)
        best_rival = max(board.chips[each] + others * bets[each] for each in rivals)
        return board.chips[turn.entrant] + own * amount > best_rival

    reasons = {
        BetReason.SAFE: is_first(-1, 1),
        BetReason.EITHER_WAY: is_first(1, 1) and is_first(-1, -1),
        BetReason.ALL_WIN: is_first(1, 1),
        BetReason.ALL_LOSE: is_first(-1, -1),
        BetReason.WIN_ALONE: is_first(1, -1),
    }
    return next((reason for reason, holds in reasons.items() if holds), BetReason.LONG_SHOT)
