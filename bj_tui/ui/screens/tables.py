"""Choose a table: the list of tables, the rules of each, and the options of a new game."""

from asyncio import to_thread
from functools import partial

from textual import on, work
from textual.app import ComposeResult
from textual.containers import Container, HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Button, OptionList, Static

from bj_tui.game.bets import MAX_COMPUTERS
from bj_tui.game.cards import parse_cards
from bj_tui.game.rules import DEFAULT_TABLE, Rules
from bj_tui.parsing.amounts import read_money
from bj_tui.parsing.names import checked_name
from bj_tui.refusal import Refusal
from bj_tui.services.preferences import Preferences
from bj_tui.services.sessions import SessionOptions, Sessions, default_buy_in
from bj_tui.services.strategy import Strategy
from bj_tui.settings import Settings
from bj_tui.ui.dialogs import Confirm
from bj_tui.ui.form import ChoiceField, Field, Form, TextField, optional, seed_field
from bj_tui.ui.input.keys import letter
from bj_tui.ui.messages import TableChosen
from bj_tui.ui.named_tables import description, felt_colour, in_listed_order
from bj_tui.ui.rule_marks import rule_marks
from bj_tui.ui.screens.chart import ChartScreen
from bj_tui.ui.screens.house_rules import HouseRulesScreen
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.steady_text import steady
from bj_tui.ui.widgets.marked_list import MarkedList
from bj_tui.ui.widgets.pick_list import Pick, PickList
from bj_tui.ui.widgets.preview import Scene, TablePreview, decks_and_limits, table_scene
from bj_tui.ui.widgets.text_input import DIGITS
from bj_tui.wording.language import N_, _
from bj_tui.wording.numbers import money, percent
from bj_tui.wording.rules import edge_meaning, table_title

_OPTIONS_OPEN = "-options"  # the screen's class while the whole form takes the list's place


