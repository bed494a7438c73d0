"""One login's hold on a session that is played alone.

The newest login wins, and an older one can never play again. No lock is held, because a process
behind a dead link would keep it for hours. Instead the row names the login that owns it.
"""

import os

from bj_tui.refusal import Reason, Refusal
from bj_tui.storage.live_session import LiveSession, Overtaken
from bj_tui.storage.rows import SavedSession
from bj_tui.storage.saves import Saves
from bj_tui.storage.session_records import Session


class Claim:
    """Takes a session from any other login, and writes it for as long as no newer one does."""

    def __init__(self, saves: Saves, saved: SavedSession) -> None:
        self.live = LiveSession(saves, saved)
        self._token = os.urandom(8).hex()
        # Set until a write succeeds. On a full disk the table still opens, and takes over later.
        self._last_write_found: tuple[str, float] | None = None
        try:
            self._take()
        except Refusal as refusal:
            if refusal.reason not in (Reason.SAVE_FAILED, Reason.FILE_ERROR):
                raise

    def save(self, state: Session) -> None:
        """Write the next state. Raise Overtaken if the row has changed since it was last read."""
        self._check_owner()
        self.live.save(state, self._token)
        self._last_write_found = None

    def refresh(self, *, patient: bool = True) -> None:
        """Read the row again, and refuse if the session has been taken or deleted."""
        self.live.refresh(patient=patient)
        self._check_owner()

    def _take(self) -> None:
        while True:
            self._last_write_found = self.live.row.login, self.live.row.played_at
            try:
                return self.save(self.live.state)
            except Overtaken:
                self.live.refresh()

    def _check_owner(self) -> None:
        row = self.live.row
        if row.login != self._token and (row.login, row.played_at) != self._last_write_found:
            raise Refusal(Reason.SESSION_TAKEN, name=row.name)
