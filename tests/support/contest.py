"""Tournaments played on the engine alone, with no service and no saves."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bj_tui.game.cards import DECK, count_values
from bj_tui.game.position import Position
from bj_tui.game.round import Game, act, deal
from bj_tui.game.seats import Seat
from bj_tui.game.shoe import Shoe, shuffler
from bj_tui.game.tournament import BettingTurn, Scoreboard
from bj_tui.tournament.opponents import choose_bet, choose_move


class Entrant(NamedTuple):
    bet: Callable  # is given the betting turn
    move: Callable  # is given the position and the scoreboard


def entrant(opponent, chart, random):
    return Entrant(
        partial(choose_bet, opponent, chart=chart, random=random),
        partial(choose_move, opponent, chart=chart),
    )


def start(rules, rounds, chips, seed):
    """Return the game and the scoreboard before the first bet."""
    shoe = Shoe(shuffler(seed)).filled_with(DECK * rules.decks)
    game = Game(Position(rules, chips, count_values(shoe.cards)), shoe)
    return game, Scoreboard(rules, rounds, (chips,))


def take_bets(game, board, entrants):
    """Return the seats of the coming round, in betting order."""
    bets, order = [0] * len(entrants), board.order
    for each in order:
        bets[each] = entrants[each].bet(BettingTurn(board, tuple(bets), each, game.position.unseen))
    return [Seat(each, bets[each]) for each in order]


def play_out(game, board, entrants):
    """Return the game and the scoreboard at the end of a round that has been dealt."""
    while (position := game.position).active is not None:
        game = act(game, entrants[position.hand.owner].move(position, board)).game
    return game, board.after_round(game.position.bankrolls)


def play_round(game, board, entrants):
    return play_out(deal(game, take_bets(game, board, entrants)).game, board, entrants)


def with_hidden_cards_shuffled(game, random, may_be_hole=lambda card: True):
    """Return a game that looks the same, with another hole card and another order of the shoe."""
    hidden = [*game.shoe.cards, *filter(None, [game.hole])]
    random.shuffle(hidden)
    while game.hole and not may_be_hole(hidden[-1]):
        random.shuffle(hidden)
    hole = game.hole and hidden.pop()
    return replace(game, hole=hole, shoe=replace(game.shoe, cards=tuple(hidden)))


def share_of_the_win(board, entrant):
    """Return 1 for an outright win, 1/k for a win shared among k, and otherwise 0."""
    places = board.places
    return (places[entrant] == 1) / places.count(1)
