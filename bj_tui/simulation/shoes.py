"""Thousands of shoes side by side, each a column of one array, with their Hi-Lo counts."""

import numpy as np
from numpy.typing import NDArray

from bj_tui.game.cards import DECK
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
        self._size, self._cut, self._chance = rules.shoe_size, rules.cut_card, chance
        self._columns = np.arange(number)
        # Below a shoe there is room for its discards, should it run out.
        self.cards: Cards = np.empty((2 * self._size, number), dtype=np.int8)
        self.cards[: self._size] = np.array([[card.value - 1] for card in DECK * rules.decks])
        self._running = np.zeros(self.cards.shape, dtype=np.int16)  # before each card
        self._shuffled = 0  # rows

        # By shoe in play. `_next` and `_start` are places in the flattened array.
        self.in_play = self._columns
        self._next = self._start = self._columns
        self._ends = np.full(number, self._size)  # the row after the last card
        self._hidden_tags: Cards | None = None
        self.begin_round()

    def begin_round(self) -> None:
        """Set aside the shoes that have reached the cut card."""
        going = np.flatnonzero(self._next < max(self._cut, 1) * len(self._columns))
        self.in_play, self._start = self.in_play.take(going), self._next.take(going)
        self._next, self._ends = self._start.copy(), self._ends[: len(going)]
        self._ends.fill(self._size)
        self._hidden_tags = None

    def draw(self, seats: Seats) -> Cards:
        places, width = self._next[seats], len(self._columns)
        deepest = int(places.max(initial=0)) // width
        self._shuffle_down_to(deepest)
        if deepest >= self._size:
            for seat in np.arange(len(self.in_play))[seats][places // width == self._size]:
                self._reshuffle_discards(seat)
        cards = self.cards.take(places)
        self._next[seats] = places + width
        return cards

    def draw_face_down(self) -> Cards:
        cards = self.draw(EVERY)
        self._hidden_tags = _TAGS.take(cards)
        return cards

    def true_counts(self, seats: Seats) -> Ints:
        """Floored, from the cards that have been shown."""
        places = self._next[seats]
        running, unseen = (
            self._running.take(places),
            self._ends[seats] - places // len(self._columns),
        )
        if self._hidden_tags is not None:
            running -= self._hidden_tags[seats]
            unseen += 1
        # Floats divide several times faster, and are exact enough for numbers this small.
        return np.floor(running * len(DECK) / np.maximum(unseen, 1)).astype(np.intp)

    def _shuffle_down_to(self, deepest: int) -> None:
        """Fisher and Yates's shuffle, a row at a time, so that undealt cards cost nothing."""
        width, flat = len(self._columns), self.cards.reshape(-1)
        while (row := self._shuffled) <= min(deepest, self._size - 1):
            places = self._chance.integers(row, self._size, width)
            places *= width
            places += self._columns
            picked = flat.take(places)
            flat[places] = self.cards[row]
            self.cards[row] = picked
            np.add(self._running[row], _TAGS.take(picked), out=self._running[row + 1])
            self._shuffled += 1

    def _reshuffle_discards(self, seat: int) -> None:
        """Only the cards on the table then count as seen. One seat never needs a fresh deck."""
        column, discarded = self.in_play[seat], self._start[seat] // len(self._columns)
        pile = self._chance.permutation(self.cards[:discarded, column])
        self._ends[seat] = end = self._size + discarded
        self.cards[self._size : end, column] = pile
        on_table = -self._running[discarded, column]
        self._running[self._size + 1 : end + 1, column] = on_table + _TAGS[pile].cumsum()
