"""Review: how did I do, was it luck, and what should I fix?"""

from asyncio import to_thread

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widgets import ProgressBar, Static, TabPane

from bj_tui.services.review import Findings, Reviews
from bj_tui.services.view import View
from bj_tui.settings import Settings
from bj_tui.ui.input.keys import letter
from bj_tui.ui.screens.replay import ReplayScreen
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.themes import STYLES
from bj_tui.ui.widgets.choice import Choice
from bj_tui.ui.widgets.history import HistoryPane
from bj_tui.ui.widgets.review import LeaksPane, OverviewPane
from bj_tui.ui.widgets.tabs import PageTabs
from bj_tui.wording.game_titles import game_title, saved_title
from bj_tui.wording.language import N_, _

_TABS = {"overview": N_("Overview"), "leaks": N_("Leaks"), "history": N_("History")}


class ReviewScreen(TitledScreen):
    """Grades a player's rounds, and shows an overview, their leaks and their history."""

    CSS_PATH = [*TitledScreen.CSS_PATH, STYLES / "chart.tcss", STYLES / "review.tcss"]
    AUTO_FOCUS = ""  # the tabs focus their pane
    BINDINGS = [
        *(Binding(str(key), f"tab('{tab}')", show=False) for key, tab in enumerate(_TABS, start=1)),
        letter("a", "review_all(True)", N_("All games")),
        letter("a", "review_all(False)", N_("This game")),
        letter("f", "filter", N_("Filter")),
    ]

    def __init__(
        self,
        reviews: Reviews,
        view: View,
        settings: Settings,
        *,
        offers_all: bool = True,
    ) -> None:
        """A guest at a shared table must not be offered all the sessions, which are the host's."""
        super().__init__()
        self._player_id, self._offers_all = view.player_id, offers_all
        self._reviews, self._session, self._settings = reviews, view.session, settings
        self._view, self._shows_all = view, False

    def heading(self) -> tuple[str, str]:
        return _("Review"), _("All games") if self._shows_all else game_title(self._view)

    def body(self) -> ComposeResult:
        with HorizontalGroup(id="grading"):
            yield Static(_("Grading your play"), id="task")
            yield ProgressBar(total=1, show_percentage=False, show_eta=False)
        yield Static(
            _(
                "Nothing to review yet. Play a few rounds, and this will show how you did,"
                " how much of it was luck, and which hands to work on."
            ),
            id="nothing",
        )
        with PageTabs():
            for (tab, name), pane in zip(
                _TABS.items(), (OverviewPane, LeaksPane, HistoryPane), strict=True
            ):
                yield TabPane(_(name), pane(), id=tab)
        self.call_after_refresh(self._grade)  # again after a change of language

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "review_all":
            return self._offers_all and parameters != (self._shows_all,)
        return action != "filter" or any(tabs.active != "overview" for tabs in self.query(PageTabs))

    def action_tab(self, tab: str) -> None:
        self.query_one(PageTabs).open(tab)

    def action_review_all(self, shows_all: bool) -> None:
        self._shows_all = shows_all
        self.show_heading()
        self.refresh_bindings()
        self._grade()

    def action_filter(self) -> None:
        self.query_one(f"#{self.query_one(PageTabs).active} Choice", Choice).action_turn(1)

    @work(exclusive=True, group="replay")
    async def on_history_pane_round_chosen(self, message: HistoryPane.RoundChosen) -> None:
        steps = await to_thread(message.review.replay, message.listed)
        if self.is_active:
            game = saved_title(message.listed.played.saved)
            self.app.push_screen(ReplayScreen(steps, self._settings, game))

    @work(exclusive=True, group="page")
    async def on_history_pane_page_wanted(self, message: HistoryPane.PageWanted) -> None:
        with self.show_refusals():
            count, rounds = await self.wait_for_saves(message.read_page)
            self.query_one(HistoryPane).show(count, rounds)

    def _grade(self) -> None:
        session = None if self._shows_all else self._session
        self.follow(self._reviews.findings(session, self._player_id), self._show)

    def _show(self, findings: Findings | None) -> None:
        if findings is None:
            return
        review, overview, tabs = findings.review, findings.overview, self.query_one(PageTabs)
        self.query_one("#nothing").display = overview.is_empty and not findings.backlog
        tabs.display = not overview.is_empty
        if tabs.display and not self.focused:
            tabs.focus_pane()
        is_pending = overview.is_counting_pending
        self.query_one("#grading").display = bool(findings.backlog) or is_pending
        task = _("Grading your play") if findings.backlog else _("Valuing your counting")
        self.query_one("#task", Static).update(task)
        self.query_one(ProgressBar).update(
            total=review.rounds or 1, progress=review.rounds - findings.backlog
        )
        self.query_one(OverviewPane).show(overview, findings.timeline)
        self.query_one(LeaksPane).records = findings.cells
        self.query_one(HistoryPane).load(review, counting=bool(overview.counting) or is_pending)
