"""Helpers that start tournaments, and play them through the table service."""

from random import Random

from bj_tui.game.cards import parse_cards
from bj_tui.services.sessions import SessionOptions
from bj_tui.services.tournaments import Tournaments
from tests.support.context import new_context


def enter(level=None, rounds=None, cards=None, home=None, **options):
    """Start a seeded tournament against the computer, and return its table."""
    options = SessionOptions(**{"seed": 1, "cards": cards and parse_cards(cards), **options})
    return Tournaments(new_context(home)).start(level, rounds, options)


def random_turn(table, chance, bold=0.2):
    """Make the player's bet or move at random, and return the views. It must be their turn."""
    view = table.view
    if view.position.is_own_turn:
        return table.act(chance.choice(view.position.actions))
    least = view.position.rules.min_cents
    most = view.tournament.scoreboard.highest_bet(view.tournament.own_entrant)
    bet = (
        most if chance.random() < bold else chance.randrange(least, min(most, 20 * least) + 1, 100)
    )
    return [*table.bet([bet]), *table.deal()]


def play_to_the_end(table, seed=0):
    chance = Random(seed)
    while table.view.running_tournament:
        random_turn(table, chance)
    return table


def check_against_the_rules(tournament, rounds):
    """Work a finished tournament out again from its stored rounds, and compare."""
    board, count = tournament.scoreboard, len(tournament.standings)
    least, most = board.rules.min_cents, board.rules.max_cents
    chips, first = list(board.history[0]), 0
    assert len(set(chips)) == 1
    for number, round in enumerate(rounds, start=1):
        circle = [(first + step) % count for step in range(count)]
        order = [entrant for entrant in circle if chips[entrant] >= least]
        assert len(order) > 1
        assert [seat.owner for seat in round.seats] == order
        assert [person.bankroll_cents for person in round.people] == chips
        for seat in round.seats:
            assert least <= seat.bet_cents <= min(most, chips[seat.owner])
            assert not seat.side_bets_cents
        for hand in round.result.hands:
            chips[hand.owner] += hand.net_cents + sum(wager.net_cents for wager in hand.wagers)
        assert tuple(chips) == board.history[number]
        assert min(chips) >= 0
        assert round.is_last_round == (number == board.rounds)
        first = order[0] + 1
    players = [each.entrant for each in tournament.standings if each.player_id is not None]
    assert len(rounds) == board.played or all(chips[entrant] < least for entrant in players)
    assert board.played == board.rounds or sum(each >= least for each in board.chips) <= 1
    lasted = [sum(row[entrant] >= least for row in board.history) for entrant in range(count)]
    ranking = sorted(zip(lasted, board.history[-1], strict=True), reverse=True)
    for each in tournament.standings:
        assert each.chips == board.history[-1][each.entrant]
        assert each.place == 1 + ranking.index((lasted[each.entrant], each.chips))
