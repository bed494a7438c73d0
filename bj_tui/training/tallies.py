"""The totals of graded rounds."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from bj_tui.game.money import Cents
from bj_tui.odds.chart import Cell
from bj_tui.training.bests import Bests, RoundFigures
from bj_tui.training.exposure import NO_EXPOSURE, Exposure

Filter = Literal["all", "mistakes", "splits", "swings", "counting"]


class Totals(NamedTuple):
    """The totals of one round or many. Money is in cents. Wins, pushes and losses count hands."""

    rounds: int = 0  # in which the player had a bet
    watched: int = 0
    tournament_rounds: int = 0  # only their decisions are counted below
    net: int = 0
    first_bets: int = 0
    wagered: int = 0
    squared_bets: float = 0.0  # for the standard deviation of the result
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
    index_gain: float = 0.0  # what leaving the chart by the count was expected to earn
    index_gain_made: float = 0.0  # the part of that from index plays that were made
    index_gain_missed: float = 0.0  # the part that mistakes let go, which is also in `cost`
    bets_checked: int = 0
    bets_off_ramp: int = 0
    running_checks: int = 0
    running_checks_right: int = 0
    true_checks: int = 0
    true_checks_right: int = 0

    @property
    def failed_checks(self) -> int:
        """The number of count checks that were answered wrongly."""
        asked = self.running_checks + self.true_checks
        return asked - self.running_checks_right - self.true_checks_right

    def plus(self, *others: "Totals") -> "Totals":
        """Return the sum of these totals and the others."""
        return Totals._make(map(sum, zip(self, *others, strict=True)))


class CellRecord(NamedTuple):
    """A player's decisions in one cell of the chart, either with a hint or without."""

    cell: Cell | None  # None is insurance
    hinted: bool
    decisions: int
    mistakes: int
    cost: int


class SideBetRecord(NamedTuple):
    """A player's money on one side bet."""

    name: str
    staked: Cents
    net: Cents
    squared_bets: int


class Graded(NamedTuple):
    """One player's round, after grading."""

    number: int
    ended_at: float
    bankroll: Cents
    rebuy: Cents  # bought just before this round
    totals: Totals
    cells: Sequence[CellRecord]
    side_bets: Sequence[SideBetRecord]
    bets: Exposure
    above_ramp: Exposure  # what was bet, less what the ramp called for

    @property
    def feat(self) -> RoundFigures:
        """The figures of this round that count towards the records."""
        totals = self.totals
        return RoundFigures(
            totals.net, self.bankroll, totals.decisions, totals.mistakes + totals.hinted
        )


class Tally(NamedTuple):
    """The totals of one player's rounds in a session, up to the round numbered `newest`."""

    bests: Bests
    newest: int = 0
    fallen: tuple[tuple[str, int], ...] = ()  # the records that the newest round broke
    totals: Totals = Totals()
    cells: tuple[CellRecord, ...] = ()
    side_bets: tuple[SideBetRecord, ...] = ()
    bets: Exposure = NO_EXPOSURE
    above_ramp: Exposure = NO_EXPOSURE

    def after(self, rounds: Sequence[Graded], newest: int) -> "Tally":
        """Return the tally brought up to round `newest`. `rounds` are the player's new ones."""
        played = [each for each in rounds if each.totals.rounds]
        before = self.bests.after(each.feat for each in played if each.number < newest)
        bests = before.after(each.feat for each in played if each.number == newest)
        cells = [*self.cells, *(record for each in rounds for record in each.cells)]
        side_bets = [*self.side_bets, *(record for each in rounds for record in each.side_bets)]
        return Tally(
            bests,
            newest,
            tuple(bests.broken_since(before).items()),
            self.totals.plus(*(each.totals for each in rounds)),
            tuple(map(CellRecord._make, merge_rows(cells, keys=2))),
            tuple(map(SideBetRecord._make, merge_rows(side_bets, keys=1))),
            _added(self.bets, *(each.bets for each in rounds)),
            _added(self.above_ramp, *(each.above_ramp for each in rounds)),
        )


def merge_rows(rows: Iterable[tuple[Any, ...]], keys: int) -> list[tuple[Any, ...]]:
    """Merge the rows whose first `keys` fields are equal, adding up their other fields."""
    groups = defaultdict(list)
    for row in rows:
        groups[row[:keys]].append(row[keys:])
    return [(*key, *_added(*numbers)) for key, numbers in groups.items()]


def _added(*rows: Sequence[float]) -> tuple[float, ...]:
    return tuple(map(sum, zip(*rows, strict=True)))
