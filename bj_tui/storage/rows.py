"""Rows of the saves' tables, to and from validated records. Each carries a checksum of its JSON."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple
from zlib import crc32

from pydantic import BaseModel

from bj_tui.reading.names import checked_name
from bj_tui.storage.database import Connection, Damage
from bj_tui.storage.records import UNREADABLE, Round, Session
from bj_tui.training.schedule import Progress

PAGE = 500  # rounds read at a time: an open reader holds up every commit

SESSIONS = "SELECT id, name, owner, revision, played_at, state, checksum FROM sessions"
ROUNDS = "SELECT number, facts, checksum FROM rounds WHERE session = ? AND number BETWEEN ? AND ?"
DRILLS = "SELECT name, progress, checksum FROM drills"

_LOST = "null"  # the facts of a round that a repair could not recover

Row = tuple[Any, ...]


class Entry(NamedTuple):
    id: int
    name: str
    owner: str  # the login that may write
    revision: int
    played_at: float
    state: Session


class SessionRow(NamedTuple):
    """As it is stored, and not yet validated."""

    id: int
    name: str
    owner: str
    revision: int
    played_at: float
    state: str
    checksum: int

    def entry(self) -> Entry:
        with _validating():
            state = Session.load(_unsealed(self.state, self.checksum))
            played_at = datetime.fromtimestamp(self.played_at).timestamp()
            name, owner, revision = checked_name(self.name), str(self.owner), int(self.revision)
            return Entry(self.id, name, owner, revision, played_at, state)


def session_rows(database: Connection, clause: str = "", *arguments: object) -> list[SessionRow]:
    # A damaged page can simply yield fewer rows, and a lost session would pass for a new name.
    if database.execute("PRAGMA integrity_check(sessions)").fetchall() != [("ok",)]:
        raise Damage
    return [SessionRow(*row) for row in database.execute(f"{SESSIONS} {clause}", arguments)]


def round_rows(database: Connection, session: int, after: int, size: int) -> list[Row]:
    """The next rounds that are not lost. Every number has a row, so a missing one is damage."""
    query = "SELECT json_extract(state, '$.rounds') FROM sessions WHERE id = ?"
    [played] = database.execute(query, (session,)).fetchone() or [0]
    with _validating():
        for first in range(after + 1, played + 1, size):
            numbers = range(first, min(first + size, played + 1))
            found = database.execute(ROUNDS, (session, first, numbers[-1])).fetchall()
            if [number for number, _facts, _checksum in found] != list(numbers):
                raise Damage
            if kept := [row for row in found if row[1:] != _sealed(_LOST)]:
                return kept
    return []


def round_from(number: int, facts: str, checksum: int) -> Round:
    with _validating():
        round = Round.model_validate_json(_unsealed(facts, checksum))
    if round.number != number:
        raise Damage
    return round


def drill_from(name: str, progress: str, checksum: int) -> tuple[str, Progress]:
    with _validating():
        return name, Progress.model_validate_json(_unsealed(progress, checksum))


def put_entry(database: Connection, entry: Entry) -> None:
    heading = entry.id, entry.name, entry.owner, entry.revision, entry.played_at
    database.execute("REPLACE INTO sessions VALUES (?,?,?,?,?,?,?)", heading + _sealed(entry.state))


def put_rounds(database: Connection, session: int, rounds: Iterable[Round]) -> None:
    rows = ((session, round.number, *_sealed(round)) for round in rounds)
    database.executemany("REPLACE INTO rounds VALUES (?,?,?,?)", rows)


def put_drill(database: Connection, name: str, progress: Progress) -> None:
    database.execute("REPLACE INTO drills VALUES (?,?,?)", (name, *_sealed(progress)))


def mark_lost(database: Connection, entry: Entry) -> int:
    """Give a row to each round that has none, and return how many those were."""
    rows = ((entry.id, number, *_sealed(_LOST)) for number in range(1, entry.state.rounds + 1))
    added = database.executemany("INSERT OR IGNORE INTO rounds VALUES (?,?,?,?)", rows).rowcount
    return max(added, 0)


def remove_session(database: Connection, session: int) -> None:
    database.execute("DELETE FROM sessions WHERE id = ?", (session,))
    database.execute("DELETE FROM rounds WHERE session = ?", (session,))


def _sealed(record: BaseModel | str) -> tuple[str, int]:
    text = record if isinstance(record, str) else record.model_dump_json()
    return text, crc32(text.encode())


def _unsealed(text: object, checksum: int) -> str:
    if not isinstance(text, str) or (text, checksum) != _sealed(text):
        raise Damage
    return text


@contextmanager
def _validating() -> Iterator[None]:
    try:
        yield
    except (*UNREADABLE, TypeError, OverflowError, OSError) as error:
        raise Damage from error
