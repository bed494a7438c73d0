"""How the opponents size their bets by rule of thumb. This module does not import NumPy."""

from bj_tui.game.money import DOLLAR, Cents
from bj_tui.game.tournament import BettingTurn


def within_limits(amount: Cents, turn: BettingTurn) -> Cents:
    """Round an amount up to whole dollars, and bring it within what the entrant may bet."""
    board = turn.scoreboard
    whole = -(-amount // DOLLAR) * DOLLAR
    return min(max(whole, board.rules.min_cents), board.highest_bet(turn.entrant))


def fox_bet(turn: BettingTurn) -> Cents:
    """Return Fox's bet, which ends just ahead of everyone if all the bets win."""
    chips = turn.scoreboard.chips
    best = max(chips[each] + turn.bets[each] for each in range(len(chips)) if each != turn.entrant)
    return within_limits(best - chips[turn.entrant] + 1, turn)
