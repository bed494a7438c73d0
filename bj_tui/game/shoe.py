"""The order of the cards, which no player sees."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random, SystemRandom

from bj_tui.game.cards import DECK, Card
from bj_tui.refusal import Reason, Refusal

MAX_SEED = 2**64 - 1

Shuffler = Callable[[Sequence[Card], int], tuple[Card, ...]]
"""Takes a pile and the number of earlier shuffles, and returns the pile shuffled."""


def shuffler(seed: int | None) -> Shuffler:
    """Return a shuffler. With a seed, its nth shuffle is always the same.

    Without a seed, it uses the operating system's random numbers.
    """

    def shuffle(pile: Sequence[Card], number: int) -> tuple[Card, ...]:
        source = SystemRandom() if seed is None else Random(f"{seed}/{number}")
        # Python promises the same random() in every version, but not the same shuffle().
        return tuple(sorted(pile, key=lambda _: source.random()))

    return shuffle


@dataclass(frozen=True, slots=True)
class Shoe:
    """The cards that have not been dealt, and the way to shuffle the next ones."""

    shuffle: Shuffler = field(compare=False)
    cards: tuple[Card, ...] = ()  # not yet dealt, the top one first
    shuffles: int = 0

    def filled_with(self, pile: Sequence[Card]) -> "Shoe":
        """Return a shoe that holds just this pile, shuffled."""
        return Shoe(self.shuffle, self.shuffle(pile, self.shuffles), self.shuffles + 1)

    def draw(self) -> tuple[Card, "Shoe"]:
        """Return the top card, and the shoe without it."""
        return self.cards[0], Shoe(self.shuffle, self.cards[1:], self.shuffles)

    def stacked(self, top: Sequence[Card]) -> "Shoe":
        """Return the shoe with these cards moved to the top.

        A card without a suit takes any suit that no other card of `top` asks for.
        """
        rest, found = list(self.cards), {}
        for index, wanted in sorted(enumerate(top), key=lambda entry: not entry[1].suit):
            card = next((card for card in rest if wanted in (card, Card(card.rank))), None)
            if card is None:
                raise Refusal(Reason.CARD_NOT_IN_SHOE, card=str(wanted))
            rest.remove(card)
            found[index] = card
        return Shoe(self.shuffle, (*(found[at] for at in sorted(found)), *rest), self.shuffles)


def discards(decks: int, on_table: Sequence[Card]) -> tuple[Card, ...]:
    """Return the cards in the discard tray when the shoe is empty: all but those on the table."""
    return tuple((Counter(DECK * decks) - Counter(on_table)).elements())
