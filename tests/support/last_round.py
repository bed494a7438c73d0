"""Last rounds of tournaments, dealt by the engine alone."""

from dataclasses import replace
from functools import cache
from math import sqrt
from random import Random
from statistics import fmean, stdev

from bj_tui.game.cards import VALUE_NAMES, Card, full_counts, is_natural
from bj_tui.game.position import Action, Phase
from bj_tui.game.round import act, deal
from bj_tui.game.rules import Rules
from bj_tui.game.seats import Seat
from bj_tui.game.tournament import BettingTurn, Opponent, Scoreboard
from bj_tui.tournament.moves import advise_move
from bj_tui.tournament.play_out import Tactics, finish_round, fresh_game, play_round, tactics_of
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


def may_be_hole(position):
    """Return a test of whether a card could be the hole card, given what any peek has shown."""
    has_peeked = position.phase is Phase.PLAYING
    return lambda card: not (has_peeked and is_natural((position.dealer[0], card)))


def scoreboard_of(position):
    """Return the scoreboard of a tournament of one round, which is being played."""
    chips = list(position.bankrolls)
    for hand in position.hands:
        chips[hand.owner] += hand.stake
    return Scoreboard(position.rules, 1, (tuple(chips),))


def with_hidden_cards_shuffled(game, random):
    """Return a game that looks the same, with another hole card and another order of the shoe."""
    hidden = [*game.shoe.cards, *filter(None, [game.hole])]
    random.shuffle(hidden)
    while game.hole and not may_be_hole(game.position)(hidden[-1]):
        random.shuffle(hidden)
    hole = game.hole and hidden.pop()
    return replace(game, hole=hole, shoe=replace(game.shoe, cards=tuple(hidden)))


def share_of_the_win(board, entrant):
    """Return 1 for an outright win, 1/k for a win shared among k, and otherwise 0."""
    places = board.places
    return (places[entrant] == 1) / places.count(1)


def dealt_chance_of_move(game, action, chart, rounds):
    """Return how often a move wins, and the standard error, as the engine deals the hidden cards.

    The player goes on as the coach advises, and the others by the chart.
    """
    board, player, random = scoreboard_of(game.position), game.position.hand.owner, Random(0)
    advised = cache(lambda position: advise_move(position, chart).best)
    tactics = dict.fromkeys(board.order, Tactics(None, lambda position, _: chart.play(position)))
    tactics[player] = Tactics(None, lambda position, _: advised(_without_suits(position)))
    games = (act(with_hidden_cards_shuffled(game, random), action).game for _ in range(rounds))
    ends = (finish_round(each, board, tactics)[1] for each in games)
    return mean_and_error([share_of_the_win(end, player) for end in ends])


def dealt_chance_of_bet(turn, amount, chart, rounds):
    """Return how often a bet wins, and the standard error, off fresh shoes.

    Those after the player bet as Fox would, and everyone plays by the chart.
    """
    board, random = turn.scoreboard, Random(0)
    fox, game = tactics_of(Opponent.FOX, chart, random), fresh_game(board, seed=0)
    tactics = dict.fromkeys(board.order, fox)
    for number, bet in enumerate([*turn.bets[: turn.entrant], amount]):
        tactics[number] = fox._replace(bet=lambda _, bet=bet: bet)
    games = (with_hidden_cards_shuffled(game, random) for _ in range(rounds))
    ends = (play_round(each, board, tactics)[1] for each in games)
    return mean_and_error([share_of_the_win(end, turn.entrant) for end in ends])


def mean_and_error(samples):
    return fmean(samples), stdev(samples) / sqrt(len(samples))


def _without_suits(position):
    """Return the position with each card reduced to its value, so that advice can be reused."""
    hands = (
        replace(hand, cards=tuple(Card(VALUE_NAMES[card.value - 1]) for card in hand.cards))
        for hand in position.hands
    )
    return replace(position, hands=tuple(hands))
