"""Starting a session: all that the command line's options can ask for."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from bj_tui.game.cards import format_cards, parse_cards
from bj_tui.game.money import DOLLAR, MAX_DOLLARS
from bj_tui.game.rules import DEFAULT_TABLE, Rules
from bj_tui.services.sessions import Wishes, default_buy_in, fresh_name, start_table
from bj_tui.storage.lenient import number_within
from bj_tui.storage.names import checked_name
from bj_tui.storage.records import MAX_COMPUTERS, MAX_SEED
from bj_tui.ui.art.controls import Control
from bj_tui.ui.screens.dialogs import NumberPrompt
from bj_tui.ui.screens.lists import Field, FormPage, round_numbers, rung, turned
from bj_tui.ui.screens.text_prompt import TextPrompt
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money, read_money
from bj_tui.wording.rules import rules_in_words, table_title


def read_seed(text: str) -> int | None:
    return number_within(_("Seed"), text, 0, MAX_SEED) if text.strip() else None


class NewSessionScreen(FormPage):
    def __init__(self, table: str = DEFAULT_TABLE) -> None:
        super().__init__()
        self._session_name = fresh_name(self.app.casino)
        self._wishes = Wishes(table=table, computers=0)

    def heading(self) -> tuple[str, str]:
        return _("New session"), ""

    def controls(self) -> list[Control]:
        return [Control("start", "s", _("Start"))]

    def fields(self) -> list[Field]:
        wishes, (table, rules) = self._wishes, self._table
        buy_in, cards = wishes.buy_in or default_buy_in(rules), format_cards(wishes.cards or ())
        amounts = [DOLLAR * amount for amount in round_numbers(rules.min_bet, MAX_DOLLARS)]
        tables, seats = list(self.app.casino.config.tables), range(MAX_COMPUTERS + 1)
        return [
            Field(
                _("Start playing"),
                hint=_("Your other sessions stay as they are."),
                enter=self.do_start,
            ),
            Field(_("Name"), self._session_name, enter=self._ask_name),
            Field(
                _("Table"),
                table_title(table, rules),
                " ".join(rules_in_words(rules)),
                lambda step: self._wish(table=turned(tables, table, step)),
            ),
            Field(
                _("Bankroll"),
                money(buy_in),
                _("You can rebuy for the same amount if you run out."),
                lambda step: self._wish(buy_in=rung(amounts, buy_in, step)),
                partial(self._ask, _("Bankroll"), "buy_in", read_money),
            ),
            Field(
                _("Computer players"),
                str(wishes.computers),
                _("They play the chart from the same shoe, with their cards in view."),
                lambda step: self._wish(computers=turned(seats, wishes.computers, step)),
            ),
            Field(
                _("Seed"),
                _("Random") if wishes.seed is None else str(wishes.seed),
                _("The same seed deals the same shoes."),
                enter=partial(self._ask, _("Seed"), "seed", read_seed),
            ),
            Field(
                _("First cards"),
                cards or _("Random"),
                _("Cards to put on top of the shoe, for practice: 8 6 8 Th."),
                enter=lambda: self.app.push_screen(
                    TextPrompt(
                        _("First cards"), cards, lambda text: self._wish(cards=parse_cards(text))
                    )
                ),
            ),
        ]

    def do_start(self) -> None:
        self.app.sit_at(start_table(self.app.casino, self._session_name, self._wishes))
        self.app.back_to_table()

    @property
    def _table(self) -> tuple[str, Rules]:
        return self.app.casino.table(self._wishes.table)

    def _wish(self, **changes: Any) -> None:
        self._wishes = replace(self._wishes, **changes)

    def _ask(self, question: str, wish: str, read: Callable[[str], object]) -> None:
        self.app.push_screen(NumberPrompt(question, lambda text: self._wish(**{wish: read(text)})))

    def _ask_name(self) -> None:
        def name(text: str) -> None:
            self._session_name = checked_name(text)

        self.app.push_screen(TextPrompt(_("Name"), self._session_name, name))
