"""Plays a tournament's rounds on the engine alone, for when no person is left in it."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from bj_tui.game.cards import DECK, full_counts
from bj_tui.game.money import Cents
from bj_tui.game.position import Action, Position
from bj_tui.game.round import Game, act, deal
from bj_tui.game.seats import Seat
from bj_tui.game.shoe import Shoe, shuffler
from bj_tui.game.tournament import BettingTurn, Opponent, Scoreboard
from bj_tui.odds.chart import Chart
from bj_tui.tournament.opponents import choose_bet, choose_move


class Tactics(NamedTuple):
    """How one entrant decides."""

    bet: Callable[[BettingTurn], Cents]
    move: Callable[[Position, Scoreboard], Action]


def tactics_of(opponent: Opponent, chart: Chart, random: Random) -> Tactics:
    """Return the way in which an opponent bets and plays."""
    return Tactics(
        lambda turn: choose_bet(opponent, turn, chart, random),
        lambda position, scoreboard: choose_move(opponent, position, scoreboard, chart),
    )


def play_out(
    scoreboard: Scoreboard, opponents: Sequence[Opponent | None], chart: Chart, seed: int
) -> Scoreboard:
    """Return the final scoreboard. `opponents` has None for each person, who must be out.

    The cards come from a shoe of their own, so the table's shoe and its count are undisturbed.
    """
    random, game = Random(seed), fresh_game(scoreboard, seed)
    tactics = {at: tactics_of(each, chart, random) for at, each in enumerate(opponents) if each}
    while not scoreboard.is_over:
        game, scoreboard = play_round(game, scoreboard, tactics)
    return scoreboard


def fresh_game(scoreboard: Scoreboard, seed: int) -> Game:
    """Return a game with the entrants' chips, and a full shoe."""
    rules = scoreboard.rules
    shoe = Shoe(shuffler(seed)).filled_with(DECK * rules.decks)
    return Game(Position(rules, scoreboard.chips, full_counts(rules.decks)), shoe)


def play_round(
    game: Game, scoreboard: Scoreboard, tactics: Mapping[int, Tactics]
) -> tuple[Game, Scoreboard]:
    """Take the bets in turn, deal, and play to the end of the round. `tactics` are by entrant."""
    bets, order = [0] * len(scoreboard.chips), scoreboard.order
    for number in order:
        turn = BettingTurn(scoreboard, tuple(bets), number, game.position.unseen)
        bets[number] = tactics[number].bet(turn)
    game = deal(game, [Seat(number, bets[number]) for number in order]).game
    return finish_round(game, scoreboard, tactics)


def finish_round(
    game: Game, scoreboard: Scoreboard, tactics: Mapping[int, Tactics]
) -> tuple[Game, Scoreboard]:
    """Play a round that has been dealt to its end."""
    while (position := game.position).active is not None:
        assert position.hand.owner is not None
        game = act(game, tactics[position.hand.owner].move(position, scoreboard)).game
    return game, scoreboard.after_round(game.position.bankrolls)
