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

_DECK = np.array([card.value - 1 for card in DECK], dtype=np.int8)
_TAGS = np.array(HI_LO.tags, dtype=np.int8)


class Shoes:
    def __init__(self, rules: Rules, number: int, chance: np.random.Generator) -> None:
        self._size, self._cut, self._chance = rules.shoe_size, max(rules.cut_card, 1), chance
        self._width, self._columns = number, np.arange(number)
        # Below a shoe there is room for its discards, should it run out.
        self.cards: Cards = np.empty((2 * self._size, number), dtype=np.int8)
        self.cards[: self._size] = np.tile(_DECK, rules.decks)[:, None]
        self._running = np.empty(self.cards.shape, dtype=np.int16)  # before each card
        self._running[0] = 0
        self._shuffled = 0  # rows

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
        cards = self.cards.take(places)
        self._next[seats] = places + self._width
        return cards

    def draw_face_down(self) -> Cards:
        cards = self.draw(EVERY)
        self._hidden_tags = _TAGS.take(cards)
        return cards

    def true_counts(self, seats: Seats) -> NDArray[np.int16]:
        """Floored, from the cards that have been shown."""
        places = self._next[seats]
        running = self._running.take(places)
        unseen = self._ends[seats] - (places // self._width).astype(np.int16)
        if self._hidden_tags is not None:
            running -= self._hidden_tags[seats]
            unseen += 1
        # Floats divide several times faster, and never round numbers this small past a whole one.
        exact: NDArray[np.floating] = running * len(DECK) / np.maximum(unseen, 1).astype(np.float32)
        return np.floor(exact).astype(np.int16)

    def _prepare(self, deepest: int, seats: Seats) -> None:
        while self._shuffled <= min(deepest, self._size - 1):
            self._shuffle_next_row()
        if deepest >= self._size:
            emptied = self._next[seats] // self._width == self._size
            for seat in np.arange(len(self.in_play))[seats][emptied]:
                self._reshuffle_discards(seat)

    def _shuffle_next_row(self) -> None:
        """One step of the Fisher-Yates shuffle, so that cards never dealt cost nothing."""
        row, flat = self._shuffled, self.cards.reshape(-1)
        picked_rows = self._chance.integers(row, self._size, self._width, dtype=np.uint16)
        places = picked_rows.astype(np.intp) * self._width + self._columns
        picked = flat.take(places)
        flat[places] = self.cards[row]
        self.cards[row] = picked
        np.add(self._running[row], _TAGS.take(picked), out=self._running[row + 1])
        self._shuffled += 1

    def _reshuffle_discards(self, seat: int) -> None:
        """Only the cards on the table then count as seen. One seat never needs a fresh deck."""
        column, discarded = self.in_play[seat], self._start[seat] // self._width
        pile = self._chance.permutation(self.cards[:discarded, column])
        self._ends[seat] = end = self._size + discarded
        self.cards[self._size : end, column] = pile
        on_table = -self._running[discarded, column]
        self._running[self._size + 1 : end + 1, column] = on_table + _TAGS.take(pile).cumsum()
