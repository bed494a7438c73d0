"""The chance of finishing first against players whose results are independent."""

from collections.abc import Iterable

import numpy as np

from bj_tui.odds.drawing import Floats

# Three-point Gauss-Legendre quadrature from 0 to 1, which is exact for up to five rivals.
_LOTS = 0.5 + np.sqrt(0.15) * np.array([-1, 0, 1])
_WEIGHTS = np.array([5, 8, 5]) / 18


def share_of_first(rivals: Iterable[tuple[Floats, Floats]]) -> Floats:
    """Return the chance of finishing first, where a tie among k players counts 1/k.

    Each rival is given as the chance that they finish below the player, and level with them.
    """
    # Counting 1/k is the same as drawing lots. With a lot of t, between 0 and 1, the player beats
    # each level rival with the chance t. What remains is the mean over t.
    beats_all = np.ones(1)
    for below, level in rivals:
        beats_all = beats_all * (below + np.multiply.outer(_LOTS, level))
    return np.einsum("i,i...->...", _WEIGHTS, beats_all)  # type: ignore[no-any-return]
