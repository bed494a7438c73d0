"""Review: how did I do, was it luck, and what should I fix?"""

from asyncio import to_thread

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center
from textual.widgets import ProgressBar, Static, TabbedContent, TabPane

from bj_tui.game.seats import FIRST_PLAYER, PlayerId
from bj_tui.services.review import Findings, Reviews
from bj_tui.settings import Settings
from bj_tui.ui.input.keys import letter
from bj_tui.ui.screens.replay import ReplayScreen
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.themes import STYLES
from bj_tui.ui.widgets.choice import Choice
from bj_tui.ui.widgets.review import HistoryPane, LeaksPane, OverviewPane
from bj_tui.wording.language import N_, _

_TABS = {"overview": N_("Overview"), "leaks": N_("Leaks"), "history": N_("History")}


class ReviewScreen(TitledScreen):
    CSS_PATH = [*TitledScreen.CSS_PATH, STYLES / "review.tcss"]
    BINDINGS = [
        *(Binding(str(key), f"tab('{tab}')", show=False) for key, tab in enumerate(_TABS, start=1)),
        Binding("left", "flip(-1)", show=False, priority=True),
        Binding("right", "flip(1)", show=False, priority=True),
        letter("a", "scope", N_("All sessions, or this one")),
        letter("f", "filter", N_("Filter")),
    ]

    def __init__(
        self,
        reviews: Reviews,
        session: str,
        settings: Settings,
        player_id: PlayerId = FIRST_PLAYER,
        *,
        offers_all: bool = True,
    ) -> None:
        """A guest at a shared table must not be offered all the sessions, which are the host's."""
        super().__init__()
        self._player_id, self._offers_all = player_id, offers_all
        self._reviews, self._session, self._settings = reviews, session, settings
        self._of_all = False

    def heading(self) -> tuple[str, str]:
        return _("Review"), _("All sessions") if self._of_all else self._session

    def body(self) -> ComposeResult:
        with Center(id="grading"):
            yield Static(_("Grading your play"))
            yield ProgressBar(total=1, show_eta=False)
        yield Static(
            _(
                "Nothing to review yet. Play a few rounds, and this will show how you did,"
                " how much of it was luck, and which hands to work on."
            ),
            id="nothing",
        )
        with TabbedContent():
            for (tab, name), pane in zip(
                _TABS.items(), (OverviewPane, LeaksPane, HistoryPane), strict=True
            ):
                yield TabPane(_(name), pane(), id=tab)

    def on_mount(self) -> None:
        self._start()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "scope":
            return self._offers_all
        return action != "filter" or self.query_one(TabbedContent).active != "overview"

    def on_tabbed_content_tab_activated(self, event: TabbedContent.TabActivated) -> None:
        self.refresh_bindings()
        if event.pane.id == "history":
            self.query_one("#rounds").focus()

    def action_tab(self, tab: str) -> None:
        self.set_focus(None)  # or the pane that has it would come back
        self.query_one(TabbedContent).active = tab

    def action_flip(self, step: int) -> None:
        tabs = list(_TABS)
        self.action_tab(tabs[(tabs.index(self.query_one(TabbedContent).active) + step) % len(tabs)])

    def action_scope(self) -> None:
        self._of_all = not self._of_all
        self.show_heading()
        self._start()

    def action_filter(self) -> None:
        self.query_one(f"#{self.query_one(TabbedContent).active} Choice", Choice).action_turn(1)

    @work(exclusive=True, group="replay")
    async def on_history_pane_chosen(self, message: HistoryPane.Chosen) -> None:
        steps = await to_thread(message.review.replay, message.listed)
        if self.is_active:
            self.app.push_screen(ReplayScreen(steps, self._settings))

    @work(exclusive=True, group="page")
    async def on_history_pane_wanted(self, message: HistoryPane.Wanted) -> None:
        with self.show_refusals():
            count, rounds = await self.wait_for_saves(message.listing)
            self.query_one(HistoryPane).show(count, rounds)

    def _start(self) -> None:
        session = None if self._of_all else self._session
        self.follow(self._reviews.findings(session, self._player_id), self._show)

    def _show(self, findings: Findings | None) -> None:
        if findings is None:
            return
        review, overview = findings.review, findings.overview
        self.query_one("#nothing").display = overview.is_empty and not findings.backlog
        self.query_one(TabbedContent).display = not overview.is_empty
        self.query_one("#grading").display = bool(findings.backlog)
        self.query_one(ProgressBar).update(
            total=review.rounds or 1, progress=review.rounds - findings.backlog
        )
        self.query_one(OverviewPane).show(overview, findings.timeline)
        self.query_one(LeaksPane).records = findings.cells
        self.query_one(HistoryPane).load(review, counting=bool(overview.counting))
