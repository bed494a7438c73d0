"""Spaced repetition: what is missed or slow comes back sooner, and what is mastered later."""

from collections.abc import Sequence
from random import Random

from pydantic import BaseModel, ConfigDict, Field

DAY = 24 * 60 * 60
# By level. A little under whole days, so that yesterday evening's work is due this evening.
WAITS = (0, 0.8 * DAY, 2.8 * DAY, 6.8 * DAY, 20.8 * DAY, 59.8 * DAY)
RUNS_KEPT = 200


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Skill(_Stored):
    level: int = Field(ge=0, lt=len(WAITS))
    due: float  # seconds since the epoch


class DrillRun(_Stored):
    started: float
    mode: str
    answers: int = Field(default=0, ge=0)
    right: int = Field(default=0, ge=0)
    seconds: float = 0

    @property
    def accuracy(self) -> float:
        return self.right / max(self.answers, 1)

    @property
    def pace(self) -> float:
        return self.seconds / max(self.answers, 1)

    def after(self, right: bool, seconds: float) -> "DrillRun":
        return DrillRun(
            started=self.started,
            mode=self.mode,
            answers=self.answers + 1,
            right=self.right + right,
            seconds=self.seconds + seconds,
        )


class Progress(_Stored):
    """All that is kept of one drill."""

    skills: dict[str, Skill] = {}
    runs: tuple[DrillRun, ...] = ()

    def after(self, item: str, run: DrillRun, *, right: bool, slow: bool, now: float) -> "Progress":
        skill = self.skills.get(item, Skill(level=0, due=now))
        if not right or slow:
            level = max(skill.level - 1, 0) if right else 0
            skill = Skill(level=level, due=now + WAITS[level])
        elif skill.due <= now:  # an answer ahead of its time proves nothing new
            level = min(skill.level + 1, len(WAITS) - 1)
            skill = Skill(level=level, due=now + WAITS[level])
        others = [other for other in self.runs if other.started != run.started]
        return Progress(skills={**self.skills, item: skill}, runs=(*others, run)[-RUNS_KEPT:])

    def due(self, now: float) -> int:
        return sum(skill.due <= now for skill in self.skills.values())

    def choose(self, items: Sequence[str], count: int, now: float, chance: Random) -> list[str]:
        """First what is due, weakest first; then what is new; then what falls due soonest."""

        def urgency(item: str) -> tuple[float, ...]:
            if (skill := self.skills.get(item)) is None:
                return (1,)
            return (0, skill.level) if skill.due <= now else (2, skill.due)

        ranked = sorted(chance.sample(items, len(items)), key=urgency)
        chosen = (ranked * count)[:count]
        return chance.sample(chosen, len(chosen))
