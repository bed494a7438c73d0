"""The banner that shows the player's turn and its clock over every screen but the table."""

from typing import Any

from textual.content import Content
from textual.screen import Screen

from bj_tui.services.view import View
from bj_tui.ui.compat import OUTLIVES_RECOMPOSE
from bj_tui.ui.widgets.text import FittedLine
from bj_tui.wording.friends import clock, countdown
from bj_tui.wording.language import _


class TurnBanner(FittedLine):
    """Covers the top row of a screen. A click on it goes back to the table."""

    def __init__(self) -> None:
        super().__init__(classes=OUTLIVES_RECOMPOSE)

    async def on_click(self) -> None:
        await self.run_action("app.table")


def banner_words(view: View, seconds_left: int | None) -> tuple[str, ...]:
    """Return what the table is waiting for the viewer to do, longest wording first, or nothing."""
    tournament, me = view.running_tournament, view.me
    if view.event or me is None:
        return ()
    if view.position.is_own_turn:
        call = _("Your turn.")
    elif tournament and tournament.is_own_turn_to_bet:
        call = _("Your turn to bet.")
    elif tournament or view.position.active is not None or view.is_waiting or me.is_idle:
        return ()
    elif view.shared and view.shared.proposal:
        call = _("Join the tournament?")
    elif seconds_left is not None:
        call = _("Bet now to play.")
    else:
        return ()
    if seconds_left is None:
        return (call,)
    return f"{call} {clock(seconds_left)}", f"{call} {countdown(seconds_left)}"


def show_banner(screen: Screen[Any], words: tuple[str, ...]) -> None:
    """Put a banner with these words on the screen or, with none, take it away."""
    banner = next(iter(screen.query_children(TurnBanner)), None)
    if banner is None and words:
        screen.mount(banner := TurnBanner())
    if banner is not None:
        banner.choices, banner.display = tuple(map(Content, words or [""])), bool(words)
        screen.query_children("ToastRack").set_class(bool(words), "-below-banner")
