"""A strategy chart as a value. It needs no NumPy, so a cached one costs nothing to consult."""

from collections.abc import Iterator
from dataclasses import dataclass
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
"""By total (or a pair's value) and up card, the letters of the actions in order of preference."""


class Cell(NamedTuple):
    section: Section
    row: str
    up: str


def cell_of(position: Position) -> Cell:
    hand, up = position.hand, VALUE_NAMES[position.dealer[0].value - 1]
    if hand.is_pair:
        return Cell("pair", VALUE_NAMES[hand.cards[0].value - 1], up)
    return Cell("soft" if hand.total.soft else "hard", str(hand.total.points), up)


def cell_or_insurance(position: Position) -> Cell | None:
    return None if position.phase is Phase.INSURANCE else cell_of(position)


@dataclass(frozen=True)
class Chart:
    house_edge: float  # of the first bet, off a fresh shoe, each hand played by its own cards
    hard: Grid
    soft: Grid
    pair: Grid

    def grid(self, section: Section) -> Grid:
        return {"hard": self.hard, "soft": self.soft, "pair": self.pair}[section]

    def cells(self, section: Section) -> Iterator[Cell]:
        return (Cell(section, row, up) for row in self.grid(section) for up in UP_CARDS)

    def letters(self, cell: Cell) -> str:
        return self.grid(cell.section)[cell.row][cell.up]

    def play(self, position: Position) -> Action:
        """The chart's first choice among the moves that are open."""
        if position.phase is Phase.INSURANCE:
            return Action.DECLINE
        choices = (LETTERS[letter] for letter in self.letters(cell_of(position)))
        return next((action for action in choices if not position.objection(action)), Action.STAND)
