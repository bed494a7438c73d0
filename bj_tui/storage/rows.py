"""Rows of the saves' tables. Each carries a checksum of its JSON.

A row that fails its checksum is damage. One that passes it and still cannot be read was written on
purpose, perhaps by another version, and is refused and left alone.
"""

import json
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from bj_tui.game.seats import FIRST_PLAYER, PlayerId
from bj_tui.parsing.names import checked_name
from bj_tui.refusal import Reason, Refusal
from bj_tui.storage import format_1
from bj_tui.storage.database import Connection, Damage
from bj_tui.storage.records import UNREADABLE
from bj_tui.storage.round_records import Round
from bj_tui.storage.session_records import Session
from bj_tui.training.schedule import Progress

PAGE = 500  # rounds read at a time: an open reader holds up every commit

SESSIONS = "SELECT id, name, owner, revision, played_at, state, checksum FROM sessions"
ROUNDS = "SELECT number, facts, checksum FROM rounds WHERE session = ? AND number BETWEEN ? AND ?"
DRILLS = "SELECT name, progress, checksum FROM drills"

_LOST = "null"  # the facts of a round that a repair could not recover

Row = tuple[Any, ...]
"""Of a round or a drill: its key, its JSON and the checksum."""

R = TypeVar("R", bound=BaseModel)


class SavedSession(NamedTuple):
    id: int
    name: str
    login: str  # the login that may write
    revision: int
    played_at: float
    state: Session
    player_id: PlayerId = FIRST_PLAYER  # among its players, of the one whose results are wanted

    def row(self) -> "SessionRow":
        return SessionRow(*self[:5], *sealed(self.state.model_dump_json()))


class SessionRow(NamedTuple):
    """As it is stored."""

    id: int
    name: str
    login: str
    revision: int
    played_at: float
    state: str
    checksum: int

    @property
    def is_sound(self) -> bool:
        try:
            datetime.fromtimestamp(self.played_at)
            is_whole = checked_name(self.name) == self.name and isinstance(self.revision, int)
        except (*UNREADABLE, TypeError, OverflowError, OSError):
            return False
        return is_whole and isinstance(self.login, str) and is_sound(self)

    @property
    def rounds(self) -> int:
        """How many are finished. Every format has kept this in the same place."""
        return int(json.loads(self.state).get("rounds", 0))

    def entry(self) -> SavedSession:
        if not self.is_sound:
            raise Damage
        try:
            state = record(self.state, Session, format_1.read_session)
            state.game()
        except UNREADABLE as error:
            raise Refusal(Reason.UNREADABLE_SAVE, name=self.name) from error
        return SavedSession(*self[:5], state)


def sealed(text: str) -> tuple[str, int]:
    return text, crc32(text.encode())


def is_sound(row: Row) -> bool:
    return isinstance(row[-2], str) and row[-2:] == sealed(row[-2])


def sound(rows: list[Row]) -> list[Row]:
    if not all(map(is_sound, rows)):
        raise Damage
    return rows


def session_rows(database: Connection, clause: str = "", *arguments: object) -> list[SessionRow]:
    check_listing(database)
    return [SessionRow(*row) for row in database.execute(f"{SESSIONS} {clause}", arguments)]


def check_listing(database: Connection) -> None:
    """A damaged page can simply yield fewer rows, and a lost session would pass for a new name.

    So the table must agree with its index. SQLite's own check reads the whole file before 3.33.
    """
    listed = database.execute("SELECT id, name FROM sessions NOT INDEXED").fetchall()
    indexed = database.execute("SELECT id, name FROM sessions ORDER BY name").fetchall()
    if len(listed) != len(indexed) or set(listed) != set(indexed):
        raise Damage


def session_row(database: Connection, id: int) -> SessionRow | None:
    if row := database.execute(f"{SESSIONS} WHERE id = ?", (id,)).fetchone():
        return SessionRow(*row)
    check_listing(database)
    return None


def round_rows(database: Connection, session: int, first: int, last: int) -> list[Row]:
    """Every finished round has a row, so a missing one is damage."""
    found = database.execute(ROUNDS, (session, first, last)).fetchall()
    if [number for number, _facts, _checksum in found] != list(range(first, last + 1)):
        raise Damage
    return sound(found)


def is_lost(row: Row) -> bool:
    return bool(row[1] == _LOST)


def round_from(row: Row, session: str) -> Round:
    try:
        if '"seats_cents"' in row[1]:  # format 1's; trying the present one first is slow
            round = format_1.read_round(from_json(row[1]))
        else:
            round = Round.model_validate_json(row[1])
    except UNREADABLE as error:
        raise Refusal(Reason.UNREADABLE_SAVE, name=session) from error
    if round.number != row[0]:
        raise Damage
    return round


def round_row(round: Round) -> Row:
    return round.number, *sealed(round.model_dump_json(exclude_defaults=True))


def progress_from(row: Row) -> Progress:
    try:
        return Progress.model_validate_json(sound([row])[0][1])
    except ValidationError as error:
        raise Refusal(Reason.UNREADABLE_SAVE, name=row[0]) from error


def next_played_at(database: Connection, now: float) -> float:
    """Return the time to stamp a write with: after every other, even if the clock has gone back."""
    query = "SELECT max(played_at) FROM sessions WHERE typeof(played_at) = 'real'"
    [[latest]] = database.execute(query)
    return max(now, float(latest or 0) + 0.001)


def put_session(database: Connection, row: SessionRow) -> None:
    database.execute("REPLACE INTO sessions VALUES (?,?,?,?,?,?,?)", row)


def put_rounds(database: Connection, session: int, rows: Iterable[Row]) -> None:
    database.executemany("REPLACE INTO rounds VALUES (?,?,?,?)", ((session, *row) for row in rows))


def put_drills(database: Connection, rows: Iterable[Row]) -> None:
    database.executemany("REPLACE INTO drills VALUES (?,?,?)", rows)


def mark_lost(database: Connection, session: SessionRow) -> int:
    """Give a row to each round that has none, and return how many those were."""
    rows = ((session.id, number, *sealed(_LOST)) for number in range(1, session.rounds + 1))
    added = database.executemany("INSERT OR IGNORE INTO rounds VALUES (?,?,?,?)", rows).rowcount
    return max(added, 0)


def remove_session(database: Connection, session: int) -> None:
    database.execute("DELETE FROM sessions WHERE id = ?", (session,))
    database.execute("DELETE FROM rounds WHERE session = ?", (session,))


def record(text: str, model: type[R], from_format_1: Callable[[format_1.Fields], R]) -> R:
    """The two formats need different keys, so no record can pass for both."""
    try:
        return model.model_validate_json(text)
    except ValidationError:
        return from_format_1(json.loads(text))
