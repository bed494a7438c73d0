"""The standards by which a player can choose to have their moves graded."""

from typing import Literal

from bj_tui.training.counting import SystemName

Standard = Literal["basic", "perfect", "hi-lo", "count"]


def system_of(standard: Standard, chosen: SystemName) -> SystemName | None:
    """Return the counting system that a standard uses, if any. `chosen` is the player's own."""
    return chosen if standard == "count" else "hi-lo" if standard == "hi-lo" else None
