"""Rebuilds damaged saves from all that can still be read, and accounts for what could not."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from bj_tui.storage.database import Connection, Damage, connection, new_database
from bj_tui.storage.files import file_errors
from bj_tui.storage.names import unused_name
from bj_tui.storage.records import Round
from bj_tui.storage.rows import (
    PAGE,
    Entry,
    entry_from,
    mark_lost,
    put_entry,
    put_rounds,
    round_from,
    validating,
)
from bj_tui.training.schedule import Progress


@dataclass(frozen=True)
class Recovered:
    name: str
    rounds: int
    copied_at: float | None  # set if it came from the last-good copy, so later play may be lost
    missing_rounds: int  # from its history; the bankroll still includes them


@dataclass(frozen=True)
class Repair:
    kept_as: Path | None  # None if the file had gone altogether
    recovered: list[Recovered]
    lost: list[str]
    unknown_losses: bool  # the list of sessions could not be read to its end
    drills_lost: bool


def repair(path: Path, copy: Path, held: Iterable[Entry]) -> Repair:
    """`held` are the sessions that this process is playing, which it knows best."""
    rows, listed = _rows(path, "SELECT * FROM sessions")
    listed = listed and _rows(path, "PRAGMA integrity_check(sessions)")[0] == [("ok",)]
    current = {entry.id: entry for entry in (*held, *_entries(rows))}
    copied = {entry.id: entry for entry in _entries(_rows(copy, "SELECT * FROM sessions")[0])}
    entries = copied | current
    if listed:  # so that a deleted session stays deleted
        entries = {row[0]: entries[row[0]] for row in rows if row[0] in entries}

    recovered: list[Recovered] = []
    with new_database(path) as database:
        for entry in sorted(entries.values(), key=lambda entry: entry.id not in current):
            name = unused_name(entry.name, {session.name for session in recovered})
            put_entry(database, entry._replace(name=name))
            _restore_history(database, entry, (copy, path))
            missing = mark_lost(database, entry)
            copied_at = None if entry.id in current else entry.played_at
            recovered.append(Recovered(name, entry.state.rounds, copied_at, missing))
        drills_lost = _restore_drills(database, (copy, path))
        kept_as = _keep_aside(path)
    lost = [str(row[1]) for row in rows if row[0] not in entries and row[1]]
    return Repair(kept_as, recovered, lost, not listed, drills_lost)


def _rows(path: Path, query: str, *arguments: object) -> tuple[list[tuple[Any, ...]], bool]:
    """As many rows as can be read, and whether that was all of them."""
    rows = []
    if path.exists():
        with suppress(Damage), connection(path) as database:
            database.text_factory = lambda data: data.decode(errors="replace")
            database.execute("PRAGMA writable_schema = ON")  # lets SQLite open a truncated file
            for row in database.execute(query, arguments):
                rows.append(row)
            return rows, True
    return rows, False


def _entries(rows: Iterable[tuple[Any, ...]]) -> Iterator[Entry]:
    for row in rows:
        with suppress(Damage):
            yield entry_from(row)


def _restore_history(database: Connection, entry: Entry, sources: Iterable[Path]) -> None:
    state = entry.state
    for first in range(1, state.rounds + 1, PAGE):
        wanted = range(first, min(first + PAGE, state.rounds + 1))
        rounds = {state.round.number: state.round} if state.round and not state.mid_hand else {}
        for source in sources:
            rounds |= {round.number: round for round in _rounds(source, entry, wanted)}
        put_rounds(database, entry.id, rounds.values())


def _rounds(source: Path, entry: Entry, wanted: range) -> Iterator[Round]:
    query = "SELECT number, facts FROM rounds WHERE session = ? AND number BETWEEN ? AND ?"
    rows, whole = _rows(source, query, entry.id, wanted[0], wanted[-1])
    if not whole and len(wanted) > 1:  # close in on the bad page from both sides
        yield from _rounds(source, entry, wanted[: len(wanted) // 2])
        yield from _rounds(source, entry, wanted[len(wanted) // 2 :])
        return
    for row in rows:
        with suppress(Damage), validating():
            round = round_from(*row)
            round.replay(entry.state.setup.rules)
            yield round


def _restore_drills(database: Connection, sources: Iterable[Path]) -> bool:
    """Returns whether some progress that was there could not be read."""
    seen, kept = set(), set()
    for source in sources:
        for name, progress in _rows(source, "SELECT name, progress FROM drills")[0]:
            seen.add(name)
            with suppress(Damage), validating():
                Progress.model_validate_json(progress)
                database.execute("REPLACE INTO drills VALUES (?, ?)", (name, progress))
                kept.add(name)
    return seen != kept


def _keep_aside(path: Path) -> Path | None:
    if not path.exists():
        return None
    stem = f"{path.stem}-damaged-{datetime.now():%Y%m%d-%H%M%S}"
    aside = path.with_name(unused_name(stem, {file.stem for file in path.parent.iterdir()}) + ".db")
    with file_errors(aside):
        try:
            os.link(path, aside)  # needs no room, and leaves no instant without a saves.db
        except OSError:
            shutil.copy(path, aside)
        journal = Path(f"{path}-journal")
        if journal.exists():  # it would be played back into the rebuilt file
            journal.replace(f"{aside}-journal")
    return aside
