"""How each opponent bets and plays. They are given only what any player can see."""

from random import Random
from typing import assert_never

from bj_tui.game.money import Cents
from bj_tui.game.position import Action, Position
from bj_tui.game.tournament import BettingTurn, Opponent, Scoreboard
from bj_tui.odds.chart import Chart
from bj_tui.tournament.styles import bull_bet, fox_bet, magpie_bet, owl_bet

_HIGHEST_SAFE_TOTAL = 11  # no card can bust it


def choose_bet(opponent: Opponent, turn: BettingTurn, chart: Chart, random: Random) -> Cents:
    """Return an opponent's bet, in whole dollars and within the limits."""
    match opponent:
        case Opponent.BULL:
            return bull_bet(turn, random)
        case Opponent.MAGPIE:
            return magpie_bet(turn)
        case Opponent.TORTOISE:
            return turn.scoreboard.rules.min_cents
        case Opponent.OWL:
            return owl_bet(turn)
        case Opponent.SHARK if turn.scoreboard.is_last_round:
            from bj_tui.tournament.bets import BetOdds  # noqa: PLC0415 - NumPy

            return BetOdds(turn, chart).best
        case Opponent.FOX | Opponent.SHARK:
            return fox_bet(turn)
        case _:
            assert_never(opponent)


def choose_move(
    opponent: Opponent, position: Position, scoreboard: Scoreboard, chart: Chart
) -> Action:
    """Return an opponent's move on the active hand, or its answer to the question asked."""
    if opponent is Opponent.SHARK and scoreboard.is_last_round:
        from bj_tui.tournament.moves import advise_move  # noqa: PLC0415 - NumPy

        return advise_move(position, chart).best
    move = chart.play(position)
    if opponent is Opponent.TORTOISE and move in (Action.HIT, Action.DOUBLE):
        points, soft = position.hand.total
        return move if soft or points <= _HIGHEST_SAFE_TOTAL else Action.STAND
    return move
