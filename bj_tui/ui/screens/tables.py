"""The tables to choose from, each with its rules and its house edge."""

from asyncio import to_thread
from functools import partial

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from bj_tui.game.rules import Rules
from bj_tui.services.preferences import Preferences
from bj_tui.services.sessions import Sessions
from bj_tui.services.strategy import Strategy
from bj_tui.settings import Settings
from bj_tui.ui.dialogs import Confirm
from bj_tui.ui.input.keys import letter
from bj_tui.ui.screens.chart import ChartScreen
from bj_tui.ui.screens.house_rules import HouseRulesScreen
from bj_tui.ui.screens.new_game import NewGameScreen
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.widgets.rows import Rows
from bj_tui.wording.language import N_, _
from bj_tui.wording.numbers import percent
from bj_tui.wording.rules import edge_meaning, rules_in_words, table_title


class TablesScreen(TitledScreen):
    BINDINGS = [
        Binding("enter", "play", N_("Play here"), priority=True),
        letter("e", "edit", N_("Edit")),
        letter("g", "chart", N_("Chart")),
        letter("d", "delete", N_("Delete")),
    ]

    def __init__(
        self, preferences: Preferences, strategy: Strategy, sessions: Sessions, settings: Settings
    ) -> None:
        super().__init__()
        self._preferences, self._strategy = preferences, strategy
        self._sessions, self._settings = sessions, settings
        self._edges: dict[Rules, float] = {}

    def heading(self) -> tuple[str, str]:
        return _("Tables"), _("A session keeps the rules that it began with")

    def body(self) -> ComposeResult:
        with Horizontal(id="tables-and-rules"):
            yield Rows(_("Table"), _("House edge"), id="tables", opens_at_once=False)
            yield VerticalScroll(Static(id="description"), can_focus=False)

    def on_mount(self) -> None:
        self._reload()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "delete" or self._chosen[0] in self._preferences.config.own_tables

    def on_data_table_row_highlighted(self) -> None:
        name, rules = self._chosen
        lines = [Content.styled(table_title(name, rules), "bold $accent"), Content()]
        lines += map(Content, rules_in_words(rules))
        if rules in self._edges:
            lines += [Content(), Content.styled(edge_meaning(self._edges[rules]), "$muted")]
        self.query_one("#description", Static).update(Content("\n").join(lines))
        self.refresh_bindings()

    def on_data_table_row_selected(self) -> None:
        self.action_play()

    def action_play(self) -> None:
        self.app.push_screen(
            NewGameScreen(self._sessions, self._preferences.config.tables, self._chosen[0])
        )

    def action_edit(self) -> None:
        self.app.push_screen(
            HouseRulesScreen(self._preferences, self._strategy, *self._chosen, saved=self._reload)
        )

    def action_chart(self) -> None:
        self.app.push_screen(ChartScreen(self._strategy, self._settings, *self._chosen))

    @work
    async def action_delete(self) -> None:
        name = self._chosen[0]
        question = _("Delete the table “{name}”? Its sessions keep their rules.").format(name=name)
        if await self.app.push_screen_wait(Confirm(question, _("Delete"))):
            with self.show_refusals():
                await to_thread(partial(self._preferences.remove_table, name))
            self._reload()

    @property
    def _chosen(self) -> tuple[str, Rules]:
        tables = list(self._preferences.config.tables.items())
        return tables[min(self.query_one(Rows).cursor_row, len(tables) - 1)]

    def _reload(self, choose: str | None = None) -> None:
        config = self._preferences.config
        self._show(list(config.tables).index(config.table_called(choose)) if choose else None)
        self._work_out_edges()

    def _show(self, cursor: int | None = None) -> None:
        rows = []
        for name, rules in self._preferences.config.tables.items():
            title, edge = Text(table_title(name, rules)), self._edges.get(rules)
            title.truncate(22, overflow="ellipsis")
            rows.append((title, Text("…" if edge is None else percent(edge, 2), justify="right")))
        self.query_one(Rows).show(rows, cursor)

    @work(exclusive=True, group="edges")
    async def _work_out_edges(self) -> None:
        for rules in self._preferences.config.tables.values():
            if rules not in self._edges:
                self._edges[rules] = (await to_thread(self._strategy.chart, rules)).house_edge
                self._show()
