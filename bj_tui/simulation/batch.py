"""Playing a batch of rounds. Its result depends only on the plan, the seed and its number."""

from collections.abc import Iterator
from math import ceil

import numpy as np

from bj_tui.game.rules import Rules
from bj_tui.simulation.plan import BATCH_HANDS, Plan, Seating
from bj_tui.simulation.results import TENTHS, ResultsByCount, Sums
from bj_tui.simulation.rounds import RoundResults, play_to_cut_card
from bj_tui.simulation.shoes import COUNTS, Shoes
from bj_tui.simulation.tables import Int16s, LookupTables

_MOST_SHOES = 20_000  # that are played at once
_CARDS_A_HAND = 2.75  # a little over the mean, so that one set of shoes is usually enough

_MOST_AT_STAKE = 9 * TENTHS  # on one spot: four doubled hands, and insurance


def batch_size(plan: Plan) -> int:
    """Return the number of rounds in each batch of this plan."""
    size = BATCH_HANDS // plan.seating.seats
    if not plan.is_paired:
        return size
    # Play decides how many random numbers a set of shoes takes, so only the first set is the same.
    return min(size, int(_MOST_SHOES * _rounds_a_shoe(plan.rules, plan.seating)))


def _rounds_a_shoe(rules: Rules, seating: Seating) -> float:
    hands = seating.seats + 1  # with the dealer's
    return max(rules.cut_card / (hands * _CARDS_A_HAND), 1)


def play_batch(tables: LookupTables, seed: int, number: int, rounds: int) -> ResultsByCount:
    """Play exactly `rounds` rounds, and return their results by count."""
    rng = np.random.Generator(np.random.SFC64([number, seed < 0, abs(seed)]))
    rounds_a_shoe = _rounds_a_shoe(tables.rules, tables.seating)
    most = _MOST_AT_STAKE * tables.seating.spots
    possible = np.arange(-most, most + 1)
    # How many rounds had each count and each net result.
    seen = np.zeros((len(COUNTS), len(possible)), dtype=np.int64)  # squares outgrow 32 bits
    while wanted := rounds - int(seen.sum()):
        width = min(ceil(wanted / rounds_a_shoe), _MOST_SHOES)
        shoes = Shoes(tables.rules, tables.system, width, rng, tables.estimate)
        steps = list(play_to_cut_card(shoes, tables))
        for counts, nets in _first_rounds(wanted, steps):
            cells = (counts - COUNTS[0]).astype(np.intp) * len(possible) + (nets + most)
            np.add.at(seen.ravel(), cells, 1)
        # A player who leaves shoes gets far fewer rounds of each.
        rounds_a_shoe = min(rounds_a_shoe, sum(len(step.shoes) for step in steps) / width)
    sums = seen @ possible[:, None] ** np.arange(3)
    return {count: Sums(*row) for count, row in zip(COUNTS, sums.tolist(), strict=True) if row[0]}


def _first_rounds(wanted: int, steps: list[RoundResults]) -> Iterator[tuple[Int16s, Int16s]]:
    """Yield the counts and nets of the first rounds, as if the shoes were played one by one.

    Stopping all the shoes at the same step would leave out the late rounds, where counts run high.
    """
    lengths = np.zeros(len(steps[0].shoes), dtype=np.intp)
    for number, step in enumerate(steps, start=1):
        lengths[step.shoes] = number
    earlier = lengths.cumsum() - lengths
    for number, (shoes, counts, nets) in enumerate(steps):
        kept = shoes.searchsorted(earlier.searchsorted(wanted - number))
        yield counts[:kept], nets[:kept]
