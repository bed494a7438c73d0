"""A basic strategy chart. This module does not import NumPy, so a cached chart loads quickly."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from bj_tui.game.cards import VALUE_NAMES
from bj_tui.game.position import Action, Phase, Position

LETTERS = {
    "H": Action.HIT,
    "S": Action.STAND,
    "D": Action.DOUBLE,
    "P": Action.SPLIT,
    "R": Action.SURRENDER,
}

Section = Literal["hard", "soft", "pair"]
SECTIONS: tuple[Section, ...] = ("hard", "soft", "pair")
UP_CARDS = VALUE_NAMES[1:] + VALUE_NAMES[0]  # as charts are printed, the ace last

Grid = dict[str, dict[str, str]]
"""grid[total or pair value][up card] gives the letters of the moves, in order of preference."""


TotalSection = Literal["hard", "soft"]
TOTALS: tuple[TotalSection, ...] = ("hard", "soft")


class Cell(NamedTuple):
    """A cell of the chart, such as ("hard", "16", "T") or ("pair", "8", "A")."""

    section: Section
    row: str
    up: str


def cell_of(position: Position) -> Cell:
    """Return the cell in which the active hand falls."""
    hand, up = position.hand, VALUE_NAMES[position.dealer[0].value - 1]
    if hand.is_pair:
        return Cell("pair", VALUE_NAMES[hand.cards[0].value - 1], up)
    return Cell("soft" if hand.total.soft else "hard", str(hand.total.points), up)


def cell_or_insurance(position: Position) -> Cell | None:
    """Return the active hand's cell, or None if the decision is about insurance."""
    return None if position.phase is Phase.INSURANCE else cell_of(position)


def after_declining_surrender(position: Position) -> Position:
    """Return the turn that follows if early surrender is declined and the peek finds nothing.

    A position in any other phase is returned as it is.
    """
    return replace(position, phase=Phase.PLAYING) if position.phase is Phase.SURRENDER else position


@dataclass(frozen=True)
class Chart:
    """The basic strategy and the house edge of one table."""

    house_edge: float  # as a share of the first bet, off a fresh shoe, with perfect play
    hard: Grid
    soft: Grid
    pair: Grid
    # Only at a Charlie table: further grids for hands of three or more cards, by their number.
    by_cards: dict[int, dict[TotalSection, Grid]] = field(default_factory=dict)

    def grid(self, section: Section) -> Grid:
        """Return one section of the chart."""
        return {"hard": self.hard, "soft": self.soft, "pair": self.pair}[section]

    def cells(self, section: Section) -> Iterator[Cell]:
        """Yield the cells of a section, row by row."""
        return (Cell(section, row, up) for row in self.grid(section) for up in UP_CARDS)

    def letters(self, cell: Cell, cards: int = 2) -> str:
        """Return the letters of a cell's moves, best first, for a hand of this many cards."""
        row = self.grid(cell.section)[cell.row]
        if cell.section != "pair" and cards in self.by_cards:
            row = self.by_cards[cards][cell.section].get(cell.row, row)
        return row[cell.up]

    def stands_from(self, section: TotalSection, up: str, cards: int) -> int | None:
        """Return the lowest total that stands rather than hits, or None if all of them hit."""
        cells = (Cell(section, row, up) for row in self.grid(section))
        return next((int(c.row) for c in cells if self.letters(c, cards).endswith("S")), None)

    def choices(self, position: Position) -> list[Action]:
        """Return the chart's moves for the active hand, best first, whether legal or not."""
        letters = self.letters(cell_of(position), len(position.hand.cards))
        return [LETTERS[letter] for letter in letters]

    def play(self, position: Position) -> Action:
        """Return the chart's first choice among the legal moves."""
        if position.phase is Phase.INSURANCE:
            return Action.DECLINE
        choices = self.choices(position)
        if position.phase is Phase.SURRENDER:
            legal_moves = (Action.SURRENDER, *after_declining_surrender(position).actions)
            first = next((action for action in choices if action in legal_moves), None)
            return Action.SURRENDER if first is Action.SURRENDER else Action.DECLINE
        return next((action for action in choices if not position.objection(action)), Action.STAND)
