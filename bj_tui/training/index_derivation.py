"""Deriving index plays for any table and any counting system.

A play's index is the count, rounded down, from which it gains on average. Every hand is valued
exactly in a poor, a neutral and a rich shoe. The parabola through those three values gives each
move's value at any richness, and `CountDistribution` says how often the hand meets each richness.
See `count_distribution` for richness and drift, and `odds.hands` for paybacks.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from bj_tui.game.cards import ACE, DECK, RANKS, TEN, VALUE_NAMES, Card, full_counts
from bj_tui.game.money import DOLLAR
from bj_tui.game.position import Action
from bj_tui.game.rules import Rules
from bj_tui.odds.chart import LETTERS, Cell, Chart
from bj_tui.odds.derivation import hands_against
from bj_tui.odds.drawing import ONE_CARD, Floats, Ints
from bj_tui.odds.hands import START, HandValues
from bj_tui.odds.limits import resplits_allowed
from bj_tui.odds.splits import SplitValues
from bj_tui.training.count_distribution import CountDistribution
from bj_tui.training.counting import HI_LO, System
from bj_tui.training.indices import DECISION_ORDER, IndexPlay, IndexSheet, most_cards, total_cell

_MOVES = (*DECISION_ORDER, Action.HIT)
_ILLEGAL = -9.0  # the payback of a move that is not legal
_TILT = 8  # roughly the Hi-Lo true count of the rich shoe, and minus that of the poor one
_RAREST_HAND = 1e-6
_RAREST_COUNT = 10.5  # a play that needs a more extreme Hi-Lo count is not worth learning
_LEAST_GAIN = 1e-6

_Key = tuple[Cell | None, Action]


def derive_indices(
    rules: Rules,
    chart: Chart,
    system: System,
    given: Iterable[IndexPlay] = (),
) -> Iterator[float | IndexSheet]:
    """Yield the share of the work that is done, and finally the sheet, largest gain first.

    The published plays in `given` keep their index, and only their gain is computed.
    """
    distribution, fixed = CountDistribution(rules, system), {play.key: play.index for play in given}
    shoes, in_hi_lo = _tilted_shoes(rules, system), distribution.in_hi_lo()
    plays, results = [_insurance_play(rules, system, fixed)], np.zeros(len(shoes))
    for up in range(ACE, TEN + 1):
        yield (up - 1) / TEN
        values = [_Paybacks(rules, up, shoe) for shoe in shoes]
        results += [each.share_of_round() for each in values]
        off_the_top = values[1] if rules.decks > 1 else _Paybacks(rules, up, full_counts(1))
        for key, gains in _gains(rules, chart, distribution, off_the_top, values).items():
            plays.append(
                _best_play(
                    key, gains, distribution.counts, in_hi_lo, _is_chart_move(chart, key), fixed
                )
            )
    found = sorted(filter(None, plays), key=lambda play: -(play.gain or 0))
    yield IndexSheet(tuple(found), _key_count(rules, chart, distribution, shoes, results))


def _tilted_shoes(rules: Rules, system: System) -> list[Ints]:
    """Return a poor, a neutral and a rich shoe, made by adding or removing cards by tag.

    They have at least two decks, because one deck has too few cards to remove.
    """
    decks = max(rules.decks, 2)
    step = np.array(system.tags) * full_counts(1) // 4
    steps = max(round(_TILT * decks / (step @ HI_LO.tags)), 1)
    return [np.array(full_counts(decks)) - side * steps * step for side in (-1, 0, 1)]


class _Paybacks:
    """The payback of each of _MOVES, for every hand against one up card in one shoe.

    An extra row is for resplitting as often as allowed. It is kept apart from the plain split,
    because the better of the two does not follow a parabola.
    """

    def __init__(self, rules: Rules, up: int, shoe: Iterable[int]) -> None:
        shoe = tuple(map(int, shoe))
        self._rules, self._up_chance = rules, shoe[up - 1] / sum(shoe)
        self.hands = hands = hands_against(rules, Card(VALUE_NAMES[up - 1]), shoe)
        two_cards = hands.lengths[2]
        self.paybacks = np.full((len(_MOVES) + 1, len(hands.drawn)), _ILLEGAL)
        surrender, split, double, stand, hit, resplit = self.paybacks
        stand[:], hit[:] = hands.stand[:-1], hands.hit[:-1]
        may_double = [rules.may_double_on(points) for points in hands.points[two_cards]]
        double[two_cards] = np.where(may_double, hands.double[two_cards], _ILLEGAL)
        if rules.allows_surrender_against(up):
            surrender[two_cards] = (
                hands.weight[two_cards] / 2 if rules.surrender == "late" else 1 / 2
            )
        for value, single in enumerate(hands.after[START], start=ACE):
            pair, resplits = hands.after[single, value - 1], resplits_allowed(rules, value, 2)
            halves = SplitValues(rules, hands, single, value)
            split[pair] = hands.weight[pair] + halves.result(waiting=2, resplits=0)
            resplit[pair] = hands.weight[pair] + halves.result(waiting=2, resplits=resplits)

    def chances(self) -> Floats:
        """Return each hand's chance of being dealt, or reached by hitting, with this up card."""
        hands = self.hands
        is_hit = self.paybacks.argmax(axis=0) == _MOVES.index(Action.HIT)
        is_hit[: hands.lengths[2].start] = True
        next_card = hands.shoes * (is_hit / hands.shoes.sum(axis=1))[:, None]
        chances = np.zeros(len(is_hit) + 1)
        chances[START] = self._up_chance
        for length in hands.lengths:
            drawn = chances[length, None] * next_card[length]
            chances += np.bincount(hands.after[length].ravel(), drawn.ravel(), len(chances))
        return chances[:-1]

    def share_of_round(self) -> float:
        """Return what this up card adds to the mean result of a round."""
        hands, two_cards = self.hands, self.hands.lengths[2]
        win = self._rules.blackjack_win(DOLLAR) / DOLLAR * hands.dealer.no_blackjack(hands.shoes)
        results = np.where(hands.points == 21, win, self.paybacks.max(axis=0) - 1)
        return float(self.chances()[two_cards] @ results[two_cards])


