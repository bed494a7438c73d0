"""Notices writes to one saved session, cheaply enough to be asked many times a second."""

from bj_tui.refusal import Refusal
from bj_tui.storage import rows
from bj_tui.storage.database import Damage, transaction
from bj_tui.storage.saves import Saves


class SessionWatch:
    """Compares the file's time, and then the session's row, with what it saw last.

    All tables share one file, so its time alone would wake every player at each table's move.
    """

    def __init__(self, saves: Saves, session_id: int) -> None:
        self._saves, self._id = saves, session_id
        self._file: object = None
        self._row: rows.SessionRow | None = None

    def may_have_changed(self) -> bool:
        """Return whether the session may have been written since the last call. Never wait."""
        file_before, self._file = self._file, self._saves.file_stamp()
        if self._file == file_before:
            return False
        try:
            with transaction(self._saves.path, patient=False) as database:
                row_before, self._row = self._row, rows.session_row(database, self._id)
        except (Refusal, Damage):  # the full read that follows can wait, repair or report
            return True
        return self._row != row_before
