"""A table's basic strategy, with the hand in play marked."""

from bj_tui.game.position import Phase
from bj_tui.game.rules import Rules
from bj_tui.odds.chart import LETTERS, Cell, Chart, cell_of
from bj_tui.training.indices import IndexPlay, governing_play
from bj_tui.ui.art.canvas import Canvas, Span
from bj_tui.ui.art.controls import Control
from bj_tui.ui.art.grids import Face, draw_grids, grids_top
from bj_tui.ui.screens.page import Page
from bj_tui.wording.advice import (
    chart_footnote,
    chart_mark,
    index_footnote,
    index_line,
    situation_of,
)
from bj_tui.wording.language import _
from bj_tui.wording.play import action_name
from bj_tui.wording.rules import house_edge, table_title


class ChartScreen(Page):
    def __init__(self, table: tuple[str, Rules] | None = None) -> None:
        """With no table given, it is the one being played."""
        super().__init__()
        view = self.app.table.view
        self._table, self._rules = table or (view.table, view.position.rules)
        self._hand = view.position if not table and view.position.phase is Phase.PLAYING else None
        self._chart: Chart | None = None
        self._indices: tuple[IndexPlay, ...] = ()
        self._listing = False  # the index plays, in place of the grids
        strategy = self.app.casino.strategy
        self.app.background.work_out(lambda: strategy.chart(self._rules), self._show)
        if self.app.casino.settings.standard == "hi-lo":
            self._fetch_indices()

    def heading(self) -> tuple[str, str]:
        edge = f" · {house_edge(self._chart.house_edge)}" if self._chart else ""
        return _("Strategy chart"), table_title(self._table, self._rules) + edge

    def controls(self) -> list[Control]:
        return [Control("flip", "i", _("Chart") if self._listing else _("Index plays"))]

    def do_flip(self) -> None:
        self._listing = not self._listing
        self._fetch_indices()

    def draw(self, canvas: Canvas) -> None:
        if self._listing and self._indices:
            _draw_indices(canvas, self._indices)
            return
        if self._listing or not (chart := self._chart):
            canvas.centre(canvas.height // 2, (_("Working it out…"), "muted"))
            return

        def face(cell: Cell) -> Face:
            letters = chart.letters(cell)
            return chart_mark(letters), "black", LETTERS[letters[0]].value

        hand = self._hand
        room = draw_grids(canvas, grids_top(canvas, 1), face, cell_of(hand) if hand else None)
        for index, (letter, action) in enumerate(LETTERS.items()):
            key: list[Span] = [
                (f" {letter} ", "black", action.value),
                (f" {action_name(action)}", "text"),
            ]
            canvas.spans(room.x + index % 3 * 16, room.y + index // 3, key)
        reading = _("Your hand is on the left, and the dealer's card on top.")
        y = canvas.paragraph(
            room.x, room.y + 3, room.width, f"{reading} {chart_footnote()}", "muted"
        )
        if hand:
            move = f"{situation_of(hand)}: {action_name(chart.play(hand))}"
            if play := governing_play(hand, chart, self._indices):
                move += f" · Hi-Lo: {' ≥ '.join(index_line(play)[1:])}"
            canvas.put(room.x, min(y + 1, canvas.height - 1), f"▶ {move}", "white bold", "mark")

    def _fetch_indices(self) -> None:
        def show(indices: tuple[IndexPlay, ...]) -> None:
            self._indices = indices
            self.redraw()

        strategy = self.app.casino.strategy
        self.app.background.work_out(lambda: strategy.indices(self._rules), show)

    def _show(self, chart: Chart) -> None:
        self._chart = chart
        if self._hand:
            self.app.table.note_hint(self._hand)
        self.redraw()


def _draw_indices(canvas: Canvas, plays: tuple[IndexPlay, ...]) -> None:
    rows = (len(plays) + 1) // 2
    left, top = canvas.width // 2 - 36, (canvas.height - rows - 4) // 2
    for number, play in enumerate(plays):
        x, y = left + number // rows * 39, top + number % rows
        situation, move, index = index_line(play)
        canvas.put(x, y, situation)
        canvas.put(x + 17, y, move, "muted")
        canvas.right(x + 32, y, (index, "accent bold"))
    canvas.paragraph(left, top + rows + 2, 72, index_footnote(), "muted")
