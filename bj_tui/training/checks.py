"""Count checks, in which the table asks the player for the count."""

from typing import Literal

from bj_tui.game.position import Position
from bj_tui.training.counting import System

Asked = Literal["running", "true"]


def what_to_ask(system: System) -> tuple[Asked, ...]:
    """Return the counts to ask for. An unbalanced system has no true count."""
    return ("running",) if system.deck_total else ("running", "true")


def correct_answer(asked: Asked, system: System, position: Position) -> float:
    """Return the correct answer to a count check."""
    return system.reading(position) if asked == "true" else system.count(position).running


def is_right(asked: Asked, answer: float, truth: float) -> bool:
    """Return whether the answer is close enough.

    A running count must be exact. A true count depends on judging the discard tray by eye, so it
    may be off by 1, or by a fifth if that is more.
    """
    return abs(answer - truth) <= (max(1, abs(truth) / 5) if asked == "true" else 0)
