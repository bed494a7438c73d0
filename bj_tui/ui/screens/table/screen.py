"""The table put together: its widgets, its note, its session, and the way to everything else."""

import asyncio
from random import Random

from textual import events, work
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.reactive import var
from textual.widgets import Footer

from bj_tui.game.position import Phase
from bj_tui.services.casino import Casino
from bj_tui.services.table import TableService
from bj_tui.settings import Settings
from bj_tui.training.counting import SYSTEMS, System
from bj_tui.ui.keys import command, key_for
from bj_tui.ui.screens.table.company import CompanyScreen
from bj_tui.ui.screens.table.records import RecordNews
from bj_tui.ui.widgets.betting import ChipRack
from bj_tui.ui.widgets.scoreboard import Scoreboard
from bj_tui.ui.widgets.text import Note
from bj_tui.wording import counter, play
from bj_tui.wording.company import rigged
from bj_tui.wording.destinations import Destination, offered
from bj_tui.wording.language import N_, _

_KEEP_UP_SECONDS = 1
_NOT_IN_DAILY = ("hint", "explain", "coach", "count", "watch", "bet", "undo", "type_bet", "step")


class TableScreen(CompanyScreen):
    BINDINGS = [
        command("train", "app.open('train')", N_("Train"), show=True),
        command("review", "app.open('review')", N_("Review"), show=True),
        command("menu", "app.open('menu')", N_("Menu"), show=True),
        command("help", "app.open('help')", N_("Help"), show=True),
        command("chart", "app.open('chart')"),
        command("learn", "app.open('learn')"),
    ]

    totals: var[bool] = var(True, init=False)
    counting: var[System | None] = var(None, init=False)
    judges_depth: var[bool] = var(False, init=False)
    offers_lesson = False

    def __init__(self, casino: Casino, table: TableService, chance: Random) -> None:
        super().__init__(table, casino.config.keys, table.settings, casino.strategy, chance)
        self._casino, self._records = casino, RecordNews(casino)
        self._seen_at_last_tick = self.view

    def compose(self) -> ComposeResult:
        (coach, panel), self._rack = (
            self.coach_and_panel(),
            ChipRack(self._keys, has_one_spot=self.view.has_one_spot),
        )
        table = self.table(one_spot=self.view.has_one_spot).data_bind(
            TableScreen.clock, TableScreen.judges_depth
        )
        yield self.top_bar()
        if self.view.company:
            yield Scoreboard(classes="strip").data_bind(TableScreen.view, TableScreen.accuracy)
        yield Horizontal(
            table.data_bind(TableScreen.totals, TableScreen.counting), panel, id="room"
        )
        yield from (coach, self._rack, self.action_bar())
        yield Footer(compact=True, show_command_palette=False)
        self.call_next(self._greet)

    def on_mount(self) -> None:
        self.set_interval(_KEEP_UP_SECONDS, self._keep_up)

    def _greet(self) -> None:
        self.use_settings(self._settings)
        self.note = self.standing_note()
        self.set_timer(0.1, self._warm_up)  # NumPy loads after the first frame

    def _warm_up(self) -> None:
        self.run_worker(self._table.prepare, thread=True)
        self.consult_coach()
        if self.view.company:
            self.follow_company(self._casino)

    def sit_at(self, table: TableService) -> None:
        for group in ("table", "company"):
            self.workers.cancel_group(self, group)
        self._settings, self.offers_lesson = table.settings, False
        self.sit_down(table)
        self.refresh(recompose=True)
        self._await_paint()

    def use_settings(self, settings: Settings) -> None:
        is_change, self._settings = settings is not self._settings, settings
        self.totals = settings.show_totals
        self.counting = SYSTEMS[settings.count_system] if settings.count else None
        self.judges_depth = self.is_counting
        self._panel.set_class(settings.coach, "-on")
        self._show_rack()
        if is_change:
            self.consult_coach()

    @property
    def destinations(self) -> list[Destination]:
        is_shared = self.latest_view.company is not None
        return offered(
            is_counting=self.is_counting, is_shared=is_shared, is_guest=self._casino.is_guest
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "watch_on":
            return self.is_counting and not self.latest_view.company
        if self.latest_view.company and (action == "step" or parameters == ("every_spot",)):
            return False
        if action == "side_bets":
            return bool(self.latest_view.position.rules.side_bets)
        return not (self.latest_view.day and action in _NOT_IN_DAILY)

    def action_deal(self) -> None:
        if self.view.is_over:
            self.call_later(self.run_action, "app.open('score')")
        else:
            super().action_deal()

    def watch_view(self) -> None:
        self._show_rack()
        self.show_clock()
        self.consult_coach()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        if self.is_mounted and not self._is_playing and self.stack_updates > 1:
            self.note = self.standing_note()

    def standing_note(self) -> Note | None:
        view, note = self.view, Note()
        if self._remark:
            note = self._remark
            if not view.event and view.position.phase is Phase.BETTING:
                note = note._replace(body=f"{note.body} {self.counters_note().body}")
        elif self._is_watching_on:
            note = Note(body=counter.watching_on(self._settings))
        elif not view.event:
            note = self._waiting_note()
        note = note._replace(body=f"{self.news} {note.body}".strip())
        return note if note.body else None

    def _waiting_note(self) -> Note:
        view, position, note = self.view, self.view.position, Note()
        if self.offers_lesson and not (view.round or view.day or self.is_counting):
            offer = _("New to blackjack? Press {key} for a five-minute lesson.")
            key = key_for("learn", self._keys)
            return Note(body=offer.format(key=key), action="app.open('learn')")
        sentences: list[str | None] = [_("Welcome back.")] if view.is_resumed else []
        if view.company and view.company.is_rigged and view.round == self._table.rounds_before:
            sentences.append(rigged())
        if position.phase is Phase.BETTING and not position.is_broke:
            note = self.counters_note()
            sentences += [play.betting_notice(view), note.body]
        if position.rules.side_bets and not view.round:
            sentence = _("{key} shows what the side bets pay, and what they cost.")
            sentences.append(sentence.format(key=key_for("side_bets", self._keys)))
        return note._replace(body=" ".join(filter(None, sentences)))

    def _show_rack(self) -> None:
        takes_bets = self.view.event is None and self.view.position.phase is Phase.BETTING
        takes_bets &= not (self.view.day or self.view.position.is_broke)
        self._rack.display, self._coach.display = takes_bets, not takes_bets

    @work(group="table")
    async def _keep_up(self) -> None:
        """Notices another login, a new name or a record, and keeps the spare copy up to date."""
        if self.turn.locked():
            return
        async with self.turn:
            with self.explaining():
                await asyncio.to_thread(self._table.keep_up)
                if self._table.view.session != self.view.session:
                    self.show_latest()
        view, earlier, self._seen_at_last_tick = self.view, self._seen_at_last_tick, self.view
        if view != earlier:  # grading would slow quick play, so it waits for a pause
            return
        if (news := await self._records.after(view)) and self.view == view and not self._remark:
            self.note = Note(news, self.note.body if self.note else "")
