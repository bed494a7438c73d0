"""Things that happen to the saves while a game is running."""

import sqlite3
from contextlib import closing
from functools import partial

from bj_tui.wording.repairs import repair_report


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def told(context):
    """Return what the player has been told about the saves since the last call."""
    return " ".join(line for each in context.take_repairs() for line in repair_report(each))


class Disk:
    """While `is_full` is set, a commit that changes anything fails as it would on a full disk."""

    def __init__(self, monkeypatch):
        self.is_full, disk = False, self

        class Connection(sqlite3.Connection):
            def commit(self):
                if disk.is_full and self.total_changes:
                    error = sqlite3.OperationalError("database or disk is full")
                    error.sqlite_errorcode = sqlite3.SQLITE_FULL
                    raise error
                super().commit()

        monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Connection))
