"""Review: grades finished rounds into the cache, and answers questions from it."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, repeat
from math import sqrt
from typing import NamedTuple

from bj_tui.game.money import Cents
from bj_tui.game.seats import FIRST_PLAYER, PlayerId
from bj_tui.services.context import Context
from bj_tui.services.expectation import SideBetCost, is_timing_cached, side_bet_cost, timing_gain
from bj_tui.services.grader import Grader, ReplayStep, check_totals
from bj_tui.services.history import PlayedRound, as_played, attended_rounds
from bj_tui.services.sessions import Sessions, find_session
from bj_tui.settings import Settings
from bj_tui.storage.grades import GradedRow, Grades
from bj_tui.storage.rows import SavedSession
from bj_tui.training.bests import Bests
from bj_tui.training.exposure import cents_in
from bj_tui.training.tallies import CellRecord, Filter, Tally, Totals, merge_rows

ROUND_DEVIATION = 1.14  # standard deviation of one round, in bets (the Wizard of Odds' figure)
ENOUGH_ROUNDS = 30  # below this, luck is too far from a bell curve to rate

_BATCH_ROUNDS = 200
_FIRST_BATCH_ROUNDS = 25  # so that the screen soon has something to show
_REFRESH_SECONDS = 1


class CountingGains(NamedTuple):
    """The expected value of each part of a counter's play, whatever the cards then did."""

    timing: Cents  # from betting more when the shoe was good
    index_plays: Cents  # from departing from the chart
    off_ramp: Cents  # from bets that departed from the ramp; negative if they cost money


@dataclass(frozen=True)
class Overview:
    """A player's results, split into the house edge, mistakes and luck."""

    totals: Totals
    table_edge: Cents  # what the tables' edge takes from the first bets; negative where it costs
    side_bets: list[SideBetCost]
    counting: CountingGains | None  # None unless the player counts
    rebuys: int
    bests: Bests
    is_counting_pending: bool = False  # the player counts, but `counting` is not ready yet

    @property
    def is_empty(self) -> bool:
        """Whether the player has neither played nor watched a round."""
        return not (self.totals.rounds or self.totals.watched or self.totals.tournament_rounds)

    @property
    def is_only_tournaments(self) -> bool:
        """Whether every round was played for tournament chips, which leaves no money to show."""
        return not (self.is_empty or self.totals.rounds or self.totals.watched)

    @property
    def edge(self) -> Cents:
        """The expected result of all the bets, side bets included."""
        return self.table_edge + sum(each.expected for each in self.side_bets)

    @property
    def luck(self) -> Cents:
        """The part of the result that the edge and mistakes do not explain."""
        return self.totals.net - self.edge + self.totals.cost

    @property
    def pure_luck(self) -> Cents:
        """The luck, less what counting was expected to earn."""
        earned = self.counting.timing + self.counting.index_plays if self.counting else 0
        return self.luck - earned

    @property
    def luck_deviations(self) -> float | None:
        """The pure luck in standard deviations, or None if there are too few rounds to say."""
        if self.totals.rounds < ENOUGH_ROUNDS:
            return None
        variance = ROUND_DEVIATION**2 * self.totals.squared_bets
        return self.pure_luck / sqrt(variance + sum(each.variance for each in self.side_bets))


class Timeline(NamedTuple):
    """Money over time: one session's bankroll, or the running result of several."""

    points: list[Cents]  # before the first round, and after each
    rebuys: list[int]  # the points that a rebuy followed
    is_bankroll: bool  # False for the running result of several sessions


class ListedRound(NamedTuple):
    """A row of the list of rounds: the round, and how many mistakes the player made in it."""

    played: PlayedRound
    mistakes: int


