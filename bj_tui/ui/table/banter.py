"""What the computer opponents say, and when. It is seldom, so that a remark is still read."""

from enum import Enum, auto
from typing import NamedTuple

from bj_tui.game.hand import Outcome
from bj_tui.game.position import Position
from bj_tui.game.tournament import Opponent, Scoreboard
from bj_tui.services.view import Standing, TournamentState
from bj_tui.wording.language import N_, _

_QUIET_ROUNDS = 3  # from one remark to the next


class Occasion(Enum):
    """What an opponent remarks on, the most notable first."""

    IS_OUT = auto()
    TOOK_THE_LEAD = auto()
    LOST_THE_LEAD = auto()
    HAD_BLACKJACK = auto()


class Remark(NamedTuple):
    speaker: Opponent
    occasion: Occasion

    @property
    def words(self) -> str:
        return _(_LINES[self.speaker][self.occasion.value - 1])


# A line for each occasion, in order.
_LINES = {
    Opponent.BULL: (
        N_("Worth every chip!"),
        N_("Out of my way!"),
        N_("I'll just bet bigger."),
        N_("Ha! Straight through!"),
    ),
    Opponent.MAGPIE: (
        N_("I copied the wrong one."),
        N_("So shiny, and all mine."),
        N_("Nice chips. Can I have them?"),
        N_("Ooh, sparkly!"),
    ),
    Opponent.TORTOISE: (
        N_("Time for a nap."),
        N_("Slow and steady."),
        N_("No hurry. No hurry at all."),
        N_("Goodness. How exciting."),
    ),
    Opponent.FOX: (
        N_("Outfoxed. It happens."),
        N_("Catch me if you can."),
        N_("I'm right behind you."),
        N_("All part of the plan."),
    ),
    Opponent.OWL: (
        N_("That was unwise of me."),
        N_("Patience pays."),
        N_("The night is still young."),
        N_("I saw that coming."),
    ),
    Opponent.SHARK: (
        N_("The odds owe me one."),
        N_("Just as I calculated."),
        N_("Only the last hand counts."),
        N_("One hand in twenty-one."),
    ),
}


class Banter:
    """Chooses at most one remark after a round, and never the same one twice."""

    def __init__(self) -> None:
        self._said: set[Remark] = set()
        self._last_round = -_QUIET_ROUNDS

    def remark_on(self, tournament: TournamentState, position: Position) -> Remark | None:
        """Return what an opponent says about the round that has just been paid, if anything."""
        scoreboard = tournament.scoreboard
        remarks = [
            Remark(Opponent(each.name), occasion)
            for occasion in Occasion
            for each in tournament.standings
            if each.player_id is None and _applies(occasion, each, scoreboard, position)
        ]
        is_too_soon = scoreboard.played < self._last_round + _QUIET_ROUNDS
        for remark in remarks:
            if remark not in self._said and (remark.occasion is Occasion.IS_OUT or not is_too_soon):
                self._said.add(remark)
                self._last_round = scoreboard.played
                return remark
        return None


def _applies(
    occasion: Occasion, standing: Standing, scoreboard: Scoreboard, position: Position
) -> bool:
    led, leads = (_leader(row) == standing.entrant for row in scoreboard.history[-2:])
    match occasion:
        case Occasion.IS_OUT:
            return standing.out_in_round == scoreboard.played
        case Occasion.TOOK_THE_LEAD:
            return leads and not led
        case Occasion.LOST_THE_LEAD:
            return led and not leads
        case Occasion.HAD_BLACKJACK:
            hands = (hand for hand in position.hands if hand.owner == standing.entrant)
            return any(hand.outcome is Outcome.BLACKJACK for hand in hands)


def _leader(chips: tuple[int, ...]) -> int | None:
    return chips.index(max(chips)) if chips.count(max(chips)) == 1 else None
