"""saves.db: sessions, their finished rounds, and drill progress."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext, suppress
from os import urandom
from pathlib import Path
from typing import TypeVar

from bj_tui.clock import Clock
from bj_tui.refusal import Reason, Refusal
from bj_tui.storage import last_good, rows
from bj_tui.storage.cache import Cache
from bj_tui.storage.database import (
    Connection,
    Damage,
    format_of,
    new_database,
    sole_access,
    transaction,
)
from bj_tui.storage.migration import Progress, migrate
from bj_tui.storage.records import FORMAT
from bj_tui.storage.repair import Repair, repair
from bj_tui.storage.round_records import Round
from bj_tui.storage.rows import SavedSession, SessionRow
from bj_tui.storage.session_records import Session

T = TypeVar("T")


class Saves:
    def __init__(self, home: Path, clock: Clock) -> None:
        self.clock = clock
        self.path, self._copy = home / "saves.db", home / "last-good.db"
        self.in_play: SessionRow | None = None  # as last written here: a source for a repair
        self.repairs: list[Repair] = []  # made, and still to be told to the player
        self.on_migrating: Progress = lambda _share: None

    def entries(self) -> list[SavedSession]:
        """The one played last comes first."""
        return self._entries("ORDER BY played_at DESC")

    def latest(self) -> SavedSession | None:
        return next(iter(self._entries("ORDER BY played_at DESC LIMIT 1")), None)

    def find(self, name: str) -> SavedSession | None:
        return next(iter(self._entries("WHERE name = ?", name)), None)

    def names(self) -> set[str]:
        return {row.name for row in self.run(rows.session_rows)}

    def create(
        self, name: str, state: Session, history: Callable[[], Iterable[rows.Row]] = tuple
    ) -> SavedSession:
        entry = SavedSession(int.from_bytes(urandom(7)), name, "", 0, self.clock.time(), state)

        def insert(database: Connection) -> None:
            _refuse_if_taken(database, name, entry)
            played_at = rows.next_played_at(database, self.clock.time())
            rows.put_session(database, row := entry._replace(played_at=played_at).row())
            rows.put_rounds(database, entry.id, history())
            rows.mark_lost(database, row)

        self.run(insert, write=True)
        return entry

    def rename(self, entry: SavedSession, name: str) -> None:
        def update(database: Connection) -> None:
            _refuse_if_taken(database, name, entry)
            database.execute("UPDATE sessions SET name = ? WHERE id = ?", (name, entry.id))

        self.run(update, write=True)
        self.back_up()

    def delete(self, entry: SavedSession) -> None:
        self.run(lambda database: rows.remove_session(database, entry.id), write=True)
        self.back_up()

    def page(self, entry: SavedSession, after: int, size: int = rows.PAGE) -> list[Round]:
        """The next rounds that are not lost, of those that had been finished in `entry`."""

        def read(database: Connection) -> list[Round]:
            session = rows.session_row(database, entry.id)
            if session and not session.is_sound:
                raise Damage
            played = min(session.rounds, entry.state.rounds) if session else 0
            for first in range(after + 1, played + 1, size):
                found = rows.round_rows(database, entry.id, first, min(first + size - 1, played))
                if kept := [row for row in found if not rows.is_lost(row)]:
                    database.commit()  # let writers in while the rows are validated
                    return [rows.round_from(row, entry.name) for row in kept]
            return []

        return self.run(read)

    def history(self, entry: SavedSession) -> Iterator[Round]:
        after = 0
        while page := self.page(entry, after):
            yield from page
            after = page[-1].number

    def back_up(self) -> int | None:
        """One step of bringing the last-good copy up to date.

        Returns how many rounds it copied, or None if it could not: that must never stop a game.
        """

        def copy(database: Connection) -> int:
            update = last_good.update_for(last_good.contents_of(self._copy), database)
            if any(update):
                last_good.apply(update, self._copy)
            return sum(map(len, update.rounds.values()))

        try:
            return self.run(copy, alone=True, patient=False)
        except Refusal:
            return None

    def run(
        self,
        work: Callable[[Connection], T],
        *,
        write: bool = False,
        alone: bool = False,
        patient: bool = True,
    ) -> T:
        """Do `work` in one transaction. If that meets damage, repair the file and do it again."""

        def attempt() -> T:
            with transaction(self.path, write=write, patient=patient) as database:
                if write and format_of(database) < FORMAT:
                    migrate(self.path, database, self.on_migrating)
                return work(database)

        # A writer waits its turn too, or a repair would replace the file under its commit.
        turn = sole_access(self.path, patient=patient) if write or alone else nullcontext()
        with suppress(Damage), turn:
            return attempt()
        with sole_access(self.path):
            with suppress(Damage):
                return attempt()  # another login may have repaired it meanwhile
            self._rebuild()
            return attempt()

    def _rebuild(self) -> None:
        if not (self.path.exists() or self._copy.exists() or self.in_play):
            with new_database(self.path):
                return
        self.repairs.append(repair(self.path, self._copy, self.in_play))
        Cache(self.path.parent).discard()  # it may hold grades of rounds that are gone

    def _entries(self, clause: str, *arguments: str) -> list[SavedSession]:
        def read(database: Connection) -> list[SavedSession]:
            found = rows.session_rows(database, clause, *arguments)
            database.commit()  # let writers in while the rows are validated
            return [row.entry() for row in found]

        return self.run(read)


def _refuse_if_taken(database: Connection, name: str, entry: SavedSession) -> None:
    if rows.session_rows(database, "WHERE name = ? AND id != ?", name, entry.id):
        raise Refusal(Reason.SESSION_EXISTS, name=name)