class Review:
    """The results and mistakes of one player in each of some sessions.

    Each session's `player_id` says which player. The answers cover only the rounds graded so far,
    so run `grade_backlog` first.
    """

    def __init__(
        self, context: Context, settings: Settings, sessions: Sequence[SavedSession]
    ) -> None:
        self._settings = settings
        self._context, self._grades = context, Grades(context.cache)
        self.sessions = list(sessions)
        self.rounds = sum(saved.state.rounds for saved in sessions)

    def backlog(self) -> int:
        """Return how many rounds are still to be graded."""
        return sum(max(saved.state.rounds - tally.newest, 0) for saved, tally in self._tallies())

    def grade_backlog(self) -> Iterator[int]:
        """Grade the backlog in batches, yielding the size of each. Stopping loses no work."""
        sizes = chain([_FIRST_BATCH_ROUNDS], repeat(_BATCH_ROUNDS))
        for saved, tally in self._tallies():
            grader, after = self.grader(saved), tally.newest
            while after < saved.state.rounds and (
                batch := self._context.saves.page(saved, after, next(sizes))
            ):
                # Another process may be grading too, so the cache says where to continue.
                after = self._grades.add(saved, after, batch[-1].number, grader.grade(batch)).newest
                yield len(batch)

    def overview(self, *, waits: bool = True) -> Overview:
        """Return the totals of all the sessions together.

        Unless it `waits`, a counter's gains are left in luck if they would be slow to work out.
        """
        tallies, totals, edge, rebuys = self._tallies(), Totals(), 0, 0
        side_bets = []
        for saved, tally in tallies:
            rules, player = saved.state.setup.rules, saved.state.players[saved.player_id]
            totals = totals.plus(tally.totals, check_totals(player.checks))
            if tally.totals.rounds:
                edge -= round(self._house_edge(saved) * tally.totals.first_bets)
            side_bets += [
                side_bet_cost(self._context.cache, rules, each) for each in tally.side_bets
            ]
            rebuys += player.rebuys
        has_counted = totals.bets_checked or totals.running_checks or totals.true_checks
        is_counter = bool(has_counted or self._settings.is_counting)
        is_pending = is_counter and not (waits or self._is_counting_cached())
        return Overview(
            totals,
            edge,
            [*map(SideBetCost._make, merge_rows(side_bets, keys=1))],
            self.counting() if is_counter and not is_pending else None,
            rebuys,
            _best_of([tally.bests for _saved, tally in tallies]),
            is_pending,
        )

    def counting(self) -> CountingGains:
        """Return what the timing of the bets and the index plays were expected to earn."""
        timing = index_plays = off_ramp = 0.0
        for saved, tally in self._tallies():
            cache, rules = self._context.cache, saved.state.setup.rules
            timing += timing_gain(cache, rules, tally.bets)
            index_plays += tally.totals.index_gain
            if tally.totals.bets_off_ramp:
                off_ramp += timing_gain(cache, rules, tally.above_ramp)
                off_ramp -= self._house_edge(saved) * cents_in(tally.above_ramp)
        return CountingGains(round(timing), round(index_plays), round(off_ramp))

    def timeline(self) -> Timeline:
        """Return the money after each round."""
        rows = self._grades.timeline(self.sessions)
        rebuys = [index for index, (_, _, rebuy) in enumerate(rows) if rebuy]
        if len(self.sessions) != 1:
            return Timeline(list(accumulate((row[0] for row in rows), initial=0)), rebuys, False)
        [saved] = self.sessions
        return Timeline([saved.state.setup.buy_in_cents, *(row[1] for row in rows)], rebuys, True)

    def cells(self) -> list[CellRecord]:
        """Return the record of each chart cell. A cell may have one record from each session."""
        return [record for _entry, tally in self._tallies() for record in tally.cells]

    def listing(self, only: Filter, start: int, size: int) -> tuple[int, list[ListedRound]]:
        """Return how many rounds pass the filter, and one page of them, newest first."""
        count, rows = self._grades.listing(self.sessions, only, start, size)
        by_id, listed = {saved.id: saved for saved in self.sessions}, []
        for run in _consecutive_runs(rows):
            saved, mistakes = by_id[run[0].session], {row.number: row.mistakes for row in run}
            page = self._context.saves.page(saved, run[-1].number - 1, len(run))
            for round, owner in attended_rounds(saved, reversed(page)):
                listed.append(
                    ListedRound(as_played(saved, round, owner), mistakes.get(round.number, 0))
                )
        return count, listed

    def replay(self, listed: ListedRound) -> list[ReplayStep]:
        """Return the steps of a listed round's replay."""
        return self.grader(listed.played.saved).steps(listed.played.round)

    def grader(self, saved: SavedSession) -> Grader:
        """Return a grader for this session's player."""
        return Grader(saved, self._context.strategy, every_index=self._settings.uses_every_index)

    def _tallies(self) -> list[tuple[SavedSession, Tally]]:
        return [(saved, self._grades.tally(saved)) for saved in self.sessions]

    def _is_counting_cached(self) -> bool:
        return all(
            is_timing_cached(self._context.cache, saved.state.setup.rules)
            for saved, tally in self._tallies()
            if any(tally.bets)
        )

    def _house_edge(self, saved: SavedSession) -> float:
        return self._context.strategy.chart(saved.state.setup.rules).house_edge


