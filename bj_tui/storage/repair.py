"""Rebuilds damaged saves from all that can still be read, and accounts for what could not."""

import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from bj_tui.parsing.names import unused_name
from bj_tui.storage import rows
from bj_tui.storage.database import Connection, Damage, connection, new_database
from bj_tui.storage.files import file_errors
from bj_tui.storage.rows import Row, SessionRow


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


def repair(path: Path, copy: Path, in_play: SessionRow | None) -> Repair:
    found, is_listed = _rows(path, rows.SESSIONS)[0], _lists_every_session(path)
    names = {row.id: row.name for row in map(SessionRow._make, found)}
    stored, copied = _sound_sessions(found), _sound_sessions(_rows(copy, rows.SESSIONS)[0])
    current = [*stored, in_play] if in_play else stored
    # The file's own row is the game that was played. Failing that, the latest of the others is.
    stand_ins = sorted([*copied, *current[len(stored) :]], key=lambda row: row.revision)
    sessions = {
        row.id: row
        for row in (*stand_ins, *stored)
        if row.id in names or not is_listed  # a deleted session stays deleted
    }

    # Searching a file that has no rounds table at all, round by round, would take minutes.
    sources = [file for file in (copy, path) if _rows(file, "SELECT * FROM rounds LIMIT 0")[1]]
    recovered: list[Recovered] = []
    with new_database(path) as database:
        for row in sorted(sessions.values(), key=lambda row: row not in current):
            name = unused_name(row.name, {session.name for session in recovered})
            rows.put_session(database, row._replace(name=name))
            _restore_history(
                database, row, [file for file in sources if _may_give(file, row, path)]
            )
            missing = rows.mark_lost(database, row)
            copied_at = None if row in current else row.played_at
            recovered.append(Recovered(name, row.rounds, copied_at, missing))
        drills_lost = _restore_drills(database, (copy, path))
        kept_as = _keep_aside(path)
    lost = [str(name) for id, name in names.items() if name and id not in sessions]
    return Repair(kept_as, recovered, lost, not is_listed, drills_lost)


def _rows(path: Path, query: str, *arguments: object) -> tuple[list[Row], bool]:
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


def _lists_every_session(path: Path) -> bool:
    if path.exists():
        with suppress(Damage), connection(path) as database:
            rows.session_rows(database)
            return True
    return False


def _sound_sessions(found: Iterable[Row]) -> list[SessionRow]:
    return [row for row in map(SessionRow._make, found) if row.is_sound]


def _last_round(session: SessionRow) -> list[Row]:
    """A session's own row holds it, if it is finished."""
    round = json.loads(session.state).get("round")
    return (
        [(session.rounds, *rows.sealed(json.dumps(round)))] if round and round.get("result") else []
    )


def _may_give(source: Path, session: SessionRow, saves: Path) -> bool:
    """Not a copy of another history, which was abandoned when an older saves.db was put back."""
    query = "SELECT max(number) FROM rounds WHERE session = ?"
    [(newest,)] = _rows(source, query, session.id)[0] or [(None,)]
    if source == saves or not isinstance(newest, int):
        return True
    ours, theirs = (
        list(_rounds(file, session, range(newest, newest + 1))) for file in (saves, source)
    )
    return newest <= session.rounds and (ours == theirs or not ours or not theirs)


def _restore_history(database: Connection, session: SessionRow, sources: Iterable[Path]) -> None:
    rows.put_rounds(database, session.id, _last_round(session))
    for first in range(1, session.rounds + 1, rows.PAGE):
        wanted = range(first, min(first + rows.PAGE, session.rounds + 1))
        for source in sources:
            rows.put_rounds(database, session.id, _rounds(source, session, wanted))


def _rounds(source: Path, session: SessionRow, wanted: range) -> Iterator[Row]:
    found, is_whole = _rows(source, rows.ROUNDS, session.id, wanted[0], wanted[-1])
    if not is_whole and len(wanted) > 1:  # close in on the bad page from both sides
        yield from _rounds(source, session, wanted[: len(wanted) // 2])
        yield from _rounds(source, session, wanted[len(wanted) // 2 :])
        return
    for row in found:
        if rows.is_sound(row) and not rows.is_lost(row) and json.loads(row[1])["number"] == row[0]:
            yield row


def _restore_drills(database: Connection, sources: Iterable[Path]) -> bool:
    """Returns whether some progress that was there could not be read."""
    found = [row for source in sources for row in _rows(source, rows.DRILLS)[0]]
    kept = [row for row in found if rows.is_sound(row)]
    rows.put_drills(database, kept)
    return {row[0] for row in found} != {row[0] for row in kept}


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
    return aside
