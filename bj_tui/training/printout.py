"""Choosing the rows of a chart and the index plays that are worth printing."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from bj_tui.odds.chart import Chart, Section
from bj_tui.training.indices import IndexPlay

LEAST_GAIN = 1e-5  # in minimum bets a round, so one bet in a thousand hours of play

# A hard 4 and a soft 12 are pairs, and a 21 leaves nothing to decide.
_TOTALS: dict[Section, range] = {"hard": range(5, 21), "soft": range(13, 21)}


class PrintedRow(NamedTuple):
    """A row of the chart. It may also stand for all the rows before it, or all those after it."""

    row: str
    also: Literal["lower", "higher"] | None = None


class Printout(NamedTuple):
    """What to print of a chart and its index plays. Each of the plays has its row."""

    rows: dict[Section, list[PrintedRow]]
    plays: tuple[IndexPlay, ...]


def worth_printing(chart: Chart, plays: Iterable[IndexPlay] = ()) -> Printout:
    """Return the rows and the index plays that a printout needs.

    Equal rows at either end of the totals become one, such as "8 or less". A play that gains next
    to nothing is left out, but one whose gain is unknown, such as the player's own, is kept.
    """
    kept = tuple(play for play in plays if play.gain is None or play.gain >= LEAST_GAIN)
    rows = {section: _total_rows(chart, section, kept) for section in _TOTALS}
    return Printout(rows | {"pair": [PrintedRow(row) for row in chart.pair]}, kept)


def _total_rows(chart: Chart, section: Section, plays: Iterable[IndexPlay]) -> list[PrintedRow]:
    grid = chart.grid(section)
    indexed = {play.cell.row for play in plays if play.cell and play.cell.section == section}
    rows = [PrintedRow(row) for row in grid if int(row) in _TOTALS[section] or row in indexed]

    def are_alike(one: PrintedRow, other: PrintedRow) -> bool:
        return grid[one.row] == grid[other.row] and indexed.isdisjoint((one.row, other.row))

    while section == "hard" and are_alike(*rows[:2]):
        rows[:2] = [PrintedRow(rows[1].row, "lower")]
    while are_alike(*rows[-2:]):
        rows[-2:] = [PrintedRow(rows[-2].row, "higher")]
    return rows
