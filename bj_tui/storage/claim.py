"""One login's hold on a session. The newest login wins, and an older one can never write again.

No lock is held, because a process behind a dead link would keep it for hours. Instead every
write checks, inside its own transaction, that the row still names this login as its owner.
"""

import os
import time
from contextlib import suppress
from typing import Any

from bj_tui.refusal import Reason, Refusal
from bj_tui.storage import rows
from bj_tui.storage.database import Connection
from bj_tui.storage.records import Session
from bj_tui.storage.rows import Entry
from bj_tui.storage.saves import Saves

_COPY_EVERY_SECONDS = 2
_COPY_EVERY_ROUNDS = 100


class Claim:
    def __init__(self, saves: Saves, entry: Entry) -> None:
        self._saves = saves
        self._token = os.urandom(8).hex()
        self._copied: Entry | None = None
        self._last_seen: int | None = None
        self.entry = entry
        try:
            self._hold(saves.run(self._take, write=True))
        except Refusal as refusal:
            # On a full disk the table still opens, and the first write that succeeds takes over.
            if refusal.reason is not Reason.SAVE_FAILED:
                raise

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def state(self) -> Session:
        return self.entry.state

    def save(self, state: Session) -> None:
        def write(database: Connection) -> Entry:
            entry = self._write(database, self._verified(database)._replace(state=state))
            if state.round and state.rounds > self.state.rounds:
                rows.put_rounds(database, entry.id, [state.round])
            return entry

        self._hold(self._saves.run(write, write=True))

    def verify(self) -> None:
        """Refuses if the session has been taken or deleted, and notices a new name."""
        written = None
        with suppress(OSError):
            written = self._saves.path.stat().st_mtime_ns
        if written != self._last_seen:  # so that an idle game never waits on a lock
            self._last_seen = written
            self.entry = self._saves.run(self._verified)

    def back_up(self, *, now: bool = False) -> None:
        """Bring the last-good copy up to date, if that is due. Call it after painting."""
        entry, copied = self.entry, self._copied
        due = now or not copied or _is_behind(copied, entry)
        if due and entry != copied:
            self.entry = self._saves.run(self._verified)
            after = self._saves.last_good.newest_round(entry.id)
            page = self._saves.page(entry.id, after) if after < entry.state.rounds else []
            self._saves.last_good.keep(self.entry, page)
            self._copied = self.entry

    def _row(self, database: Connection) -> tuple[Any, ...]:
        if found := rows.session_rows(database, "WHERE id = ?", self.entry.id):
            return tuple(found[0])
        raise Refusal(Reason.SESSION_DELETED, name=self.name)

    def _take(self, database: Connection) -> Entry:
        row = self._row(database)
        unchanged = row[3] == self.entry.revision
        return self._write(database, self.entry if unchanged else rows.entry_from(row))

    def _verified(self, database: Connection) -> Entry:
        _id, name, owner, revision, *_rest = self._row(database)
        if owner != self._token and (owner, revision) != (self.entry.owner, self.entry.revision):
            raise Refusal(Reason.SESSION_TAKEN, name=name)
        return self.entry._replace(name=name)

    def _write(self, database: Connection, entry: Entry) -> Entry:
        entry = entry._replace(
            owner=self._token, revision=entry.revision + 1, played_at=time.time()
        )
        database.execute(
            "UPDATE sessions SET owner = ?, revision = ?, played_at = ?, state = ? WHERE id = ?",
            (entry.owner, entry.revision, entry.played_at, entry.state.model_dump_json(), entry.id),
        )
        return entry

    def _hold(self, entry: Entry) -> None:
        self.entry = entry
        self._saves.held = {entry.id: entry}


def _is_behind(copied: Entry, entry: Entry) -> bool:
    return (
        entry.played_at - copied.played_at >= _COPY_EVERY_SECONDS
        or entry.state.rounds - copied.state.rounds >= _COPY_EVERY_ROUNDS
    )
