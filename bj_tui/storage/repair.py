"""Rebuilds damaged saves from all that can still be read, and accounts for what could not."""

import json
import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from bj_tui.parsing.names import unused_name
from bj_tui.storage import rows
from bj_tui.storage.database import Connection, Damage, connection, new_database
from bj_tui.storage.files import file_errors, is_missing
from bj_tui.storage.rows import Row, SessionRow
from bj_tui.storage.session_records import Setback, SetbackKind
from bj_tui.storage.snapshot import Snapshot


@dataclass(frozen=True)
class Recovered:
    """What became of one session when the saves were damaged or replaced."""

    name: str
    setback: Setback | None  # None if it is known to be whole
    is_shared: bool


@dataclass(frozen=True)
class Repair:
    """What one rebuilding of saves.db recovered and lost."""

    kept_as: Path | None  # the damaged file; None if it had gone altogether
    recovered: list[Recovered]
    lost: list[str]
    unknown_losses: bool  # the list of sessions could not be read to its end
    drills_lost: bool


def repair(path: Path, copy: Path, held: Sequence[Snapshot]) -> Repair:
    """Build a new file at `path` from the damaged one, the spare copy and what is in memory."""
    found, is_listed = _rows(path, rows.SESSIONS)[0], _lists_every_session(path)
    names = {row.id: row.name for row in map(SessionRow._make, found)}
    deleted = {id for (id,) in _rows(path, rows.DELETED)[0] if isinstance(id, int)} - set(names)
    stored, copied = _sound_sessions(found), _sound_sessions(_rows(copy, rows.SESSIONS)[0])
    remembered = {each.row.id: each for each in sorted(held, key=lambda each: each.row.revision)}
    # A session that the file is known not to have stays out. A running game may put it back.
    ids = names if is_listed else {*names, *remembered, *copied} - deleted
    # Searching a file that has no rounds table at all, round by round, would take minutes.
    sources = [file for file in (copy, path) if _rows(file, "SELECT * FROM rounds LIMIT 0")[1]]

    recovered: list[Recovered] = []
    lost: list[str] = []
    with ExitStack() as on_failure:
        with new_database(path) as database:
            # Of two sessions with one name, the current one keeps it.
            for id in sorted(ids, key=lambda id: (id not in stored, id not in remembered, str(id))):
                versions = _Versions(stored.get(id), copied.get(id), remembered.get(id))
                if row := versions.best:
                    name = unused_name(row.name, {session.name for session in recovered})
                    files = [file for file in sources if _has_same_history(file, row, path)]
                    recovered.append(_recover(database, versions, name, files))
                elif names[id]:
                    lost.append(str(names[id]))
            rows.mark_deleted(database, deleted)
            drills_lost = _restore_drills(database, (copy, path))
            if kept_as := _keep_aside(path):
                on_failure.callback(kept_as.unlink)  # or a full disk would gain one at every try
        on_failure.pop_all()
    return Repair(kept_as, recovered, lost, not is_listed, drills_lost)


@dataclass(frozen=True)
class _Versions:
    """The sound versions of one session that a repair has found."""

    stored: SessionRow | None
    copied: SessionRow | None
    held: Snapshot | None

    @property
    def others(self) -> list[SessionRow]:
        return [row for row in (self.held and self.held.row, self.copied) if row]

    @property
    def best(self) -> SessionRow | None:
        """The file's own row, which is the game that was played, or else the latest other one."""
        return self.stored or max(self.others, key=lambda row: row.revision, default=None)

    @property
    def setback_kind(self) -> SetbackKind | None:
        """How `best` may fall short of what was played. None means that it does not."""
        if stored := self.stored:
            return "put_back" if any(map(stored.is_behind, self.others)) else None
        return "copy" if self.best is self.copied else "restored"


