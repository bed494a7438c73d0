"""Plays the daily challenge through its service."""

from functools import cache

from bj_tui.game.position import Action
from bj_tui.services.daily import Daily
from tests.support.context import new_context


@cache
def chart_for(rules):
    return new_context().strategy.chart(rules)


def by_the_chart(position):
    return chart_for(position.rules).play(position)


def hit_until_bust(position):
    return Action.HIT if Action.HIT in position.actions else Action.INSURE


def play_round(table, choose=by_the_chart):
    """Deal and play one round, and return the position at its first decision."""
    position = opening = table.deal()[-1].position
    while position.active is not None:
        position = table.act(choose(position))[-1].position
    return opening


def play_daily(rounds=20, *, wrong=(), looked_up=()):
    """Play the challenge that is on offer up to this round, and return its table.

    In the rounds that are `wrong`, the first move is a hit or a stand that the chart does not give.
    """
    table = Daily(new_context()).open()
    while (number := table.view.round + 1) <= rounds:
        position = table.deal()[-1].position
        if number in looked_up:
            table.record_hint(position)
        if number in wrong:
            move = next(each for each in position.actions if each is not by_the_chart(position))
            position = table.act(move)[-1].position
        while position.active is not None:
            position = table.act(by_the_chart(position))[-1].position
    return table
