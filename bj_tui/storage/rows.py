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
from bj_tui.storage.records import MAX_TIME, UNREADABLE
from bj_tui.storage.round_records import Round
from bj_tui.storage.session_records import Session, Setback
from bj_tui.training.schedule import Progress

PAGE = 500  # rounds read at a time: an open reader holds up every commit

SESSIONS = "SELECT id, name, owner, revision, played_at, state, checksum FROM sessions"
ROUNDS = "SELECT number, facts, checksum FROM rounds WHERE session = ? AND number BETWEEN ? AND ?"
DRILLS = "SELECT name, progress, checksum FROM drills"
DELETED = "SELECT session FROM deleted"

_LOST = "null"  # the facts of a round that a repair could not recover

Row = tuple[Any, ...]
"""The row of a round or a drill: its key, its JSON and the checksum."""

R = TypeVar("R", bound=BaseModel)


class SavedSession(NamedTuple):
    """A session's row, with its state parsed and checked."""

    id: int
    name: str
    login: str  # the only one that may write, unless the table is shared
    revision: int
    played_at: float
    state: Session
    player_id: PlayerId = FIRST_PLAYER  # the player whose results are wanted

    def row(self) -> "SessionRow":
        """Return the row in which this session is stored."""
        return SessionRow(*self[:5], *with_checksum(self.state.model_dump_json()))


class SessionRow(NamedTuple):
    """A session's row as it is stored, which may be damaged."""

    id: int
    name: str
    login: str
    revision: int
    played_at: float
    state: str
    checksum: int

    @property
    def is_sound(self) -> bool:
        """Whether the state passes its checksum, and the other columns make sense."""
        try:
            datetime.fromtimestamp(self.played_at)
            is_whole = checked_name(self.name) == self.name and isinstance(self.revision, int)
        except (*UNREADABLE, TypeError, OverflowError, OSError):
            return False
        return is_whole and isinstance(self.login, str) and is_sound(self)

    @property
    def rounds(self) -> int:
        """The number of finished rounds. Every format has kept it in the same place."""
        return int(json.loads(self.state).get("rounds", 0))

    @property
    def is_shared(self) -> bool:
        """Whether this is a shared table."""
        return json.loads(self.state).get("setup", {}).get("clock_seconds") is not None

    def checked(self) -> "SessionRow":
        """Return this row, or raise Damage if it is not sound."""
        if not self.is_sound:
            raise Damage
        return self

    def is_behind(self, other: "SessionRow") -> bool:
        """Return whether both rows are sound, and `other` has later changes to the session."""
        if self.state == other.state or not (self.is_sound and other.is_sound):
            return False
        return self.revision < other.revision

    def with_state(self, state: Session) -> "SessionRow":
        """Return a copy of this row that holds another state."""
        return SessionRow(*self[:5], *with_checksum(state.model_dump_json()))

    def with_setback(self, setback: Setback, after_revision: int) -> "SessionRow":
        """Return the next row, with a setback recorded. One that cannot be read stays as it is."""
        try:
            state = self.parsed().state.with_setback(setback)
        except Refusal:
            return self
        return self.with_state(state)._replace(revision=after_revision + 1)

    def parsed(self) -> SavedSession:
        """Parse the state and check it. Raise Damage if it is unsound, and refuse if unreadable."""
        text = self.checked().state
        try:
            state = parse_record(text, Session, format_1.read_session)
            state.game()
        except UNREADABLE as error:
            raise Refusal(Reason.UNREADABLE_SAVE, name=self.name) from error
        return SavedSession(*self[:5], state)


def with_checksum(text: str) -> tuple[str, int]:
    """Return the text and its checksum, which are the last two columns of every row."""
    return text, crc32(text.encode())


def is_sound(row: Row) -> bool:
    """Return whether a row's JSON passes its checksum."""
    return isinstance(row[-2], str) and row[-2:] == with_checksum(row[-2])


def checked(rows: list[Row]) -> list[Row]:
    """Return these rows, or raise Damage if one fails its checksum."""
    if not all(map(is_sound, rows)):
        raise Damage
    return rows


def session_rows(database: Connection, clause: str = "", *arguments: object) -> list[SessionRow]:
    """Return the sessions' rows, chosen and ordered by an SQL clause."""
    _check_listing(database)
    return [SessionRow(*row) for row in database.execute(f"{SESSIONS} {clause}", arguments)]


def _check_listing(database: Connection) -> None:
    """Raise Damage unless the sessions table agrees with its index.

    A damaged page can simply yield fewer rows, and a lost session would pass for a new name.
    SQLite's own check reads the whole file before version 3.33.
    """
    listed = database.execute("SELECT id, name FROM sessions NOT INDEXED").fetchall()
    indexed = database.execute("SELECT id, name FROM sessions ORDER BY name").fetchall()
    if len(listed) != len(indexed) or set(listed) != set(indexed):
        raise Damage


