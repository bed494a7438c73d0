"""The player's own table: betting, the coach, the count, and the way to everything else."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from time import monotonic

from textual import events, work
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.reactive import var
from textual.widgets import Footer

from bj_tui.game import chips
from bj_tui.game.bets import SPOTS, bets_in, check_bets, check_chips
from bj_tui.game.events import Kind
from bj_tui.game.position import Phase, Position
from bj_tui.keymap import Keys
from bj_tui.reading.amounts import THE_MOST, read_money
from bj_tui.refusal import Refusal
from bj_tui.services.strategy import Strategy
from bj_tui.services.table import TableService
from bj_tui.services.view import View
from bj_tui.settings import Settings
from bj_tui.training.counting import SYSTEMS, System
from bj_tui.training.ramp import is_off_ramp
from bj_tui.ui.keys import command, key_for
from bj_tui.ui.messages import SettingsChanged
from bj_tui.ui.screens.play import PlayScreen
from bj_tui.ui.widgets.betting import BET_CHANGES, BettingCircle, ChipRack
from bj_tui.ui.widgets.coach import Coach, CoachPanel
from bj_tui.ui.widgets.text import Note
from bj_tui.wording import advice, play
from bj_tui.wording.language import N_, _
from bj_tui.wording.numbers import number, read_count
from bj_tui.wording.options import value_name

_SPOT_CHECK_CHANCE = 0.2
_READING_SECONDS = 5  # for which a correction outlives quick play
_WATCH_SECONDS = 1
_NOT_IN_DAILY = ("hint", "explain", "coach", "count", "bet", "undo", "type_bet", "step")


class TableScreen(PlayScreen):
    BINDINGS = [
        command("hint", "hint", N_("Hint"), show=True),
        command("coach", "coach", N_("Coach"), show=True),
        command("count", "count", N_("Count"), show=True),
        command("train", "app.open('train')", N_("Train"), show=True),
        command("review", "app.open('review')", N_("Review"), show=True),
        command("menu", "app.open('menu')", N_("Menu"), show=True),
        command("help", "app.open('help')", N_("Help"), show=True),
        command("chart", "app.open('chart')"),
        command("learn", "app.open('learn')"),
        command("explain", "explain", N_("Explain the odds")),
        *(command(name, f"bet('{name}')", label) for name, (_change, label) in BET_CHANGES.items()),
        command("undo", "undo", N_("Take back a chip")),
        command("type_bet", "type_bet", N_("Type a bet")),
        command("left", "step(-1)", N_("Bet on the spot to the left")),
        command("right", "step(1)", N_("Bet on the spot to the right")),
    ]

    totals: var[bool] = var(True, init=False)
    counting: var[System | None] = var(None, init=False)
    offers_lesson = False

    def __init__(
        self,
        table: TableService,
        strategy: Strategy,
        keys: Keys,
        settings: Settings,
        chance: Random,
        record_news: Callable[[str], str],
    ) -> None:
        super().__init__(table, keys, settings)
        self._strategy, self._chance, self._record_news = strategy, chance, record_news
        self._sit_down()

    def _sit_down(self) -> None:
        view = self.latest_view
        self._chosen_spot = next((spot for spot in (1, 0, 2) if view.circles[spot]), 1)
        self._checked_round = self._noticed = view.round
        self.set_reactive(PlayScreen.spot, None if view.round else self._chosen_spot)
        self._wants_hint_on: Position | None = None
        self._wants_figures = False
        self._remark: tuple[Note, float] | None = None  # and when it was made

    def compose(self) -> ComposeResult:
        self._coach, self._panel = Coach(self._strategy), CoachPanel(id="coach-panel")
        self._rack = ChipRack(self._keys)
        table = self.table().data_bind(TableScreen.totals, TableScreen.counting)
        yield self.top_bar()
        yield Horizontal(table, self._panel, id="room")
        yield from (self._coach, self._rack, self.action_bar())
        yield Footer(compact=True, show_command_palette=False)
        self.call_next(self._greet)

    def on_mount(self) -> None:
        self.set_interval(_WATCH_SECONDS, self._watch_session)

    def _greet(self) -> None:
        self.use_settings(self._settings)
        self.note = self.standing_note()
        self.set_timer(0.1, self._warm_up)  # NumPy loads after the first frame

    def _warm_up(self) -> None:
        self.run_worker(self._table.prepare, thread=True)
        self._consult_coach()

    def sit_at(self, table: TableService) -> None:
        self.workers.cancel_group(self, "table")
        self._table, self._is_playing, self.offers_lesson = table, False, False
        self._settings = table.settings
        self.latest_view, self.paid, self.suggested = table.view, 1.0, ()
        self.set_reactive(PlayScreen.view, self.latest_view)
        self._sit_down()
        self.refresh(recompose=True)
        self._await_paint()

    def use_settings(self, settings: Settings) -> None:
        is_change, self._settings = settings is not self._settings, settings
        self.totals = settings.show_totals
        self.counting = SYSTEMS[settings.count_system] if settings.count else None
        self._panel.set_class(settings.coach, "-on")
        self._show_rack()
        if is_change:
            self._consult_coach()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (self.latest_view.day and action in _NOT_IN_DAILY)

    def watch_view(self) -> None:
        self._show_rack()
        self._consult_coach()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        if self.is_mounted and not self._is_playing and self.stack_updates > 1:
            self.note = self.standing_note()

    def standing_note(self) -> Note | None:
        view = self.view
        if self._remark:
            return self._remark[0]
        if view.event:
            return None
        if self.offers_lesson and not view.round and not view.day:
            offer = _("New to blackjack? Press {key} for a five-minute lesson.")
            return Note(
                body=offer.format(key=key_for("learn", self._keys)), action="app.open('learn')"
            )
        sentences = [_("Welcome back.")] if view.is_resumed else []
        if view.position.phase is Phase.BETTING and not view.position.is_broke:
            sentences += filter(None, [play.betting_notice(view)])
            if self._advises and (bet := self._table.ramp_bet(view.position)) is not None:
                sentences.append(advice.ramp_advice(bet))
        return Note(body=" ".join(sentences)) if sentences else None

    def played(self, before: View, views: Sequence[View]) -> None:
        if self._remark and monotonic() - self._remark[1] > _READING_SECONDS:
            self._remark = None
        first = views[0].event
        if first and first.kind is Kind.BETS_DOWN:
            self.spot, ramp_bet = None, self._table.ramp_bet(before.position)
            if self._settings.coach and is_off_ramp(bets_in(before.circles), ramp_bet):
                self._make_remark(Note(body=advice.ramp_correction(ramp_bet or 0)))
        elif first and first.action and self._settings.coach:
            self._coach.grade(before.position, self._settings.standard, first.action)
        elif not first:  # a rebuy
            self.spot = self._chosen_spot

    # Betting

    def action_bet(self, name: str) -> None:
        self._change_bet(BET_CHANGES[name][0])

    def action_undo(self) -> None:
        self._bet(partial(self._table.undo_bet, self._chosen_spot))

    def action_step(self, step: int) -> None:
        self._chosen_spot = min(max(self._chosen_spot + step, 0), SPOTS - 1)
        self._change_bet(chips.unchanged)

    def action_type_bet(self) -> None:
        from bj_tui.ui.dialogs import Prompt
        from bj_tui.ui.widgets.entry import DIGITS

        view, spot = self.latest_view, self._chosen_spot

        def read(text: str) -> chips.BetChange:
            is_most = text.strip().lower() in THE_MOST
            change = chips.most if is_most else chips.exactly(read_money(text))
            check_chips(view.position, bets_in(change(view.position, view.circles, spot)))
            return change

        with self.explaining():
            check_chips(view.position, ())
            more = {"max": (_("Max"), chips.most), "all": (_("Every spot"), chips.on_every_spot)}
            prompt = Prompt[chips.BetChange](
                play.betting_prompt(view), read, keypad=DIGITS, shortcuts=more
            )
            self.app.push_screen(prompt, self._change_bet)

    def action_deal(self) -> None:
        if self.view.is_over:
            self.call_later(self.run_action, "app.score")
            return
        if self.view.position.is_broke:
            self.play(self._table.rebuy)
            return
        with self.explaining():
            if self._spot_check_is_due():
                self._ask_the_count()
            else:
                super().action_deal()

    def on_rebuy_chosen(self) -> None:
        self.play(self._table.rebuy)

    def on_chip_rack_changed(self, message: ChipRack.Changed) -> None:
        self._change_bet(message.change)

    def on_chip_rack_undone(self) -> None:
        self.action_undo()

    def on_chip_rack_typing_wanted(self) -> None:
        self.action_type_bet()

    def on_betting_circle_chosen(self, message: BettingCircle.Chosen) -> None:
        self._chosen_spot = message.spot
        self._change_bet(chips.open_spot)

    def on_seat_chosen(self) -> None:
        if self.view.position.phase is Phase.BETTING:
            self._change_bet(chips.unchanged)

    def _change_bet(self, change: chips.BetChange | None) -> None:
        if change:
            self._bet(partial(self._table.change_bet, change, self._chosen_spot))

    @work(group="table")
    async def _bet(self, request: Callable[[], list[View]]) -> None:
        async with self._turn:
            with self.explaining():
                await self.wait_for_saves(request)
                self.spot = self._chosen_spot
                self.show_latest()

    def _show_rack(self) -> None:
        takes_bets = self.view.event is None and self.view.position.phase is Phase.BETTING
        takes_bets &= not self.view.day
        self._rack.display, self._coach.display = takes_bets, not takes_bets

    # The coach and the count

    def action_hint(self) -> None:
        if self.latest_view.position.active is None:
            self.say(_("A hint needs a hand. Deal first."), is_warning=False)
        else:
            self._wants_hint_on = self.latest_view.position
            self._consult_coach()

    def action_explain(self) -> None:
        self._wants_figures = self.latest_view.position.active is not None
        self.action_hint()
        self._show_figures()

    def action_coach(self) -> None:
        when = value_name(self._settings.coach_mode).lower()
        turned_on = _("Coach on: {when}.").format(when=when)
        self._remark = None
        self.say(_("Coach off.") if self._settings.coach else turned_on, is_warning=False)
        self.post_message(SettingsChanged({"coach": not self._settings.coach}))

    def action_count(self) -> None:
        self.post_message(SettingsChanged({"count": not self._settings.count}))

    def on_coach_advised(self, message: Coach.Advised) -> None:
        if message.advice.position == self.view.position:
            self.suggested, self._panel.advice = (message.advice.best,), message.advice
            self.note_hint(message.advice.position)
            self._show_figures()

    def on_coach_graded(self, message: Coach.Graded) -> None:
        right, count = self._panel.tally
        self._panel.tally = (right if message.mistake else right + 1), count + 1
        if mistake := message.mistake:
            self._make_remark(Note(advice.correction(mistake), advice.why(mistake)))
            if not self._advises:
                self._panel.advice = mistake.advice

    @work(group="table")
    async def note_hint(self, position: Position) -> None:
        async with self._turn:
            await asyncio.to_thread(self._table.note_hint, position)

    @property
    def _advises(self) -> bool:
        return self._settings.coach and self._settings.coach_mode == "advice"

    def _consult_coach(self) -> None:
        position = self.view.position
        is_deciding = self.view.event is None and position.active is not None
        is_wanted = is_deciding and (self._advises or position == self._wants_hint_on)
        question = (position, self._settings.standard) if is_wanted else None
        if question != self._coach.question:
            self._coach.question, self.suggested = question, ()
        if self._advises and position.phase is Phase.BETTING:
            self._panel.advice = None

    def _show_figures(self) -> None:
        if self._wants_figures and self._coach.advice and self.is_active:
            from bj_tui.ui.dialogs import Notice

            self._wants_figures, panel = False, CoachPanel(id="figures")
            panel.set_reactive(CoachPanel.advice, self._coach.advice)
            self.app.push_screen(Notice(panel))

    def _make_remark(self, note: Note) -> None:
        self.note, self._remark = note, (note, monotonic())

    def _spot_check_is_due(self) -> bool:
        settings, view = self._settings, self.view
        if not settings.count_checks or settings.count or view.shuffled:
            return False
        check_bets(view.position, bets_in(view.circles))
        is_new, self._checked_round = view.round != self._checked_round, view.round
        return is_new and self._chance.random() < _SPOT_CHECK_CHANCE

    def _ask_the_count(self) -> None:
        from bj_tui.ui.dialogs import Prompt
        from bj_tui.ui.widgets.entry import SIGNED_NUMBERS

        system = SYSTEMS[self._settings.count_system]
        running = system.count(self.view.position).running

        def judge(answer: float | None) -> None:
            if answer is not None:
                truth = _("The running count is {count}.").format(
                    count=number(running, signed=True)
                )
                self._make_remark(
                    Note(_("Right!") if answer == running else _("Not quite."), truth)
                )

        question = _("Spot check: what is the {system} running count?").format(system=system.title)
        self.app.push_screen(Prompt(question, read_count, keypad=SIGNED_NUMBERS), judge)

    @work(group="table")
    async def _watch_session(self) -> None:
        """Notices another login or a new name, and keeps the spare copy up to date."""
        if self._turn.locked():
            return
        async with self._turn:
            with self.explaining():
                await asyncio.to_thread(self._table.keep_up)
                if self._table.view.session != self.view.session:
                    self.show_latest()
        await self._notice_records()

    async def _notice_records(self) -> None:
        """Only in a pause between rounds, so that quick play never waits on it."""
        view = self.view
        if view.position.net is None or view.is_resumed or view.day or view.round == self._noticed:
            return
        self._noticed = view.round
        with suppress(Refusal):
            news = await asyncio.to_thread(self._record_news, view.session)
            if news and self.view == view and not self._remark:
                self.note = Note(news)
