"""Review: grades finished rounds into the cache, and answers questions from it."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import sqrt
from time import monotonic
from typing import NamedTuple

from bj_tui.game.money import Cents
from bj_tui.odds.chart import Cell
from bj_tui.services.casino import Casino
from bj_tui.services.grader import Grader, ReplayStep
from bj_tui.services.history import Played, chosen_entries, played
from bj_tui.storage.grades import Grades
from bj_tui.storage.rows import Entry
from bj_tui.training.bests import Bests
from bj_tui.training.tallies import CellRecord, Filter, Totals

ROUND_DEVIATION = 1.14  # bets; the Wizard of Odds' figure
ENOUGH_ROUNDS = 30  # below this, luck is too far from a bell curve to rate

_BATCH = 200
_REFRESH_SECONDS = 1


@dataclass(frozen=True)
class Overview:
    rounds: int
    totals: Totals
    edge: Cents  # what the tables' edge takes from these bets; negative where it is a cost
    rebuys: int
    bests: Bests

    @property
    def luck(self) -> Cents:
        """The rest, so that the three parts add up exactly."""
        return self.totals.net - self.edge + self.totals.cost

    @property
    def luck_deviations(self) -> float | None:
        if self.rounds < ENOUGH_ROUNDS:
            return None
        return self.luck / (ROUND_DEVIATION * sqrt(self.totals.squared_bets))


class Timeline(NamedTuple):
    """Money over time: one session's bankroll, or the running result of several."""

    points: list[Cents]  # before the first round, and after each
    rebuys: list[int]  # the points that a rebuy followed
    is_bankroll: bool


class Listed(NamedTuple):
    played: Played
    totals: Totals


class Review:
    def __init__(self, casino: Casino, entries: Sequence[Entry]) -> None:
        self._casino, self._grades = casino, Grades(casino.cache)
        self.entries = {entry.id: entry for entry in entries}
        self.rounds = sum(entry.state.rounds for entry in entries)

    def backlog(self) -> int:
        return sum(
            max(entry.state.rounds - self._grades.newest(entry.id), 0)
            for entry in self.entries.values()
        )

    def grade_backlog(self) -> Iterator[int]:
        """Yields how many rounds each batch held. Stopping early keeps what was done."""
        for entry in self.entries.values():
            grader = Grader(self._casino, entry)
            after = self._grades.newest(entry.id)
            while batch := self._casino.saves.page(entry, after, _BATCH):
                self._grades.add(after, *grader.grade(batch))
                after = self._grades.newest(entry.id)  # another login may be at it too
                yield len(batch)

    def overview(self) -> Overview:
        rounds, edge, overall = 0, 0, Totals()
        for entry in self.entries.values():
            count, totals = self._grades.totals(entry.id)
            if count:
                house_edge = self._casino.strategy.chart(entry.state.setup.rules).house_edge
                rounds, edge = rounds + count, edge - round(house_edge * totals.first_bets)
                overall = overall.plus(totals)
        rebuys = sum(entry.state.player.rebuys for entry in self.entries.values())
        return Overview(rounds, overall, edge, rebuys, self._bests())

    def _bests(self) -> Bests:
        each = [
            Bests(peak_bankroll=entry.state.setup.buy_in_cents).after(
                self._grades.feats(entry.id, 1, entry.state.rounds)
            )
            for entry in self.entries.values()
        ]
        return Bests._make(map(max, zip(Bests(), *each, strict=True)))

    def timeline(self) -> Timeline:
        rows = self._grades.timeline(list(self.entries))
        rebuys = [index for index, (_, _, rebuy) in enumerate(rows) if rebuy]
        if len(self.entries) != 1:
            return Timeline(list(accumulate((row[0] for row in rows), initial=0)), rebuys, False)
        [entry] = self.entries.values()
        return Timeline([entry.state.setup.buy_in_cents, *(row[1] for row in rows)], rebuys, True)

    def cells(self) -> list[CellRecord]:
        return self._grades.cells(list(self.entries))

    def listing(self, only: Filter, start: int, size: int) -> tuple[int, list[Listed]]:
        """How many rounds pass the filter, and a stretch of them, newest first."""
        count, rows = self._grades.listing(list(self.entries), only, start, size)
        listed = []
        for graded in rows:
            entry = self.entries[graded.session]
            for round in self._casino.saves.page(entry, graded.number - 1, 1):
                listed.append(Listed(played(entry, round), graded.totals))
        return count, listed

    def replay(self, listed: Listed) -> list[ReplayStep]:
        return Grader(self._casino, listed.played.entry).steps(listed.played.round)


class Findings(NamedTuple):
    review: Review
    overview: Overview
    timeline: Timeline
    cells: list[CellRecord]
    backlog: int  # rounds still to be graded


class Reviews:
    def __init__(self, casino: Casino) -> None:
        self._casino = casino

    def findings(self, session: str | None) -> Generator[Findings | None, None, None]:
        """Of one session or all, again and again while grading. None is a chance to stop."""
        review = Review(self._casino, chosen_entries(self._casino, session, every=True))

        def so_far(backlog: int) -> Findings:
            return Findings(review, review.overview(), review.timeline(), review.cells(), backlog)

        due = monotonic() + _REFRESH_SECONDS / 4
        for _graded in review.grade_backlog():
            if monotonic() < due:
                yield None
            else:
                yield so_far(review.backlog())
                due = monotonic() + _REFRESH_SECONDS
        yield so_far(0)


def costliest(records: Sequence[CellRecord]) -> list[CellRecord]:
    """The situations with mistakes, hinted or not, dearest first."""
    return [record for record in merged(records) if record.mistakes]


def merged(records: Sequence[CellRecord]) -> list[CellRecord]:
    """One record for each situation, dearest first."""
    by_cell: dict[Cell | None, list[int]] = {}
    for cell, _, *numbers in records:
        by_cell[cell] = [a + b for a, b in zip(by_cell.get(cell, [0, 0, 0]), numbers, strict=True)]
    rows = (CellRecord(cell, False, *numbers) for cell, numbers in by_cell.items())
    return sorted(rows, key=lambda record: (-record.cost, -record.mistakes))
