"""The days on which the daily challenge was finished, and the streaks that they make."""

from collections.abc import Set
from datetime import date, timedelta
from typing import NamedTuple

ONE_DAY = timedelta(1)


class Streaks(NamedTuple):
    """The days that were played. An `excused` day that was not is skipped, and breaks no streak."""

    played: Set[date]
    excused: date | None = None

    def ending(self, day: date) -> int:
        """Return how many days in a row were played, ending with this one."""
        length = 0
        while day in self.played or day == self.excused:
            length, day = length + (day in self.played), day - ONE_DAY
        return length

    @property
    def best(self) -> int:
        """The length of the longest streak."""
        last_days = (day for day in self.played if day + ONE_DAY not in self.played)
        return max(map(self.ending, last_days), default=0)

    def first_unplayed(self, day: date) -> date:
        """Return this day or, if it was played, the first one after it that was not."""
        while day in self.played:
            day += ONE_DAY
        return day
