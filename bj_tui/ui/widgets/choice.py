"""A drop-down list."""

from collections.abc import Sequence
from typing import Any

from textual.binding import Binding
from textual.content import Content
from textual.widgets import Select

from bj_tui.ui.steady_text import steady


class Choice(Select[Any], inherit_bindings=False):
    """Chooses one of a few values. Left and Right change it; Up and Down move around the form."""

    BINDINGS = [
        Binding("enter,space", "show_overlay"),
        Binding("left", "turn(-1)"),
        Binding("right", "turn(1)"),
    ]

    def __init__(self, options: Sequence[tuple[str, Any]], value: Any) -> None:
        prompts = [(Content(steady(label)), each) for label, each in options]
        super().__init__(prompts, value=value, allow_blank=False, compact=True)
        self.values = [each for _label, each in options]

    def action_turn(self, step: int) -> None:
        self.value = self.values[(self.values.index(self.value) + step) % len(self.values)]
