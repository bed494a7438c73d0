"""What a counter does at the table: follows a ramp, watches rounds, leaves, and is checked."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from math import inf
from random import Random

from textual import events, work

from bj_tui.game.bets import bets_in, check_seats, seats_for
from bj_tui.game.events import Kind
from bj_tui.game.position import Phase, Position
from bj_tui.keymap import Keys
from bj_tui.services.strategy import Strategy
from bj_tui.services.table import TableService
from bj_tui.services.view import View
from bj_tui.settings import Settings
from bj_tui.training.checks import what_to_ask
from bj_tui.training.counting import SYSTEMS
from bj_tui.training.ramp import Ramp, is_off_ramp
from bj_tui.ui.keys import command, key_for
from bj_tui.ui.messages import SettingsChanged
from bj_tui.ui.pace import TIME_TO_COUNT
from bj_tui.ui.screens.table.coaching import CoachedScreen
from bj_tui.ui.widgets.table import Table
from bj_tui.ui.widgets.text import Note
from bj_tui.wording import advice
from bj_tui.wording import counter as words
from bj_tui.wording.language import N_
from bj_tui.wording.numbers import read_count

_SPOT_CHECK_CHANCE = 0.2


class CountingScreen(CoachedScreen):
    BINDINGS = [
        command("count", "count", N_("Count"), show=True),
        command("watch", "watch"),
        command("watch_on", "watch_on"),
    ]

    def __init__(
        self,
        table: TableService,
        keys: Keys,
        settings: Settings,
        strategy: Strategy,
        chance: Random,
    ) -> None:
        super().__init__(table, keys, settings, strategy)
        self._chance = chance

    def sit_down(self, table: TableService) -> None:
        super().sit_down(table)
        self._checked_round = self.view.round
        self._is_watching_on = False

    @property
    def is_counting(self) -> bool:
        return self._settings.is_counting

    def action_count(self) -> None:
        self.post_message(SettingsChanged({"count": not self._settings.count}))

    def action_leave(self) -> None:
        self.play(self._table.leave)

    # The ramp

    def counters_note(self) -> Note:
        """Between rounds."""
        position, sentences, action = self.view.position, [], ""
        bet = self._table.ramp_bet(position) if self._settings.advises else None
        if bet is not None:
            sentences.append(words.ramp_in_full(bet, self._settings, position.rules))
        if self.is_counting and (bet == 0 or position.is_watched):
            keys = key_for("watch", self._keys), key_for("watch_on", self._keys)
            sentences.append(words.how_to_watch(*keys))
            action = "screen.watch"
        return Note(body=" ".join(filter(None, sentences)), action=action)

    def played(self, before: View, views: Sequence[View]) -> None:
        super().played(before, views)
        first = views[0].event
        if not (first and first.kind is Kind.BETS_DOWN and self._settings.coach):
            return
        bet = self._table.ramp_bet(before.position)
        if first.position.is_watched:
            self._remark = None  # it was about other cards
            is_off = self._ramp_is_up(before.position)
        else:
            is_off = is_off_ramp(bets_in(before.circles), bet)
        if is_off:
            self.remark(Note(body=words.off_the_ramp(bet or 0, self._settings)))

    def _ramp_is_up(self, position: Position) -> bool:
        """It calls for more than it does at the worst counts."""
        least = Ramp.parse(self._settings.bet_ramp).bet(-inf, position.rules)
        return (self._table.ramp_bet(position) or 0) > least

    # Watching

    def action_watch(self) -> None:
        if self._spot_check_is_due():
            self._check_the_count()
        else:
            self.play(self._table.watch)

    def action_watch_on(self) -> None:
        self._start(self._watch_on)

    async def _watch_on(self) -> None:
        """Until the ramp rises, the shoe ends, or the player does anything."""
        self._is_watching_on = True
        try:
            while self._is_watching_on:
                await self.grant(self._table.watch)
                if self.view.shuffled or self._ramp_is_up(self.view.position):
                    break
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._skip.wait(), TIME_TO_COUNT)
        finally:
            self._is_watching_on = False
        self.note = self.standing_note()
        if self._ramp_is_up(self.view.position) and not self._settings.advises:
            bet = self._table.ramp_bet(self.view.position) or 0
            self.say(advice.ramp_advice(bet), is_warning=False)

    def hurry(self) -> None:
        super().hurry()
        self._is_watching_on = False

    def on_key(self, event: events.Key) -> None:
        if self._is_watching_on:  # the key stops that, and does nothing else
            self.hurry()
            event.stop().prevent_default()

    def on_screen_suspend(self) -> None:
        self.hurry()

    # Spot checks

    def action_deal(self) -> None:
        view = self.view
        with self.explaining():
            if not view.position.is_broke:
                check_seats(view.position, seats_for(bets_in(view.circles), view.side_bets))
            if self._spot_check_is_due():
                self._check_the_count()
            else:
                super().action_deal()

    def _spot_check_is_due(self) -> bool:
        settings, view = self._settings, self.view
        is_between_rounds = view.position.phase is Phase.BETTING and not view.position.is_broke
        if not (settings.count_checks and is_between_rounds) or settings.count or view.shuffled:
            return False
        is_new, self._checked_round = view.round != self._checked_round, view.round
        return is_new and self._chance.random() < _SPOT_CHECK_CHANCE

    @work(group="table")
    async def _check_the_count(self) -> None:
        """The running count is given before the true is asked, so that one slip is not two."""
        from bj_tui.ui.dialogs import Prompt
        from bj_tui.ui.widgets.entry import SIGNED_NUMBERS

        system, verdict = SYSTEMS[self._settings.count_system], ""
        self.show_circles()
        table = self.query_one(Table).add_class("-checking")
        with self.explaining():
            for asked in what_to_ask(system):
                question = f"{verdict}\n{words.spot_check(asked, system)}".strip()
                prompt = Prompt(question, read_count, keypad=SIGNED_NUMBERS).add_class("-low")
                if (answer := await self.app.push_screen_wait(prompt)) is None:
                    break
                async with self.turn:
                    keep = partial(self._table.check_count, asked, answer)
                    note = Note(*words.verdict(await self.wait_for_saves(keep)))
                verdict = f"{note.heading} {note.body}"
                self.remark(note)
        table.remove_class("-checking")