def _gains(
    rules: Rules,
    chart: Chart,
    distribution: CountDistribution,
    off_the_top: _Paybacks,
    tilted: list[_Paybacks],
) -> dict[_Key, Floats]:
    """Return what each play against this up card adds to a round, at each count."""
    hands, chances = off_the_top.hands, off_the_top.chances()
    cards = hands.drawn.sum(axis=1)
    decided = (cards >= 2) & (cards <= most_cards(rules)) & (hands.points < 21)
    these = np.flatnonzero(decided & (chances > _RAREST_HAND))

    poor, even, rich = (values.paybacks[:, these] for values in tilted)
    below, level, above = (distribution.richness(values.hands.shoes[these]) for values in tilted)
    slope_below, slope_above = (poor - even) / (below - level), (rich - even) / (above - level)
    bend = (slope_above - slope_below) / (above - below)
    parabola = np.array(
        [off_the_top.paybacks[:, these], slope_above - bend * (above - level), bend]
    )
    # By move, hand and count: the payback, times the chance of that count.
    with_resplit = np.einsum("pmh,hpc->mhc", parabola, distribution.moments(hands.shoes[these]))
    paybacks, split = with_resplit[:-1], _MOVES.index(Action.SPLIT)
    paybacks[split] = np.maximum(paybacks[split], with_resplit[-1])

    cells = [_cell(hands, hand) for hand in these.tolist()]
    gains: dict[_Key, Floats] = defaultdict(lambda: np.zeros(len(distribution.counts)))
    for at, action in enumerate(DECISION_ORDER):
        # A move gains nothing where a move that is considered before it is better.
        gain = paybacks[: at + 1].max(axis=0) - np.delete(paybacks, at, axis=0).max(axis=0)
        for row in np.flatnonzero(even[at] > _ILLEGAL):
            gains[_cell_for_play(chart, cells[row], action), action] += (
                chances[these[row]] * gain[row]
            )
    return gains


