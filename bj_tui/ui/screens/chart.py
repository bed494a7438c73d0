"""A table's basic strategy, with the hand in play marked, and its index plays."""

from asyncio import to_thread
from collections.abc import Callable, Generator

from textual import on, work
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static, TabbedContent, TabPane

from bj_tui.game.position import Phase, Position
from bj_tui.game.rules import Rules
from bj_tui.odds.chart import LETTERS, SECTIONS, Chart, cell_of
from bj_tui.services.strategy import Strategy
from bj_tui.settings import Settings
from bj_tui.training.counting import SYSTEMS
from bj_tui.training.indices import IndexSheet, plays_for
from bj_tui.ui.input.keys import letter
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.widgets.grid import ChartGrids, MoreCardsGrids
from bj_tui.ui.widgets.indices import IndexList
from bj_tui.wording import advice as words
from bj_tui.wording.indices import rule
from bj_tui.wording.language import N_, _
from bj_tui.wording.play import action_name
from bj_tui.wording.rules import house_edge, table_title

_CHARTED = (Phase.SURRENDER, Phase.PLAYING)


class ChartScreen(TitledScreen):
    BINDINGS = [
        letter("m", "flip('more-cards')", N_("More cards")),
        letter("i", "flip('indices')", N_("Index plays")),
        letter("f", "show_every(True)", N_("The full set")),
        letter("f", "show_every(False)", N_("Those worth most")),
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
        """`hinted` is told once the chart has shown the answer to the `position`."""
        super().__init__()
        self._strategy, self._table, self._rules = strategy, table, rules
        self._hand = (
            position if position and position.is_own_turn and position.phase in _CHARTED else None
        )
        has_more_cards = rules.charlie and self._hand and len(self._hand.hand.cards) > 2
        self._hands_pane = "more-cards" if has_more_cards else "chart"
        self._hinted, self._edge = hinted, _("Working it out…")
        self._counted_by = settings.judging_system
        self._shows_every = settings.uses_every_index
        self._settings = settings

    def heading(self) -> tuple[str, str]:
        return _("Strategy chart"), f"{table_title(self._table, self._rules)} · {self._edge}"

    def body(self) -> ComposeResult:
        key = Content("  ").join(
            Content.assemble(
                (f"{words.move_mark(action)}\xa0", f"$black on ${action}"),
                f"\xa0{action_name(action)}",
            )
            for action in LETTERS.values()
        )
        reading = _("Your hand is on the left, and the dealer's card on top.")
        with TabbedContent(initial=self._hands_pane):
            with TabPane(_("Two cards") if self._rules.charlie else _("Chart"), id="chart"):
                yield ChartGrids(
                    Static(key),
                    Static(f"{reading} {words.chart_footnote(self._rules)}", classes="muted"),
                    *self._answer_in("chart"),
                )
            if self._rules.charlie:
                with TabPane(_("More cards"), id="more-cards"):
                    changed = _("Coloured totals differ from those for two cards.")
                    yield Static(words.more_cards_heading(self._rules))
                    yield MoreCardsGrids(self._rules.charlie)
                    yield Static(f"{changed}\n{words.more_cards_footnote()}", classes="muted")
                    yield from self._answer_in("more-cards")
            with TabPane(_("Index plays"), id="indices"):
                yield IndexList(SYSTEMS[self._settings.count_system])

    def _answer_in(self, pane: str) -> ComposeResult:
        if pane == self._hands_pane:
            yield Static(id="answer")

    def on_mount(self) -> None:
        self._load_chart()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if parameters == ("more-cards",):
            return bool(self._rules.charlie)
        if action == "show_every":
            is_open = any(tabs.active == "indices" for tabs in self.query(TabbedContent))
            return is_open and parameters != (self._shows_every,)
        return super().check_action(action, parameters)

    def action_flip(self, pane: str) -> None:
        tabs = self.query_one(TabbedContent)
        self.set_focus(None)
        tabs.active = "chart" if tabs.active == pane else pane

    @work
    async def _load_chart(self) -> None:
        """It is cancelled with the screen, so a chart that was never shown is no hint."""
        chart = await to_thread(self._strategy.chart, self._rules)
        self._edge = house_edge(chart.house_edge)
        self.show_heading()
        faces = {
            cell: (words.chart_mark(letters), "black", LETTERS[letters[0]].value)
            for section in SECTIONS
            for cell in chart.cells(section)
            if (letters := chart.letters(cell))
        }
        marked = cell_of(self._hand) if self._hand and self._hands_pane == "chart" else None
        self.query_one(ChartGrids).show(faces, marked)
        for grids in self.query(MoreCardsGrids):
            grids.show(chart, self._hand)
        if self._hand and self.is_active:
            self._hinted(self._hand)
            await self._answer(chart, self._hand)

    async def _answer(self, chart: Chart, hand: Position) -> None:
        move = f"▶ {words.situation_of(hand)}: {action_name(chart.play(hand), hand)}"
        answer = self.query_one("#answer", Static)
        answer.update(move)
        if self._counted_by:
            every = self._settings.uses_every_index
            indices = await to_thread(
                self._strategy.indices, self._rules, self._counted_by, every=every
            )
            system = SYSTEMS[self._counted_by]
            if rules := [rule(play, system) for play in plays_for(hand, chart, indices)]:
                answer.update(f"{move}\n{system.title}: {'; '.join(rules)}")

    @on(TabbedContent.TabActivated, pane="#indices")
    def _load_indices(self) -> None:
        self.query_one("#index-plays").focus()
        self.follow(self._index_steps(), self.query_one(IndexList).show)

    def _index_steps(self) -> Generator[float | IndexSheet, None, None]:
        system = self._settings.count_system
        yield from self._strategy.prepare(self._rules, system)
        yield self._strategy.sheet(self._rules, system, every=self._shows_every)

    @on(TabbedContent.TabActivated)
    def _offer_keys(self) -> None:
        self.refresh_bindings()

    def action_show_every(self, every: bool) -> None:
        self._shows_every = every
        self._load_indices()
        self.refresh_bindings()
