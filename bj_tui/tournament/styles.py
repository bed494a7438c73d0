"""How the opponents size their bets by rule of thumb. This module does not import NumPy."""

from random import Random

from bj_tui.game.money import DOLLAR, Cents
from bj_tui.game.tournament import BettingTurn

_BULL_PERCENT = (10, 25)  # of its chips, the least and the most that Bull bets
_OWL_ROUNDS = 3  # the last ones, in which Owl wakes up
_FOX_USUAL_PERCENT = 2  # of the buy-in: what Fox bets when there is nothing to answer
_FOX_PATIENCE_PERCENT = 10  # of the buy-in: how far Fox lets the leader get ahead


def bull_bet(turn: BettingTurn, random: Random) -> Cents:
    """Return a big bet at random, whatever the score."""
    low, high = _BULL_PERCENT
    # Only random() gives the same numbers in every version of Python, so that seeds last.
    percent = low + int(random.random() * (high - low + 1))
    return _within_limits(turn.scoreboard.chips[turn.entrant] * percent // 100, turn)


def magpie_bet(turn: BettingTurn) -> Cents:
    """Return a copy of the last bet made, or the minimum if there is none yet."""
    made = [turn.bets[each] for each in turn.scoreboard.order if turn.bets[each]]
    return _within_limits(made[-1] if made else 0, turn)


def owl_bet(turn: BettingTurn) -> Cents:
    """Return the minimum until the last three rounds, and then a bet for the lead."""
    board = turn.scoreboard
    if board.rounds - board.played > _OWL_ROUNDS:
        return board.rules.min_cents
    return fox_bet(turn) if board.is_last_round else _within_limits(_to_pass_everyone(turn), turn)


def fox_bet(turn: BettingTurn) -> Cents:
    """Return a bet that matches the chasers when ahead, or catches up at once when far behind."""
    board = turn.scoreboard
    if board.is_last_round:
        return _within_limits(_last_bet(turn), turn)
    own, chips = board.chips[turn.entrant], board.chips
    behind = max(chips[each] for each in rivals_of(turn)) - own
    buy_in = board.history[0][turn.entrant]
    usual = buy_in * _FOX_USUAL_PERCENT // 100
    if behind < 0:
        threats = (
            turn.bets[each] for each in rivals_of(turn) if chips[each] + turn.bets[each] > own
        )
        return _within_limits(max(threats, default=usual), turn)
    if behind <= buy_in * _FOX_PATIENCE_PERCENT // 100:
        return _within_limits(usual, turn)
    return _within_limits(min(_to_pass_everyone(turn), own // 3), turn)


def _last_bet(turn: BettingTurn) -> Cents:
    """Return a bet that is first if all bets win or, failing that, if all bets lose."""
    board = turn.scoreboard
    own, rivals = board.chips[turn.entrant], rivals_of(turn)
    bets = {each: turn.bets[each] or board.highest_bet(each) for each in rivals}
    high = max(board.chips[each] + bets[each] for each in rivals) + 1 - own
    keeps_more = all(
        own - board.rules.min_cents > board.chips[each] - bets[each] for each in rivals
    )
    return 0 if high > board.highest_bet(turn.entrant) and keeps_more else high


def _to_pass_everyone(turn: BettingTurn) -> Cents:
    """Return what the entrant must win to be first, if every bet made so far wins too."""
    chips = turn.scoreboard.chips
    return max(chips[each] + turn.bets[each] for each in rivals_of(turn)) + 1 - chips[turn.entrant]


def rivals_of(turn: BettingTurn) -> list[int]:
    """Return the other entrants who are still in."""
    return [each for each in turn.scoreboard.still_in if each != turn.entrant]


def _within_limits(amount: Cents, turn: BettingTurn) -> Cents:
    """Round an amount up to whole dollars, and bring it within what the entrant may bet."""
    board = turn.scoreboard
    whole = -(-amount // DOLLAR) * DOLLAR
    return min(max(whole, board.rules.min_cents), board.highest_bet(turn.entrant))
