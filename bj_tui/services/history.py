"""Finished rounds, played again from their facts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bj_tui.game.position import Position
from bj_tui.services.casino import Casino
from bj_tui.services.sessions import Sessions
from bj_tui.storage.records import Round
from bj_tui.storage.rows import Entry


class Played(NamedTuple):
    entry: Entry
    round: Round
    position: Position  # at its end


def chosen_entries(casino: Casino, name: str | None, *, every: bool) -> list[Entry]:
    """The named session, or all of them, or else the one played last."""
    if name is not None:
        return [Sessions(casino).find(name)]
    return casino.saves.entries() if every else list(filter(None, [casino.saves.latest()]))


def played(entry: Entry, round: Round) -> Played:
    return Played(entry, round, round.replay(entry.state.setup.rules).game.position)


def played_rounds(casino: Casino, entries: Sequence[Entry]) -> Iterator[Played]:
    return (played(entry, round) for entry in entries for round in casino.saves.history(entry))
