"""Tells input that was meant from a held key, a bounce, or a click whose target has gone.

One press cannot be told from a held key's first repeat when it arrives, but can a moment later:
only a held key comes again faster than anyone taps.
"""

from enum import Enum, auto
from typing import NamedTuple

from textual.message import Message

FASTEST_TAP = 0.115  # seconds; a held key repeats every 30 to 90 ms, a finger every 140 at most
LATEST_REPEAT = 1.1  # a held key first repeats after 0.25 s to 1 s
LONGEST_CUT = 1.2  # a slow link may pause this long within one key

DOUBLE_CLICK = 0.5
SECOND_THOUGHTS = 2.0  # how long a control that plays stays deaf to a click meant for another
_SLIP = 2  # cells


def now() -> float:
    """By the clock that stamps events, which differs between systems."""
    return Message().time


class Verdict(Enum):
    MEANT = auto()
    UNSURE = auto()  # meant, unless it comes again within FASTEST_TAP
    REPEAT = auto()


class KeyGuard:
    def __init__(self, started: float) -> None:
        # The Enter that started the program may be held still.
        self._key, self._time = "enter", started - FASTEST_TAP

    def judge(self, key: str, time: float) -> Verdict:
        is_same, gap = key == self._key, time - self._time
        self._key, self._time = key, time
        if not is_same or gap > LATEST_REPEAT:
            return Verdict.MEANT
        return Verdict.REPEAT if gap < FASTEST_TAP else Verdict.UNSURE


class Click(NamedTuple):
    x: int
    y: int
    time: float
    target: object

    def is_echo_of(self, earlier: "Click", *, plays: bool) -> bool:
        is_near = max(abs(self.x - earlier.x), abs(self.y - earlier.y)) <= _SLIP
        return is_near and self.time - earlier.time < (SECOND_THOUGHTS if plays else DOUBLE_CLICK)
