"""Laying the player's own index plays, from config.toml, over those of a table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from bj_tui.game.position import Action
from bj_tui.game.rules import Rules
from bj_tui.odds.chart import LETTERS, Cell, Chart
from bj_tui.training.indices import DECISION_ORDER, IndexPlay


@dataclass(frozen=True)
class Departure(IndexPlay):
    """A play that was given from below, as in "hit below 0", so it does not name its move.

    The move is the chart's, at each table. `action` is the one for a table whose chart already
    makes the move `below`.
    """

    below: Action = Action.HIT


OwnIndices = Mapping[Cell | None, tuple[IndexPlay, ...]]
"""The player's own index plays. A cell with no plays follows the chart."""


def with_own_indices(
    plays: Iterable[IndexPlay], own: OwnIndices, rules: Rules, chart: Chart
) -> tuple[IndexPlay, ...]:
    """Merge the player's own plays into `plays`. Each replaces the same play, or comes last."""
    kept = {play.key: play for play in plays if own.get(play.cell) != ()}
    for typed in own.values():
        named = [play for play in typed if not isinstance(play, Departure)]
        for play in typed:
            meant = [play]
            if isinstance(play, Departure):
                meant = _plays_meant_by(play, named, kept.values(), chart)
            kept |= {each.key: each for each in meant if each.is_allowed(rules)}
    return tuple(kept.values())


def _plays_meant_by(
    departure: Departure, named: Sequence[IndexPlay], others: Iterable[IndexPlay], chart: Chart
) -> list[IndexPlay]:
    """Return the plays that leave the chart below the index, and change nothing from it upward.

    `named` are the player's other plays for the hand, which stay as they are.
    """
    cell, index = departure.cell, departure.index
    assert cell is not None
    settled = {departure.below, *(play.action for play in named)}
    by_chart = [LETTERS[letter] for letter in chart.letters(cell)]
    first = departure.action if by_chart[0] in (Action.HIT, *settled) else by_chart[0]
    # Whatever else would be played below the index has to wait for it too.
    indices = {Action.STAND: index} if Action.STAND in by_chart else {}
    indices |= {play.action: play.index for play in others if play.cell == cell}
    waiting = [move for move, old in indices.items() if old <= index and move not in settled]
    own = IndexPlay(cell, first, index, source="own")
    return [own, *(replace(own, action=move) for move in waiting if _comes_after(move, own))]


def _comes_after(move: Action, play: IndexPlay) -> bool:
    return DECISION_ORDER.index(move) > DECISION_ORDER.index(play.action)
