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
        super().__init__(_prompts(options), value=value, allow_blank=False, compact=True)
        self.values = [each for _label, each in options]

    def offer(self, options: Sequence[tuple[str, Any]]) -> None:
        """Replace the options, and choose the first."""
        self.set_options(_prompts(options))
        self.values = [each for _label, each in options]

    def action_turn(self, step: int) -> None:
        self.value = self.values[(self.values.index(self.value) + step) % len(self.values)]


def _prompts(options: Sequence[tuple[str, Any]]) -> list[tuple[Content, Any]]:
    return [(Content(steady(label)), each) for label, each in options]
