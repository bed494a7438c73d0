"""Chooses which of the table's keys its footer lists, so that they fit in one row."""

from collections.abc import Callable
from dataclasses import replace

from rich.cells import cell_len
from textual.binding import ActiveBinding, Binding

_MOST_NEEDED_FIRST = (
    *("menu", "hint", "side_bets", "help", "coach", "watch", "quit", "review", "train", "count"),
)
_GAP = 2


def keys_that_fit(
    bindings: dict[str, ActiveBinding], width: int, label_of: Callable[[Binding], str]
) -> dict[str, ActiveBinding]:
    """Return the bindings, with the least needed hidden until the rest fit this width."""
    shown = {
        each.binding.id: each.binding for each in reversed(bindings.values()) if each.binding.show
    }
    room, kept = width - 1 + _GAP, set()
    for name in filter(shown.__contains__, _MOST_NEEDED_FIRST):
        if (
            needed := cell_len(f"{label_of(shown[name])} {shown[name].description}") + _GAP
        ) <= room:
            room -= needed
            kept.add(name)
    return {
        key: each._replace(binding=replace(each.binding, show=each.binding.id in kept))
        for key, each in bindings.items()
    }
