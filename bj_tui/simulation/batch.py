"""A batch of rounds: the unit of work, whose result depends only on the seed and its number."""

from math import ceil

import numpy as np

from bj_tui.game.cards import DECK
from bj_tui.odds.drawing import Ints
from bj_tui.simulation.results import TENTHS, Sums
from bj_tui.simulation.rounds import Rounds, play_to_cut_card
from bj_tui.simulation.shoes import Shoes
from bj_tui.simulation.tables import Tables

_MOST_SHOES = 20_000  # at once
_CARDS_A_ROUND = 5.5  # a little over the mean, so that one set of shoes is usually enough

_COUNTS = range(-len(DECK), len(DECK) + 1)
_NETS = np.arange(-9 * TENTHS, 9 * TENTHS + 1)  # four doubled hands, and insurance


def play_batch(tables: Tables, seed: int, number: int, rounds: int) -> dict[int, Sums]:
    """The results of exactly this many rounds, by true count."""
    chance = np.random.Generator(np.random.SFC64([number, seed < 0, abs(seed)]))
    rounds_a_shoe = max(tables.rules.cut_card / _CARDS_A_ROUND, 1)
    seen = np.zeros((len(_COUNTS), len(_NETS)), dtype=np.int64)  # squares outgrow 32 bits
    while wanted := rounds - int(seen.sum()):
        shoes = Shoes(tables.rules, min(ceil(wanted / rounds_a_shoe), _MOST_SHOES), chance)
        cells = _first(wanted, list(play_to_cut_card(shoes, tables)))
        seen += np.bincount(cells, minlength=seen.size).reshape(seen.shape)
    sums = seen @ _NETS[:, None] ** np.arange(3)
    return {count: Sums(*row) for count, row in zip(_COUNTS, sums.tolist(), strict=True) if row[0]}


def _first(wanted: int, steps: list[Rounds]) -> Ints:
    """The cells of the first rounds, as if the shoes had been played one after another.

    To stop all of them at the same step would leave out the late rounds, where counts run high.
    """
    lengths = np.zeros(len(steps[0].shoes), dtype=np.intp)
    for step in steps:
        lengths[step.shoes] += 1
    earlier = lengths.cumsum() - lengths
    cells = []
    for number, (shoes, true_counts, nets) in enumerate(steps):
        kept = shoes.searchsorted(earlier.searchsorted(wanted - number))
        cells.append((true_counts[:kept] - _COUNTS[0]) * len(_NETS) + nets[:kept] - _NETS[0])
    return np.concatenate(cells)