def session_row(database: Connection, id: int) -> SessionRow | None:
    """Return one session's row, or None if the file does not have it."""
    if row := database.execute(f"{SESSIONS} WHERE id = ?", (id,)).fetchone():
        return SessionRow(*row)
    _check_listing(database)
    return None


def round_rows(database: Connection, session: int, first: int, last: int) -> list[Row]:
    """Return the rows of rounds `first` to `last`. Raise Damage if one is missing or unsound."""
    found = database.execute(ROUNDS, (session, first, last)).fetchall()
    if [number for number, _facts, _checksum in found] != list(range(first, last + 1)):
        raise Damage
    return checked(found)


def is_lost(row: Row) -> bool:
    """Return whether this row only marks a round that could not be recovered."""
    return bool(row[1] == _LOST)


def round_from(row: Row, session: str) -> Round:
    """Parse a round's row, of any format. `session` is the name to use in a refusal."""
    try:
        if '"seats_cents"' in row[1]:  # format 1; trying the present one first is slow
            round = format_1.read_round(from_json(row[1]))
        else:
            round = Round.model_validate_json(row[1])
    except UNREADABLE as error:
        raise Refusal(Reason.UNREADABLE_SAVE, name=session) from error
    if round.number != row[0]:
        raise Damage
    return round


def round_row(round: Round) -> Row:
    """Return the row in which a finished round is stored."""
    return round.number, *with_checksum(round.model_dump_json(exclude_defaults=True))


def progress_from(row: Row) -> Progress:
    """Parse a drill's row."""
    try:
        return Progress.model_validate_json(checked([row])[0][1])
    except ValidationError as error:
        raise Refusal(Reason.UNREADABLE_SAVE, name=row[0]) from error


def next_played_at(database: Connection, now: float) -> float:
    """Return the time to stamp a write with: after every other, even if the clock has gone back."""
    query = "SELECT max(played_at) FROM sessions WHERE played_at < ?"
    [[latest]] = database.execute(query, (MAX_TIME,))  # anything later is damage
    return max(now, float(latest or 0) + 0.001)


def put_session(database: Connection, row: SessionRow) -> None:
    """Write a session's row, in place of any with the same id or name."""
    database.execute("REPLACE INTO sessions VALUES (?,?,?,?,?,?,?)", row)


def put_rounds(database: Connection, session: int, rows: Iterable[Row]) -> None:
    """Write rounds, in place of any with the same numbers."""
    database.executemany("REPLACE INTO rounds VALUES (?,?,?,?)", ((session, *row) for row in rows))


def put_drills(database: Connection, rows: Iterable[Row]) -> None:
    """Write drills' progress, in place of any with the same names."""
    database.executemany("REPLACE INTO drills VALUES (?,?,?)", rows)


def mark_lost(database: Connection, session: SessionRow) -> int:
    """Give a row to each round that has none, and return how many those were."""
    rows = ((session.id, number, *with_checksum(_LOST)) for number in range(1, session.rounds + 1))
    added = database.executemany("INSERT OR IGNORE INTO rounds VALUES (?,?,?,?)", rows).rowcount
    return max(added, 0)


def fill_lost(database: Connection, session: int, rows: Iterable[Row]) -> None:
    """Write those of these rounds that are marked as lost."""
    database.executemany(
        "UPDATE rounds SET facts = ?, checksum = ? WHERE session = ? AND number = ? AND facts = ?",
        ((facts, checksum, session, number, _LOST) for number, facts, checksum in rows),
    )


def mark_deleted(database: Connection, sessions: Iterable[int]) -> None:
    """Record that these sessions were deleted on purpose."""
    database.executemany("REPLACE INTO deleted VALUES (?)", ((id,) for id in sessions))


def is_deleted(database: Connection, session: int) -> bool:
    """Return whether a session was deleted on purpose. The file must be in the present format."""
    return database.execute(f"{DELETED} WHERE session = ?", (session,)).fetchone() is not None


def remove_session(database: Connection, session: int) -> None:
    """Delete a session's row and its rounds."""
    database.execute("DELETE FROM sessions WHERE id = ?", (session,))
    database.execute("DELETE FROM rounds WHERE session = ?", (session,))


def parse_record(text: str, model: type[R], from_format_1: Callable[[format_1.Fields], R]) -> R:
    """Parse a session or a round of any format. An error names a field of the record's own."""
    try:
        return model.model_validate_json(text)
    except ValidationError:
        if not format_1.is_format_1(fields := json.loads(text)):
            raise
    return from_format_1(fields)
