"""Short SQLite transactions, with their failures told apart.

Each opens its own connection. That costs a tenth of a millisecond, and means that no lock or
cursor is ever held between actions, and that a file replaced under a running game is noticed.
"""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from random import random
from urllib.parse import quote

from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.storage.files import draft_of, file_errors, touch_privately
from bj_tui.storage.records import FORMAT

LOCK_WAIT_SECONDS = 2.0  # for another program
TURN_WAIT_SECONDS = 15.0  # for another bj-tui, which may be importing or repairing

_RETRY_SECONDS = 0.004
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
_BUSY = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED}
_NO_LOCKS = {sqlite3.SQLITE_IOERR_LOCK, sqlite3.SQLITE_IOERR_RDLOCK}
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
def connection(path: Path, *, known_as: Path | None = None) -> Iterator[Connection]:
    uri = f"{uri_of(path)}?mode=rw"  # never creates: an empty file would pass for a new start
    try:
        with closing(
            sqlite3.connect(uri, uri=True, timeout=LOCK_WAIT_SECONDS, isolation_level=None)
        ) as database:
            yield database
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        shown = known_as or path
        if _code(error) in _NO_LOCKS or (_kind(error) in _BUSY and _lacks_locks(path.parent)):
            raise Refusal(Reason.FILE_ERROR, Cause.NO_LOCKS, path=shown) from error
        if _kind(error) in _BUSY:
            raise Refusal(Reason.SAVES_LOCKED, path=shown) from error
        if _kind(error) in _NOT_THE_FILES_FAULT:
            raise Refusal(Reason.SAVE_FAILED, path=shown, cause=str(error)) from error
        raise Damage(path) from error


@contextmanager
def transaction(path: Path, *, write: bool = False, patient: bool = True) -> Iterator[Connection]:
    """Commits durably at the end of the block, or not at all. Never draw or wait inside one."""
    with file_errors(path):
        if not path.exists():
            raise Damage(path)
    with connection(path) as database:
        # The journal is SQLite's default, DELETE: WAL fails on network homes and on full disks.
        begin = "BEGIN IMMEDIATE" if write else "BEGIN; PRAGMA user_version"
        _in_turn(
            database, f"PRAGMA synchronous = EXTRA; {begin}", LOCK_WAIT_SECONDS if patient else 0
        )
        [[application]] = database.execute("PRAGMA application_id")
        if application != _APPLICATION_ID or format_of(database) < 1:
            raise Damage(path)
        if format_of(database) > FORMAT:
            raise Refusal(Reason.SAVES_TOO_NEW, path=path)
        yield database
        try:
            database.commit()
        except sqlite3.OperationalError as error:
            # The folder is synced once the journal has gone, and by then the commit stands.
            if _code(error) != sqlite3.SQLITE_IOERR_DIR_FSYNC:
                raise


def format_of(database: Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


@contextmanager
def new_database(path: Path) -> Iterator[Connection]:
    """An empty database of saves, which appears at `path` once the block has filled it."""
    with file_errors(path), draft_of(path) as draft, connection(draft) as database:
        database.executescript(f"{_SCHEMA} BEGIN;")
        yield database
        database.commit()
        if (journal := Path(f"{path}-journal")).exists():  # it would be played into the new file
            journal.replace(f"{journal}-set-aside")


@contextmanager
def sole_access(path: Path, *, patient: bool = True) -> Iterator[None]:
    """One process at a time may write, create or replace `path`.

    The lock is an empty database beside it, because SQLite's locks work on every system.
    """
    lock = path.with_name(f"{path.name}-lock")
    with file_errors(lock):
        touch_privately(lock)
        if lock.stat().st_size:
            lock.write_bytes(b"")
    with connection(lock, known_as=path) as database:
        seconds = TURN_WAIT_SECONDS if patient else 0.05
        _in_turn(database, "PRAGMA journal_mode = OFF; BEGIN IMMEDIATE", seconds)
        yield


def _in_turn(database: Connection, script: str, seconds: float) -> None:
    """SQLite's own waits grow longer and longer, so whoever came last would be served first."""
    database.execute("PRAGMA busy_timeout = 0")
    deadline = time.monotonic() + seconds
    while True:
        try:
            database.executescript(script)
            break
        except sqlite3.OperationalError as error:
            if _kind(error) not in _BUSY or time.monotonic() >= deadline:
                raise
            database.rollback()
            time.sleep(_RETRY_SECONDS * random())
    database.execute(f"PRAGMA busy_timeout = {round(1000 * LOCK_WAIT_SECONDS)}")  # for the commit


def _lacks_locks(folder: Path) -> bool:
    """SQLite says "busy" there too. But a file that nobody else knows cannot be."""
    probe = folder / f".lock-probe-{os.urandom(4).hex()}"
    try:
        with closing(sqlite3.connect(probe, timeout=0, isolation_level=None)) as database:
            database.execute("BEGIN IMMEDIATE")
    except sqlite3.Error as error:
        return _kind(error) in _BUSY
    finally:
        if probe.exists():
            probe.unlink()
    return False


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0)


def _kind(error: Exception) -> int:
    return _code(error) & 0xFF
