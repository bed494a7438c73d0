"""Index plays: the counts at which the best move stops being the chart's."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from math import inf
from typing import Literal

from bj_tui.game.cards import VALUE_NAMES
from bj_tui.game.position import QUESTIONS, Action, Phase, Position
from bj_tui.game.rules import Rules
from bj_tui.odds.chart import Cell, Chart, after_declining_surrender, cell_of

DECISION_ORDER = (Action.SURRENDER, Action.SPLIT, Action.DOUBLE, Action.STAND)
"""The order in which a player considers the moves. If none of them is made, the hand is hit."""


@dataclass(frozen=True)
class IndexPlay:
    """A rule to make a move at a count of `index` or more, and never below it."""

    cell: Cell | None  # None for insurance
    action: Action
    index: int | float  # whole, except for insurance with one or two decks
    gain: float | None = None  # compared with the chart, in minimum bets a round; None if unknown
    source: Literal["published", "derived", "own"] = field(default="derived", compare=False)

    @property
    def key(self) -> tuple[Cell | None, Action]:
        """The cell and the move, which identify the play whatever its index is."""
        return self.cell, self.action

    def is_allowed(self, rules: Rules) -> bool:
        """Return whether the rules allow this play's move."""
        if self.cell and self.action is Action.DOUBLE:
            return rules.may_double_on(int(total_cell(self.cell).row))
        if self.cell and self.action is Action.SURRENDER:
            return rules.allows_surrender_against(VALUE_NAMES.index(self.cell.up) + 1)
        return True


def _hard(action: Action, points: int, up: str, index: int) -> IndexPlay:
    return IndexPlay(Cell("hard", str(points), up), action, index)


# Don Schlesinger's Illustrious 18 and Fab 4.
_ILLUSTRIOUS_18_AND_FAB_4 = (
    IndexPlay(None, Action.INSURE, 3),
    _hard(Action.STAND, 16, "T", 0),
    _hard(Action.STAND, 15, "T", 4),
    _hard(Action.STAND, 16, "9", 5),
    _hard(Action.STAND, 13, "2", -1),
    _hard(Action.STAND, 13, "3", -2),
    _hard(Action.STAND, 12, "2", 3),
    _hard(Action.STAND, 12, "3", 2),
    _hard(Action.STAND, 12, "4", 0),
    _hard(Action.STAND, 12, "5", -2),
    _hard(Action.STAND, 12, "6", -1),
    _hard(Action.DOUBLE, 11, "A", 1),
    _hard(Action.DOUBLE, 10, "T", 4),
    _hard(Action.DOUBLE, 10, "A", 4),
    _hard(Action.DOUBLE, 9, "2", 1),
    _hard(Action.DOUBLE, 9, "7", 3),
    IndexPlay(Cell("pair", "T", "5"), Action.SPLIT, 5),
    IndexPlay(Cell("pair", "T", "6"), Action.SPLIT, 4),
    _hard(Action.SURRENDER, 14, "T", 3),
    _hard(Action.SURRENDER, 15, "T", 0),
    _hard(Action.SURRENDER, 15, "9", 2),
    _hard(Action.SURRENDER, 15, "A", 1),
)
PUBLISHED = tuple(replace(play, source="published") for play in _ILLUSTRIOUS_18_AND_FAB_4)


@dataclass(frozen=True)
class IndexSheet:
    """The index plays for one table and one counting system."""

    plays: tuple[IndexPlay, ...]
    key_count: int | None  # the count from which the player has the edge, if there is one

    @property
    def by_gain(self) -> list[IndexPlay]:
        """The plays, largest gain first. The player's own have no gain, and come before all."""
        return sorted(self.plays, key=lambda play: -inf if play.gain is None else -play.gain)


def total_cell(cell: Cell) -> Cell:
    """Return the cell of a pair's total, for when it is not split. Other cells are unchanged."""
    if cell.section != "pair":
        return cell
    if cell.row == "A":
        return Cell("soft", "12", cell.up)
    return Cell("hard", str(2 * (VALUE_NAMES.index(cell.row) + 1)), cell.up)


def most_cards(rules: Rules) -> int:
    """Return the most cards that a hand may have for index plays to apply.

    Close to a Charlie, the number of cards matters more than the count.
    """
    return rules.charlie - 3 if rules.charlie else 21


def counted_play(
    position: Position, chart: Chart, indices: Iterable[IndexPlay], count: float
) -> Action:
    """Return the move that a counter makes. `count` is from `System.reading`."""
    plays = plays_for(position, chart, indices)
    if not plays:
        return chart.play(position)
    without_index = set(_legal_moves(position)) - {play.action for play in plays}
    by_count = (play.action for play in plays if count >= play.index)
    by_chart = (action for action in chart.choices(position) if action in without_index)
    move = next(chain(by_count, by_chart), Action.HIT)
    return move if QUESTIONS.get(position.phase, move) is move else Action.DECLINE


def first_play_for(
    position: Position, chart: Chart, indices: Iterable[IndexPlay]
) -> IndexPlay | None:
    """Return the first index play to consider here, or None if the count does not matter."""
    return next(iter(plays_for(position, chart, indices)), None)


def plays_for(position: Position, chart: Chart, indices: Iterable[IndexPlay]) -> list[IndexPlay]:
    """Return the plays that apply to a position, in the order in which they are considered."""
    if position.phase is Phase.INSURANCE:
        return [play for play in indices if play.cell is None]
    if len(position.hand.cards) > most_cards(position.rules):
        return []
    cells = cell_of(position), total_cell(cell_of(position))
    plays = {play.key: play for play in indices if play.cell in cells}
    if not plays:
        return []
    by_chart = chart.choices(position)
    found = _relevant_plays(cells, plays, _legal_moves(position), by_chart)
    if position.phase is Phase.PLAYING:
        return found
    may_surrender = Action.SURRENDER in (*by_chart, *(play.action for play in found))
    return [play for play in found if may_surrender and play.action in DECISION_ORDER[:2]]


def _legal_moves(position: Position) -> tuple[Action, ...]:
    """Return the legal moves, with those that would follow if early surrender were declined."""
    return position.actions + after_declining_surrender(position).actions


def _relevant_plays(
    cells: tuple[Cell, Cell],
    plays: Mapping[tuple[Cell | None, Action], IndexPlay],
    moves: Sequence[Action],
    by_chart: Sequence[Action],
) -> list[IndexPlay]:
    """List the hand's plays in order, stopping at the first chart move that has no index.

    That move is made at any count, so the plays after it never come up.
    """
    own, total = cells
    # A pair is played by its total only if it is neither surrendered nor split as a pair.
    steps = [(action, own) for action in DECISION_ORDER[:2]] + [
        (action, total) for action in DECISION_ORDER
    ]
    found: list[IndexPlay] = []
    left = [action for action in by_chart if action in moves]
    for action, cell in steps:
        play = plays.get((own, action)) or plays.get((cell, action))
        if play and action in moves and play not in found:
            found.append(play)
            left = [other for other in left if other is not action]
        elif left[:1] == [action]:
            break
    return found
