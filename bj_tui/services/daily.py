"""The day's shoe: starting it, and scoring it on its decisions."""

from datetime import date, timedelta
from itertools import count
from typing import TYPE_CHECKING, Literal, NamedTuple

from bj_tui.game import daily
from bj_tui.game.money import DOLLAR
from bj_tui.parsing.names import unused_name
from bj_tui.services.context import Context
from bj_tui.services.grader import Grader
from bj_tui.services.sessions import Sessions, first_state
from bj_tui.services.table import TableService
from bj_tui.storage.drill_progress import load_progress, update_progress
from bj_tui.storage.records import Setup
from bj_tui.storage.rows import SavedSession
from bj_tui.training.schedule import DrillRun, Progress

if TYPE_CHECKING:
    from bj_tui.training.grading import Mistake

_PROGRESS = "daily"  # scores are kept among the drills, so that they outlive their sessions
_BUY_IN = 2000 * DOLLAR  # covers four doubled hands in every round

Mark = Literal["right", "wrong", "looked_up"]


class Score(NamedTuple):
    day: date
    marks: list[Mark]  # a round each
    misses: list[tuple[int, "Mistake"]]  # with their rounds
    counted: int  # the rounds that were right the first time that this day was played
    streak: int  # of days, up to this one


class Daily:
    def __init__(self, context: Context) -> None:
        self._context, self._saves = context, context.saves

    def open(self) -> TableService:
        day, sessions = self._context.clock.now().date(), Sessions(self._context)
        for entry in self._saves.entries():
            if entry.state.setup.day == day:
                return sessions.resume(entry.name)
        setup = Setup(table="classic", rules=daily.RULES, buy_in_cents=_BUY_IN, day=day)
        name = unused_name(f"daily-{day}", self._saves.names())
        return sessions.resume(self._saves.create(name, first_state(setup)).name)

    def score(self, session: str) -> Score:
        """Of a finished shoe. It counts any that a dropped link left unscored, too."""
        entry, counted = Sessions(self._context).find(session), self._counted()
        marks, misses = self._marked(entry)
        for each in self._saves.entries():
            if each.state.is_over and str(each.state.setup.day) not in counted:
                self._count(each, marks if each.id == entry.id else self._marked(each)[0])
        counted = self._counted()
        day = entry.state.setup.day
        assert day is not None
        streak = next(days for days in count() if str(day - timedelta(days)) not in counted)
        return Score(day, marks, misses, counted[str(day)], streak)

    def _counted(self) -> dict[str, int]:
        runs = load_progress(self._saves, _PROGRESS).runs
        return {run.mode: run.right for run in reversed(runs)}

    def _count(self, entry: SavedSession, marks: list[Mark]) -> None:
        day, right = str(entry.state.setup.day), marks.count("right")
        run = DrillRun(started=entry.played_at, mode=day, answers=daily.ROUNDS, right=right)
        update_progress(self._saves, _PROGRESS, lambda kept: Progress(runs=(*kept.runs, run)))

    def _marked(self, entry: SavedSession) -> tuple[list[Mark], list[tuple[int, "Mistake"]]]:
        grader = Grader(entry, self._context.strategy)
        marks: list[Mark] = []
        misses = []
        for round in self._saves.history(entry):
            mistakes = grader.mistakes(round)
            misses += [(round.number, mistake) for mistake in mistakes]
            looked_up = any(move.hinted for move in round.moves)
            marks.append("wrong" if mistakes else "looked_up" if looked_up else "right")
        return marks, misses
