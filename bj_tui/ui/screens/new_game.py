"""Starting a session: all that the command line's options can ask for."""

from collections.abc import Mapping
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Button, Collapsible, Static

from bj_tui.game.bets import MAX_COMPUTERS
from bj_tui.game.cards import parse_cards
from bj_tui.game.rules import DEFAULT_TABLE, Rules
from bj_tui.parsing.amounts import read_money
from bj_tui.parsing.names import checked_name
from bj_tui.services.sessions import SessionOptions, Sessions, default_buy_in
from bj_tui.ui.form import ChoiceField, Field, Form, TextField, optional, seed_field
from bj_tui.ui.messages import TableChosen
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.widgets.text_input import DIGITS
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money
from bj_tui.wording.rules import rules_in_words, table_title


class NewGameScreen(TitledScreen):
    AUTO_FOCUS = "#start"

    def __init__(
        self, sessions: Sessions, tables: Mapping[str, Rules], table: str = DEFAULT_TABLE
    ) -> None:
        super().__init__()
        self._sessions, self._tables, self._table = sessions, tables, table

    def heading(self) -> tuple[str, str]:
        return _("New game"), _("Your other sessions stay as they are.")

    def body(self) -> ComposeResult:
        tables = [(table_title(name, rules), name) for name, rules in self._tables.items()]
        with Form():
            yield ChoiceField("table", _("Table"), self._table, tables)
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
                _("Computer players"),
                0,
                [(str(count), count) for count in range(MAX_COMPUTERS + 1)],
                _("They play the chart from the same shoe, with their cards in view."),
            )
            yield TextField(
                "name", _("Name"), "", optional(checked_name), placeholder=_("Automatic")
            )
            with Collapsible(title=_("Advanced"), id="advanced"):
                yield seed_field()
                yield TextField(
                    "cards",
                    _("First cards"),
                    "",
                    parse_cards,
                    _("Cards to put on top of the shoe, for practice: 8 6 8 Th."),
                    placeholder=_("Random"),
                )
            yield HorizontalGroup(Button(_("Start playing"), id="start"), classes="buttons")
            yield Static(id="rules")
        yield Static(id="hint")

    def on_mount(self) -> None:
        self._describe_table()

    @on(Field.Changed, "#table")
    def _describe_table(self) -> None:
        rules = self._tables[self.query_one("#table", Field).value]
        self.query_one("#rules", Static).update(Content(" ".join(rules_in_words(rules))))
        self.query_one("#buy_in", TextField).entry.placeholder = money(default_buy_in(rules))

    @on(Button.Pressed, "#start")
    def _start(self) -> None:
        with self.show_refusals():
            values = self.query_one(Form).values()
            start = partial(self._sessions.start, values.pop("name"), SessionOptions(**values))
            self.post_message(TableChosen(self, start))
