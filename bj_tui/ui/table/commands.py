"""The table's commands: their bindings, and which of them each kind of table has."""

from textual.binding import BindingType

from bj_tui.services.coaching import Coaching
from bj_tui.services.view import View
from bj_tui.ui.input.keys import command
from bj_tui.ui.widgets.betting import BET_CHANGES
from bj_tui.ui.widgets.buttons import MOVE_BINDINGS
from bj_tui.wording.language import N_

TABLE_BINDINGS: list[BindingType] = [
    command("deal", "deal", N_("Deal")),
    *MOVE_BINDINGS,
    *(command(name, f"bet('{name}')", label) for name, (_change, label) in BET_CHANGES.items()),
    command("undo", "undo", N_("Take back a chip")),
    command("type_bet", "type_bet", N_("Type a bet")),
    command("left", "step(-1)", N_("Bet on the spot to the left")),
    command("right", "step(1)", N_("Bet on the spot to the right")),
    command("hint", "hint", N_("Hint"), show=True),
    command("coach", "coach", N_("Coach"), show=True),
    command("side_bets", "side_bets", N_("Side bets"), show=True),
    command("explain", "explain", N_("Explain the odds")),
    command("count", "count", N_("Count"), show=True),
    command("say", "say", N_("Say"), show=True),
    command("watch", "watch", N_("Sit out"), show=True),
    command("watch_on", "watch_on"),
    command("tournament", "app.open('tournament')"),
    command("train", "app.open('train')", N_("Train"), show=True),
    command("review", "app.open('review')", N_("Review"), show=True),
    command("menu", "app.open('menu')", N_("Menu"), show=True),
    command("help", "app.open('help')", N_("Help"), show=True),
    command("chart", "app.open('chart')"),
    command("learn", "app.open('learn')"),
]

_HELP = ("hint", "explain", "coach", "count")
_BETTING = ("watch", "bet", "undo", "type_bet", "step")


def is_available(
    action: str, parameters: tuple[object, ...], view: View, coaching: Coaching
) -> bool:
    """Return whether this table has any use for an action."""
    if action in _HELP:
        return coaching.gives_help
    if view.is_in_tournament and action in ("watch", "watch_on", "side_bets"):
        return False
    if action == "watch_on":
        return coaching.settings.is_counting and not view.shared
    if action == "side_bets":
        return bool(view.position.rules.side_bets)
    if view.has_one_spot and (action == "step" or parameters == ("every_spot",)):
        return False
    return not (view.day and action in _BETTING)
