"""Review: grades finished rounds into the cache, and answers questions from it."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import sqrt
from typing import NamedTuple

from bj_tui.game.money import Cents
from bj_tui.game.seats import FIRST_PLAYER, PlayerId
from bj_tui.services.context import Context
from bj_tui.services.expectation import SideBetCost, side_bet_cost, timing_gain
from bj_tui.services.grader import Grader, ReplayStep, checks_made
from bj_tui.services.history import Played, attended, played
from bj_tui.services.sessions import Sessions
from bj_tui.settings import Settings
from bj_tui.storage.grades import Found, Grades
from bj_tui.storage.rows import SavedSession
from bj_tui.training.bests import Bests
from bj_tui.training.exposure import cents_in
from bj_tui.training.tallies import CellRecord, Filter, Tally, Totals, summed

ROUND_DEVIATION = 1.14  # bets; the Wizard of Odds' figure
ENOUGH_ROUNDS = 30  # below this, luck is too far from a bell curve to rate

_BATCH = 200
_REFRESH_SECONDS = 1


class Counting(NamedTuple):
    """What was expected of it, whatever the cards then did."""

    timing: Cents  # of the bets
    index_plays: Cents
    off_ramp: Cents  # against betting what the ramp called for; negative where it is a cost


@dataclass(frozen=True)
class Overview:
    totals: Totals
    table_edge: Cents  # what the tables' edge takes from the first bets; negative where it costs
    side_bets: list[SideBetCost]
    counting: Counting | None  # for someone who counts
    rebuys: int
    bests: Bests

    @property
    def is_empty(self) -> bool:
        return not (self.totals.rounds or self.totals.watched)

    @property
    def edge(self) -> Cents:
        return self.table_edge + sum(each.expected for each in self.side_bets)

    @property
    def luck(self) -> Cents:
        """All that the edge and mistakes leave, so that the three add up exactly."""
        return self.totals.net - self.edge + self.totals.cost

    @property
    def pure_luck(self) -> Cents:
        """Without what a counter earned."""
        return self.luck - (
            self.counting.timing + self.counting.index_plays if self.counting else 0
        )

    @property
    def luck_deviations(self) -> float | None:
        if self.totals.rounds < ENOUGH_ROUNDS:
            return None
        variance = ROUND_DEVIATION**2 * self.totals.squared_bets
        return self.pure_luck / sqrt(variance + sum(each.variance for each in self.side_bets))


class Timeline(NamedTuple):
    """Money over time: one session's bankroll, or the running result of several."""

    points: list[Cents]  # before the first round, and after each
    rebuys: list[int]  # the points that a rebuy followed
    is_bankroll: bool


class Listed(NamedTuple):
    played: Played
    mistakes: int


