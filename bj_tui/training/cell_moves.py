"""What a counter does in one cell of the chart, as a list that can be printed in the cell."""

from collections.abc import Iterable

from bj_tui.game.position import Action
from bj_tui.odds.chart import LETTERS, Cell, Chart
from bj_tui.training.indices import DECISION_ORDER, IndexPlay, total_cell


def moves_in_order(
    chart: Chart, cell: Cell, plays: Iterable[IndexPlay]
) -> list[IndexPlay | Action]:
    """List a cell's moves. The first that the count and the rules allow is made, or else a hit.

    A pair that is always split lists nothing after that, for without a split it is played by its
    total.
    """
    by_key, total = {play.key: play for play in plays}, total_cell(cell)
    by_chart = [LETTERS[letter] for letter in chart.letters(cell)]
    steps = [(action, cell) for action in DECISION_ORDER[:2] if cell != total]
    moves: list[IndexPlay | Action] = []
    for action, at in [*steps, *((action, total) for action in DECISION_ORDER)]:
        play = by_key.get((cell, action)) or by_key.get((at, action))
        if play and play not in moves and action not in moves:
            moves.append(play)
            by_chart = [other for other in by_chart if other is not action]
        elif by_chart[:1] == [action]:
            moves.append(by_chart.pop(0))
            if action in (Action.SPLIT, Action.STAND):
                return moves
    return [*moves, *(action for action in by_chart if action is not Action.HIT)]
