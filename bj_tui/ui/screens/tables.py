"""The tables to choose from, each with its rules and its house edge."""

from functools import partial

from textual.geometry import Region

from bj_tui.game.rules import Rules
from bj_tui.odds.chart import Chart
from bj_tui.ui.art.canvas import Canvas, clipped
from bj_tui.ui.art.controls import Control
from bj_tui.ui.screens.chart import ChartScreen
from bj_tui.ui.screens.dialogs import Confirm
from bj_tui.ui.screens.lists import ListPage
from bj_tui.ui.screens.new_session import NewSessionScreen
from bj_tui.ui.screens.rules_form import RulesScreen
from bj_tui.wording.language import _
from bj_tui.wording.numbers import percent
from bj_tui.wording.rules import edge_meaning, rules_in_words, table_title

_LIST_WIDTH = 32
_HEIGHT = 22  # of a table's description, where it has the room


class TablesScreen(ListPage):
    def __init__(self) -> None:
        super().__init__()
        self._edges: dict[Rules, float | None] = {}

    def heading(self) -> tuple[str, str]:
        return _("Tables"), _("A session keeps the rules that it began with")

    def controls(self) -> list[Control]:
        own = self._chosen[0] in self.app.casino.config.own_tables
        return [
            Control("choose", "enter", _("Play here")),
            Control("edit", "e", _("Edit") if own else _("Copy and edit")),
            Control("chart", "g", _("Chart")),
            *[Control("delete", "d", _("Delete"))] * own,
        ]

    def row_count(self) -> int:
        return len(self.app.casino.config.tables)

    def on_screen_resume(self) -> None:
        for rules in self.app.casino.config.tables.values():
            if rules not in self._edges:
                self._edges[rules] = None
                chart = partial(self.app.casino.strategy.chart, rules)
                self.app.background.work_out(chart, partial(self._learn_edge, rules))

    def do_choose(self) -> None:
        self.app.push_screen(NewSessionScreen(self._chosen[0]))

    def do_edit(self) -> None:
        self.app.push_screen(RulesScreen(*self._chosen, saved=self._select))

    def do_chart(self) -> None:
        self.app.push_screen(ChartScreen(self._chosen))

    def do_delete(self) -> None:
        name = self._chosen[0]
        question = _("Delete the table “{name}”? Its sessions keep their rules.").format(name=name)
        self.app.push_screen(
            Confirm(question, _("Delete"), lambda: self.app.casino.remove_table(name))
        )

    def draw(self, canvas: Canvas) -> None:
        tables = list(self.app.casino.config.tables.items())
        pitch = 2 if 2 * len(tables) + 4 <= canvas.height else 1
        top = max((canvas.height - _HEIGHT) // 2, 1)
        area = Region(
            max((canvas.width - 100) // 2, 1), top + 2, _LIST_WIDTH, canvas.height - top - 3
        )
        canvas.right(area.right - 2, top, (_("House edge"), "muted"))
        for index, y in self.rows_in(canvas, area, pitch):
            name, rules = tables[index]
            edge = self._edges.get(rules)
            canvas.put(
                area.x + 2, y, clipped(table_title(name, rules), _LIST_WIDTH - 13), "text bold"
            )
            canvas.right(area.right - 2, y, ("…" if edge is None else percent(edge, 2), "text"))
        name, rules = self._chosen
        x = area.right + 2
        width = min(canvas.width - x - 1, 66)
        canvas.put(x, top, clipped(table_title(name, rules), width), "accent bold")
        y = area.y
        for sentence in rules_in_words(rules):
            y = canvas.paragraph(x, y, width, sentence) + (canvas.height > 30)
        if (edge := self._edges.get(rules)) is not None:
            canvas.paragraph(x, y + 1, width, edge_meaning(edge), "muted")

    @property
    def _chosen(self) -> tuple[str, Rules]:
        return list(self.app.casino.config.tables.items())[self.selected]

    def _select(self, name: str) -> None:
        config = self.app.casino.config
        self.row = list(config.tables).index(config.table_called(name))

    def _learn_edge(self, rules: Rules, chart: Chart) -> None:
        self._edges[rules] = chart.house_edge
        self.redraw()
