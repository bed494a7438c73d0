"""The last-good copy: a second database that only ever receives what has just been validated.

Rounds never change, so keeping it current costs the same however long the history is.
"""

from pathlib import Path
from typing import NamedTuple

from bj_tui.storage import rows
from bj_tui.storage.database import Connection, Damage, new_database, transaction
from bj_tui.storage.files import file_errors
from bj_tui.storage.records import Round
from bj_tui.training.schedule import Progress


class Contents(NamedTuple):
    """Enough of a copy to tell what it lacks."""

    versions: dict[int, tuple[str, int]]  # each session's name and revision
    newest_rounds: dict[int, int]
    drills: list[rows.Row]


class Update(NamedTuple):
    entries: list[rows.Entry]
    deleted: set[int]
    rounds: dict[int, list[Round]]  # one page at most, so that it is always quick
    drills: list[tuple[str, Progress]]


def contents_of(copy: Path) -> Contents:
    """A copy that is missing or damaged is started anew."""
    try:
        with transaction(copy, patient=False) as database:
            versions = {row.id: (row.name, row.revision) for row in rows.session_rows(database)}
            query = "SELECT coalesce(max(number), 0) FROM rounds WHERE session = ?"
            newest = {id: database.execute(query, (id,)).fetchone()[0] for id in versions}
            return Contents(versions, newest, database.execute(rows.DRILLS).fetchall())
    except Damage:
        with new_database(copy):
            return Contents({}, {}, [])


def update_for(copied: Contents, saves: Connection) -> Update:
    sessions, rounds = rows.session_rows(saves, "ORDER BY played_at DESC"), {}
    for row in sessions:
        if page := rows.round_rows(saves, row.id, copied.newest_rounds.get(row.id, 0), rows.PAGE):
            rounds[row.id] = [rows.round_from(*found) for found in page]
            break
    return Update(
        [
            row.entry()
            for row in sessions
            if copied.versions.get(row.id) != (row.name, row.revision)
        ],
        copied.versions.keys() - {row.id for row in sessions},
        rounds,
        [rows.drill_from(*row) for row in saves.execute(rows.DRILLS) if row not in copied.drills],
    )


def apply(update: Update, copy: Path) -> None:
    try:
        with transaction(copy, write=True, patient=False) as database:
            for session in update.deleted:
                rows.remove_session(database, session)
            for entry in update.entries:  # unless another login has just copied a later one
                if not rows.session_rows(
                    database, "WHERE id = ? AND revision > ?", entry.id, entry.revision
                ):
                    rows.put_entry(database, entry)
            for session, rounds in update.rounds.items():
                rows.put_rounds(database, session, rounds)
            for drill in update.drills:
                rows.put_drill(database, *drill)
    except Damage:
        with file_errors(copy):
            copy.unlink(missing_ok=True)
