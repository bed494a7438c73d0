"""The spare copy, last-good.db: a database that receives only rows that pass their checksums.

Rounds never change, so keeping it current costs the same however long the history is.
"""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bj_tui.refusal import Refusal
from bj_tui.storage import rows
from bj_tui.storage.database import Connection, Damage, new_database, raise_format, transaction
from bj_tui.storage.files import file_errors


class CopyContents(NamedTuple):
    """As much of the spare copy as is needed to tell what it lacks."""

    sessions: list[rows.SessionRow]
    newest_rounds: dict[int, rows.Row]  # by session
    drills: list[rows.Row]


class CopyUpdate(NamedTuple):
    """The changes that bring the spare copy one step nearer to saves.db."""

    dropped: set[int]  # deleted sessions, and those whose history is no longer this one
    sessions: list[rows.SessionRow]
    rounds: dict[int, list[rows.Row]]  # one page at most, so that it is always quick
    drills: list[rows.Row]


def sessions_in(copy: Path, *, patient: bool) -> dict[int, rows.SessionRow]:
    """Return the spare copy's sessions by id, or none if it cannot be read just now."""
    with suppress(Damage, Refusal), transaction(copy, patient=patient) as database:
        return {row.id: row for row in rows.session_rows(database)}
    return {}


def contents_of(copy: Path) -> CopyContents:
    """Read what the spare copy holds. One that is missing or damaged is started anew."""
    try:
        with transaction(copy, patient=False) as database:
            sessions = rows.session_rows(database)
            newest = {
                row.id: found for row in sessions if (found := _newest_round(database, row.id))
            }
            return CopyContents(sessions, newest, database.execute(rows.DRILLS).fetchall())
    except Damage:
        with new_database(copy):
            return CopyContents([], {}, [])


def _newest_round(database: Connection, session: int) -> rows.Row | None:
    query = "SELECT number, facts, checksum FROM rounds WHERE session = ? ORDER BY number DESC"
    found: rows.Row | None = database.execute(f"{query} LIMIT 1", (session,)).fetchone()
    return found


def update_for(copied: CopyContents, saves: Connection) -> CopyUpdate:
    """Return what the spare copy needs from saves.db. Raise Damage if any of it is unsound."""
    sessions = rows.session_rows(saves, "ORDER BY played_at DESC")
    if not all(row.is_sound for row in sessions):
        raise Damage
    dropped = {row.id for row in copied.sessions} - {row.id for row in sessions}
    rounds: dict[int, list[rows.Row]] = {}
    room = rows.PAGE
    for row in sessions:
        newest = copied.newest_rounds.get(row.id)
        if newest and not _is_part_of(saves, row, newest):  # an older saves.db was put back
            dropped.add(row.id)
            newest = None
        first = newest[0] + 1 if newest else 1
        if (last := min(first + room - 1, row.rounds)) >= first:
            rounds[row.id] = rows.round_rows(saves, row.id, first, last)
            room -= len(rounds[row.id])
    changed = [row for row in sessions if row.id in dropped or row not in copied.sessions]
    drills = rows.checked([row for row in saves.execute(rows.DRILLS) if row not in copied.drills])
    return CopyUpdate(dropped, changed, rounds, drills)


def apply(update: CopyUpdate, copy: Path) -> None:
    """Write an update to the spare copy. If the copy proves damaged, delete it to start anew."""
    try:
        with transaction(copy, write=True, patient=False) as database:
            raise_format(database)
            for session in update.dropped:
                rows.remove_session(database, session)
            for row in update.sessions:
                rows.put_session(database, row)
            for session, rounds in update.rounds.items():
                rows.put_rounds(database, session, rounds)
            rows.put_drills(database, update.drills)
    except Damage:
        with file_errors(copy):
            copy.unlink(missing_ok=True)


def _is_part_of(saves: Connection, session: rows.SessionRow, round: rows.Row) -> bool:
    """Return whether saves.db has this very round, and so the same history up to it."""
    number = round[0]
    found = rows.round_rows(saves, session.id, number, number) if number <= session.rounds else []
    return found == [round]
