"""Thousands of shoes and their running counts. Each shoe is a column of one array."""

import numpy as np
from numpy.typing import NDArray

from bj_tui.game.cards import DECK, TEN, full_counts
from bj_tui.game.rules import Rules
from bj_tui.odds.drawing import Flags, Ints
from bj_tui.simulation.plan import DeckEstimate
from bj_tui.training.counting import System

Cards = NDArray[np.int8]
Selection = Ints | slice
"""Some of the shoes that are still in play, as indices into `Shoes.in_play`."""

ALL_SHOES = slice(None)

COUNTS = range(-128, 128)
"""The counts that fit in a byte. That is eight standard deviations of the widest running count."""

_DECK_SIZE = np.float32(len(DECK))
_CARDS_A_STEP = {"half": _DECK_SIZE / 2, "whole": _DECK_SIZE}
_FRESH_DECK = np.array([card.value - 1 for card in DECK], dtype=np.int8)
_MOST_FRESH_DECKS = 2  # three decks hold more points than seven seats of four hands can


class Shoes:
    """`number` shoes that are dealt side by side. A card is its value less 1.

    The shoes are shuffled lazily, a row at a time, so the cards behind the cut card cost nothing.
    """

    def __init__(
        self,
        rules: Rules,
        system: System,
        number: int,
        rng: np.random.Generator,
        estimate: DeckEstimate = "exact",
    ) -> None:
        self._judged_to = _CARDS_A_STEP.get(estimate)
        self._size, self._cut, self._chance = rules.shoe_size, max(rules.cut_card, 1), rng
        self._tags, self._deck_total = np.array(system.tags, dtype=np.int8), system.deck_total
        steps = self._tags[:-1] - self._tags[1:]  # each card's tag, less that of the next
        self._tag_steps = [(card, step) for card, step in enumerate(steps) if step]
        self._width = number
        # The extra rows hold the discards or the fresh decks that refill a shoe if it runs out.
        depth = 2 * self._size + _MOST_FRESH_DECKS * len(DECK)
        self._cards: Cards = np.empty((depth, number), dtype=np.int8)
        self._running = np.empty_like(self._cards)  # before each card
        self._running[0] = system.start(rules.decks)
        self._shuffled = 0  # how many rows have been given their cards
        # [value - 1, shoe]: how many cards of that value (ace to 9) or lower have no row yet.
        up_to = np.cumsum(full_counts(rules.decks)[:-1])
        up_to = up_to.astype(np.min_scalar_type(up_to[-1]))  # bytes are twice as quick
        self._left_up_to = np.repeat(up_to[:, None], number, axis=1)
        self._below_ten = np.full(number, up_to[-1], dtype=np.uint16)

        self._next: Ints = np.arange(number)  # each shoe's next card, as a flat index of `_cards`
        self.in_play: Ints = np.arange(number)
        self.begin_round()

    def begin_round(self) -> None:
        """Start a round, dropping the shoes that have reached the cut card."""
        self.keep(self._next < self._cut * self._width)

    def keep(self, kept: Flags) -> None:
        """Start a round with only the flagged shoes in play."""
        if not kept.all():
            self.in_play, self._next = self.in_play.compress(kept), self._next.compress(kept)
        self._start = self._next.copy()
        self._ends = np.full(len(self._next), self._size, np.float32)  # the row after the last
        self._hole_tags: Cards | None = None

    def draw(self, selected: Selection) -> Cards:
        """Deal the next card of each selected shoe."""
        offsets = self._next[selected]
        deepest = offsets.item(offsets.argmax()) // self._width if len(offsets) else 0
        if deepest >= self._shuffled:
            self._prepare(deepest, selected)
        cards = self._cards.take(offsets)
        offsets += self._width
        if selected is not ALL_SHOES:  # a slice gives a view, which was changed above
            self._next[selected] = offsets
        return cards

    def draw_face_down(self) -> Cards:
        """Deal every shoe's hole card, which is left out of the count until the next round."""
        cards = self.draw(ALL_SHOES)
        self._hole_tags = self._tags.take(cards)
        return cards

    def readings(self, selected: Selection) -> NDArray[np.float32]:
        """Return `System.reading` for each selected shoe, from the cards that were shown.

        32-bit floats are faster, and never round numbers this small past a whole number or a tenth.
        """
        offsets = self._next[selected]
        running = self._running.take(offsets)
        if self._hole_tags is not None:
            running -= self._hole_tags[selected]
        if self._deck_total:
            return running.astype(np.float32)
        unseen = self._ends[selected] - (offsets // self._width).astype(np.float32)
        # The hole card is unseen too. Without one, an empty shoe must not cause a division by 0.
        unseen = np.maximum(unseen, 1) if self._hole_tags is None else unseen + 1
        if step := self._judged_to:  # the nearest step, a tie going up, and never none
            unseen = np.maximum(np.floor(unseen / step + 0.5), 1) * step
        return running * _DECK_SIZE / unseen

    def counts(self, selected: Selection) -> NDArray[np.int16]:
        """Return the readings, rounded down."""
        return np.floor(self.readings(selected)).astype(np.int16)

    def in_order(self) -> Cards:
        """Return a row for each shoe: all its cards, followed by any that refilled it."""
        self._prepare(self._size - 1, ALL_SHOES)
        return self._cards.T

    def _prepare(self, deepest: int, selected: Selection) -> None:
        """Shuffle down to the row `deepest`, and refill any selected shoe that is empty."""
        while self._shuffled <= min(deepest, self._size - 1):
            self._shuffle_next_row()
        if deepest >= self._size:
            emptied = self._next[selected] // self._width == self._ends[selected]
            for shoe in np.arange(len(self.in_play))[selected][emptied]:
                self._refill(shoe)

    def _shuffle_next_row(self) -> None:
        """Give each shoe's next row one of its remaining cards, at random."""
        row, left = self._shuffled, self._left_up_to
        picked = _uniform(self._chance, self._size - row, self._width)
        is_among = (np.minimum(picked, self._below_ten).astype(left.dtype) < left).view(np.uint8)
        left -= is_among
        self._cards[row] = TEN - 1 - np.add.reduce(is_among, dtype=np.uint8)
        running = np.add(self._running[row], self._tags[-1], out=self._running[row + 1])
        for card, step in self._tag_steps:  # quicker than to look up each card's tag
            running += step * is_among[card].view(np.int8)
        self._shuffled += 1

    def _refill(self, shoe: int) -> None:
        """Refill an empty shoe with its discards or, if there are none, a fresh deck.

        The count starts again, with only those cards unseen.
        """
        column, discarded = self.in_play[shoe], self._start[shoe] // self._width
        top = int(self._ends[shoe])
        has_discards = discarded and top == self._size
        pile = self._cards[:discarded, column] if has_discards else _FRESH_DECK
        pile = self._chance.permutation(pile)
        self._ends[shoe] = end = top + len(pile)
        self._cards[top:end, column] = pile
        counted = self._tags.take(pile).cumsum()
        self._running[top + 1 : end + 1, column] = self._deck_total - counted[-1] + counted


def _uniform(rng: np.random.Generator, limit: int, size: int) -> NDArray[np.uint16]:
    """Return `size` random integers below `limit`, as evenly as `rng.integers` but faster."""
    bits = rng.bit_generator.random_raw(size // 4 + 1).view(np.uint16)[:size]
    numbers = bits // np.uint16(0xFFFF // limit)
    rejected = (numbers >= limit).nonzero()[0]
    numbers[rejected] = rng.integers(limit, size=len(rejected))
    return numbers
