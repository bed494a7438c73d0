"""Spaced repetition: what is missed or slow comes back sooner, and what is mastered later."""

from collections.abc import Sequence
from random import Random

from pydantic import BaseModel, ConfigDict, Field

DAY = 24 * 60 * 60
# The seconds until an item is due again, by level. They are a little under whole days, so that
# yesterday evening's work is due this evening.
WAITS = (0, 0.8 * DAY, 2.8 * DAY, 6.8 * DAY, 20.8 * DAY, 59.8 * DAY)
RUNS_KEPT = 200


class _Stored(BaseModel):
    """The base of the drills' saved records, which are frozen and allow no unknown field."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Skill(_Stored):
    """How well one item is known, and when it should next be asked."""

    level: int = Field(ge=0, lt=len(WAITS))
    due: float  # seconds since the epoch


class DrillRun(_Stored):
    """The score of one sitting at a drill."""

    started: float
    mode: str
    answers: int = Field(default=0, ge=0)
    right: int = Field(default=0, ge=0)
    seconds: float = 0

    @property
    def accuracy(self) -> float:
        """The share of the answers that were right."""
        return self.right / max(self.answers, 1)

    @property
    def pace(self) -> float:
        """The mean number of seconds for an answer."""
        return self.seconds / max(self.answers, 1)

    def after(self, right: bool, seconds: float) -> "DrillRun":
        """Return the run with one more answer."""
        return DrillRun(
            started=self.started,
            mode=self.mode,
            answers=self.answers + 1,
            right=self.right + right,
            seconds=self.seconds + seconds,
        )


class Progress(_Stored):
    """Everything that is saved about one drill: a skill for each item, and the latest runs."""

    skills: dict[str, Skill] = {}
    runs: tuple[DrillRun, ...] = ()

    def after(self, item: str, run: DrillRun, *, right: bool, slow: bool, now: float) -> "Progress":
        """Return the progress after an answer to `item`. `run` already includes that answer."""
        skill = self.skills.get(item, Skill(level=0, due=now))
        if not right or slow:
            level = max(skill.level - 1, 0) if right else 0
            skill = Skill(level=level, due=now + WAITS[level])
        elif skill.due <= now:  # a right answer before it is due proves nothing new
            level = min(skill.level + 1, len(WAITS) - 1)
            skill = Skill(level=level, due=now + WAITS[level])
        others = [other for other in self.runs if other.started != run.started]
        return Progress(skills={**self.skills, item: skill}, runs=(*others, run)[-RUNS_KEPT:])

    def due(self, now: float) -> int:
        """Return how many items are due."""
        return sum(skill.due <= now for skill in self.skills.values())

    def choose(self, items: Sequence[str], count: int, now: float, rng: Random) -> list[str]:
        """Choose `count` items to ask, and return them in random order.

        Items that are due have priority, the weakest first. Next come new items, and then those
        that will be due soonest. Items repeat if there are too few.
        """

        def urgency(item: str) -> tuple[float, ...]:
            if (skill := self.skills.get(item)) is None:
                return (1,)
            return (0, skill.level) if skill.due <= now else (2, skill.due)

        ranked = sorted(rng.sample(items, len(items)), key=urgency)
        chosen = (ranked * count)[:count]
        return rng.sample(chosen, len(chosen))
