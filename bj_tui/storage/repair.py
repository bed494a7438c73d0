"""Rebuilds damaged saves from all that can still be read, and accounts for what could not."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from bj_tui.reading.names import unused_name
from bj_tui.storage import rows
from bj_tui.storage.database import Connection, Damage, connection, new_database
from bj_tui.storage.files import file_errors
from bj_tui.storage.records import Round
from bj_tui.storage.rows import Entry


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


def repair(path: Path, copy: Path, in_play: Entry | None) -> Repair:
    found, listed = _rows(path, rows.SESSIONS)
    listed = listed and _rows(path, "PRAGMA integrity_check(sessions)")[0] == [("ok",)]
    names = {row.id: row.name for row in map(rows.SessionRow._make, found)}
    current = [*filter(None, [in_play]), *_entries(found)]
    candidates = [*_entries(_rows(copy, rows.SESSIONS)[0]), *current]
    entries = {
        entry.id: entry
        for entry in sorted(candidates, key=lambda entry: entry.revision)  # the latest stays
        if entry.id in names or not listed  # and a deleted session stays deleted
    }

    # Searching a file that has no rounds table at all, round by round, would take minutes.
    sources = [file for file in (copy, path) if _rows(file, "SELECT * FROM rounds LIMIT 0")[1]]
    recovered: list[Recovered] = []
    with new_database(path) as database:
        for entry in sorted(entries.values(), key=lambda entry: entry not in current):
            name = unused_name(entry.name, {session.name for session in recovered})
            rows.put_entry(database, entry._replace(name=name))
            _restore_history(database, entry, sources)
            missing = rows.mark_lost(database, entry)
            copied_at = None if entry in current else entry.played_at
            recovered.append(Recovered(name, entry.state.rounds, copied_at, missing))
        drills_lost = _restore_drills(database, (copy, path))
        kept_as = _keep_aside(path)
    lost = [str(name) for id, name in names.items() if name and id not in entries]
    return Repair(kept_as, recovered, lost, not listed, drills_lost)


def _rows(path: Path, query: str, *arguments: object) -> tuple[list[rows.Row], bool]:
    """As many rows as can be read, and whether that was all of them."""
    found = []
    if path.exists():
        with suppress(Damage), connection(path) as database:
            database.text_factory = lambda data: data.decode(errors="replace")
            database.execute("PRAGMA writable_schema = ON")  # lets SQLite open a truncated file
            for row in database.execute(query, arguments):
                found.append(row)
            return found, True
    return found, False


def _entries(found: Iterable[rows.Row]) -> Iterator[Entry]:
    for row in found:
        with suppress(Damage):
            yield rows.SessionRow(*row).entry()


def _restore_history(database: Connection, entry: Entry, sources: Iterable[Path]) -> None:
    state = entry.state
    for first in range(1, state.rounds + 1, rows.PAGE):
        wanted = range(first, min(first + rows.PAGE, state.rounds + 1))
        rounds = {state.round.number: state.round} if state.round and not state.mid_hand else {}
        for source in sources:
            rounds |= {round.number: round for round in _rounds(source, entry, wanted)}
        rows.put_rounds(database, entry.id, rounds.values())


def _rounds(source: Path, entry: Entry, wanted: range) -> Iterator[Round]:
    found, whole = _rows(source, rows.ROUNDS, entry.id, wanted[0], wanted[-1])
    if not whole and len(wanted) > 1:  # close in on the bad page from both sides
        yield from _rounds(source, entry, wanted[: len(wanted) // 2])
        yield from _rounds(source, entry, wanted[len(wanted) // 2 :])
        return
    for row in found:
        with suppress(Damage):
            yield rows.round_from(*row)


def _restore_drills(database: Connection, sources: Iterable[Path]) -> bool:
    """Returns whether some progress that was there could not be read."""
    seen, kept = set(), set()
    for source in sources:
        for name, *sealed in _rows(source, rows.DRILLS)[0]:
            seen.add(name)
            with suppress(Damage):
                rows.put_drill(database, *rows.drill_from(name, *sealed))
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
