"""The coach at the table: hints, advice and corrections."""

import asyncio
from collections.abc import Callable, Sequence
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

from textual import work
from textual.reactive import var

from bj_tui.game.position import Action, Phase, Position
from bj_tui.keymap import Keys
from bj_tui.services.strategy import Strategy
from bj_tui.services.table import TableService
from bj_tui.services.view import View
from bj_tui.settings import Settings
from bj_tui.ui.keys import command
from bj_tui.ui.messages import SettingsChanged
from bj_tui.ui.screens.table.betting import BettingScreen
from bj_tui.ui.widgets.coach import Coach, CoachPanel
from bj_tui.ui.widgets.text import Note
from bj_tui.wording import advice as words
from bj_tui.wording.indices import off_index
from bj_tui.wording.language import N_, _
from bj_tui.wording.options import value_name

if TYPE_CHECKING:  # they load NumPy
    from bj_tui.training.grading import Advice, Judge, Mistake, OffIndex

    Verdict = tuple[Mistake | None, OffIndex | None]

T = TypeVar("T")

_READING_SECONDS = 5  # for which a remark outlives quick play
_FRAME_SECONDS = 1 / 60


class CoachedScreen(BettingScreen):
    """The coach thinks in a thread, and no card waits longer than a frame for it."""

    BINDINGS = [
        command("hint", "hint", N_("Hint"), show=True),
        command("coach", "coach", N_("Coach"), show=True),
        command("explain", "explain", N_("Explain the odds")),
    ]

    advice: "var[Advice | None]" = var(None, init=False)  # on the decision in view

    def __init__(
        self, table: TableService, keys: Keys, settings: Settings, strategy: Strategy
    ) -> None:
        super().__init__(table, keys, settings)
        self._strategy = strategy
        self._asked: tuple[Position, Settings] | None = None
        self._thoughts: set[asyncio.Task[object]] = set()

    def sit_down(self, table: TableService) -> None:
        super().sit_down(table)
        self.set_reactive(CoachedScreen.advice, None)
        self._wants_hint_on: Position | None = None
        self._wants_figures = False
        self._remark: Note | None = None
        self._remarked_at = 0.0

    def coach_and_panel(self) -> tuple[Coach, CoachPanel]:
        self._coach = Coach(id="coach", classes="strip").data_bind(CoachedScreen.advice)
        self._panel = CoachPanel(id="coach-panel")
        self._panel.set_reactive(CoachPanel.advice, self.advice)
        return self._coach, self._panel

    def played(self, before: View, views: Sequence[View]) -> None:
        super().played(before, views)
        if monotonic() - self._remarked_at > _READING_SECONDS:
            self._remark = None
        first = views[0].event
        is_own_move = before.position.is_own_turn and not views[0].by_house
        if first and first.action and is_own_move and self._settings.coach:
            self._grade(before.position, first.action)

    async def get_ready(self, position: Position) -> None:
        """The coach mostly needs 2 ms, and so can be painted with the cards."""
        if self._settings.advises and position.is_own_turn:
            self._ask(position)
        if self._thoughts:
            await asyncio.wait(self._thoughts, timeout=_FRAME_SECONDS)

    def remark(self, note: Note) -> None:
        self._remark, self._remarked_at = note, monotonic()
        self.note = self.standing_note()

    def consult_coach(self) -> None:
        position = self.view.position
        is_deciding = self.view.event is None and position.is_own_turn
        is_wanted = is_deciding and (self._settings.advises or position == self._wants_hint_on)
        answer = self._ask(position) if is_wanted else None
        self.advice = answer.result() if answer and answer.done() else None
        if answer and not answer.done():
            self._consult_after(answer)
        if self._settings.advises and position.phase is Phase.BETTING:
            self._panel.advice = None

    def action_hint(self) -> None:
        if not self.latest_view.position.is_own_turn:
            self.say(_("A hint needs a hand. Deal first."), is_warning=False)
        else:
            self._wants_hint_on = self.latest_view.position
            self.consult_coach()

    def action_explain(self) -> None:
        self._wants_figures = self.latest_view.position.is_own_turn
        self.action_hint()
        self._show_figures()

    def action_coach(self) -> None:
        when = value_name(self._settings.coach_mode).lower()
        turned_on = _("Coach on: {when}.").format(when=when)
        self._remark = None
        self.say(_("Coach off.") if self._settings.coach else turned_on, is_warning=False)
        self.post_message(SettingsChanged({"coach": not self._settings.coach}))

    def watch_advice(self, advice: "Advice | None") -> None:
        self.suggested = (advice.best,) if advice else ()
        if advice:
            self._panel.advice = advice
            self.note_hint(advice.position)
            self._show_figures()

    def _ask(self, position: Position) -> "asyncio.Task[Advice]":
        """Once for each decision."""
        if self._asked != (position, self._settings):
            self._asked = position, self._settings
            self._answer = self._think(position, lambda judge: judge.advise(position))
        return self._answer

    @work(group="advice", exclusive=True)
    async def _consult_after(self, answer: "asyncio.Task[Advice]") -> None:
        await asyncio.wait([answer])
        self.consult_coach()  # afresh, for play may have gone on

    def _grade(self, position: Position, action: Action) -> None:
        def find(judge: "Judge") -> "Verdict":
            return judge.mistake(position, action), judge.off_index(position, action)

        self._show_verdict(self._think(position, find))

    @work(group="table")
    async def _show_verdict(self, verdict: "asyncio.Task[Verdict]") -> None:
        mistake, other_play = await verdict
        right, count = self._panel.tally
        self._panel.tally = (right if mistake else right + 1), count + 1
        if mistake:
            self.remark(Note(words.correction(mistake), words.why(mistake)))
            if not self._settings.advises:
                self._panel.advice = mistake.advice
        elif other_play:
            self.remark(Note(body=" ".join(off_index(other_play)).strip()))

    def _think(self, position: Position, question: "Callable[[Judge], T]") -> asyncio.Task[T]:
        by = position.rules, self._settings.standard, self._settings.count_system
        task = asyncio.create_task(asyncio.to_thread(lambda: question(self._strategy.judge(*by))))
        self._thoughts.add(task)
        task.add_done_callback(self._thoughts.discard)
        return task

    @work(group="table")
    async def note_hint(self, position: Position) -> None:
        async with self.turn:
            await asyncio.to_thread(self._table.note_hint, position)

    def _show_figures(self) -> None:
        if self._wants_figures and self.advice and self.is_active:
            from bj_tui.ui.dialogs import Notice

            self._wants_figures, panel = False, CoachPanel(id="figures")
            panel.set_reactive(CoachPanel.advice, self.advice)
            self.app.push_screen(Notice(panel))
