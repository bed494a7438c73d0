"""Short SQLite transactions, with their failures told apart.

Each opens its own connection. That costs a tenth of a millisecond, and means that no lock or
cursor is ever held between actions, and that a file replaced under a running game is noticed.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from bj_tui.refusal import Reason, Refusal
from bj_tui.storage.files import draft_of, file_errors, touch_privately
from bj_tui.storage.records import FORMAT

LOCK_WAIT_SECONDS = 2.0

_APPLICATION_ID = int.from_bytes(b"bj21")
_SCHEMA = f"""
    PRAGMA synchronous = OFF;  -- a draft is synced once, as a whole
    PRAGMA journal_mode = MEMORY;
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA user_version = {FORMAT};
    CREATE TABLE sessions (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL UNIQUE,
        owner TEXT NOT NULL,
        revision INTEGER NOT NULL,
        played_at REAL NOT NULL,
        state TEXT NOT NULL,
        checksum INTEGER NOT NULL
    );
    CREATE TABLE rounds (
        session INTEGER NOT NULL,
        number INTEGER NOT NULL,
        facts TEXT NOT NULL,
        checksum INTEGER NOT NULL,
        PRIMARY KEY (session, number)
    ) WITHOUT ROWID;
    CREATE TABLE drills (name TEXT PRIMARY KEY, progress TEXT NOT NULL, checksum INTEGER NOT NULL);
"""
_NOT_THE_FILES_FAULT = {
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_NOLFS,
}

Connection = sqlite3.Connection


class Damage(Exception):
    """A file holds something that this program did not write."""


def uri_of(path: PurePath) -> str:
    """SQLite takes no host in a URI, so a Windows share's server has to be part of the path."""
    plain = path.as_posix()
    return "file://" + quote(os.fsencode(plain if plain.startswith("/") else f"/{plain}"), "/:")


@contextmanager
def connection(
    path: Path, *, patient: bool = True, known_as: Path | None = None
) -> Iterator[Connection]:
    wait = LOCK_WAIT_SECONDS if patient else 0.01
    uri = f"{uri_of(path)}?mode=rw"  # never creates: an empty file would pass for a new start
    try:
        with closing(
            sqlite3.connect(uri, uri=True, timeout=wait, isolation_level=None)
        ) as database:
            yield database
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise Refusal(Reason.SAVES_LOCKED, path=known_as or path) from error
        if code in _NOT_THE_FILES_FAULT:
            raise Refusal(Reason.SAVE_FAILED, path=known_as or path, cause=str(error)) from error
        raise Damage(path) from error


@contextmanager
def transaction(path: Path, *, write: bool = False, patient: bool = True) -> Iterator[Connection]:
    """Commits durably at the end of the block, or not at all. Never draw or wait inside one."""
    with file_errors(path):
        if not path.exists():
            raise Damage(path)
    with connection(path, patient=patient) as database:
        # The journal is SQLite's default, DELETE: WAL fails on network homes and on full disks.
        database.execute("PRAGMA synchronous = EXTRA")
        database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        [[version]] = database.execute("PRAGMA user_version")
        [[application]] = database.execute("PRAGMA application_id")
        if application != _APPLICATION_ID or version < FORMAT:
            raise Damage(path)
        if version > FORMAT:
            raise Refusal(Reason.SAVES_TOO_NEW, path=path)
        yield database
        database.commit()


@contextmanager
def new_database(path: Path) -> Iterator[Connection]:
    """An empty database of saves, which appears at `path` once the block has filled it."""
    with file_errors(path), draft_of(path) as draft, connection(draft) as database:
        database.executescript(f"{_SCHEMA} BEGIN;")
        yield database
        database.commit()


@contextmanager
def sole_access(path: Path) -> Iterator[None]:
    """One process at a time may write, create or replace `path`.

    The lock is an empty database beside it, because SQLite's locks work on every system.
    """
    lock = path.with_name(f"{path.name}-lock")
    with file_errors(lock):
        touch_privately(lock)
        if lock.stat().st_size:
            lock.write_bytes(b"")
    with connection(lock, known_as=path) as database:
        database.execute("PRAGMA journal_mode = OFF")
        database.execute("BEGIN IMMEDIATE")
        yield
