"""Tells input that was meant from a held key, a repeated click, or a move made blind.

No move can be undone, so each of these guards must pass it. They judge by the times at which
events arrived, and do no I/O.
"""

from enum import Enum, auto
from math import inf
from typing import NamedTuple

from textual.geometry import Region

from bj_tui.clock import Clock
from bj_tui.ui.input.timing import (
    DOUBLE_CLICK,
    FASTEST_TAP,
    IMPATIENT_CLICK,
    LATEST_REPEAT,
    LONGEST_CUT,
    REACTION,
)

_SLIP = 2  # cells that the pointer may move between two clicks at the same spot


class KeyVerdict(Enum):
    MEANT = auto()
    UNSURE = auto()  # meant, unless it comes again within the guard's `fastest_tap`
    REPEAT = auto()  # the key is being held down
    LEFT_OVER = auto()  # the Enter that started the program, still held down


class HeldKeyGuard:
    """Recognises a key that is being held down.

    A second press cannot be told from a held key's first repeat when it arrives, but can a moment
    later: only a held key comes again faster than anyone taps.
    """

    def __init__(self, started: float) -> None:
        self.fastest_tap = FASTEST_TAP
        self.restart(started)

    def restart(self, time: float) -> None:
        """Start as if Enter had just been pressed: the one that started the program may be held."""
        self._key, self._time, self._is_first_key = "enter", time - self.fastest_tap, True

    def judge(self, key: str, time: float) -> KeyVerdict:
        """Judge a key that arrived at this time. Every key must be passed in, in order."""
        is_same, gap = key == self._key, time - self._time
        self._key, self._time = key, time
        if not is_same or gap > LATEST_REPEAT:
            self._is_first_key = False
            return KeyVerdict.MEANT
        if gap >= self.fastest_tap:
            return KeyVerdict.UNSURE
        return KeyVerdict.LEFT_OVER if self._is_first_key else KeyVerdict.REPEAT


class Click(NamedTuple):
    x: int
    y: int
    time: float
    target: object  # the widget that was there
    button: Region  # the cells of that widget if it is a button of the table, or else none

    def repeats(self, earlier: "Click", chips_shown_at: float) -> bool:
        """Return whether this click came soon after the earlier one, at about the same place."""
        is_near = max(abs(self.x - earlier.x), abs(self.y - earlier.y)) <= _SLIP
        if not self.button:
            return is_near and self.time - earlier.time < DOUBLE_CLICK
        is_soon = self.time < max(earlier.time + IMPATIENT_CLICK, chips_shown_at + REACTION)
        # A thumb does not land on the same cell twice.
        return is_soon and (is_near or earlier.button.contains(self.x, self.y))


class DecisionGuard:
    """Lets a key or click play only on a decision that the player could see."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._painted_at = self._first_painted_at = inf
        self._escaped_at = -inf
        self._last_click: tuple[object, float] = None, -inf

    def forget_paint(self) -> None:
        """Let nothing play until the next paint, because the screen is out of date."""
        self._painted_at = inf

    def note_paint(self) -> None:
        """Note that the current decision is on the screen, if that is news."""
        self._painted_at = min(self._painted_at, self._clock.monotonic())
        self._first_painted_at = min(self._first_painted_at, self._painted_at)

    def was_painted(self, time: float) -> bool:
        """Return whether the current decision was on the screen at that time."""
        return time > self._painted_at

    def was_ever_painted(self, time: float) -> bool:
        """Return whether the table had been on the screen at all by that time."""
        return time > self._first_painted_at

    def follows_escape(self, key: str, time: float) -> bool:
        """Return whether this key may be the second half of Alt and a key, cut by a slow link.

        Every key must be passed in, in order.
        """
        escaped_at, self._escaped_at = self._escaped_at, time if key == "escape" else -inf
        return time - escaped_at < LONGEST_CUT

    def is_double_click(self, turn: object, time: float) -> bool:
        """Return whether this click is the second half of one that ended the turn before."""
        earlier_turn, earlier_time = self._last_click
        if turn != earlier_turn and time - earlier_time < DOUBLE_CLICK:
            return True
        self._last_click = turn, time
        return False
