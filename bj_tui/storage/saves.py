"""saves.db: sessions, their finished rounds, and drill progress."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext, suppress
from math import inf
from os import urandom
from pathlib import Path
from typing import TypeVar
from weakref import WeakKeyDictionary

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
from bj_tui.storage.files import file_errors, is_missing
from bj_tui.storage.grades import Grades
from bj_tui.storage.logins import clear_dead_logins
from bj_tui.storage.migration import ProgressCallback, migrate
from bj_tui.storage.records import FORMAT
from bj_tui.storage.repair import Recovered, Repair, repair
from bj_tui.storage.round_records import Round
from bj_tui.storage.rows import SavedSession, SessionRow
from bj_tui.storage.session_records import Session, Setback
from bj_tui.storage.snapshot import Snapshot

_COPY_EVERY_SECONDS = 2
_COPY_EVERY_WRITES = 200

T = TypeVar("T")


class Saves:
    """Reads and writes saves.db, keeps its spare copy current, and repairs it when it is damaged.

    A guest's `repairs` hold only what concerns their own table.
    """

    def __init__(self, home: Path, clock: Clock, *, for_guest: bool = False) -> None:
        self.clock, self._for_guest = clock, for_guest
        self.path, self._copy = home / "saves.db", home / "last-good.db"
        # What each table that is open in this process remembers. A repair draws on it.
        self.held: WeakKeyDictionary[object, Snapshot] = WeakKeyDictionary()
        self.repairs: list[Repair | Recovered] = []  # still to be told to the player
        self.on_migrating: ProgressCallback = lambda _share: None
        self._reported: set[Setback] = set()
        self._copied_at, self._copied_revision = -inf, 0
        self._copied_files: object = None  # their stamps when the spare copy was last complete

    # Sessions

    def sessions(self) -> list[SavedSession]:
        """Return every session, with the one played last first."""
        return self._entries("ORDER BY played_at DESC")

    def latest(self) -> SavedSession | None:
        """Return the session that was played last."""
        return next(iter(self._entries("ORDER BY played_at DESC LIMIT 1")), None)

    def find(self, name: str) -> SavedSession | None:
        """Return the session with exactly this name."""
        return next(iter(self._entries("WHERE name = ?", name)), None)

    def names(self) -> set[str]:
        """Return the name of every session."""
        return {row.name for row in self.run(rows.session_rows)}

    def create(
        self, name: str, state: Session, history: Callable[[], Iterable[rows.Row]] = tuple
    ) -> SavedSession:
        """Add a session, with the finished rounds that `history` gives. Refuse a name in use."""
        id = int.from_bytes(urandom(7))

        def insert(database: Connection) -> SavedSession:
            _refuse_if_taken(database, name, id)
            played_at = rows.next_played_at(database, self.clock.time())
            saved = SavedSession(id, name, login="", revision=0, played_at=played_at, state=state)
            rows.put_session(database, row := saved.row())
            rows.put_rounds(database, id, history())
            rows.mark_lost(database, row)  # any rounds that an imported history lacks
            return saved

        return self.run(insert, write=True)

    def rename(self, saved: SavedSession, name: str) -> None:
        """Give a session another name. Refuse one that is in use."""

        def update(database: Connection) -> None:
            _refuse_if_taken(database, name, saved.id)
            database.execute("UPDATE sessions SET name = ? WHERE id = ?", (name, saved.id))

        self.run(update, write=True)
        self.back_up()

    def delete(self, saved: SavedSession) -> None:
        """Delete a session and its history, from the spare copy too."""

        def remove(database: Connection) -> None:
            rows.remove_session(database, saved.id)
            rows.mark_deleted(database, [saved.id])
            clear_dead_logins(self.path)

        self.run(remove, write=True)
        for holder, snapshot in list(self.held.items()):
            if snapshot.row.id == saved.id:
                del self.held[holder]
        self.back_up()

    # History

    def page(self, saved: SavedSession, after: int, size: int = rows.PAGE) -> list[Round]:
        """Return up to `size` rounds that follow number `after`, leaving out any that are lost.

        Rounds that were finished after `saved` was read are left out too.
        """

        def read(database: Connection) -> list[Round]:
            session = rows.session_row(database, saved.id)
            played = min(session.checked().rounds, saved.state.rounds) if session else 0
            for first in range(after + 1, played + 1, size):
                found = rows.round_rows(database, saved.id, first, min(first + size - 1, played))
                if kept := [row for row in found if not rows.is_lost(row)]:
                    database.commit()  # let writers in while the rows are validated
                    return [rows.round_from(row, saved.name) for row in kept]
            return []

        return self.run(read)

    def history(self, saved: SavedSession) -> Iterator[Round]:
        """Yield a session's finished rounds, oldest first. No lock is held between pages."""
        after = 0
        while page := self.page(saved, after):
            yield from page
            after = page[-1].number

    # The spare copy

    def back_up(self) -> int | None:
        """Take one step in bringing the spare copy up to date, and return the rounds copied.

        Return None if it failed, because that must never stop a game.
        """

        def copy(database: Connection) -> int:
            update = last_good.update_for(last_good.contents_of(self._copy), database)
            if any(update):
                last_good.apply(update, self._copy)
            return sum(map(len, update.rounds.values()))

        try:
            self._record_put_backs(patient=False)
            return self.run(copy, alone=True, patient=False)
        except Refusal:
            return None

    def back_up_if_due(self, revision: int, *, now: bool = False) -> None:
        """Update the spare copy every two seconds, if any process has changed either file.

        `revision` is that of the caller's session. It also shows a write that the file's time is
        too coarse for.
        """
        writes, stamp = abs(revision - self._copied_revision), self.file_stamp()
        waited = self.clock.monotonic() - self._copied_at >= _COPY_EVERY_SECONDS
        is_behind = writes > 0 or (stamp, _stamp_of(self._copy)) != self._copied_files
        if not (is_behind and (now or waited or writes >= _COPY_EVERY_WRITES)):
            return
        copied = self.back_up()
        self._copied_revision, self._copied_files = revision, None
        self._copied_at = -inf if copied == rows.PAGE else self.clock.monotonic()
        if copied is not None and copied < rows.PAGE:
            self._copied_files = stamp, _stamp_of(self._copy)

    def file_stamp(self) -> object:
        """Return a value that changes when anyone writes to saves.db. This takes no lock."""
        return _stamp_of(self.path)

    # Going back

    def record_put_backs(self) -> None:
        """Record a setback in each session that is older than its spare copy, if that can be done.

        That happens when someone has put back a backup of saves.db.
        """
        with suppress(Refusal):
            self._record_put_backs(patient=True)

    def report_setback(self, name: str, state: Session, setback: Setback) -> None:
        """Add a setback to `repairs`, unless this process has reported it already."""
        if setback not in self._reported:
            self._reported.add(setback)
            self.repairs.append(Recovered(name, setback, state.is_shared))

    def fill_lost_rounds(self, database: Connection, session: int, found: list[rows.Row]) -> None:
        """Put these rounds wherever they are marked as lost, within a transaction that writes."""
        rows.fill_lost(database, session, found)
        with suppress(Refusal, Damage), transaction(self._copy, write=True) as copy:
            rows.fill_lost(copy, session, found)

    def forget_grades(self, session: int) -> None:
        """Drop a session's grades from the cache, since they may be of rounds that are gone."""
        Grades(Cache(self.path.parent)).forget(session)

    # Transactions

    def run(
        self,
        work: Callable[[Connection], T],
        *,
        write: bool = False,
        alone: bool = False,
        patient: bool = True,
    ) -> T:
        """Do `work` in one transaction. If that meets damage, repair the file and do it again.

        With `alone`, a reader keeps writers and repairs out. Unless `patient`, a lock is refused
        at once.
        """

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
        with file_errors(self.path):
            is_first_run = is_missing(self.path) and is_missing(self._copy) and not self.held
        if is_first_run:
            with new_database(self.path):
                return
        done = repair(self.path, self._copy, list(self.held.values()))
        Cache(self.path.parent).discard()  # it may hold grades of rounds that are gone
        if not self._for_guest:  # it names the host's sessions and paths
            self._reported.update(each.setback for each in done.recovered if each.setback)
            self.repairs.append(done)

    def _record_put_backs(self, *, patient: bool) -> None:
        # The copy is read first, or it could be ahead merely because play went on meanwhile.
        copied = last_good.sessions_in(self._copy, patient=patient)

        def older(database: Connection) -> list[SessionRow]:
            found = rows.session_rows(database)
            return [row for row in found if row.id in copied and row.is_behind(copied[row.id])]

        def record(database: Connection) -> None:
            for row in older(database):
                setback = Setback.new("put_back", row.rounds, row.played_at)
                rows.put_session(database, row.with_setback(setback, copied[row.id].revision))
                self.forget_grades(row.id)

        behind = self.run(older, patient=patient) if copied else []
        if behind:
            self.run(record, write=True, patient=patient)

    def _entries(self, clause: str, *arguments: str) -> list[SavedSession]:
        def read(database: Connection) -> list[SavedSession]:
            found = rows.session_rows(database, clause, *arguments)
            database.commit()  # let writers in while the rows are validated
            return [row.parsed() for row in found]

        return self.run(read)


def _refuse_if_taken(database: Connection, name: str, id: int) -> None:
    if rows.session_rows(database, "WHERE name = ? AND id != ?", name, id):
        raise Refusal(Reason.SESSION_EXISTS, name=name)


def _stamp_of(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):  # reading the file will meet the trouble too, and report it
        status = path.stat()
        return status.st_mtime_ns, status.st_ino
    return None
