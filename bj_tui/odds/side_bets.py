"""A side bet's house edge and variance, found by counting every deal from a full shoe."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product

from bj_tui.game.cards import DECK, is_natural
from bj_tui.game.side_bets import SIDE_BETS


def side_bet_edge(name: str, decks: int) -> float:
    """Return the house edge of a side bet, as a share of the bet."""
    return -mean_and_variance(name, decks)[0]


@cache
def mean_and_variance(name: str, decks: int) -> tuple[float, float]:
    """Return the mean and the variance of the result of a side bet of 1."""
    ways = _ways_to_each_net(name, decks)
    mean = sum(net * count for net, count in ways.items()) / ways.total()
    return mean, sum(net * net * count for net, count in ways.items()) / ways.total() - mean**2


def _ways_to_each_net(name: str, decks: int) -> Counter[int]:
    """Count the deals that give each result. A deal is two cards each for player and dealer."""
    side_bet, others = SIDE_BETS[name], decks * len(DECK) - 3
    ways: Counter[int] = Counter()
    for (first, second), up in product(combinations_with_replacement(DECK, 2), DECK):
        pairs = decks * (decks - 1) if first == second else 2 * decks * decks
        deals = pairs * (decks - (up == first) - (up == second))
        line, blackjacks = side_bet.line_of(first, second, up), 0
        if line and line in side_bet.against_blackjack:
            holes = (card for card in DECK if is_natural((up, card)))
            blackjacks = sum(decks - (first, second, up).count(card) for card in holes)
            ways[side_bet.pays[side_bet.against_blackjack[line]]] += deals * blackjacks
        ways[side_bet.pays[line] if line else -1] += deals * (others - blackjacks)
    return ways
