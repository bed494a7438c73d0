"""Effects of removal: how the edge of basic strategy changes with the cards that are left."""

from functools import cache

from bj_tui.game.cards import VALUE_NAMES, Card, Counts, full_counts, without
from bj_tui.game.rules import Rules
from bj_tui.odds.derivation import Deal, deals, hands_against
from bj_tui.odds.values import best_of
from bj_tui.training.exposure import swing

_CARDS = tuple(map(Card, VALUE_NAMES))
_RICHER = (1, -1, -1, -1, -1, -1, 0, 0, 0, 4)  # five low cards swapped for high ones


@cache
def worth_of_traits(rules: Rules) -> list[float]:
    """Return what each trait of an exposure adds to the player's edge. A full shoe's add up to 0.

    The share of each card value is worth its effect of removal. That alone makes the edge a
    straight line. The chart does worse than that line in both rich and poor shoes, because it was
    made for neither, so the last trait, the swing, has a cost.
    """
    full = full_counts(rules.decks)
    less_one = [edge_by_chart(rules, without(full, [card])) for card in _CARDS]
    mean = sum(edge * count for edge, count in zip(less_one, full, strict=True)) / sum(full)
    steps = max(rules.decks // 2, 1)  # a true count of about 5
    rich, poor = (
        tuple(count + sign * steps * more for count, more in zip(full, _RICHER, strict=True))
        for sign in (1, -1)
    )
    bend = (edge_by_chart(rules, rich) + edge_by_chart(rules, poor)) / 2 - edge_by_chart(
        rules, full
    )
    return [
        *((mean - edge) * (sum(full) - 1) for edge in less_one),
        bend / swing(rich, rules.decks),
    ]


def edge_by_chart(rules: Rules, shoe: Counts) -> float:
    """Return the player's edge off this shoe.

    Each hand's first move is the one that is best off a full shoe. Later moves are perfect.
    """
    edge = 0.0
    for up, count in zip(_CARDS, shoe, strict=True):
        dealt = deals(rules, hands_against(rules, up, shoe))
        for deal, usual in zip(dealt, _fresh_deals(rules, up), strict=True):
            best = max(deal.paybacks.values())
            given_up = best - deal.paybacks.get(best_of(usual.paybacks), best)
            edge += count / sum(shoe) * (deal.share - deal.chance * given_up)
    return edge


@cache
def _fresh_deals(rules: Rules, up: Card) -> list[Deal]:
    return list(deals(rules, hands_against(rules, up, full_counts(rules.decks))))