def _recover(
    database: Connection, versions: _Versions, name: str, files: Sequence[Path]
) -> Recovered:
    """Write a session and as much of its history as there is into the new file."""
    row, held = versions.best, versions.held
    assert row is not None
    rows.put_rounds(database, row.id, _last_round(row))
    for first in range(1, row.rounds + 1, rows.PAGE):
        wanted = range(first, min(first + rows.PAGE, row.rounds + 1))
        for file in files:
            rows.put_rounds(database, row.id, _rounds(file, row, wanted))
    if held and held.row.state == row.state:
        rounds = held.rounds.values()
        rows.put_rounds(database, row.id, (each for each in rounds if not rows.is_lost(each)))
    missing, setback = rows.mark_lost(database, row), None
    if kind := versions.setback_kind or ("gaps" if missing else None):
        setback = Setback.new(kind, row.rounds, row.played_at, missing)
        row = row.with_setback(setback, max(each.revision for each in (row, *versions.others)))
    rows.put_session(database, row._replace(name=name))
    return Recovered(name, setback, row.is_shared)


def _rows(path: Path, query: str, *arguments: object) -> tuple[list[Row], bool]:
    """Return as many rows as can be read, and whether that was all of them."""
    found = []
    with suppress(Damage), connection(path) as database:
        database.text_factory = lambda data: data.decode(errors="replace")
        database.execute("PRAGMA writable_schema = ON")  # lets SQLite open a truncated file
        for row in database.execute(query, arguments):
            found.append(row)
        return found, True
    return found, False


def _lists_every_session(path: Path) -> bool:
    with suppress(Damage), connection(path) as database:
        rows.session_rows(database)
        return True
    return False


def _sound_sessions(found: Iterable[Row]) -> dict[int, SessionRow]:
    return {row.id: row for row in map(SessionRow._make, found) if row.is_sound}


def _last_round(session: SessionRow) -> list[Row]:
    """Return the round in the session's own row, if that round is finished."""
    round = json.loads(session.state).get("round")
    is_finished = round and round.get("result")
    return [(session.rounds, *rows.with_checksum(json.dumps(round)))] if is_finished else []


def _has_same_history(source: Path, session: SessionRow, saves: Path) -> bool:
    """Return False for a spare copy of a history that was abandoned when a backup was put back."""
    query = "SELECT max(number) FROM rounds WHERE session = ?"
    [(newest,)] = _rows(source, query, session.id)[0] or [(None,)]
    if source == saves or not isinstance(newest, int):
        return True
    ours, theirs = (
        list(_rounds(file, session, range(newest, newest + 1))) for file in (saves, source)
    )
    return newest <= session.rounds and (ours == theirs or not ours or not theirs)


def _rounds(source: Path, session: SessionRow, wanted: range) -> Iterator[Row]:
    """Yield those of the wanted rounds that can be read and are sound."""
    found, is_whole = _rows(source, rows.ROUNDS, session.id, wanted[0], wanted[-1])
    if not is_whole and len(wanted) > 1:  # close in on the bad page from both sides
        yield from _rounds(source, session, wanted[: len(wanted) // 2])
        yield from _rounds(source, session, wanted[len(wanted) // 2 :])
        return
    for row in found:
        if rows.is_sound(row) and not rows.is_lost(row) and json.loads(row[1])["number"] == row[0]:
            yield row


def _restore_drills(database: Connection, sources: Iterable[Path]) -> bool:
    """Copy the drills' progress, and return whether some that was there could not be read."""
    found = [row for source in sources for row in _rows(source, rows.DRILLS)[0]]
    kept = [row for row in found if rows.is_sound(row)]
    rows.put_drills(database, kept)
    return {row[0] for row in found} != {row[0] for row in kept}


def _keep_aside(path: Path) -> Path | None:
    """Give the damaged file a second name, and return that. Return None if there is no file."""
    with file_errors(path):
        if is_missing(path):
            return None
        stem = f"{path.stem}-damaged-{datetime.now():%Y%m%d-%H%M%S}"
        taken = {file.stem for file in path.parent.iterdir()}
        aside = path.with_name(f"{unused_name(stem, taken)}.db")
        try:
            os.link(path.resolve(), aside)  # needs no room, and leaves no instant without saves.db
        except OSError:
            shutil.copy(path, aside)
    return aside
