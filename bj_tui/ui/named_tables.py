"""What gives each built-in table its character: the colour of its felt, and a line about it."""

from collections.abc import Mapping
from typing import NamedTuple

from bj_tui.game.rules import NAMED_TABLES, Rules
from bj_tui.services.view import View
from bj_tui.ui.entrant_colours import LEVEL_FELTS
from bj_tui.ui.themes import FeltColour
from bj_tui.wording.language import N_, _

DAILY_FELT: FeltColour = "teal"  # no table has it, so that its tile stands out in the lobby


class _Character(NamedTuple):
    felt: FeltColour
    description: str


# From the lowest house edge to the highest, which is the order in which they are listed.
_CHARACTERS = {
    "classic": _Character("green", N_("The kindest rules in the house.")),
    "single-deck": _Character("plum", N_("One deck, as the game began.")),
    "charlie": _Character("indigo", N_("Take six cards without busting, and you win.")),
    "early-surrender": _Character(
        "charcoal", N_("Give up a bad hand before a blackjack takes it.")
    ),
    "vegas-strip": _Character("violet", N_("The big casinos' six-deck game.")),
    "atlantic-city": _Character("ocean", N_("Eight decks, by the boardwalk.")),
    "downtown": _Character("navy", N_("Two decks, so every card matters more.")),
    "original-bets": _Character("plum", N_("A dealer's blackjack takes only your first bet.")),
    "h17-shoe": _Character("indigo", N_("Higher stakes: the game that counters meet.")),
    "side-bets": _Character("violet", N_("Three long shots beside your bet.")),
    "european": _Character("ocean", N_("The dealer's second card comes after yours.")),
    "six-five": _Character("charcoal", N_("Blackjack pays less. Learn to walk past it.")),
}


def felt_colour(table: str) -> FeltColour:
    """Return the colour of a table's felt. A table that the player made is green."""
    return _CHARACTERS[table].felt if table in _CHARACTERS else "green"


def felt_of(view: View) -> FeltColour:
    """Return the colour of the felt on which this game is played."""
    if view.tournament and view.tournament.level:
        return LEVEL_FELTS[view.tournament.level]
    return DAILY_FELT if view.day else felt_colour(view.table)


def description(table: str, rules: Rules) -> str:
    """Return one line that says what is special about a table."""
    is_built_in = NAMED_TABLES.get(table) == rules
    return _(_CHARACTERS[table].description) if is_built_in else _("A table with your own rules.")


def in_listed_order(tables: Mapping[str, Rules]) -> list[tuple[str, Rules]]:
    """Return the built-in tables, the best for the player first, and then the player's own."""
    return [(name, tables[name]) for name in {**_CHARACTERS, **tables} if name in tables]
