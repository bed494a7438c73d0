"""Graded rounds in the cache, and the sums that review asks of them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from bj_tui.odds.chart import Cell
from bj_tui.storage.cache import Cache
from bj_tui.storage.database import Connection
from bj_tui.training.bests import Feat
from bj_tui.training.tallies import CellRecord, Filter, Totals

BIG_SWING_BETS = 2


class Graded(NamedTuple):
    session: int
    number: int
    ended_at: float
    bankroll: int
    rebuy: int  # cents bought just before this round
    totals: Totals


class Grades:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def newest(self, session: int) -> int:
        return self._cache.run(lambda database: _newest(database, session))

    def add(self, after: int, rounds: Sequence[Graded], cells: Iterable[CellRecord]) -> None:
        """Add one session's next rounds, unless another login has just done so."""
        session = rounds[0].session
        flat = [(*graded[:-1], *graded.totals) for graded in rounds]
        changes = [(session, *(record.cell or ("", "", "")), *record[1:]) for record in cells]

        def write(database: Connection) -> None:
            database.execute("BEGIN IMMEDIATE")
            if _newest(database, session) == after:
                database.executemany(f"INSERT INTO rounds VALUES ({_marks(flat[0])})", flat)
                database.executemany(
                    "INSERT INTO cells VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
                    " ON CONFLICT (session, section, row, up, hinted) DO UPDATE SET"
                    " decisions = decisions + excluded.decisions,"
                    " mistakes = mistakes + excluded.mistakes, cost = cost + excluded.cost",
                    changes,
                )

        self._cache.run(write)

    def forget(self, session: int) -> None:
        for table in ("rounds", "cells"):
            self._query(f"DELETE FROM {table} WHERE session = ?", session)

    def totals(self, session: int) -> tuple[int, Totals]:
        """How many rounds are graded, and their sums."""
        sums = ", ".join(f"coalesce(sum({field}), 0)" for field in Totals._fields)
        [(rounds, *row)] = self._query(
            f"SELECT count(*), {sums} FROM rounds WHERE session = ?", session
        )
        return rounds, Totals(*row)

    def cells(self, sessions: Sequence[int]) -> list[CellRecord]:
        rows = self._query(
            "SELECT section, row, up, hinted, sum(decisions), sum(mistakes), sum(cost) FROM cells"
            f" WHERE session IN ({_marks(sessions)}) GROUP BY 1, 2, 3, 4",
            *sessions,
        )
        return [CellRecord(Cell(*row[:3]) if row[0] else None, *row[3:]) for row in rows]

    def timeline(self, sessions: Sequence[int]) -> list[tuple[int, int, int]]:
        """Each round's net, closing bankroll and rebuy, in the order played."""
        order = "number" if len(sessions) == 1 else "ended_at, number"
        return self._query(
            f"SELECT net, bankroll, rebuy FROM rounds WHERE session IN ({_marks(sessions)})"
            f" ORDER BY {order}",
            *sessions,
        )

    def feats(self, session: int, first: int, last: int) -> Iterator[Feat]:
        query = (
            "SELECT net, bankroll, decisions, mistakes + hinted FROM rounds"
            " WHERE session = ? AND number BETWEEN ? AND ? ORDER BY number"
        )
        return map(Feat._make, self._query(query, session, first, last))

    def listing(
        self, sessions: Sequence[int], only: Filter, start: int, size: int
    ) -> tuple[int, list[Graded]]:
        """How many rounds pass the filter, and a stretch of them, newest first."""
        chosen = f"FROM rounds WHERE session IN ({_marks(sessions)})"
        condition = {"all": "1", "mistakes": "mistakes", "splits": "splits"}.get(only)
        if condition is None:
            [[usual]] = self._query(f"SELECT coalesce(avg(first_bets), 0) {chosen}", *sessions)
            condition = f"abs(net) >= {BIG_SWING_BETS} * min(first_bets, {usual})"
        order = "number DESC" if len(sessions) == 1 else "ended_at DESC, number DESC"
        [[count]] = self._query(f"SELECT count(*) {chosen} AND {condition}", *sessions)
        query = f"SELECT * {chosen} AND {condition} ORDER BY {order} LIMIT ? OFFSET ?"
        rows = self._query(query, *sessions, size, start)
        return count, [Graded._make((*row[:5], Totals(*row[5:]))) for row in rows]

    def _query(self, query: str, *arguments: object) -> list[Any]:
        return self._cache.run(lambda database: database.execute(query, arguments).fetchall())


def _newest(database: Connection, session: int) -> int:
    query = "SELECT max(number) FROM rounds WHERE session = ?"
    return database.execute(query, (session,)).fetchone()[0] or 0


def _marks(values: Sequence[object]) -> str:
    return ", ".join("?" * len(values))