def _cell(hands: HandValues, hand: int) -> Cell:
    drawn, up = hands.drawn[hand].tolist(), VALUE_NAMES[hands.dealer.up - 1]
    if sum(drawn) == max(drawn) == 2:
        return Cell("pair", VALUE_NAMES[drawn.index(2)], up)
    return Cell("soft" if hands.soft[hand] else "hard", str(hands.points[hand]), up)


def _cell_for_play(chart: Chart, cell: Cell, action: Action) -> Cell:
    """Return the cell whose index play this hand's gain belongs to.

    A pair doubles or stands with its total, unless the chart gives that move to the pair alone.
    """
    total = total_cell(cell)
    is_alone = _is_chart_move(chart, (cell, action)) and not _is_chart_move(chart, (total, action))
    return cell if is_alone or action in (Action.SURRENDER, Action.SPLIT) else total


def _is_chart_move(chart: Chart, key: _Key) -> bool:
    """Return whether the chart already makes this play's move."""
    cell, action = key
    moves = [LETTERS[letter] for letter in chart.letters(cell)] if cell else []
    return action in (moves[:1] if action is Action.SURRENDER else moves)


def _insurance_play(rules: Rules, system: System, fixed: Mapping[_Key, float]) -> IndexPlay | None:
    """Derive the insurance index. The share of tens is linear in the richness, by regression."""
    in_tenths = rules.decks <= 2 and not system.pivot
    distribution = CountDistribution(rules, system, per_point=10 if in_tenths else 1)
    unseen = np.array(full_counts(rules.decks)) - ONE_CARD[ACE - 1]
    per_tag, _ = np.polyfit(system.tags, ONE_CARD[TEN - 1], 1, w=unseen**0.5)
    chance, drift, _ = distribution.moments(unseen[None])[0]
    tens = chance * unseen[TEN - 1] / unseen.sum() - drift * per_tag / len(DECK)
    gains = (3 * tens - chance) / 2 / len(RANKS)  # it is offered when the up card is an ace
    return _best_play(
        (None, Action.INSURE), gains, distribution.counts, distribution.in_hi_lo(), False, fixed
    )


def _best_play(
    key: _Key,
    gains: Floats,
    counts: Floats,
    in_hi_lo: Floats,
    is_chart_move: bool,
    fixed: Mapping[_Key, float],
) -> IndexPlay | None:
    """Return the play with the index that gains most, or None if it is not worth learning.

    Among equally good indices, the highest is chosen.
    """
    from_highest_count = gains[::-1].cumsum()
    at = len(counts) - 1 - int(from_highest_count.argmax())
    if key in fixed:
        at = int(counts.searchsorted(fixed[key]))
    # A play is worth more at a count where more is bet: 1 up to +2, rising to 8 at +5.
    staked = gains * (2 * (in_hi_lo - 1.5)).clip(1, 8)
    gain = float(-staked[:at].sum() if is_chart_move else staked[at:].sum())
    if key not in fixed and (gain < _LEAST_GAIN or abs(in_hi_lo[at]) > _RAREST_COUNT):
        return None
    index = float(counts[at])
    whole_if_it_is = int(index) if index.is_integer() else index
    return IndexPlay(*key, whole_if_it_is, gain, "published" if key in fixed else "derived")


def _key_count(
    rules: Rules, chart: Chart, distribution: CountDistribution, shoes: list[Ints], results: Floats
) -> int | None:
    """Return the count from which the player has the edge, or None if there is none.

    The edge is taken as linear in the richness, and equal to the chart's off a full shoe.
    """
    below, _, above = distribution.richness(np.array(shoes))
    chance, drift, _ = distribution.moments(np.array([full_counts(rules.decks)]))[0]
    edges = drift * (results[-1] - results[0]) / (above - below) - chance * chart.house_edge
    from_highest_count = edges[::-1].cumsum()
    return (
        int(distribution.counts[::-1][from_highest_count.argmax()])
        if from_highest_count.max() > 0
        else None
    )