def _best_of(bests: Sequence[Bests]) -> Bests:
    """Return the highest figure for each record."""
    return Bests._make(max(figures) for figures in zip(Bests(), *bests, strict=True))


def _consecutive_runs(rows: Sequence[GradedRow]) -> list[list[GradedRow]]:
    """Group rows, newest first, into runs of consecutive rounds that one query can read."""
    runs: list[list[GradedRow]] = []
    for row in rows:
        if runs and (runs[-1][-1].session, runs[-1][-1].number) == (row.session, row.number + 1):
            runs[-1].append(row)
        else:
            runs.append([row])
    return runs


class Findings(NamedTuple):
    """Everything that the Review screen shows, for the rounds graded so far."""

    review: Review
    overview: Overview
    timeline: Timeline
    cells: list[CellRecord]
    backlog: int  # rounds still to be graded


class Reviews:
    """Prepares reviews while reporting progress, for a screen that fills in as grading goes."""

    def __init__(self, context: Context, settings: Settings) -> None:
        self._context, self._settings = context, settings

    def findings(
        self, session: str | None, player_id: PlayerId = FIRST_PLAYER
    ) -> Generator[Findings | None, None, None]:
        """Grade one session or, for None, all solo sessions, and yield the findings so far.

        Findings come about once a second, and when all is graded. In between it yields None after
        each batch, so that the caller can stop. A counter's gains may follow in one more.
        """
        if session is None:
            sessions = Sessions(self._context).solo_sessions()
        else:
            sessions = [find_session(self._context.saves, session, player_id)]
        for saved in sessions:
            Grades(self._context.cache).verify(saved)
        review = Review(self._context, self._settings, sessions)

        def current_findings(backlog: int, *, waits: bool = False) -> Findings:
            overview = review.overview(waits=waits)
            return Findings(review, overview, review.timeline(), review.cells(), backlog)

        due = self._context.clock.monotonic() + _REFRESH_SECONDS / 4
        for _graded in review.grade_backlog():
            if self._context.clock.monotonic() < due:
                yield None
            else:
                yield current_findings(review.backlog())
                due = self._context.clock.monotonic() + _REFRESH_SECONDS
        yield (graded := current_findings(0))
        if graded.overview.is_counting_pending:
            yield current_findings(0, waits=True)


def costliest(records: Sequence[CellRecord]) -> list[CellRecord]:
    """Return one record for each cell with mistakes, hinted or not, costliest first."""
    return [record for record in merged(records) if record.mistakes]


def merged(records: Sequence[CellRecord]) -> list[CellRecord]:
    """Return one record for each cell, costliest first."""
    rows = map(
        CellRecord._make, merge_rows((each._replace(hinted=False) for each in records), keys=2)
    )
    return sorted(rows, key=lambda record: (-record.cost, -record.mistakes))
