"""The last-good copy: a second database that only ever receives rows that pass their checksums.

Rounds never change, so keeping it current costs the same however long the history is.
"""

from pathlib import Path
from typing import NamedTuple

from bj_tui.storage import rows
from bj_tui.storage.database import Connection, Damage, new_database, transaction
from bj_tui.storage.files import file_errors
from bj_tui.storage.records import FORMAT


class Contents(NamedTuple):
    """Enough of a copy to tell what it lacks."""

    sessions: list[rows.SessionRow]
    newest_rounds: dict[int, rows.Row]  # by session
    drills: list[rows.Row]


class Update(NamedTuple):
    dropped: set[int]  # deleted sessions, and those whose history is no longer this one
    sessions: list[rows.SessionRow]
    rounds: dict[int, list[rows.Row]]  # one page at most, so that it is always quick
    drills: list[rows.Row]


def contents_of(copy: Path) -> Contents:
    """A copy that is missing or damaged is started anew."""
    try:
        with transaction(copy, patient=False) as database:
            sessions = rows.session_rows(database)
            newest = {
                row.id: found for row in sessions if (found := newest_round(database, row.id))
            }
            return Contents(sessions, newest, database.execute(rows.DRILLS).fetchall())
    except Damage:
        with new_database(copy):
            return Contents([], {}, [])


def newest_round(database: Connection, session: int) -> rows.Row | None:
    query = "SELECT number, facts, checksum FROM rounds WHERE session = ? ORDER BY number DESC"
    found: rows.Row | None = database.execute(f"{query} LIMIT 1", (session,)).fetchone()
    return found


def update_for(copied: Contents, saves: Connection) -> Update:
    sessions = rows.session_rows(saves, "ORDER BY played_at DESC")
    if not all(row.is_sound for row in sessions):
        raise Damage
    dropped = {row.id for row in copied.sessions} - {row.id for row in sessions}
    rounds: dict[int, list[rows.Row]] = {}
    for row in sessions:
        newest = copied.newest_rounds.get(row.id)
        if newest and not _is_part_of(saves, row, newest):  # an older saves.db was put back
            dropped.add(row.id)
            newest = None
        first = newest[0] + 1 if newest else 1
        if not rounds and first <= row.rounds:
            last = min(first + rows.PAGE - 1, row.rounds)
            rounds[row.id] = rows.round_rows(saves, row.id, first, last)
    changed = [row for row in sessions if row.id in dropped or row not in copied.sessions]
    drills = rows.sound([row for row in saves.execute(rows.DRILLS) if row not in copied.drills])
    return Update(dropped, changed, rounds, drills)


def apply(update: Update, copy: Path) -> None:
    try:
        with transaction(copy, write=True, patient=False) as database:
            database.execute(f"PRAGMA user_version = {FORMAT}")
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
    """A round holds its time and the cards before it, so it stands for the history up to there."""
    number = round[0]
    return number <= session.rounds and rows.round_rows(saves, session.id, number, number) == [
        round
    ]
