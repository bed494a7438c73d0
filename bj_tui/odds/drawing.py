"""The arithmetic of drawing cards without putting them back.

A shoe, or a set of cards drawn from one, is a row of ten counts by value, the aces first.
"""

import numpy as np
from numpy.typing import NDArray

from bj_tui.game.cards import ACE, TEN

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

VALUES = np.arange(ACE, TEN + 1)
ONE_CARD = np.eye(TEN, dtype=np.intp)
"""ONE_CARD[value - 1] is the row that holds just that card."""

_MOST_CARDS, _MOST_DRAWS = 512, 22

ORDERS = np.ones((_MOST_CARDS, _MOST_DRAWS))
"""ORDERS[n, k] = n (n - 1) ... (n - k + 1): the ways to draw k of n cards, one after another."""
ORDERS[:, 1:] = np.subtract.outer(range(_MOST_CARDS), range(_MOST_DRAWS - 1)).clip(0)
ORDERS.cumprod(axis=1, out=ORDERS)

PER_ORDER = np.divide(1, ORDERS, out=np.zeros_like(ORDERS), where=ORDERS > 0)
"""PER_ORDER[n, k] is the chance of one of those ways, or 0 if there are none."""


def chance_in_order(drawn: Ints, shoes: Ints) -> Floats:
    """Return the chance that a shoe deals these cards next, in one given order.

    The rows of `drawn` and `shoes` are broadcast against each other.
    """
    per_order: Floats = PER_ORDER[shoes.sum(axis=-1), drawn.sum(axis=-1)]
    ways: Floats = ORDERS[shoes, drawn].prod(axis=-1)
    return ways * per_order


def distinct(rows: Ints) -> tuple[Ints, Ints]:
    """Return the different rows, sorted by their sum, and each given row's index among them.

    This is much faster than `np.unique` by axis, but no column may vary by 32 or more.
    """
    digits = 32 ** np.arange(rows.shape[1] + 1, dtype=np.int64)  # the default may be 32 bits
    keys, which = np.unique((rows - rows[0]) @ (digits[:-1] + digits[-1]), return_inverse=True)
    examples = np.empty(len(keys), dtype=np.intp)
    examples[which] = np.arange(len(rows))
    return rows.take(examples, axis=0), which
