"""cache.db: what can be worked out again. Any trouble with it costs time, never a game."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from threading import RLock
from typing import TypeVar
from zlib import crc32

from bj_tui.refusal import Refusal
from bj_tui.storage.database import Connection, Damage, connection
from bj_tui.storage.files import touch_privately

VERSION = 7  # raise it when odds, grading or the tables below change

_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS derived (key TEXT PRIMARY KEY, value TEXT, checksum INTEGER);
    CREATE TABLE IF NOT EXISTS tallies (
        session, player, tally, digest, checksum, PRIMARY KEY (session, player)
    );
    CREATE TABLE IF NOT EXISTS rounds (
        session, player, number, ended_at, bankroll, rebuy, net, first_bets, mistakes, splits,
        counting_slips, is_tournament,
        PRIMARY KEY (session, player, number)
    ) WITHOUT ROWID;
    PRAGMA user_version = {VERSION};
    COMMIT;
"""

T = TypeVar("T")


class Cache:
    """Text by key, with checksums. `grades` keeps its tables in the same file."""

    def __init__(self, home: Path) -> None:
        self._path = home / "cache.db"
        self._lock = RLock()
        self._on_disk = True

    def get(self, key: str) -> str | None:
        """Return the text under a key, or None if there is none or it is damaged."""
        query = "SELECT value, checksum FROM derived WHERE key = ?"
        row = self.run(lambda database: database.execute(query, (key,)).fetchone())
        return row[0] if row and row[1] == checksum(key, row[0]) else None

    def put(self, key: str, value: str) -> None:
        """Store text under a key."""
        row = key, value, checksum(key, value)
        self.run(lambda database: database.execute("REPLACE INTO derived VALUES (?,?,?)", row))

    def discard(self) -> None:
        """Delete the file, so that everything in it is worked out again."""
        with suppress(OSError):
            self._path.unlink()

    def run(self, work: Callable[[Connection], T]) -> T:
        """Do `work` on the file, which is started anew if damaged or stale, or else in memory."""
        with self._lock:
            if self._on_disk:
                with suppress(Refusal, OSError, Damage):
                    with suppress(Damage):
                        return self._run_on_disk(work)
                    self.discard()
                    return self._run_on_disk(work)
                self._on_disk = False
            return _within(self._memory, work)

    def _run_on_disk(self, work: Callable[[Connection], T]) -> T:
        touch_privately(self._path)
        with connection(self._path) as database:
            database.execute("PRAGMA synchronous = OFF")  # what a power cut spoils fails its check
            return _within(_prepared(database), work)

    @cached_property
    def _memory(self) -> Connection:
        return _prepared(sqlite3.connect(":memory:", check_same_thread=False, isolation_level=None))


def checksum(*values: object) -> int:
    """Return a checksum of a row's values. SQLite does not notice a changed byte in one."""
    return crc32(repr(values).encode())


def _prepared(database: Connection) -> Connection:
    [[version]] = database.execute("PRAGMA user_version")
    if not version:
        database.executescript(_SCHEMA)
    elif version != VERSION:
        raise Damage
    return database


def _within(database: Connection, work: Callable[[Connection], T]) -> T:
    with database:  # commits or rolls back whatever `work` began
        return work(database)
