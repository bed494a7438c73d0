"""One value out of a few."""

from collections.abc import Sequence
from typing import Any

from textual.binding import Binding
from textual.content import Content
from textual.widgets import Select


class Choice(Select[Any], inherit_bindings=False):
    """Left and Right turn it, and Up and Down are left to the form around it."""

    BINDINGS = [
        Binding("enter,space", "show_overlay"),
        Binding("left", "turn(-1)"),
        Binding("right", "turn(1)"),
    ]

    def __init__(self, options: Sequence[tuple[str, Any]], value: Any) -> None:
        prompts = [(Content(label), each) for label, each in options]
        super().__init__(prompts, value=value, allow_blank=False, compact=True)
        self.values = [each for _label, each in options]

    def action_turn(self, step: int) -> None:
        self.value = self.values[(self.values.index(self.value) + step) % len(self.values)]
