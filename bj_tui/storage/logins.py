"""Who is at a shared table now. Each login locks a file, and the system unlocks it at any death.

The files are empty databases, because SQLite's locks work on every system.
"""

import os
import sqlite3
import weakref
from contextlib import closing, suppress
from pathlib import Path

from bj_tui.storage.database import sole_access, uri_of
from bj_tui.storage.files import file_errors, touch_privately

# A login that cannot save sets its file's time to this one, since that needs no room on the disk.
_STUCK = 1_000_000_000


class Login:
    """This process's presence at a shared table, and its way to see the other logins."""

    def __init__(self, saves_path: Path) -> None:
        self._folder, self.token = _folder_beside(saves_path), os.urandom(8).hex()
        path = self._folder / self.token
        with sole_access(saves_path):  # or its file could be cleared before it is locked
            clear_dead_logins(saves_path)
            with file_errors(path):
                touch_privately(path)
            self._lock = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            self._lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        self.close = weakref.finalize(self, _release, self._lock, path)  # at exit, at the latest

    def sees(self, token: str) -> bool:
        """Return whether the process with that token is alive."""
        return token == self.token or (token != "" and _is_locked(self._folder / token))

    def is_stuck(self, token: str) -> bool:
        """Return whether that login is marked as having failed to save."""
        with suppress(OSError):
            return (self._folder / token).stat().st_mtime == _STUCK
        return False

    def mark_stuck(self) -> None:
        """Let the other logins see that this one has failed to save."""
        with suppress(OSError):
            os.utime(self._folder / self.token, (_STUCK, _STUCK))

    def unmark(self, token: str) -> None:
        """Take the mark of a failed save off any login."""
        with suppress(OSError):
            os.utime(self._folder / token)


def clear_dead_logins(saves_path: Path) -> None:
    """Delete the files of processes that have died. Call it with sole access to the saves."""
    with suppress(OSError):
        for path in _folder_beside(saves_path).iterdir():
            if not _is_locked(path):
                _clear(path)


def _folder_beside(saves_path: Path) -> Path:
    return saves_path.with_name("logins")


def _is_locked(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{uri_of(path)}?mode=ro", uri=True, timeout=0)) as probe:
            probe.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _release(lock: sqlite3.Connection, path: Path) -> None:
    lock.close()
    _clear(path)


def _clear(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
