"""Rows of the saves' tables, to and from validated records."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from bj_tui.storage.database import Connection, Damage
from bj_tui.storage.names import checked_name
from bj_tui.storage.records import UNREADABLE, Round, Session

PAGE = 500  # rounds read at a time: an open reader holds up every commit

_LOST = "lost"  # in place of the facts of a round that a repair could not recover


class Entry(NamedTuple):
    """A row of `sessions`."""

    id: int
    name: str
    owner: str  # the login that may write
    revision: int
    played_at: float
    state: Session


@contextmanager
def validating() -> Iterator[None]:
    try:
        yield
    except (*UNREADABLE, TypeError) as error:
        raise Damage from error


def entry_from(row: tuple[Any, ...]) -> Entry:
    with validating():
        id, name, owner, revision, played_at, state = row
        name, state = checked_name(name), Session.load(state)
        return Entry(id, name, str(owner), int(revision), float(played_at), state)


def round_from(number: int, facts: str) -> Round:
    with validating():
        round = Round.model_validate_json(facts)
        if round.number != number or not round.settled:
            raise ValueError("number")
        return round


def session_rows(database: Connection, clause: str = "", *arguments: object) -> list[Any]:
    # A damaged page can simply yield fewer rows, and a lost session would pass for a new name.
    if database.execute("PRAGMA integrity_check(sessions)").fetchall() != [("ok",)]:
        raise Damage
    return database.execute(f"SELECT * FROM sessions {clause}", arguments).fetchall()


def round_rows(database: Connection, session: int, after: int, size: int) -> list[tuple[int, str]]:
    """The next rounds that are not lost. Every number has a row, so a missing one is damage."""
    query = "SELECT json_extract(state, '$.rounds') FROM sessions WHERE id = ?"
    [played] = database.execute(query, (session,)).fetchone() or [0]
    query = "SELECT number, facts FROM rounds WHERE session = ? AND number BETWEEN ? AND ?"
    with validating():
        for first in range(after + 1, played + 1, size):
            numbers = range(first, min(first + size, played + 1))
            found = database.execute(query, (session, first, numbers[-1])).fetchall()
            if [number for number, _facts in found] != list(numbers):
                raise Damage
            if kept := [row for row in found if row[1] != _LOST]:
                return kept
    return []


def put_entry(database: Connection, entry: Entry) -> None:
    row = (*entry[:-1], entry.state.model_dump_json())
    database.execute("REPLACE INTO sessions VALUES (?, ?, ?, ?, ?, ?)", row)


def put_rounds(database: Connection, session: int, rounds: Iterable[Round]) -> None:
    rows = ((session, round.number, round.model_dump_json()) for round in rounds)
    database.executemany("REPLACE INTO rounds VALUES (?, ?, ?)", rows)


def mark_lost(database: Connection, entry: Entry) -> int:
    """Give a row to each round that has none, and return how many those were."""
    rows = ((entry.id, number, _LOST) for number in range(1, entry.state.rounds + 1))
    return max(
        database.executemany("INSERT OR IGNORE INTO rounds VALUES (?, ?, ?)", rows).rowcount, 0
    )


def remove_session(database: Connection, session: int) -> None:
    database.execute("DELETE FROM sessions WHERE id = ?", (session,))
    database.execute("DELETE FROM rounds WHERE session = ?", (session,))
