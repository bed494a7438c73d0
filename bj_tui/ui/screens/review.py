"""Review: how did I do, was it luck, and what should I fix?"""

from collections.abc import Generator
from time import monotonic
from typing import NamedTuple, get_args

from textual.geometry import Region

from bj_tui.services.history import chosen_entries
from bj_tui.services.review import Course, Listed, Overview, Review
from bj_tui.storage.grades import CellRecord, Filter
from bj_tui.ui.art.canvas import Canvas, Span, clipped, wrapped
from bj_tui.ui.art.controls import Control
from bj_tui.ui.art.plots import draw_progress
from bj_tui.ui.art.rail import draw_logo
from bj_tui.ui.art.review import draw_leaks, draw_overview, draw_round
from bj_tui.ui.screens.forms import turned
from bj_tui.ui.screens.lists import ListPage
from bj_tui.ui.screens.replay import ReplayScreen
from bj_tui.wording.language import N_, _
from bj_tui.wording.numbers import number

_TABS = {"overview": N_("Overview"), "leaks": N_("Leaks"), "history": N_("History")}
_FILTERS = {
    "all": N_("All rounds"),
    "mistakes": N_("Mistakes"),
    "splits": N_("Splits"),
    "swings": N_("Big swings"),
}
_DECISIONS = {None: N_("All decisions"), False: N_("Unaided"), True: N_("Hinted")}
_BLOCK = 50  # rounds of history fetched at a time
_REFRESH_SECONDS = 1


class _Findings(NamedTuple):
    overview: Overview
    course: Course
    cells: list[CellRecord]
    backlog: int


class ReviewScreen(ListPage):
    OTHER_KEYS = ListPage.OTHER_KEYS | {
        **{str(key): f"tab {tab}" for key, tab in enumerate(_TABS, start=1)},
        **{"left": "flip -1", "right": "flip 1", "shift+tab": "flip -1", "tab": "flip 1"},
    }
    CLICK_CHOOSES = True

    def __init__(self) -> None:
        super().__init__()
        self._tab, self._every = "overview", False
        self._filter: Filter = "all"
        self._hinted: bool | None = None
        self._blocks: dict[int, tuple[int, list[Listed]]] = {}
        self._start()

    def controls(self) -> list[Control]:
        controls = [Control("scope", "a", _("This session") if self._every else _("All sessions"))]
        if self._tab == "leaks":
            controls.append(Control("filter", "f", _(_DECISIONS[self._hinted]), "chosen"))
        if self._tab == "history":
            controls.append(Control("filter", "f", _(_FILTERS[self._filter]), "chosen"))
            controls.append(Control("choose", "enter", _("Replay")))
        return controls

    def draw_top(self, canvas: Canvas) -> None:
        x = draw_logo(canvas)
        for key, (tab, name) in enumerate(_TABS.items(), start=1):
            spans: list[Span] = [(f" {key} ", "accent bold"), (f"{_(name)} ", "text")]
            if tab == self._tab:
                spans = [(f" {key} {_(name)} ", "on_chosen bold", "chosen")]
            x = canvas.spans(x, 0, spans, f"tab {tab}") + 1
        scope = _("All sessions") if self._every else self.app.table.view.session
        canvas.right(canvas.width - 1, 0, (clipped(scope, canvas.width - x - 2), "muted"))

    def draw(self, canvas: Canvas) -> None:
        findings, total = self._findings, self._review.rounds
        if not total:
            text = _(
                "Nothing to review yet. Play a few rounds, and this will show how you did,"
                " how much of it was luck, and which hands to work on."
            )
            for y, line in enumerate(wrapped(text, 50), start=canvas.height // 2 - 2):
                canvas.centre(y, (line, "text"))
            return
        if not findings or findings.backlog:
            done = total - findings.backlog if findings else 0
            draw_progress(canvas, 0, done / total, _("Grading your play"))
        if not findings or not findings.overview.rounds:
            return
        if self._tab == "overview":
            draw_overview(canvas, findings.overview, findings.course)
        elif self._tab == "leaks":
            draw_leaks(canvas, [r for r in findings.cells if self._hinted in (None, r.hinted)])
        else:
            self._draw_history(canvas)

    def row_count(self) -> int:
        return self._block(self.row)[0] if self._tab == "history" and self._findings else 0

    def do_tab(self, tab: str) -> None:
        self._tab = tab

    def do_flip(self, step: str) -> None:
        self._tab = turned(list(_TABS), self._tab, int(step))

    def do_scope(self) -> None:
        self._every = not self._every
        self._start()

    def do_filter(self) -> None:
        if self._tab == "leaks":
            self._hinted = turned(list(_DECISIONS), self._hinted, 1)
        else:
            self._filter = turned(get_args(Filter), self._filter, 1)
            self.row, self._blocks = 0, {}

    def do_choose(self) -> None:
        if self.row_count() and (listed := self._listed(self.row)):
            self.app.push_screen(ReplayScreen(self._review.replay(listed.played)))

    def _start(self) -> None:
        name = None if self._every else self.app.table.view.session
        self._review = Review(self.app.casino, chosen_entries(self.app.casino, name, every=True))
        self._findings: _Findings | None = None
        self._blocks.clear()
        self.row = 0
        self.follow(_findings(self._review), self._show)

    def _show(self, findings: _Findings) -> None:
        self._findings, self._blocks = findings, {}

    def _draw_history(self, canvas: Canvas) -> None:
        heading = f"{_(_FILTERS[self._filter])}: {number(self.row_count())}"
        canvas.put(3, 1, heading, "accent bold")
        four_colours = self.app.casino.settings.four_colour_suits
        for index, y in self.rows_in(canvas, Region(1, 2, canvas.width - 1, canvas.height - 2)):
            if listed := self._listed(index):
                draw_round(canvas, y, listed, named=self._every, four_colours=four_colours)

    def _listed(self, index: int) -> Listed | None:
        return next(iter(self._block(index)[1][index % _BLOCK :]), None)

    def _block(self, index: int) -> tuple[int, list[Listed]]:
        start = index - index % _BLOCK
        if start not in self._blocks:
            self._blocks[start] = (0, [])
            with self.app.refusals():
                self._blocks[start] = self._review.listing(self._filter, start, _BLOCK)
        return self._blocks[start]


def _findings(review: Review) -> Generator[_Findings | None, None, None]:
    """What is known so far, again and again while a backlog is graded."""

    def so_far() -> _Findings:
        return _Findings(review.overview(), review.course(), review.cells(), review.backlog())

    due = monotonic() + _REFRESH_SECONDS / 4
    for _graded in review.grade_backlog():
        if monotonic() < due:
            yield None
        else:
            yield so_far()
            due = monotonic() + _REFRESH_SECONDS
    yield so_far()._replace(backlog=0)
