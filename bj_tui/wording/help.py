"""How to play, for the help screen and for line mode."""

from bj_tui.game.position import Action
from bj_tui.wording.language import N_, _

_MOVES = {
    Action.HIT: N_("take another card"),
    Action.STAND: N_("keep what you have"),
    Action.DOUBLE: N_("double the bet, and take exactly one card"),
    Action.SPLIT: N_("make two hands of a pair, each with its own bet"),
    Action.SURRENDER: N_("give up the hand, and get half your bet back"),
    Action.INSURE: N_("bet that the dealer has blackjack, for half your bet"),
    Action.DECLINE: N_("say no to insurance, which is nearly always right"),
}


def the_game() -> str:
    """Explain blackjack in one paragraph."""
    return _(
        "Get closer to 21 than the dealer without going over. Jacks, queens and kings count"
        " 10, and an ace 1 or 11 (7/17 shows both). An ace and a ten as your first two cards"
        " is a blackjack. The dealer plays last and must draw to 17. A win pays as much as"
        " you bet. A tie, or push, returns your bet."
    )


def move_meaning(action: Action) -> str:
    """Explain a move in one phrase."""
    return _(_MOVES[action])
