"""Finishes a tournament in which only computer opponents are left."""

from collections.abc import Sequence
from random import Random

from bj_tui.game.cards import DECK, full_counts
from bj_tui.game.position import Position
from bj_tui.game.round import Game, act, deal
from bj_tui.game.seats import Seat
from bj_tui.game.shoe import Shoe, shuffler
from bj_tui.game.tournament import BettingTurn, Opponent, Scoreboard
from bj_tui.odds.chart import Chart
from bj_tui.tournament.opponents import choose_bet, choose_move


def play_out(
    scoreboard: Scoreboard, opponents: Sequence[Opponent | None], chart: Chart, seed: int
) -> Scoreboard:
    """Return the final scoreboard. `opponents` has None for each person, who must be out.

    The cards come from a shoe of their own, so the table's shoe and its count are undisturbed.
    """
    rules, random = scoreboard.rules, Random(seed)
    shoe = Shoe(shuffler(seed)).filled_with(DECK * rules.decks)
    game = Game(Position(rules, scoreboard.chips, full_counts(rules.decks)), shoe)
    computers = {number: opponent for number, opponent in enumerate(opponents) if opponent}
    while not scoreboard.is_over:
        bets = [0] * len(opponents)
        for number in scoreboard.order:
            turn = BettingTurn(scoreboard, tuple(bets), number, game.position.unseen)
            bets[number] = choose_bet(computers[number], turn, chart, random)
        game = deal(game, [Seat(number, bets[number]) for number in scoreboard.order]).game
        while game.position.active is not None:
            opponent = computers[game.position.hand.owner or 0]
            game = act(game, choose_move(opponent, game.position, scoreboard, chart)).game
        scoreboard = scoreboard.after_round(game.position.bankrolls)
    return scoreboard
