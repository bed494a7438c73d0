"""Last rounds of tournaments, dealt by the engine alone."""

from dataclasses import replace

from bj_tui.game.cards import full_counts
from bj_tui.game.position import Action
from bj_tui.game.round import act, deal
from bj_tui.game.rules import Rules
from bj_tui.game.seats import Seat
from bj_tui.game.tournament import BettingTurn, Scoreboard
from tests.support.games import new_game


def cents(dollars):
    return tuple(round(100 * each) for each in dollars)


def betting_turn(chips, bets=(), rounds=1, **rules):
    """The turn of the first entrant without a bet, in the first round. Amounts are in dollars."""
    rules = Rules(**rules)
    open_bets = cents([*bets, *[0] * (len(chips) - len(bets))])
    board = Scoreboard(rules, rounds, (cents(chips),))
    return BettingTurn(board, open_bets, len(bets), full_counts(rules.decks))


def dealt(hands, up, bets, chips=None, *, then="", moves="", **rules):
    """The game after these hands are dealt and `moves` made. `then` starts with the hole card."""
    firsts, seconds = zip(*(hand.split() for hand in hands), strict=True)
    game = new_game(" ".join([*firsts, up, *seconds, then]), **rules)
    position = replace(game.position, bankrolls=cents(chips or [1000] * len(bets)))
    seats = [Seat(entrant, bet) for entrant, bet in enumerate(cents(bets))]
    game = deal(replace(game, position=position), seats).game
    for move in moves.split():
        game = act(game, Action(move)).game
    return game
