"""The colour of each entrant's name and line in a tournament, and of each level's felt and cup."""

from bj_tui.game.tournament import Level, Opponent
from bj_tui.services.view import Standing, TournamentState, View
from bj_tui.ui.themes import FeltColour

LEVEL_FELTS: dict[Level, FeltColour] = {
    Level.OPEN: "green",
    Level.MASTERS: "navy",
    Level.FINAL: "plum",
}
_CUP_INKS = {Level.OPEN: "bronze", Level.MASTERS: "silver", Level.FINAL: "gold"}

# No two who meet at a level share a colour.
OPPONENT_INKS = {
    Opponent.BULL: "name-rose",
    Opponent.MAGPIE: "name-sky",
    Opponent.TORTOISE: "name-mint",
    Opponent.FOX: "name-sky",
    Opponent.OWL: "name-mint",
    Opponent.SHARK: "name-rose",
}
_PEOPLES_INKS = ("name-lilac", "name-sand", "name-sky", "name-mint", "name-rose")


def cup_ink(level: Level | None) -> str:
    """Return the colour of a level's cup. Friends play for a gold one."""
    return _CUP_INKS[level or Level.FINAL]


def speaker_ink(view: View, name: str) -> str:
    """Return the colour of a name in talk. In a tournament it is the same as in the standings."""
    if view.me and name == view.me.name:
        return "accent"
    everyone = view.tournament.standings if view.tournament else ()
    seated = view.shared.players if view.shared else ()
    names = [each.name for each in everyone or seated if each.player_id is not None]
    return _PEOPLES_INKS[names.index(name)] if name in names else "foreground"


def entrant_ink(tournament: TournamentState, standing: Standing) -> str:
    """Return an entrant's colour. The viewer has the accent."""
    if standing.entrant == tournament.own_entrant:
        return "accent"
    if standing.player_id is None:
        return OPPONENT_INKS[Opponent(standing.name)]
    people = [each for each in tournament.standings if each.player_id is not None]
    return _PEOPLES_INKS[people.index(standing)]
