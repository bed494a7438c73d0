"""The end of the daily challenge: the score, a line for friends, and the misses."""

from asyncio import to_thread

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from bj_tui.game.daily import ROUNDS
from bj_tui.services.daily import Daily
from bj_tui.services.sessions import Sessions
from bj_tui.ui.art.banner import draw_banner
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.messages import TableChosen
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.themes import STYLES
from bj_tui.ui.widgets.picture import Picture
from bj_tui.wording import daily as words
from bj_tui.wording.language import N_, _


class LargeScore(Picture):
    """The number of rounds played right, in large figures."""

    def __init__(self, right: int) -> None:
        super().__init__()
        self._right = right

    def draw(self, canvas: Canvas) -> None:
        draw_banner(canvas, canvas.area, f"{self._right}/{ROUNDS}", "accent", grand=True)


class ScoreScreen(TitledScreen):
    """Shows the score of a finished daily challenge. Leaving it opens the player's own game."""

    CSS_PATH = [*TitledScreen.CSS_PATH, STYLES / "score.tcss"]
    BINDINGS = [
        Binding("escape", "leave", N_("Back to your game")),
        Binding("c", "copy", N_("Copy")),
    ]

    _share_line = ""

    def __init__(self, daily: Daily, sessions: Sessions, session: str) -> None:
        super().__init__()
        self._daily, self._sessions, self._session = daily, sessions, session

    def heading(self) -> tuple[str, str]:
        return _("Daily challenge"), self._session

    def body(self) -> ComposeResult:
        yield VerticalScroll(id="score")
        self.call_after_refresh(self._show_score)

    @work
    async def _show_score(self) -> None:
        with self.show_refusals():
            score = await to_thread(self._daily.score, self._session)
            self._share_line = words.share_line(score)
            await self.query_one("#score").mount(
                LargeScore(score.marks.count("right")),
                Static(Content(" ".join(words.verdict(score))), id="verdict"),
                Static(Content(self._share_line), id="share"),
                *(
                    Static(Content.assemble((miss, "bold"), "\n", reason))
                    for miss, reason in words.misses(score)
                ),
            )

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._share_line)
        self.show_message(
            _("Copied, if your terminal allows it. It is also printed when you quit."),
            is_warning=False,
        )

    def action_leave(self) -> None:
        self.post_message(TableChosen(self, self._sessions.open))
