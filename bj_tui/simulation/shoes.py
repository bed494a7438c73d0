"""Thousands of shoes side by side, each a column of one array, with their Hi-Lo counts."""

import numpy as np
from numpy.typing import NDArray

from bj_tui.game.cards import DECK, TEN, full_counts
from bj_tui.game.rules import Rules
from bj_tui.odds.drawing import Ints
from bj_tui.training.counting import HI_LO

Cards = NDArray[np.int8]
Seats = Ints | slice
"""Some of the shoes that are still in play, by their place among those."""

EVERY = slice(None)

_TAGS = np.array(HI_LO.tags, dtype=np.int8)


class Shoes:
    def __init__(self, rules: Rules, number: int, chance: np.random.Generator) -> None:
        self._size, self._cut, self._chance = rules.shoe_size, max(rules.cut_card, 1), chance
        self._width = number
        # Below a shoe there is room for its discards, should it run out.
        self._cards: Cards = np.empty((2 * self._size, number), dtype=np.int8)
        self._running = np.empty_like(self._cards)  # before each card
        self._running[0] = 0
        self._shuffled = 0  # rows
        # By card below the ten and by shoe, how many cards no higher than it are yet to get a row.
        up_to = np.cumsum(full_counts(rules.decks)[:-1], dtype=np.uint16)
        self._left_up_to = np.repeat(up_to[:, None], number, axis=1)

        self._next: Ints = np.arange(number)  # by shoe in play, a place in the flattened array
        self.in_play: Ints = np.arange(number)
        self.begin_round()

    def begin_round(self) -> None:
        """Set aside the shoes that have reached the cut card."""
        going = self._next < self._cut * self._width
        if not going.all():
            self.in_play, self._next = self.in_play.compress(going), self._next.compress(going)
        self._start = self._next.copy()
        self._ends = np.full(len(self._next), self._size, dtype=np.int16)  # the row after the last
        self._hidden_tags: Cards | None = None

    def draw(self, seats: Seats) -> Cards:
        places = self._next[seats]
        deepest = places.item(places.argmax()) // self._width if len(places) else 0
        if deepest >= self._shuffled:
            self._prepare(deepest, seats)
        cards = self._cards.take(places)
        self._next[seats] = places + self._width
        return cards

    def draw_face_down(self) -> Cards:
        cards = self.draw(EVERY)
        self._hidden_tags = _TAGS.take(cards)
        return cards

    def true_counts(self, seats: Seats) -> NDArray[np.int16]:
        """Floored, from the cards that have been shown."""
        places = self._next[seats]
        # Floats divide several times faster, and never round numbers this small past a whole one.
        running = self._running.take(places).astype(np.float32)
        unseen = self._ends[seats] - (places // self._width).astype(np.int16)
        if self._hidden_tags is not None:
            running -= self._hidden_tags[seats]
            unseen += 1
        return np.floor(running * len(DECK) / np.maximum(unseen, 1)).astype(np.int16)

    def in_order(self) -> Cards:
        """A row for each whole shoe, followed by its discards if they had to be shuffled."""
        self._prepare(self._size - 1, EVERY)
        return self._cards.T

    def _prepare(self, deepest: int, seats: Seats) -> None:
        while self._shuffled <= min(deepest, self._size - 1):
            self._shuffle_next_row()
        if deepest >= self._size:
            emptied = self._next[seats] // self._width == self._size
            for seat in np.arange(len(self.in_play))[seats][emptied]:
                self._reshuffle_discards(seat)

    def _shuffle_next_row(self) -> None:
        """Give each shoe one of its remaining cards at random. Cards never dealt cost nothing."""
        row = self._shuffled
        picked = _uniform(self._chance, self._size - row, self._width)
        is_among = (picked < self._left_up_to).view(np.uint8)
        self._left_up_to -= is_among
        cards = self._cards[row] = TEN - 1 - is_among.sum(axis=0, dtype=np.uint8)
        np.add(self._running[row], _TAGS.take(cards), out=self._running[row + 1])
        self._shuffled += 1

    def _reshuffle_discards(self, seat: int) -> None:
        """Only the cards on the table then count as seen. One seat never needs a fresh deck."""
        column, discarded = self.in_play[seat], self._start[seat] // self._width
        pile = self._chance.permutation(self._cards[:discarded, column])
        self._ends[seat] = end = self._size + discarded
        self._cards[self._size : end, column] = pile
        on_table = -self._running[discarded, column]
        self._running[self._size + 1 : end + 1, column] = on_table + _TAGS.take(pile).cumsum()


def _uniform(chance: np.random.Generator, limit: int, size: int) -> NDArray[np.uint16]:
    """As exact as chance.integers and quicker, since that is asked only for the few misfits."""
    bits = chance.bit_generator.random_raw(size // 4 + 1).view(np.uint16)[:size]
    numbers = bits // np.uint16(0xFFFF // limit)
    misfits = (numbers >= limit).nonzero()[0]
    numbers[misfits] = chance.integers(limit, size=len(misfits))
    return numbers
