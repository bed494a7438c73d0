"""Starting a session: all that the command line's options can ask for."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bj_tui.game.cards import format_cards, parse_cards
from bj_tui.game.money import DOLLAR, MAX_DOLLARS
from bj_tui.game.rules import DEFAULT_TABLE, Rules
from bj_tui.services.sessions import Wishes, default_buy_in, fresh_name, start_table
from bj_tui.storage.lenient import number_within
from bj_tui.storage.names import checked_name
from bj_tui.storage.records import MAX_COMPUTERS, MAX_SEED
from bj_tui.ui.art.controls import Control
from bj_tui.ui.screens.forms import Field, FormPage, round_numbers, rung, turned
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money, read_money
from bj_tui.wording.rules import rules_in_words, table_title


def seed_field(form: FormPage, seed: int | None, change: Callable[[int | None], None]) -> Field:
    def submit(text: str) -> None:
        change(number_within(_("Seed"), text, 0, MAX_SEED) if text.strip() else None)

    value, hint = (
        _("Random") if seed is None else str(seed),
        _("The same seed deals the same shoes."),
    )
    return Field(_("Seed"), value, hint, enter=form.number_prompt(_("Seed"), submit))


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
            Field(
                _("Name"),
                self._session_name,
                enter=self.text_prompt(_("Name"), self._session_name, self._name_it),
            ),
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
                self.number_prompt(_("Bankroll"), lambda text: self._wish(buy_in=read_money(text))),
            ),
            Field(
                _("Computer players"),
                str(wishes.computers),
                _("They play the chart from the same shoe, with their cards in view."),
                lambda step: self._wish(computers=turned(seats, wishes.computers, step)),
            ),
            seed_field(self, wishes.seed, lambda seed: self._wish(seed=seed)),
            Field(
                _("First cards"),
                cards or _("Random"),
                _("Cards to put on top of the shoe, for practice: 8 6 8 Th."),
                enter=self.text_prompt(
                    _("First cards"), cards, lambda text: self._wish(cards=parse_cards(text))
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

    def _name_it(self, text: str) -> None:
        self._session_name = checked_name(text)
