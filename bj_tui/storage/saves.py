"""saves.db: sessions, their finished rounds, and drill progress."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from bj_tui.refusal import Reason, Refusal
from bj_tui.storage import rows
from bj_tui.storage.database import Connection, Damage, new_database, sole_access, transaction
from bj_tui.storage.last_good import LastGood
from bj_tui.storage.records import Round, Session
from bj_tui.storage.rows import Entry

if TYPE_CHECKING:
    from bj_tui.storage.repair import Repair

T = TypeVar("T")


class Saves:
    def __init__(self, home: Path) -> None:
        self.path = home / "saves.db"
        self.last_good = LastGood(home)
        self.held: dict[int, Entry] = {}  # the sessions being played here, as last written
        self.repairs: list[Repair] = []  # made, and still to be told to the player

    def entries(self) -> list[Entry]:
        """The one played last comes first."""
        return self._entries("ORDER BY played_at DESC")

    def latest(self) -> Entry | None:
        return next(iter(self._entries("ORDER BY played_at DESC LIMIT 1")), None)

    def find(self, name: str) -> Entry | None:
        return next(iter(self._entries("WHERE name = ?", name)), None)

    def names(self) -> set[str]:
        return self.run(lambda database: {row[1] for row in rows.session_rows(database)})

    def create(self, name: str, state: Session, history: Sequence[Round] = ()) -> Entry:
        entry = Entry(int.from_bytes(os.urandom(7)), name, "", 0, time.time(), state)

        def insert(database: Connection) -> None:
            _refuse_if_taken(database, entry)
            rows.put_entry(database, entry)
            rows.put_rounds(database, entry.id, history)
            rows.mark_lost(database, entry)

        self.run(insert, write=True)
        return entry

    def rename(self, entry: Entry, name: str) -> None:
        renamed = entry._replace(name=name)

        def update(database: Connection) -> None:
            _refuse_if_taken(database, renamed)
            database.execute("UPDATE sessions SET name = ? WHERE id = ?", (name, entry.id))

        self.run(update, write=True)
        self.last_good.keep(renamed)

    def delete(self, entry: Entry) -> None:
        self.run(lambda database: rows.remove_session(database, entry.id), write=True)
        self.held.pop(entry.id, None)
        self.last_good.forget(entry.id)

    def page(self, session: int, after: int, size: int = rows.PAGE) -> list[Round]:
        def read(database: Connection) -> list[Round]:
            found = rows.round_rows(database, session, after, size)
            database.commit()  # let writers in while the rows are validated
            return [rows.round_from(*row) for row in found]

        return self.run(read)

    def history(self, entry: Entry, after: int = 0) -> Iterator[Round]:
        """The rounds that had been finished when `entry` was read."""
        while after < entry.state.rounds and (page := self.page(entry.id, after)):
            yield from (round for round in page if round.number <= entry.state.rounds)
            after = page[-1].number

    def run(self, work: Callable[[Connection], T], *, write: bool = False) -> T:
        """Do `work` in one transaction. If that meets damage, repair the file and do it again."""

        def attempt() -> T:
            if not os.path.exists(self.path):  # noqa: PTH110 - Path.exists can raise
                raise Damage
            with transaction(self.path, write=write) as database:
                return work(database)

        try:
            return attempt()
        except Damage:
            with sole_access(self.path.parent):
                try:
                    return attempt()  # another login may have got here first
                except Damage:
                    self._rebuild()
        return attempt()

    def repair(self) -> None:
        """For damage that only shows outside a transaction: a round that cannot be replayed."""
        with sole_access(self.path.parent):
            self._rebuild()

    def _rebuild(self) -> None:
        if not (self.path.exists() or self.last_good.path.exists() or self.held):
            with new_database(self.path):
                return
        from bj_tui.storage.cache import Cache
        from bj_tui.storage.repair import repair

        self.repairs.append(repair(self.path, self.last_good.path, self.held.values()))
        Cache(self.path.parent).discard()  # it may hold grades of rounds that are gone

    def _entries(self, clause: str, *arguments: str) -> list[Entry]:
        def read(database: Connection) -> list[Entry]:
            return [rows.entry_from(row) for row in rows.session_rows(database, clause, *arguments)]

        return self.run(read)


def _refuse_if_taken(database: Connection, entry: Entry) -> None:
    if rows.session_rows(database, "WHERE name = ? AND id != ?", entry.name, entry.id):
        raise Refusal(Reason.SESSION_EXISTS, name=entry.name)
