"""Graded rounds in the cache: each player's tally, and a row a round to plot and to filter by.

A tally has a checksum, and keeps a digest of its rows. Damage to either starts the cache anew.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from bj_tui.storage.cache import Cache, checksum
from bj_tui.storage.database import Connection, Damage
from bj_tui.storage.rows import SavedSession
from bj_tui.training.bests import Bests
from bj_tui.training.tallies import Filter, Graded, Tally

BIG_SWING_BETS = 2

_CONDITIONS = {"all": "1", "mistakes": "mistakes", "splits": "splits", "counting": "counting_slips"}
_OF_ONE = "WHERE session = ? AND player = ?"
# SQLite sums this many times faster than Python could check each row. The prime prevents overflow.
_DIGEST = f"""
    SELECT coalesce(sum(
        (number + ended_at + bankroll + rebuy + net + first_bets + mistakes + splits
            + counting_slips + is_tournament) % 2147483647
    ), 0) FROM rounds {_OF_ONE} AND number > ?
"""


class GradedRow(NamedTuple):
    """A round that passed a filter, and the number of mistakes in it."""

    session: int
    number: int
    mistakes: int


class Grades:
    """Reads and adds the grades of the player `entry.player_id` in the session `entry`."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def tally(self, entry: SavedSession) -> Tally:
        """Return the player's totals over the rounds that have been graded so far."""
        return self._cache.run(lambda database: _stored(database, entry)[0])

    def add(self, entry: SavedSession, after: int, newest: int, rounds: Sequence[Graded]) -> Tally:
        """Add the player's next rounds, unless another login has just done so."""
        key = entry.id, entry.player_id
        rows = [(*key, *_row(graded)) for graded in rounds]

        def write(database: Connection) -> Tally:
            database.execute("BEGIN IMMEDIATE")
            tally, digest = _stored(database, entry)
            if tally.newest == after:
                database.executemany("INSERT INTO rounds VALUES (?,?,?,?,?,?,?,?,?,?,?,?)", rows)
                [[more]] = database.execute(_DIGEST, (*key, after))
                tally = tally.after(rounds, newest)
                row = *key, _adapter().dump_json(tally).decode(), digest + more
                database.execute("REPLACE INTO tallies VALUES (?,?,?,?,?)", (*row, checksum(*row)))
            return tally

        return self._cache.run(write)

    def verify(self, entry: SavedSession) -> None:
        """Check the player's rows against their digest, and start the cache anew if they differ."""

        def check(database: Connection) -> None:
            database.execute("BEGIN")
            [[digest]] = database.execute(_DIGEST, (entry.id, entry.player_id, 0))
            if digest != _stored(database, entry)[1]:
                raise Damage

        self._cache.run(check)

    def forget(self, session: int) -> None:
        """Delete the grades of every player in a session."""

        def delete(database: Connection) -> None:
            database.execute("BEGIN IMMEDIATE")
            for table in ("tallies", "rounds"):
                database.execute(f"DELETE FROM {table} WHERE session = ?", (session,))

        self._cache.run(delete)

    def timeline(self, entries: Sequence[SavedSession]) -> list[tuple[int, int, int]]:
        """Return each ordinary round's net, closing bankroll and rebuy, in the order played."""
        order = "number" if len(entries) == 1 else "ended_at, number"
        chosen = f"{_rounds_of(entries)} AND NOT is_tournament"
        return self._query(f"SELECT net, bankroll, rebuy {chosen} ORDER BY {order}")

    def listing(
        self, entries: Sequence[SavedSession], only: Filter, start: int, size: int
    ) -> tuple[int, list[GradedRow]]:
        """Return how many rounds pass the filter, and a stretch of them, newest first."""
        chosen = _rounds_of(entries)
        condition = _CONDITIONS.get(only)
        if condition is None:
            [[usual]] = self._query(f"SELECT coalesce(avg(first_bets), 0) {chosen} AND first_bets")
            condition = f"first_bets AND abs(net) >= {BIG_SWING_BETS} * min(first_bets, {usual})"
        order = "number DESC" if len(entries) == 1 else "ended_at DESC, number DESC"
        [[count]] = self._query(f"SELECT count(*) {chosen} AND {condition}")
        query = f"SELECT session, number, mistakes {chosen} AND {condition} ORDER BY {order}"
        return count, [*map(GradedRow._make, self._query(f"{query} LIMIT ? OFFSET ?", size, start))]

    def _query(self, query: str, *arguments: object) -> list[Any]:
        return self._cache.run(lambda database: database.execute(query, arguments).fetchall())


def _stored(database: Connection, entry: SavedSession) -> tuple[Tally, int]:
    """Return the stored tally, and the digest of its rows."""
    row = database.execute(
        f"SELECT * FROM tallies {_OF_ONE}", (entry.id, entry.player_id)
    ).fetchone()
    if row is None:
        return Tally(Bests(peak_bankroll=entry.state.setup.buy_in_cents)), 0
    if row[-1] != checksum(*row[:-1]):
        raise Damage
    return _adapter().validate_json(row[2]), row[3]


def _row(graded: Graded) -> tuple[int, ...]:
    totals = graded.totals
    return (
        *(graded.number, int(graded.ended_at), graded.bankroll, graded.rebuy),
        *(totals.net, totals.first_bets, totals.mistakes, totals.splits),
        totals.bets_off_ramp + totals.failed_checks,
        totals.tournament_rounds,
    )


def _rounds_of(entries: Sequence[SavedSession]) -> str:
    """Return the SQL that selects one player's rounds, or those of several solo sessions."""
    sessions = ", ".join(str(entry.id) for entry in entries)
    players = ", ".join({str(entry.player_id) for entry in entries})
    return f"FROM rounds WHERE session IN ({sessions}) AND player IN ({players})"


@cache
def _adapter() -> TypeAdapter[Tally]:
    return TypeAdapter(Tally)
