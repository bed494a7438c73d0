"""Helpers that play saved sessions through the table service."""

from random import Random

import pytest

from bj_tui.game.cards import parse_cards
from bj_tui.game.position import Action, Phase
from bj_tui.refusal import Refusal
from bj_tui.services.sessions import SessionOptions, Sessions
from tests.support.context import new_context


def sit(name="main", cards="", context=None, **options):
    """Return the table of a seeded session with these cards on top, starting it if it is new."""
    options = SessionOptions(**{"seed": 1, "cards": parse_cards(cards), **options})
    return Sessions(context or new_context()).open(name, options)


def resume(name="main"):
    """Return the table of a session, as a new run of the program would open it."""
    return Sessions(new_context()).open(name)


def perform(table, script):
    """Make each request in a script such as "25 deal hit stand", and return the table."""
    for word in script.split():
        if word.isdigit():
            table.bet([int(word) * 100])
        elif word in ("deal", "rebuy", "watch", "change_shoe", "give_up_seat"):
            getattr(table, word)()
        else:
            table.act(Action(word))
    return table


def random_step(table, chance):
    """Make one legal request at random, and return its views."""
    position = table.view.position
    if position.is_broke:
        return table.rebuy()
    if position.phase is not Phase.BETTING:
        return table.act(chance.choice(position.actions))
    bets = [chance.randint(5, 40) * 100 for _ in range(chance.randint(1, 3))]
    most = sum(bets) + len(bets) * sum(table.view.side_bets.values())
    if most <= position.bankroll and chance.random() < 0.3:
        return table.bet(bets)
    if position.rules.side_bets and position.bankroll > 200_00 and chance.random() < 0.3:
        return table.side_bet(chance.choice(position.rules.side_bets), chance.randint(0, 5) * 100)
    return table.deal()


def play_rounds(table, rounds, seed=0):
    """Play this many whole rounds at random, and return the table."""
    chance, last = Random(seed), table.view.round + rounds
    while table.view.round < last or table.view.position.phase is not Phase.BETTING:
        random_step(table, chance)
    return table


def refusal_of(function, *arguments, **options):
    """Call a function that must refuse, and return its refusal."""
    with pytest.raises(Refusal) as refused:
        function(*arguments, **options)
    return refused.value


def change_settings(context, **changes):
    """Save these settings in config.toml. Tables that are already open keep their own."""
    context.preferences.save_settings(changes)
