"""The last-good copy: a second database that only ever receives what has just been validated.

Rounds never change, so keeping it current costs the same however long the history is.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bj_tui.refusal import Refusal
from bj_tui.storage.database import Connection, Damage, new_database, transaction
from bj_tui.storage.records import Round
from bj_tui.storage.rows import Entry, put_entry, put_rounds, remove_session


class LastGood:
    def __init__(self, home: Path) -> None:
        self.path = home / "last-good.db"

    def newest_round(self, session: int) -> int:
        with suppress(Refusal, Damage), transaction(self.path) as database:
            query = "SELECT max(number) FROM rounds WHERE session = ?"
            return database.execute(query, (session,)).fetchone()[0] or 0
        return 0

    def keep(self, entry: Entry, rounds: Iterable[Round] = ()) -> None:
        with suppress(Refusal), self._writing() as database:
            query = "SELECT 1 FROM sessions WHERE id = ? AND revision > ?"
            if not database.execute(query, (entry.id, entry.revision)).fetchone():
                put_entry(database, entry)
            put_rounds(database, entry.id, rounds)

    def keep_drill(self, name: str, progress: str) -> None:
        with suppress(Refusal), self._writing() as database:
            database.execute("REPLACE INTO drills VALUES (?, ?)", (name, progress))

    def forget(self, session: int) -> None:
        with suppress(Refusal), self._writing() as database:
            remove_session(database, session)

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        """Callers let a refusal pass: trouble with the copy must never stop the game."""
        try:
            with transaction(self.path):
                opened = transaction(self.path, write=True)
        except (Damage, Refusal) as trouble:
            if isinstance(trouble, Refusal) and self.path.exists():
                raise
            opened = new_database(self.path)
        try:
            with opened as database:
                yield database
        except Damage:
            with suppress(OSError):
                self.path.unlink()  # the next call starts it anew, from the sound saves
