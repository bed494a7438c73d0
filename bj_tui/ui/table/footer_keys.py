"""Chooses which of the table's keys its footer lists, so that they fit in one row."""

from collections.abc import Callable, Container
from dataclasses import replace

from rich.cells import cell_len
from textual.binding import ActiveBinding, Binding

Bindings = dict[str, ActiveBinding]

_MOST_NEEDED_FIRST = (
    *("menu", "help", "say", "hint", "side_bets", "coach", "watch"),
    *("quit", "review", "train", "count"),
)
_GAP = 2


def relabelled(bindings: Bindings, name: str, description: str) -> Bindings:
    """Return the bindings, with another description for this command."""
    return bindings | {
        key: each._replace(binding=replace(each.binding, description=description))
        for key, each in bindings.items()
        if each.binding.id == name
    }


def keys_that_fit(
    bindings: Bindings, width: int, label_of: Callable[[Binding], str], hidden: Container[str]
) -> Bindings:
    """Return the bindings, with the `hidden` and the least needed left out of the footer."""
    shown = {
        each.binding.id: each.binding for each in reversed(bindings.values()) if each.binding.show
    }
    room, kept = width - 1 + _GAP, set()
    for name in (each for each in _MOST_NEEDED_FIRST if each in shown and each not in hidden):
        needed = cell_len(f"{label_of(shown[name])} {shown[name].description}") + _GAP
        if needed <= room:
            room -= needed
            kept.add(name)
    return {
        key: each._replace(binding=replace(each.binding, show=each.binding.id in kept))
        for key, each in bindings.items()
    }
