"""One login's hold on a session. The newest login wins, and an older one can never write again.

No lock is held, because a process behind a dead link would keep it for hours. Instead every
write checks, inside its own transaction, that the row still names this login as its owner.
"""

import os
from math import inf

from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.storage import rows
from bj_tui.storage.database import Connection
from bj_tui.storage.rows import SavedSession
from bj_tui.storage.saves import Saves
from bj_tui.storage.session_records import Session

_COPY_EVERY_SECONDS = 2
_COPY_EVERY_WRITES = 200

Written = tuple[SavedSession, rows.SessionRow]


class Claim:
    def __init__(self, saves: Saves, entry: SavedSession) -> None:
        self._saves, self._entry = saves, entry
        self._token = os.urandom(8).hex()
        self._copied_revision, self._copied_at = -1, -inf
        try:
            self._keep(saves.run(self._take, write=True))
        except Refusal as refusal:
            # On a full disk the table still opens, and the first write that succeeds takes over.
            if refusal.reason not in (Reason.SAVE_FAILED, Reason.FILE_ERROR):
                raise

    @property
    def name(self) -> str:
        return self._entry.name

    @property
    def state(self) -> Session:
        return self._entry.state

    def save(self, state: Session) -> None:
        def write(database: Connection) -> Written:
            written = self._write(database, self._verified(database)._replace(state=state))
            if state.round and state.rounds > self.state.rounds:
                rows.put_rounds(database, self._entry.id, [rows.round_row(state.round)])
            return written

        self._keep(self._saves.run(write, write=True))

    def verify(self) -> None:
        """Refuses if the session has been taken or deleted, and notices a new name."""
        try:
            self._entry = self._saves.run(self._verified, patient=False)
        except Refusal as refusal:
            if refusal.ends_the_game:  # anything else can wait for the next write to report it
                raise

    def back_up(self, *, now: bool = False) -> None:
        """Bring the last-good copy up to date, if that is due. Call it after painting."""
        behind = self._entry.revision - self._copied_revision
        waited = self._saves.clock.monotonic() - self._copied_at >= _COPY_EVERY_SECONDS
        if behind and (now or waited or behind >= _COPY_EVERY_WRITES):
            copied, self._copied_at = self._saves.back_up(), self._saves.clock.monotonic()
            if copied is not None and copied < rows.PAGE:
                self._copied_revision = self._entry.revision

    def _row(self, database: Connection) -> rows.SessionRow:
        if row := rows.session_row(database, self._entry.id):
            return row
        cause = Cause.TABLE_CLOSED if self.state.is_shared else None
        raise Refusal(Reason.SESSION_DELETED, cause, name=self.name)

    def _take(self, database: Connection) -> Written:
        return self._write(database, self._row(database).entry())

    def _verified(self, database: Connection) -> SavedSession:
        row, entry = self._row(database), self._entry
        if row.login != self._token and (row.login, row.revision) != (entry.login, entry.revision):
            raise Refusal(Reason.SESSION_TAKEN, name=row.name)
        if row.revision != entry.revision and row.is_sound and row.rounds != entry.state.rounds:
            raise Refusal(Reason.SESSION_TAKEN, Cause.PUT_BACK, name=row.name)
        return entry._replace(name=row.name)

    def _write(self, database: Connection, entry: SavedSession) -> Written:
        entry = entry._replace(
            login=self._token,
            revision=entry.revision + 1,
            played_at=rows.next_played_at(database, self._saves.clock.time()),
        )
        rows.put_session(database, row := entry.row())
        return entry, row

    def _keep(self, written: Written) -> None:
        self._entry, self._saves.in_play = written
