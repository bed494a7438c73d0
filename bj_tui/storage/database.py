"""Short SQLite transactions, with their failures told apart.

Each transaction opens its own connection, which costs a tenth of a millisecond. So no lock or
cursor is ever held between actions, and a file replaced under a running game is noticed.
"""

import errno
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from random import random
from urllib.parse import quote

from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.storage.files import draft_of, file_errors, is_missing, replace_file, touch_privately
from bj_tui.storage.records import FORMAT

LOCK_WAIT_SECONDS = 2.0  # for another program
TURN_WAIT_SECONDS = 15.0  # for another bj-tui, which may be importing or repairing

_RETRY_SECONDS = 0.004
_DURABLE = "PRAGMA fullfsync = ON; PRAGMA synchronous = EXTRA"  # macOS needs the first
_APPLICATION_ID = int.from_bytes(b"bj21")
# A game that is still running restores a session that has vanished, unless it is listed here.
_DELETED_TABLE = "CREATE TABLE IF NOT EXISTS deleted (session INTEGER PRIMARY KEY)"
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
    {_DELETED_TABLE};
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
    """A file is missing, or holds something that this program did not write."""


def uri_of(path: PurePath) -> str:
    """Return the URI by which SQLite opens `path`."""
    # SQLite takes no host in a URI, so a Windows share's server has to be part of the path.
    plain = path.as_posix()
    return "file://" + quote(os.fsencode(plain if plain.startswith("/") else f"/{plain}"), "/:")


@contextmanager
def connection(path: Path, *, known_as: Path | None = None) -> Iterator[Connection]:
    """Open a database, and turn its errors into a Refusal, or Damage if the file is at fault.

    A refusal calls the file `known_as`, if that is given.
    """
    with file_errors(path):
        if is_missing(path):
            raise Damage(path)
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
        if _kind(error) == sqlite3.SQLITE_CANTOPEN and _is_forbidden(path):
            raise Refusal(Reason.FILE_ERROR, path=shown, cause=os.strerror(errno.EACCES)) from error
        if _kind(error) in _NOT_THE_FILES_FAULT:
            raise Refusal(Reason.SAVE_FAILED, path=shown, cause=str(error)) from error
        raise Damage(path) from error


@contextmanager
def transaction(path: Path, *, write: bool = False, patient: bool = True) -> Iterator[Connection]:
    """Commit the block durably, or not at all. Never draw or wait inside one."""
    with connection(path) as database:
        # The journal is SQLite's default, DELETE: WAL fails on network homes and on full disks.
        begin = "BEGIN IMMEDIATE" if write else "BEGIN; PRAGMA user_version"
        _in_turn(database, f"{_DURABLE}; {begin}", LOCK_WAIT_SECONDS if patient else 0)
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
    """Return the number of the save format that the file is in."""
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def raise_format(database: Connection) -> None:
    """Bring a file's number and tables up to the present format, within a transaction."""
    database.execute(f"PRAGMA user_version = {FORMAT}")
    database.execute(_DELETED_TABLE)


@contextmanager
def new_database(path: Path) -> Iterator[Connection]:
    """Yield an empty database of saves, which appears at `path` once the block has filled it."""
    with file_errors(path):
        target = path.resolve()  # a link stays a link
        if path.is_symlink() and is_missing(target.parent):  # perhaps a disk is not mounted
            raise Refusal(Reason.FILE_ERROR, Cause.DEAD_LINK, path=path, dead_link=path)
    with (
        file_errors(path),
        draft_of(target) as draft,
        connection(draft, known_as=path) as database,
    ):
        database.executescript(f"{_SCHEMA} BEGIN;")
        yield database
        database.commit()
        if not is_missing(journal := Path(f"{target}-journal")):
            replace_file(journal, Path(f"{journal}-set-aside"))  # or it is played into the new file


@contextmanager
def sole_access(path: Path, *, patient: bool = True) -> Iterator[None]:
    """Hold the lock that lets one process at a time write, create or replace `path`.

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
    """Run a script that takes a lock, and retry at random for this long while it is busy."""
    # SQLite's own waits grow longer and longer, so whoever came last would be served first.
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
    """Return whether the folder is on a file system with no locks."""
    # SQLite says "busy" there too, but a file that nobody else knows cannot really be busy.
    probe = folder / f".lock-probe-{os.urandom(4).hex()}"
    try:
        with closing(sqlite3.connect(probe, timeout=0, isolation_level=None)) as database:
            database.execute("BEGIN IMMEDIATE")
    except sqlite3.Error as error:
        return _kind(error) in _BUSY
    finally:
        with suppress(OSError):
            probe.unlink()
    return False


def _is_forbidden(path: Path) -> bool:
    """Return whether the file is there but may not be read. SQLite does not give the cause."""
    return os.access(path, os.F_OK) and not os.access(path, os.R_OK)


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0)


def _kind(error: Exception) -> int:
    return _code(error) & 0xFF
