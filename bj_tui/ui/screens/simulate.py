"""Setting up a simulation."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from bj_tui.game.money import DOLLAR, MAX_DOLLARS
from bj_tui.services.simulation import MAX_ROUNDS_AN_HOUR, Trial
from bj_tui.simulation.plan import MAX_ROUNDS
from bj_tui.storage.lenient import number_within
from bj_tui.training.ramp import Ramp
from bj_tui.ui.art.controls import Control
from bj_tui.ui.screens.forms import Field, FormPage, round_numbers, rung, turned
from bj_tui.ui.screens.new_session import seed_field
from bj_tui.ui.screens.outlook import OutlookScreen
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money, number, read_money
from bj_tui.wording.options import option_hint, option_name, value_name
from bj_tui.wording.rules import rules_in_words, table_title

_PACES = (40, 60, 80, 100, 150, 200, 300)


class SimulateScreen(FormPage):
    def __init__(self) -> None:
        super().__init__()
        view, casino = self.app.table.view, self.app.casino
        self._table = (view.table, view.position.rules)
        self._tables = list(dict.fromkeys([*casino.config.tables.items(), self._table]))
        self._ramp = Ramp.parse(casino.settings.bet_ramp)
        self._trial = Trial(view.position.rules, view.buy_in, self._ramp)

    def heading(self) -> tuple[str, str]:
        return _("Simulate"), _("What a table and a way of betting really earn.")

    def controls(self) -> list[Control]:
        return [Control("run", "s", _("Start"))]

    def fields(self) -> list[Field]:
        trial = self._trial
        amounts = [DOLLAR * amount for amount in round_numbers(trial.rules.min_bet, MAX_DOLLARS)]
        counting = [
            Field(
                option_name("bet_ramp"),
                str(self._ramp),
                option_hint("bet_ramp"),
                enter=self.text_prompt(option_hint("bet_ramp"), str(self._ramp), self._set_ramp),
            ),
            Field(
                _("Index plays"),
                value_name(trial.index_plays),
                _("Whether the count changes your moves too."),
                lambda _step: self._set(index_plays=not trial.index_plays),
            ),
        ]
        return [
            Field(
                _("Start"),
                hint=_("You can stop at any time, and keep the result so far."),
                enter=self.do_run,
            ),
            Field(
                _("Table"),
                table_title(*self._table),
                " ".join(rules_in_words(trial.rules)),
                self._turn_table,
            ),
            Field(
                _("Betting"),
                _("Hi-Lo bet ramp") if trial.ramp else _("Flat, by the chart"),
                _("A ramp that starts with 0 sits out the poor counts."),
                lambda _step: self._set(ramp=None if trial.ramp else self._ramp),
            ),
            *(counting if trial.ramp else []),
            self._number(_("Bankroll"), "bankroll", amounts, read_money)._replace(
                value=money(trial.bankroll)
            ),
            self._whole(_("Rounds an hour"), "rounds_per_hour", _PACES, MAX_ROUNDS_AN_HOUR),
            self._whole(_("Rounds"), "rounds", round_numbers(10**5, MAX_ROUNDS), MAX_ROUNDS),
            seed_field(self, trial.seed, lambda seed: self._set(seed=seed)),
        ]

    def do_run(self) -> None:
        self.app.push_screen(OutlookScreen(table_title(*self._table), self._trial))

    def _whole(self, label: str, key: str, ladder: Sequence[int], high: int) -> Field:
        return self._number(label, key, ladder, lambda text: number_within(label, text, 1, high))

    def _number(
        self, label: str, key: str, ladder: Sequence[int], read: Callable[[str], int]
    ) -> Field:
        value = getattr(self._trial, key)
        return Field(
            label,
            number(value),
            turn=lambda step: self._set(**{key: rung(ladder, value, step)}),
            enter=self.number_prompt(label, lambda text: self._set(**{key: read(text)})),
        )

    def _set(self, **changes: Any) -> None:
        self._trial = replace(self._trial, **changes)

    def _turn_table(self, step: int) -> None:
        self._table = turned(self._tables, self._table, step)
        self._set(rules=self._table[1])

    def _set_ramp(self, text: str) -> None:
        self._ramp = Ramp.parse(text)
        self._set(ramp=self._ramp)
