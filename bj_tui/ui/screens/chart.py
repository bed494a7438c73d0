"""A table's basic strategy, with the hand in play marked, and its index plays."""

from asyncio import to_thread
from collections.abc import Callable, Generator

from textual import on, work
from textual.app import ComposeResult
from textual.widgets import Static, TabPane

from bj_tui.game.position import Phase, Position
from bj_tui.game.rules import Rules
from bj_tui.odds.chart import LETTERS, SECTIONS, Chart, cell_of
from bj_tui.services.strategy import Strategy
from bj_tui.settings import Settings
from bj_tui.training.counting import SYSTEMS
from bj_tui.training.indices import IndexSheet, plays_for
from bj_tui.ui.input.keys import letter
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.themes import STYLES
from bj_tui.ui.widgets.grid import ChartGrids, MoreCardsGrids, colour_key
from bj_tui.ui.widgets.indices import IndexList
from bj_tui.ui.widgets.tabs import PageTabs
from bj_tui.wording import advice as words
from bj_tui.wording.indices import rule
from bj_tui.wording.language import N_, _
from bj_tui.wording.play import action_name
from bj_tui.wording.rules import full_rules, house_edge, table_title

_CHARTED = (Phase.SURRENDER, Phase.PLAYING)


class ChartScreen(TitledScreen):
    """Shows the chart, the chart for more cards at a Charlie table, and the index plays."""

    CSS_PATH = [*TitledScreen.CSS_PATH, STYLES / "chart.tcss"]
    AUTO_FOCUS = ""  # the tabs focus their pane
    BINDINGS = [
        letter("m", "toggle_pane('more-cards')", N_("More cards")),
        letter("i", "toggle_pane('indices')", N_("Indices")),
        letter("f", "show_every_index(True)", N_("Show all")),
        letter("f", "show_every_index(False)", N_("Show the best")),
    ]

    def __init__(
        self,
        strategy: Strategy,
        settings: Settings,
        table: str,
        rules: Rules,
        position: Position | None = None,
        hinted: Callable[[Position], object] = lambda _position: None,
    ) -> None:
        """`hinted` is called once the chart has shown the answer to the `position`."""
        super().__init__()
        self._strategy, self._settings, self._table, self._rules = strategy, settings, table, rules
        self._hand = (
            position if position and position.is_own_turn and position.phase in _CHARTED else None
        )
        has_more_cards = rules.charlie and self._hand and len(self._hand.hand.cards) > 2
        self._pane_of_hand = "more-cards" if has_more_cards else "chart"
        self._hinted = hinted
        self._house_edge: float | None = None
        self._shows_every_index = settings.uses_every_index

    def heading(self) -> tuple[str, str]:
        edge = _("Working it out…") if self._house_edge is None else house_edge(self._house_edge)
        return _("Strategy chart"), f"{table_title(self._table, self._rules)} · {edge}"

    def body(self) -> ComposeResult:
        rules = self._rules
        key = colour_key(
            ((words.move_mark(action), "black", action.value), action_name(action))
            for action in LETTERS.values()
        )
        reading = _("Your hand is on the left, and the dealer's card on top.")
        with PageTabs(initial=self._pane_of_hand):
            with TabPane(_("Two cards") if rules.charlie else _("Chart"), id="chart"):
                yield from self._answer_line("chart")
                basis = " ".join([*full_rules(rules), words.chart_assumptions()])
                text = f"{reading} {words.chart_footnote(rules)}\n\n{basis}"
                yield ChartGrids([Static(key)], Static(text, classes="notes muted"))
            if rules.charlie:
                with TabPane(_("More cards"), id="more-cards"):
                    yield from self._answer_line("more-cards")
                    changed = _("Coloured totals differ from those for two cards.")
                    notes = Static(f"{changed} {words.more_cards_footnote()}", classes="muted")
                    yield MoreCardsGrids(
                        rules.charlie, Static(words.more_cards_heading(rules)), notes
                    )
            with TabPane(_("Indices"), id="indices"):
                yield IndexList(SYSTEMS[self._settings.count_system], rules)
        self.call_after_refresh(self._load_chart)  # again after a change of language

    def _answer_line(self, pane: str) -> ComposeResult:
        if self._hand and pane == self._pane_of_hand:
            yield Static(id="answer")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if parameters == ("more-cards",):
            return bool(self._rules.charlie)
        if action == "show_every_index":
            is_open = any(tabs.active == "indices" for tabs in self.query(PageTabs))
            return is_open and parameters != (self._shows_every_index,)
        return super().check_action(action, parameters)

    def action_toggle_pane(self, pane: str) -> None:
        tabs = self.query_one(PageTabs)
        tabs.open("chart" if tabs.active == pane else pane)

    def action_show_every_index(self, every: bool) -> None:
        self._shows_every_index = every
        self._load_indices()
        self.refresh_bindings()

    @work(exclusive=True)
    async def _load_chart(self) -> None:
        # The worker is cancelled with the screen, so a chart that was never shown is no hint.
        chart = await to_thread(self._strategy.chart, self._rules)
        self._house_edge = chart.house_edge
        self.show_heading()
        faces = {
            cell: (words.chart_mark(letters), "black", LETTERS[letters[0]].value)
            for section in SECTIONS
            for cell in chart.cells(section)
            if (letters := chart.letters(cell))
        }
        marked = cell_of(self._hand) if self._hand and self._pane_of_hand == "chart" else None
        self.query_one(ChartGrids).show(faces, marked)
        for grids in self.query(MoreCardsGrids):
            grids.show_chart(chart, self._hand)
        if self._hand and self.is_active:
            self._hinted(self._hand)
            await self._show_answer(chart, self._hand)

    async def _show_answer(self, chart: Chart, hand: Position) -> None:
        """Name the chart's move for the hand and then, for a counter, its index plays."""
        move = f"▶ {words.situation_of(hand)}: {action_name(chart.play(hand), hand)}"
        answer = self.query_one("#answer", Static)
        answer.update(move)
        if name := self._settings.judging_system:
            every, system = self._settings.uses_every_index, SYSTEMS[name]
            indices = await to_thread(self._strategy.indices, self._rules, name, every=every)
            if rules := [rule(play, system) for play in plays_for(hand, chart, indices)]:
                answer.update(f"{move}\n{system.title}: {'; '.join(rules)}")

    @on(PageTabs.TabActivated, pane="#indices")
    def _load_indices(self) -> None:
        self.follow(self._index_steps(), self.query_one(IndexList).show)

    def _index_steps(self) -> Generator[float | IndexSheet, None, None]:
        system = self._settings.count_system
        yield from self._strategy.prepare(self._rules, system)
        yield self._strategy.sheet(self._rules, system, every=self._shows_every_index)
