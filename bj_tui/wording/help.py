"""How to play, for the help screen and for line mode."""

from bj_tui.game.position import Action
from bj_tui.wording.language import N_, _

_MOVES = {
    Action.HIT: N_("take another card"),
    Action.STAND: N_("keep what you have"),
    Action.DOUBLE: N_("double the bet, and take exactly one card"),
    Action.SPLIT: N_("make two hands of a pair, each with its own bet"),
    Action.SURRENDER: N_("give up at once, and lose only half the bet"),
    Action.INSURE: N_("bet half as much again that the dealer has blackjack"),
    Action.DECLINE: N_("decline it, which is nearly always right"),
}


def the_game() -> str:
    """Explain blackjack in one paragraph."""
    return _(
        "Get nearer to 21 than the dealer without going over. Faces count 10, and an ace 1 or 11"
        " (7/17 shows both). An ace and a ten as your first two cards is a blackjack. The dealer"
        " plays last and must draw to 17. A win pays your bet; a tie is a push."
    )


def move_meaning(action: Action) -> str:
    """Explain a move in one phrase."""
    return _(_MOVES[action])
