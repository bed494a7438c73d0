"""What graded rounds add up to."""

from typing import Literal, NamedTuple

from bj_tui.odds.chart import Cell

Filter = Literal["all", "mistakes", "splits", "swings"]


class Totals(NamedTuple):
    """Of one round or many. Money is in cents; wins, pushes and losses count hands."""

    net: int = 0
    first_bets: int = 0
    wagered: int = 0
    squared_bets: float = 0.0  # for the spread of luck
    hands: int = 0
    wins: int = 0
    pushes: int = 0
    losses: int = 0
    blackjacks: int = 0
    splits: int = 0
    decisions: int = 0
    mistakes: int = 0
    hinted: int = 0
    hinted_mistakes: int = 0
    cost: int = 0
    bets_checked: int = 0
    bets_off_ramp: int = 0

    def plus(self, *others: "Totals") -> "Totals":
        return Totals._make(map(sum, zip(self, *others, strict=True)))


class CellRecord(NamedTuple):
    cell: Cell | None  # None is insurance
    hinted: bool
    decisions: int
    mistakes: int
    cost: int