class Review:
    """Of each entry's player."""

    def __init__(
        self, context: Context, settings: Settings, entries: Sequence[SavedSession]
    ) -> None:
        self._settings = settings
        self._context, self._grades = context, Grades(context.cache)
        self.entries = list(entries)
        self.rounds = sum(entry.state.rounds for entry in entries)

    def backlog(self) -> int:
        return sum(max(entry.state.rounds - tally.newest, 0) for entry, tally in self._tallies())

    def grade_backlog(self) -> Iterator[int]:
        """Yields how many rounds each batch held. Stopping early keeps what was done."""
        for entry, tally in self._tallies():
            grader, after = self.grader(entry), tally.newest
            while after < entry.state.rounds and (
                batch := self._context.saves.page(entry, after, _BATCH)
            ):
                # Another login may be at it too, so the cache says where to go on from.
                after = self._grades.add(entry, after, batch[-1].number, grader.grade(batch)).newest
                yield len(batch)

    def overview(self) -> Overview:
        tallies, totals, edge, rebuys = self._tallies(), Totals(), 0, 0
        side_bets = []
        for entry, tally in tallies:
            rules, player = entry.state.setup.rules, entry.state.players[entry.player_id]
            totals = totals.plus(tally.totals, checks_made(player.checks))
            if tally.totals.rounds:
                edge -= round(self._house_edge(entry) * tally.totals.first_bets)
            side_bets += [
                side_bet_cost(self._context.cache, rules, each) for each in tally.side_bets
            ]
            rebuys += player.rebuys
        has_counted = totals.bets_checked or totals.running_checks or totals.true_checks
        return Overview(
            totals,
            edge,
            [*map(SideBetCost._make, summed(side_bets, keys=1))],
            self.counting() if has_counted or self._settings.is_counting else None,
            rebuys,
            Bests._make(
                map(max, zip(Bests(), Bests(), *(t.bests for _, t in tallies), strict=True))
            ),
        )

    def counting(self) -> Counting:
        timing = index_plays = off_ramp = 0.0
        for entry, tally in self._tallies():
            cache, rules = self._context.cache, entry.state.setup.rules
            timing += timing_gain(cache, rules, tally.bets)
            index_plays += tally.totals.index_gain
            if tally.totals.bets_off_ramp:
                off_ramp += timing_gain(cache, rules, tally.above_ramp)
                off_ramp -= self._house_edge(entry) * cents_in(tally.above_ramp)
        return Counting(round(timing), round(index_plays), round(off_ramp))

    def timeline(self) -> Timeline:
        rows = self._grades.timeline(self.entries)
        rebuys = [index for index, (_, _, rebuy) in enumerate(rows) if rebuy]
        if len(self.entries) != 1:
            return Timeline(list(accumulate((row[0] for row in rows), initial=0)), rebuys, False)
        [entry] = self.entries
        return Timeline([entry.state.setup.buy_in_cents, *(row[1] for row in rows)], rebuys, True)

    def cells(self) -> list[CellRecord]:
        """A situation may have a record from each session."""
        return [record for _entry, tally in self._tallies() for record in tally.cells]

    def listing(self, only: Filter, start: int, size: int) -> tuple[int, list[Listed]]:
        """How many rounds pass the filter, and a stretch of them, newest first."""
        count, rows = self._grades.listing(self.entries, only, start, size)
        entries, listed = {entry.id: entry for entry in self.entries}, []
        for run in _runs(rows):
            entry, mistakes = entries[run[0].session], {row.number: row.mistakes for row in run}
            page = self._context.saves.page(entry, run[-1].number - 1, len(run))
            for round, owner in attended(entry, reversed(page)):
                listed.append(Listed(played(entry, round, owner), mistakes.get(round.number, 0)))
        return count, listed

    def replay(self, listed: Listed) -> list[ReplayStep]:
        return self.grader(listed.played.entry).steps(listed.played.round)

    def grader(self, entry: SavedSession) -> Grader:
        return Grader(entry, self._context.strategy, every_index=self._settings.uses_every_index)

    def _tallies(self) -> list[tuple[SavedSession, Tally]]:
        return [(entry, self._grades.tally(entry)) for entry in self.entries]

    def _house_edge(self, entry: SavedSession) -> float:
        return self._context.strategy.chart(entry.state.setup.rules).house_edge


def _runs(rows: Sequence[Found]) -> list[list[Found]]:
    """Rounds that come one before another, and so can be read together."""
    runs: list[list[Found]] = []
    for row in rows:
        if runs and (runs[-1][-1].session, runs[-1][-1].number) == (row.session, row.number + 1):
            runs[-1].append(row)
        else:
            runs.append([row])
    return runs


class Findings(NamedTuple):
    review: Review
    overview: Overview
    timeline: Timeline
    cells: list[CellRecord]
    backlog: int  # rounds still to be graded


class Reviews:
    def __init__(self, context: Context, settings: Settings) -> None:
        self._context, self._settings = context, settings

    def findings(
        self, session: str | None, player_id: PlayerId = FIRST_PLAYER
    ) -> Generator[Findings | None, None, None]:
        """Of one session or all, again and again while grading. None is a chance to stop."""
        sessions = Sessions(self._context)
        entries = sessions.own_entries() if session is None else [sessions.find(session, player_id)]
        for entry in entries:
            Grades(self._context.cache).verify(entry)
        review = Review(self._context, self._settings, entries)

        def so_far(backlog: int) -> Findings:
            return Findings(review, review.overview(), review.timeline(), review.cells(), backlog)

        due = self._context.clock.monotonic() + _REFRESH_SECONDS / 4
        for _graded in review.grade_backlog():
            if self._context.clock.monotonic() < due:
                yield None
            else:
                yield so_far(review.backlog())
                due = self._context.clock.monotonic() + _REFRESH_SECONDS
        yield so_far(0)


def costliest(records: Sequence[CellRecord]) -> list[CellRecord]:
    """The situations with mistakes, hinted or not, dearest first."""
    return [record for record in merged(records) if record.mistakes]


def merged(records: Sequence[CellRecord]) -> list[CellRecord]:
    """One record for each situation, dearest first."""
    rows = map(CellRecord._make, summed((each._replace(hinted=False) for each in records), keys=2))
    return sorted(rows, key=lambda record: (-record.cost, -record.mistakes))
