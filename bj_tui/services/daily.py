"""The daily challenge: starting it, and scoring it on its decisions."""

from collections.abc import Container
from datetime import date, timedelta
from itertools import count
from typing import TYPE_CHECKING, Literal, NamedTuple

from bj_tui.game import daily
from bj_tui.game.money import DOLLAR
from bj_tui.parsing.names import unused_name
from bj_tui.services.context import Context
from bj_tui.services.grader import Grader
from bj_tui.services.sessions import Sessions, find_session, first_state
from bj_tui.services.table import TableService
from bj_tui.storage.drill_progress import load_progress, update_progress
from bj_tui.storage.records import Setup
from bj_tui.storage.rows import SavedSession
from bj_tui.training.schedule import DrillRun, Progress

if TYPE_CHECKING:
    from bj_tui.training.grading import Mistake

_PROGRESS_KEY = "daily"  # scores are saved with the drills, to outlive their sessions
_BUY_IN = 2000 * DOLLAR  # covers four doubled hands in every round

Mark = Literal["right", "wrong", "looked_up"]


class Score(NamedTuple):
    """The result of one finished daily challenge."""

    day: date
    marks: list[Mark]  # one for each round
    misses: list[tuple[int, "Mistake"]]  # each mistake, with the number of its round
    counted: int  # the rounds that were right the first time that this day was played
    streak: int  # the consecutive days played, ending with this one


class Today(NamedTuple):
    """How far the player has got with today's challenge."""

    rounds: int  # finished
    right: int | None  # the score that counts, once there is one
    streak: int  # the consecutive days played, ending today or yesterday


class Daily:
    """Opens and scores daily challenges."""

    def __init__(self, context: Context) -> None:
        self._context, self._saves = context, context.saves

    def open(self) -> TableService:
        """Return the table of today's challenge, starting it if it is new."""
        day, sessions = self._date(), Sessions(self._context)
        for saved in self._saves.sessions():
            if saved.state.setup.day == day:
                return sessions.resume(saved.name)
        setup = Setup(table="classic", rules=daily.RULES, buy_in_cents=_BUY_IN, day=day)
        name = unused_name(f"daily-{day}", self._saves.names())
        return sessions.resume(self._saves.create(name, first_state(setup)).name)

    def today(self) -> Today:
        """Return the state of today's challenge, without starting or grading it."""
        day, scores = self._date(), self._recorded_scores()
        states = [saved.state for saved in self._saves.sessions() if saved.state.setup.day]
        played = scores.keys() | {str(state.setup.day) for state in states if state.is_over}
        if str(day) in played:
            return Today(daily.ROUNDS, scores.get(str(day)), _streak(played, day))
        rounds = next((state.rounds for state in states if state.setup.day == day), 0)
        return Today(rounds, None, _streak(played, day - timedelta(1)))

    def score(self, session: str) -> Score:
        """Return the score of a finished challenge, and record it if it is the day's first try.

        Any other finished challenge that was never scored, as after a dropped connection, is
        recorded too, so that it counts towards the streak.
        """
        saved, scores = find_session(self._saves, session), self._recorded_scores()
        marks, misses = self._grade(saved)
        for each in self._saves.sessions():
            if each.state.is_over and str(each.state.setup.day) not in scores:
                self._record_score(each, marks if each.id == saved.id else self._grade(each)[0])
        scores = self._recorded_scores()
        day = saved.state.setup.day
        assert day is not None
        return Score(day, marks, misses, scores[str(day)], _streak(scores, day))

    def _date(self) -> date:
        return self._context.clock.now().date()

    def _recorded_scores(self) -> dict[str, int]:
        """Return the score of the first try on each day, by ISO date."""
        runs = load_progress(self._saves, _PROGRESS_KEY).runs
        return {run.mode: run.right for run in reversed(runs)}

    def _record_score(self, saved: SavedSession, marks: list[Mark]) -> None:
        day, right = str(saved.state.setup.day), marks.count("right")
        run = DrillRun(started=saved.played_at, mode=day, answers=daily.ROUNDS, right=right)
        update_progress(
            self._saves, _PROGRESS_KEY, lambda progress: Progress(runs=(*progress.runs, run))
        )

    def _grade(self, saved: SavedSession) -> tuple[list[Mark], list[tuple[int, "Mistake"]]]:
        """Return the mark of each round, and each mistake with the number of its round."""
        grader = Grader(saved, self._context.strategy)
        marks: list[Mark] = []
        misses = []
        for round in self._saves.history(saved):
            mistakes = grader.mistakes(round)
            misses += [(round.number, mistake) for mistake in mistakes]
            looked_up = any(move.hinted for move in round.moves)
            marks.append("wrong" if mistakes else "looked_up" if looked_up else "right")
        return marks, misses


def _streak(played: Container[str], last: date) -> int:
    """Return how many days in a row, ending with `last`, are among these ISO dates."""
    return next(days for days in count() if str(last - timedelta(days)) not in played)
