"""A hold on a session that others write too. Of two writes from one revision, the first wins."""

from contextlib import suppress

from bj_tui.storage.claim import Claim, Written
from bj_tui.storage.database import Connection
from bj_tui.storage.rows import SavedSession, SessionRow


class Overtaken(Exception):
    """Another process wrote first, and nothing changed. Refresh, and decide again."""


class SharedClaim(Claim):
    _seen: SessionRow | None = None
    _file_seen: object = None

    def refresh(self) -> bool:
        """Whether there was anything new to read."""

        def read(database: Connection) -> Written | None:
            row = self._row(database)
            database.commit()  # let writers in while the row is validated
            return None if row == self._seen else (row.entry(), row)

        if written := self._saves.run(read):
            was_copied = self._copied_revision == self._entry.revision
            self._keep(written)
            if was_copied:  # whoever wrote it sees to the spare copy
                self._copied_revision = self._entry.revision
        return written is not None

    def file_has_changed(self) -> bool:
        """Return whether saves.db was written since the last call. This takes no lock."""
        seen, self._file_seen = self._file_seen, None
        with suppress(OSError):  # `refresh` will meet it too
            status = self._saves.path.stat()
            self._file_seen = status.st_mtime_ns, status.st_ino
        return self._file_seen != seen

    def _take(self, database: Connection) -> Written:
        row = self._row(database)
        return row.entry(), row

    def _verified(self, database: Connection) -> SavedSession:
        if self._row(database) != self._seen:
            raise Overtaken
        return self._entry

    def _keep(self, written: Written) -> None:
        super()._keep(written)
        self._seen = written[1]
