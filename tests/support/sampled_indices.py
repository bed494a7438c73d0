"""A second way to an index: deal real hands from shuffled shoes, and value each of them exactly.

It shares nothing with the derivation but the odds of one decision.
"""

from dataclasses import replace
from math import floor
from random import Random

import numpy as np

from bj_tui.game.cards import DECK, VALUE_NAMES, Card, total_of, without
from bj_tui.game.position import Action, Phase
from bj_tui.odds.chart import Cell
from bj_tui.odds.situations import situation
from bj_tui.odds.valuation import evaluate

CARDS = [Card(VALUE_NAMES[card.value - 1]) for card in DECK]


def sampled_index(rules, chart, system, play, samples, seed=0):
    """Where a line through the gains near the play's index crosses 0, and its standard error.

    It is given on the scale of indices, so rounding it gives the index.
    """
    rules = rules.but(max_hands=2)  # the odds would resplit by the real cards, not by the count
    rng, counts, gains = Random(seed), [], []
    window = 4 * max(system.tags)
    for position in _positions(rules, chart, play, rng):
        for here in _at_ten_depths(position, rng):  # a hand is dearer to find than a depth
            count = system.reading(here)
            if abs(count - play.index) <= window:
                ev = evaluate(here).ev
                is_tenths = play.cell is None and not system.pivot
                counts.append(count if is_tenths else floor(count) + 0.5)
                gains.append(ev.pop(play.action) - max(ev.values()))
        if len(gains) >= samples:
            break
    slope, level = np.polyfit(counts, gains, 1)
    scatter = np.std(gains - np.polyval((slope, level), counts))
    return -level / slope, scatter / abs(slope) / len(gains) ** 0.5


def _positions(rules, chart, play, rng):
    """The play's hands as they come about, hit by the chart."""
    up = Card(play.cell.up if play.cell else "A")
    shoe = CARDS * rules.decks
    shoe.remove(up)
    while True:
        cards = rng.sample(shoe, 2)
        if play.cell is None:
            if total_of(cards).points < 21:
                yield replace(situation(rules, cards, up), phase=Phase.INSURANCE)
            continue
        cards = _hit_by_the_chart(cards, shoe, chart, play, rng)
        if _cell(cards, up) == play.cell:
            position = situation(rules, cards, up)
            is_given_up = chart.play(position) is Action.SURRENDER and play.action is Action.STAND
            if play.action in position.actions and not is_given_up:
                yield position


def _hit_by_the_chart(cards, shoe, chart, play, rng):
    """Until the hand is the play's, or is finished."""
    up = Card(play.cell.up)
    while play.action is Action.STAND and total_of(cards).points < 21:
        cell = _cell(cards, up)
        if cell == play.cell or chart.letters(cell)[0 if len(cards) == 2 else -1] != "H":
            break
        card = rng.choice(shoe)
        if rng.randrange(shoe.count(card)) >= cards.count(card):  # else it is in the hand
            cards = [*cards, card]
    return cards


def _cell(cards, up):
    points, soft = total_of(cards)
    if len(cards) == 2 and cards[0] == cards[1]:
        return Cell("pair", cards[0].rank, up.rank)
    return Cell("soft" if soft else "hard", str(points), up.rank)


def _at_ten_depths(position, rng):
    unseen = [
        Card(name) for name, n in zip(VALUE_NAMES, position.unseen, strict=True) for _ in range(n)
    ]
    for _ in range(10):
        seen = rng.sample(unseen, rng.randint(0, position.rules.cut_card))
        yield replace(position, unseen=without(position.unseen, seen))
