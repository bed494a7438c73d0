"""The daily challenge: starting it, and scoring it on its decisions."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING, Literal, NamedTuple

from bj_tui.game import daily
from bj_tui.game.money import DOLLAR
from bj_tui.game.position import Action
from bj_tui.parsing.names import unused_name
from bj_tui.services.context import Context
from bj_tui.services.grader import Grader, ReplayStep
from bj_tui.services.sessions import Sessions, find_session, first_state
from bj_tui.services.streaks import ONE_DAY, Streaks
from bj_tui.services.table import TableService
from bj_tui.storage.drill_progress import load_progress, update_progress
from bj_tui.storage.records import Setup
from bj_tui.storage.round_records import Round
from bj_tui.storage.rows import SavedSession
from bj_tui.training.schedule import DrillRun, Progress

if TYPE_CHECKING:
    from bj_tui.training.grading import Advice, Mistake

# Scores are saved with the drills, to outlive their sessions.
_SCORES = "daily, by local date"
_UTC_SCORES = "daily"  # those of release 2, which changed the day at midnight UTC
_BUY_IN = 2000 * DOLLAR  # covers four doubled hands in every round

Mark = Literal["right", "wrong", "looked_up"]


class Miss(NamedTuple):
    """A decision that cost its round the point: a mistake, or a move that was looked up."""

    round: int
    advice: "Advice"
    chosen: Action
    mistake: "Mistake | None"


class Score(NamedTuple):
    """The result of one finished daily challenge."""

    day: date
    marks: list[Mark]  # one for each round
    misses: list[Miss]
    calendar: Mapping[date, int]  # for each day played, the rounds right on the first try
    streak: int  # the consecutive days played, ending with this one
    best_streak: int
    next_at: float  # when the next challenge can be played, in Unix time. It may be past

    @property
    def right(self) -> int:
        """The rounds that were right on this try."""
        return self.marks.count("right")

    @property
    def counted(self) -> int:
        """The rounds that were right the first time that this day was played."""
        return self.calendar[self.day]


class Today(NamedTuple):
    """How far the player has got with the challenge that `Daily.open` would open."""

    rounds: int  # finished
    right: int | None  # the score that counts, once there is one
    streak: int  # the consecutive days played, if it is not too late to add to them
    is_yesterdays: bool = False
    seconds_to_next: float = 0  # once it is finished


class Daily:
    """Opens and scores daily challenges. The day is that of the player's own time zone."""

    def __init__(self, context: Context) -> None:
        self._context, self._saves, self._clock = context, context.saves, context.clock

    def open(self) -> TableService:
        """Return the table of yesterday's challenge if it was left half played, or else today's."""
        challenges, sessions = self._challenges(), Sessions(self._context)
        day = self._day_to_play(challenges, self._streaks(challenges))
        if saved := _challenge_of(day, challenges):
            return sessions.resume(saved.name)
        setup = Setup(table=daily.TABLE, rules=daily.RULES, buy_in_cents=_BUY_IN, day=day)
        name = unused_name(f"daily-{day}", self._saves.names())
        return sessions.resume(self._saves.create(name, first_state(setup)).name)

    def today(self) -> Today:
        """Return the state of the challenge that is on offer, without starting or grading it."""
        challenges = self._challenges()
        streaks = self._streaks(challenges)
        day = self._day_to_play(challenges, streaks)
        next_day = streaks.first_unplayed(day)
        streak = streaks.ending(next_day - ONE_DAY)
        if day in streaks.played:
            wait = self._clock.start_of(next_day) - self._clock.time()
            return Today(daily.ROUNDS, self._calendar().get(day), streak, seconds_to_next=wait)
        saved = _challenge_of(day, challenges)
        return Today(saved.state.rounds if saved else 0, None, streak, day < self._clock.today())

    def marks(self, session: str, after: int = 0) -> list[Mark]:
        """Return the marks of a challenge's finished rounds, leaving out the first `after`."""
        return self._grade(find_session(self._saves, session), after)[0]

    def score(self, session: str) -> Score:
        """Return the score of a finished challenge, and record it if it is the day's first try.

        Any other finished challenge that was never scored, as after a dropped connection, is
        recorded too, so that it is on the calendar.
        """
        saved, challenges = find_session(self._saves, session), self._challenges()
        (marks, misses), scored = self._grade(saved), self._calendar()
        for each in challenges:
            if each.state.is_over and each.state.setup.day not in scored:
                self._record_score(each, marks if each.id == saved.id else self._grade(each)[0])
        day, streaks = saved.state.setup.day, self._streaks(challenges)
        assert day is not None
        next_day = streaks.first_unplayed(self._day_to_play(challenges, streaks))
        # After a move westwards, or a game by release 2's UTC date, tomorrow's may be done too.
        last_day = day if day < self._clock.today() else streaks.first_unplayed(day) - ONE_DAY
        return Score(
            day,
            marks,
            misses,
            self._calendar(),
            streaks.ending(last_day),
            streaks.best,
            self._clock.start_of(next_day),
        )

    def replay(self, session: str, miss: Miss) -> tuple[list[ReplayStep], int]:
        """Return the replay of a miss's round, and the index of the step at which it was made."""
        saved = find_session(self._saves, session)
        round = next(each for each in self._saves.history(saved) if each.number == miss.round)
        steps = Grader(saved, self._context.strategy).steps(round)
        return steps, [step.advice and step.advice.position for step in steps].index(
            miss.advice.position
        )

    def _challenges(self) -> list[SavedSession]:
        return [saved for saved in self._saves.sessions() if saved.state.setup.day]

    def _day_to_play(self, challenges: Sequence[SavedSession], streaks: Streaks) -> date:
        today = self._clock.today()
        saved = _challenge_of(yesterday := today - ONE_DAY, challenges)
        was_begun = saved is not None and (saved.state.rounds or saved.state.mid_hand)
        return yesterday if was_begun and yesterday not in streaks.played else today

    def _streaks(self, challenges: Sequence[SavedSession]) -> Streaks:
        finished = {
            day for each in challenges if each.state.is_over and (day := each.state.setup.day)
        }
        return Streaks(self._calendar().keys() | finished, self._day_lost_to_utc())

    def _day_lost_to_utc(self) -> date | None:
        """Return the day that a player may have had to skip, on changing from UTC to local dates.

        East of Greenwich, release 2 dealt a morning's game under the day before.
        """
        runs = load_progress(self._saves, _UTC_SCORES).runs
        last = max(runs, key=lambda run: run.mode, default=None)
        if last and self._clock.is_ahead_of_utc(last.started):
            return date.fromisoformat(last.mode) + ONE_DAY
        return None

    def _calendar(self) -> dict[date, int]:
        """Return the score of the first try on each day."""
        runs = [
            run for key in (_UTC_SCORES, _SCORES) for run in load_progress(self._saves, key).runs
        ]
        return {date.fromisoformat(run.mode): run.right for run in reversed(runs)}

    def _record_score(self, saved: SavedSession, marks: list[Mark]) -> None:
        day, right = str(saved.state.setup.day), marks.count("right")
        run = DrillRun(started=saved.played_at, mode=day, answers=daily.ROUNDS, right=right)
        update_progress(self._saves, _SCORES, lambda progress: Progress(runs=(*progress.runs, run)))

    def _grade(self, saved: SavedSession, after: int = 0) -> tuple[list[Mark], list[Miss]]:
        """Return the mark of each round after this one, and the misses in those rounds."""
        grader = Grader(saved, self._context.strategy)
        marks: list[Mark] = []
        misses: list[Miss] = []
        for round in self._saves.history(saved):
            if round.number > after:
                found = _misses_in(round, grader)
                is_wrong = any(miss.mistake for miss in found)
                marks.append("wrong" if is_wrong else "looked_up" if found else "right")
                misses += found
        return marks, misses


def _challenge_of(day: date, challenges: Sequence[SavedSession]) -> SavedSession | None:
    return next((saved for saved in challenges if saved.state.setup.day == day), None)


def _misses_in(round: Round, grader: Grader) -> list[Miss]:
    if not any(move.hinted for move in round.moves):  # so the right moves' odds are not needed
        return [
            Miss(round.number, each.advice, each.action, each) for each in grader.mistakes(round)
        ]
    return [
        Miss(round.number, step.advice, step.chosen, step.mistake)
        for step in grader.steps(round)
        if step.advice and step.chosen and (step.mistake or step.hinted)
    ]
