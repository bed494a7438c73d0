"""The rules and the cards of the daily challenge.

Saved games go on dealing from this module, so its results must never change. Each round has its own
shuffle, so that no decision changes the cards of a later round.
"""

from collections.abc import Sequence
from datetime import date
from random import Random

from bj_tui.game.cards import Card
from bj_tui.game.rules import Rules
from bj_tui.game.shoe import Shuffler, shuffler

ROUNDS = 20
TABLE = "classic"
RULES = Rules(penetration=0, min_bet=10, max_bet=10)

_CLOSE_DECISIONS = {
    "T 2": "2 3 4 6", "9 3": "2 3 4", "8 5": "2 3 7", "9 5": "2 T", "T 5": "7 9 T A",
    "T 6": "6 7 8 9 T A", "9 7": "9 T", "T 7": "9 A", "5 3": "5 6", "5 4": "2 3 6 7",
    "6 4": "8 9 T A", "8 3": "9 T A", "A 2": "4 5 6", "A 3": "4 5", "A 4": "3 4 6", "A 5": "3 4",
    "A 6": "2 3 6 7", "A 7": "2 3 6 7 8 9 T A", "A 8": "5 6", "2 2": "2 3 7 8", "3 3": "2 7 8",
    "4 4": "4 5 6", "5 5": "6 9 T", "6 6": "2 6 7", "7 7": "2 7 8", "8 8": "9 T A",
    "9 9": "2 6 7 8 9 T", "T T": "5 6", "A A": "T A",
}  # fmt: skip
"""For each hand, the up cards against which the chart's move is near to changing."""


def shuffler_for(day: date) -> Shuffler:
    """Return the day's shuffler, which starts every round with one of the close decisions."""
    rng = Random(f"daily/{day}")
    situations = [
        (*hand.split(), up) for hand, ups in _CLOSE_DECISIONS.items() for up in ups.split()
    ]
    openings = sorted(situations, key=lambda _: rng.random())
    at_random = shuffler(day.toordinal())

    def shuffle(pile: Sequence[Card], number: int) -> tuple[Card, ...]:
        left, right, up = openings[number % ROUNDS]
        cards = list(at_random(pile, number))
        for index, rank in enumerate((left, up, right)):
            found = next(
                at for at in range(index, len(cards)) if cards[at].value == Card(rank).value
            )
            cards[index], cards[found] = cards[found], cards[index]
        while {cards[1].value, cards[3].value} == {1, 10}:  # a blackjack would leave no decision
            cards.append(cards.pop(3))
        return tuple(cards)

    return shuffle
