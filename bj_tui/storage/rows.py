"""Rows of the saves' tables, to and from validated records."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from bj_tui.storage.database import Connection, Damage
from bj_tui.storage.names import checked_name
from bj_tui.storage.records import UNREADABLE, Round, Session

PAGE = 500  # rounds read at a time: an open reader holds up every commit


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


def round_rows(database: Connection, session: int, after: int, size: int) -> list[tuple[int, str]]:
    query = "SELECT number, facts FROM rounds WHERE session = ? AND number > ? ORDER BY 1 LIMIT ?"
    return database.execute(query, (session, after, size)).fetchall()


def put_entry(database: Connection, entry: Entry) -> None:
    row = (*entry[:-1], entry.state.model_dump_json())
    database.execute("REPLACE INTO sessions VALUES (?, ?, ?, ?, ?, ?)", row)


def put_rounds(database: Connection, session: int, rounds: Iterable[Round]) -> None:
    rows = ((session, round.number, round.model_dump_json()) for round in rounds)
    database.executemany("REPLACE INTO rounds VALUES (?, ?, ?)", rows)


def remove_session(database: Connection, session: int) -> None:
    database.execute("DELETE FROM sessions WHERE id = ?", (session,))
    database.execute("DELETE FROM rounds WHERE session = ?", (session,))