class TablesScreen(TitledScreen):
    """Starts a new game at the highlighted table. The list's last entry makes a new table."""

    AUTO_FOCUS = "#tables"
    BINDINGS = [
        letter("e", "edit", N_("Edit")),
        letter("g", "chart", N_("Chart")),
        letter("d", "delete", N_("Delete")),
    ]

    def __init__(
        self,
        preferences: Preferences,
        strategy: Strategy,
        sessions: Sessions,
        settings: Settings,
        open_table: str,
    ) -> None:
        super().__init__()
        self._preferences, self._strategy = preferences, strategy
        self._sessions, self._settings, self._open_table = sessions, settings, open_table
        self._tables = in_listed_order(preferences.config.tables)
        self._edges: dict[Rules, float] = {}

    def heading(self) -> tuple[str, str]:
        return _("Choose a table"), _("Your other games stay saved")

    def body(self) -> ComposeResult:
        with Container(classes="browser"):
            with Container(classes="list"):
                with HorizontalGroup(id="headings"):
                    yield Static(_("Table"))
                    yield Static(_("House edge"), id="edge-heading")
                yield PickList("tables", is_dense=True)
            with VerticalScroll(classes="details"):
                yield TablePreview()
                yield Static(id="description")
                yield MarkedList(id="rules")
        with Form(id="options"):
            yield from _option_fields()
        yield Static(id="hint")
        with HorizontalGroup(classes="main-buttons"):
            yield Button(_("Options"), id="more")
            yield Button(_("Sit down"), id="start", classes="-suggested")
        self.call_next(self._reload, self._open_table)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "delete":
            return bool(self._chosen and self._chosen[0] in self._preferences.config.own_tables)
        return action not in ("edit", "chart") or self._chosen is not None

    @on(OptionList.OptionHighlighted, "#tables")
    def _describe_table(self) -> None:
        scene = Scene("charcoal", _("Make your own"))
        line, marks = _("Set every rule, and see what it does to the house edge."), []
        if self._chosen:
            name, rules = self._chosen
            scene, line, marks = (
                table_scene(name, rules),
                description(name, rules),
                rule_marks(rules),
            )
            if rules in self._edges:
                marks.append((Content("·"), edge_meaning(self._edges[rules])))
            self.query_one("#buy_in", TextField).entry.placeholder = money(default_buy_in(rules))
        self.query_one(TablePreview).scene = scene
        self.query_one("#description", Static).update(Content(line))
        self.query_one(MarkedList).items = marks
        self.query_one("#start", Button).label = (
            _("Sit down") if self._chosen else _("Set the rules")
        )
        self.refresh_bindings()

    @on(OptionList.OptionSelected, "#tables")
    @on(Button.Pressed, "#start")
    def _sit_down(self) -> None:
        if not self._chosen:
            self._open_editor(DEFAULT_TABLE, Rules())
            return
        with self.show_refusals():
            try:
                values = self.query_one(Form).values()
            except Refusal:
                self._show_options(is_open=True)  # the field at fault may be folded away
                raise
            name, options = values.pop("name"), SessionOptions(table=self._chosen[0], **values)
            start = partial(self._sessions.start, name, options, automatic_name=_("game"))
            self.post_message(TableChosen(self, start))

    @on(Button.Pressed, "#more")
    def _toggle_options(self) -> None:
        is_open = not self.has_class(_OPTIONS_OPEN)
        self._show_options(is_open=is_open)
        if is_open:
            self.query(Field).first().enter()
        else:
            self.query_one(PickList).focus()

    def action_back(self) -> None:
        if self.has_class(_OPTIONS_OPEN):
            self._toggle_options()
        else:
            self.close()

    def action_edit(self) -> None:
        if self._chosen:
            self._open_editor(*self._chosen)

    def action_chart(self) -> None:
        if self._chosen:
            self.app.push_screen(ChartScreen(self._strategy, self._settings, *self._chosen))

    @work
    async def action_delete(self) -> None:
        if not self._chosen:
            return
        name = self._chosen[0]
        question = _("Delete the table “{name}”? Your games there keep their rules.")
        confirm = Confirm(question.format(name=steady(name)), _("Delete"))
        if await self.app.push_screen_wait(confirm):
            with self.show_refusals():
                await to_thread(self._preferences.remove_table, name)
            self._reload(DEFAULT_TABLE)

    @property
    def _chosen(self) -> tuple[str, Rules] | None:
        """The highlighted table, or None at the entry that makes a new one."""
        index = next((each.highlighted or 0 for each in self.query(PickList)), 0)
        return self._tables[index] if index < len(self._tables) else None

    def _show_options(self, *, is_open: bool) -> None:
        self.set_class(is_open, _OPTIONS_OPEN)
        self.query_one("#more", Button).label = _("Tables") if is_open else _("Options")

    def _open_editor(self, name: str, rules: Rules) -> None:
        self.app.push_screen(
            HouseRulesScreen(self._preferences, self._strategy, name, rules, saved=self._reload)
        )

    def _reload(self, highlight: str) -> None:
        self._tables = in_listed_order(self._preferences.config.tables)
        names = [name for name, _rules in self._tables]
        self._show_tables(names.index(highlight) if highlight in names else 0)
        self._work_out_edges()

    def _show_tables(self, highlighted: int | None = None) -> None:
        picks = [
            Pick(
                table_title(name, rules),
                percent(self._edges[rules], 2) if rules in self._edges else "…",
                decks_and_limits(rules).split(" · "),
                felt_colour(name),
            )
            for name, rules in self._tables
        ]
        self.query_one(PickList).show([*picks, Pick(f"+ {_('Make your own')}")], highlighted)
        self._describe_table()

    @work(exclusive=True, group="edges")
    async def _work_out_edges(self) -> None:
        # The highlighted table goes first, because a new install takes a while over all of them.
        for batch in ([self._chosen] if self._chosen else [], self._tables):
            for _name, rules in batch:
                if rules not in self._edges:
                    self._edges[rules] = (await to_thread(self._strategy.chart, rules)).house_edge
            self._show_tables()


def _option_fields() -> ComposeResult:
    """Yield a field for each option of a new game. The first two stay in view if there is room."""
    yield TextField(
        "buy_in",
        _("Bankroll"),
        "",
        optional(read_money),
        _("You can rebuy for the same amount if you run out."),
        keypad=DIGITS,
    )
    yield ChoiceField(
        "computers",
        _("Other players"),
        0,
        [(str(count), count) for count in range(MAX_COMPUTERS + 1)],
        _("The computer plays their hands, from the same shoe."),
    )
    hint = _("What this game is called in Saved games.")
    yield TextField("name", _("Name"), "", optional(checked_name), hint, placeholder=_("Automatic"))
    yield seed_field()
    yield TextField(
        "cards",
        _("First cards"),
        "",
        parse_cards,
        _("Cards to put on top of the shoe, for practice: 8 6 8 Th."),
        placeholder=_("Random"),
    )
