"""The twenty marks of the daily challenge. Each kind has its own shape as well as a colour."""

from collections.abc import Sequence

from bj_tui.game.daily import ROUNDS

_GRADED = {"right": ("●", "success"), "wrong": ("✗", "error"), "looked_up": ("?", "accent")}
_IN_PLAY = "◆", "accent"


def mark_spans(
    marks: Sequence[str], dealt: int = 0, *, ascii_only: bool = False
) -> list[tuple[str, str]]:
    """Return a sign and its ink for each round: those graded, those `dealt`, and those to come."""
    to_come = "." if ascii_only else "○", "muted"  # in ASCII, both circles would be an "o"
    ungraded = [_IN_PLAY if round < dealt else to_come for round in range(len(marks), ROUNDS)]
    return [*(_GRADED[mark] for mark in marks), *ungraded]
