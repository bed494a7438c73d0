"""Helpers that start tournaments, and play them through the table service."""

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
