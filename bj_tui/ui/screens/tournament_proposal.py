"""Proposing a tournament to the friends at a shared table."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Button, Label, Static

from bj_tui.game.tournament import DEFAULT_ROUNDS
from bj_tui.services.view import View
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.art.cup import draw_cup
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.steady_text import steady
from bj_tui.ui.table.screen import TableScreen
from bj_tui.ui.themes import STYLES
from bj_tui.ui.widgets.choice import Choice
from bj_tui.ui.widgets.picture import Picture
from bj_tui.wording import tournament as words
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money, number

_LENGTHS = (5, 10, DEFAULT_ROUNDS, 20, 30, 50)


class _Cup(Picture):
    def draw(self, canvas: Canvas) -> None:
        draw_cup(canvas, canvas.area, "gold")


class ProposalScreen(TitledScreen):
    """Shows the terms and the table's winners, and asks for the number of rounds."""

    CSS_PATH = [*TitledScreen.CSS_PATH, STYLES / "tournament.tcss"]
    AUTO_FOCUS = "#propose"

    def __init__(self, table_screen: TableScreen) -> None:
        super().__init__()
        self._table_screen, self._view = table_screen, table_screen.playback.latest

    def on_mount(self) -> None:
        self.watch(self._table_screen, "view", self._give_way_to_proposal, init=False)

    async def _give_way_to_proposal(self, view: View) -> None:
        if view.proposal and self.is_active:  # a friend was quicker, and the table has their offer
            await self.run_action("app.table")

    def heading(self) -> tuple[str, str]:
        return _("Tournament"), self._view.session

    def body(self) -> ComposeResult:
        assert self._view.shared
        terms = _(
            "Everyone who joins gets {chips} in chips, and the most chips wins."
            " Your bankroll is not touched."
        ).format(chips=money(self._view.buy_in))
        yield _Cup(id="cup")
        with VerticalScroll(id="terms", can_focus=False):
            yield Static(Content(terms))
            yield Static(Content(steady(words.winners(self._view.shared.winners))), id="winners")
        with HorizontalGroup(id="length"):
            yield Label(_("Rounds"))
            yield Choice([(number(each), each) for each in _LENGTHS], DEFAULT_ROUNDS)
        with HorizontalGroup(classes="main-buttons"):
            yield Button(_("Propose"), id="propose", classes="-suggested")

    async def on_button_pressed(self) -> None:
        self._table_screen.propose_tournament(self.query_one(Choice).selection or DEFAULT_ROUNDS)
        await self.run_action("app.table")
