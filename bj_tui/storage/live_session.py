"""A saved session that a running game reads and writes, and restores if the saves go back."""

from bj_tui.parsing.names import unused_name
from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.storage import rows
from bj_tui.storage.database import Connection
from bj_tui.storage.rows import Row, SavedSession, SessionRow
from bj_tui.storage.saves import Saves
from bj_tui.storage.session_records import Session, Setback
from bj_tui.storage.session_watch import SessionWatch
from bj_tui.storage.snapshot import Snapshot, first_round_held


class Overtaken(Exception):
    """The stored session is no longer the one that was read. Refresh, and decide again."""


class LiveSession:
    """Follows one session's row. Of two writes from the same row, the first wins.

    It remembers what it last read or wrote. If the row then lacks any of that, because the saves
    were repaired or replaced, it writes that back, or else records the loss for every player.
    """

    def __init__(self, saves: Saves, saved: SavedSession) -> None:
        self._saves, self._id = saves, saved.id
        saves.record_put_backs()  # before a write of ours hides the evidence
        found = saves.run(lambda database: self._read(database, self._stored_row(database)))
        if found is None:
            raise _deleted(saved.name, saved.state)
        self._known = saves.held[self] = found

    @property
    def row(self) -> SessionRow:
        """The session's row as it was last read or written."""
        return self._known.row

    @property
    def state(self) -> Session:
        """The session as it was last read or written. It is a new object after each change."""
        return self._known.session

    def save(self, state: Session, login: str | None = None) -> None:
        """Write the next state, with any round that it finishes. `login` becomes the owner."""
        known = self._known
        finished = state.round if state.rounds > known.session.rounds else None
        new_rounds = {finished.number: rows.round_row(finished)} if finished else {}

        def write(database: Connection) -> SessionRow:
            if self._stored_row(database) != known.row:
                raise Overtaken
            row = known.row.with_state(state)._replace(
                login=login or known.row.login,
                revision=known.row.revision + 1,
                played_at=rows.next_played_at(database, self._saves.clock.time()),
            )
            rows.put_session(database, row)
            rows.put_rounds(database, self._id, new_rounds.values())
            return row

        self._keep(Snapshot(self._saves.run(write, write=True), state, new_rounds).after(known))

    def refresh(self, *, patient: bool = True) -> None:
        """Take in what other processes have written, and mend the row if it has gone back."""
        known = self._known

        def read(database: Connection) -> Snapshot | None:
            row = self._stored_row(database)
            return known if row == known.row else self._read(database, row, known.session.rounds)

        found = self._saves.run(read, patient=patient)
        if found is known:
            return
        if found and found.follows(known) and not _new_setbacks(found, known):
            self._keep(found.after(known))
            return
        self._keep(self._saves.run(self._reconcile, write=True, patient=patient))
        for setback in _new_setbacks(self._known, known):
            self.report(setback)

    def report(self, setback: Setback) -> None:
        """Have the player told of a setback of this session, unless that has been done."""
        self._saves.report_setback(self.row.name, self.state, setback)

    def back_up(self, *, now: bool = False) -> None:
        """Update the spare copy of the saves if that is due, or `now` in any case."""
        self._saves.back_up_if_due(self.row.revision, now=now)

    def watch(self) -> SessionWatch:
        """Return an object that notices writes to this session."""
        return SessionWatch(self._saves, self._id)

    def _stored_row(self, database: Connection) -> SessionRow | None:
        return rows.session_row(database, self._id)

    def _read(
        self, database: Connection, row: SessionRow | None, since: int = 1
    ) -> Snapshot | None:
        if row is None:
            return None
        rounds = _recent_rounds(database, row, since)
        database.commit()  # let writers in while the row is validated
        return Snapshot(row, row.parsed().state, rounds)

    def _keep(self, snapshot: Snapshot) -> None:
        self._known = self._saves.held[self] = snapshot

    def _reconcile(self, database: Connection) -> Snapshot:
        """Settle between the stored session and the remembered one, and return the outcome."""
        known, row = self._known, self._stored_row(database)
        if row is None:
            if rows.is_deleted(database, self._id):
                self._saves.held.pop(self, None)
                raise _deleted(known.row.name, known.session)
            names = {each.name for each in rows.session_rows(database)}
            return self._restore(
                database, known.row._replace(name=unused_name(known.row.name, names))
            )
        stored = _snapshot_of(database, row)
        if stored.follows(known):
            if stored.includes(known):  # a repair may have lost rounds that are remembered here
                self._saves.fill_lost_rounds(database, self._id, self._rounds_held())
            return _snapshot_of(database, row)
        # With the same cards in both, neither may undo the other's stakes, or each would in turn.
        if known.includes(stored) and (known.has_stakes_of(stored) or not stored.includes(known)):
            return self._restore(database, row)
        # Both have been shown to someone, and only one can stand. The stored one is being played.
        setback = Setback.new("replaced", stored.rounds_in_common(known), known.row.played_at)
        return self._write_over(database, row, stored.session.with_setback(setback))

    def _restore(self, database: Connection, stored: SessionRow) -> Snapshot:
        known = self._known
        rows.put_rounds(database, self._id, self._rounds_held())
        self._saves.fill_lost_rounds(database, self._id, self._rounds_held())
        missing = rows.mark_lost(database, known.row)
        setback = Setback.new("restored", known.session.rounds, known.row.played_at, missing)
        if stored.played_at <= known.row.played_at:  # or else a newer login has the session
            stored = stored._replace(login=known.row.login)
        return self._write_over(database, stored, known.session.with_setback(setback))

    def _write_over(self, database: Connection, stored: SessionRow, state: Session) -> Snapshot:
        """Write a row that is later than both the stored one and the remembered one."""
        row = stored.with_state(state)._replace(
            revision=max(stored.revision, self.row.revision) + 1,
            played_at=max(stored.played_at, self.row.played_at),
        )
        rows.put_session(database, row)
        self._saves.forget_grades(self._id)
        return _snapshot_of(database, row)

    def _rounds_held(self) -> list[Row]:
        return [row for row in self._known.rounds.values() if not rows.is_lost(row)]


def _snapshot_of(database: Connection, row: SessionRow) -> Snapshot:
    rounds = _recent_rounds(database, row)
    return Snapshot(row, row.parsed().state, rounds)


def _recent_rounds(database: Connection, row: SessionRow, since: int = 1) -> dict[int, Row]:
    """Return the rounds that a snapshot of this row holds, leaving out those before `since`."""
    finished = row.checked().rounds
    found = rows.round_rows(database, row.id, max(first_round_held(finished), since), finished)
    return {each[0]: each for each in found}


def _new_setbacks(later: Snapshot, earlier: Snapshot) -> list[Setback]:
    return [each for each in later.session.setbacks if each not in earlier.session.setbacks]


def _deleted(name: str, state: Session) -> Refusal:
    return Refusal(
        Reason.SESSION_DELETED, Cause.TABLE_CLOSED if state.is_shared else None, name=name
    )
