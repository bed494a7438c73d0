"""Proposing a tournament to the friends at a shared table, or joining the one that is proposed."""

from collections.abc import Callable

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
    """Shows the terms and the table's winners. `propose` is given the number of rounds."""

    CSS_PATH = [*TitledScreen.CSS_PATH, STYLES / "tournament.tcss"]
    AUTO_FOCUS = "#propose"

    def __init__(self, view: View, propose: Callable[[int | None], None]) -> None:
        super().__init__()
        assert view.shared
        self._view, self._shared, self._propose = view, view.shared, propose

    def heading(self) -> tuple[str, str]:
        return _("Tournament"), self._view.session

    def body(self) -> ComposeResult:
        proposal = self._shared.proposal
        terms = _(
            "Everyone who joins gets {chips} in chips, and the most chips wins."
            " Your bankroll is not touched."
        ).format(chips=money(self._view.buy_in))
        yield _Cup(id="cup")
        with VerticalScroll(id="terms", can_focus=False):
            yield Static(Content(terms))
            yield Static(Content(steady(words.winners(self._shared.winners))), id="winners")
            if proposal:
                yield Static(Content(steady(words.proposed(proposal))))
        if not proposal:
            with HorizontalGroup(id="length"):
                yield Label(_("Rounds"))
                yield Choice([(number(each), each) for each in _LENGTHS], DEFAULT_ROUNDS)
        with HorizontalGroup(classes="main-buttons"):
            label = _("Join") if proposal else _("Propose")
            yield Button(label, id="propose", classes="-suggested")

    async def on_button_pressed(self) -> None:
        self._propose(next((choice.selection for choice in self.query(Choice)), None))
        await self.run_action("app.table")
