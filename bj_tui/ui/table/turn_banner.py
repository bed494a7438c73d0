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
    if view.event or not (call := _call_to_act(view)):
        return ()
    if seconds_left is None:
        return (call,)
    return f"{call} {clock(seconds_left)}", f"{call} {countdown(seconds_left)}"


def _call_to_act(view: View) -> str:
    assert view.shared
    if view.position.active is not None:
        return _("Your turn.") if view.position.is_own_turn else ""
    if tournament := view.running_tournament:
        return _("Your turn to bet.") if tournament.is_own_turn_to_bet else ""
    if view.proposal:
        return _("Join the tournament?") if view.may_join_tournament else ""
    is_awaited = view.shared.deadline and not (view.is_waiting or view.is_idle)
    return _("Bet now to play.") if is_awaited else ""


def show_banner(screen: Screen[Any], words: tuple[str, ...]) -> None:
    """Put a banner with these words on the screen or, with none, take it away."""
    banner = next(iter(screen.query_children(TurnBanner)), None)
    if banner is None and words:
        screen.mount(banner := TurnBanner())
    if banner is not None:
        banner.choices, banner.display = tuple(map(Content, words or [""])), bool(words)
        screen.query_children("ToastRack").set_class(bool(words), "-below-banner")
