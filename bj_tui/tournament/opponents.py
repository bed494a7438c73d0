"""How each opponent bets and plays. They are given only what any player can see."""

from random import Random

from bj_tui.game.money import Cents
from bj_tui.game.position import Action, Position
from bj_tui.game.tournament import BettingTurn, Opponent, Scoreboard
from bj_tui.odds.chart import Chart


def choose_bet(opponent: Opponent, turn: BettingTurn, chart: Chart, random: Random) -> Cents:
    """Return an opponent's bet, in whole dollars and within the limits."""
    return turn.scoreboard.rules.min_cents


def choose_move(
    opponent: Opponent, position: Position, scoreboard: Scoreboard, chart: Chart
) -> Action:
    """Return an opponent's move on the active hand, or its answer to the question asked."""
    return chart.play(position)
