"""The coach at the table: hints, advice before a move, and corrections after one."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from textual import work
from textual.message import Message
from textual.reactive import var

from bj_tui.game.position import Phase, Position
from bj_tui.services.coaching import Coaching, Grade, is_last_round_turn
from bj_tui.services.view import View
from bj_tui.ui.dialogs import InfoDialog
from bj_tui.ui.messages import SettingsChanged
from bj_tui.ui.table.notices import Lifetime, Topic, Urgency
from bj_tui.ui.table.part import TableChange, TablePart
from bj_tui.ui.widgets.coach import CoachPanel
from bj_tui.ui.widgets.text import Note
from bj_tui.wording import advice as words
from bj_tui.wording import play
from bj_tui.wording.friends import waiting
from bj_tui.wording.language import _

if TYPE_CHECKING:  # it loads NumPy
    from bj_tui.training.grading import Advice

T = TypeVar("T")

_FRAME_SECONDS = 1 / 60


class Coach(TablePart):
    """Names the best move and one reason. `panel` has the figures, for a wide window.

    The coach thinks in a thread, and no card waits longer than a frame for it.
    """

    advice: "var[Advice | None]" = var(None, init=False)
    """The advice on the decision in view, if the player wants any."""

    @dataclass
    class AdviceShown(Message):
        position: Position

    def __init__(self, coaching: Coaching) -> None:
        super().__init__(id="coach", classes="unseen")
        self.panel = CoachPanel(id="coach-panel")
        self._hint_wanted_on: Position | None = None
        self._figures_wanted = False
        self._thinking: set[asyncio.Task[object]] = set()
        self._last_question: tuple[Position, asyncio.Task[Advice]] | None = None
        self._coaching = coaching
        self.panel.set_class(coaching.settings.coach, "-on", update=False)

    def use_coaching(self, coaching: Coaching) -> None:
        """Follow a change of settings."""
        self._coaching, self._last_question = coaching, None
        self.panel.set_class(coaching.settings.coach, "-on")
        self._update_advice()

    def retranslate(self) -> None:
        self.say_advice()
        self.panel.refresh()

    def toggle(self) -> None:
        """Switch the coach on or off."""
        settings = self._coaching.settings
        turned_on = _("Coach on. I will advise you before each move.")
        if settings.coach_mode == "correction":
            turned_on = _("Coach on. I will tell you when you make a mistake.")
        self.reply("")  # an earlier reply would hide the news
        self.tell(Topic.COACH, Note(body=_("Coach off.") if settings.coach else turned_on))
        self.post_message(SettingsChanged({"coach": not settings.coach}))

    def hint(self, latest: View, *, with_figures: bool = False) -> None:
        """Advise on this one decision, once any cards that are still falling have landed."""
        if latest.is_waiting:
            self.reply(waiting(latest))
        elif not latest.position.is_own_turn:
            bet_first = _("Bet first. I advise on a bet only in the last round.")
            deal_first = _("Deal first, then ask for a hint.")
            self.reply(bet_first if latest.running_tournament else deal_first)
        else:
            self._hint_wanted_on, self._figures_wanted = latest.position, with_figures
            self._update_advice()
            self.say_advice()
            self._show_figures()

    async def before_showing(self, change: TableChange) -> None:
        before, position = change.before, change.after.position
        if action := self._coaching.move_to_grade(before, change.views):
            question = partial(self._coaching.grade, before.position, action, before.tournament)
            grade = self._think(question)
            self._show_grade(grade, before)
        if self._coaching.settings.advises and position.is_own_turn:
            self._advice_on(position)
        if self._thinking:  # it mostly needs 2 ms, and so can be painted with the cards
            await asyncio.wait(self._thinking, timeout=_FRAME_SECONDS)

    def watch_view(self) -> None:
        self._update_advice()

    def say_advice(self) -> None:
        """Put the current advice on the line of messages, or take the last off it."""
        if self.advice:
            move = words.advised_move(self.advice)
            note = Note(f"{move}:", words.reason(self.advice), action="screen.explain")
            self.tell(Topic.ADVICE, note, urgency=Urgency.ADVICE)
        else:
            self.tell(Topic.ADVICE, Note())

    def watch_advice(self, advice: "Advice | None") -> None:
        self.say_advice()
        if advice:
            self.panel.advice = advice
            self.post_message(self.AdviceShown(advice.position))
            self._show_figures()

    def _update_advice(self) -> None:
        position, advises = self.view.position, self._coaching.settings.advises
        is_last_round = is_last_round_turn(self.view)  # which has a coach of its own
        is_deciding = self.view.event is None and position.is_own_turn and not is_last_round
        is_wanted = is_deciding and (advises or position == self._hint_wanted_on)
        answer = self._advice_on(position) if is_wanted else None
        self.advice = answer.result() if answer and answer.done() else None
        if answer and not answer.done():
            self._update_advice_after(answer)
        tournament = self.view.tournament
        self.panel.is_last_round = bool(tournament and tournament.scoreboard.is_last_round)
        if advises and position.phase is Phase.BETTING:
            self.panel.advice = None

    @work(group="advice", exclusive=True)
    async def _update_advice_after(self, answer: "asyncio.Task[Advice]") -> None:
        await asyncio.wait([answer])
        self._update_advice()  # from the start, because play may have gone on

    def _advice_on(self, position: Position) -> "asyncio.Task[Advice]":
        """Start working out the advice on a position, unless that has been done already."""
        if not self._last_question or self._last_question[0] != position:
            self._last_question = position, self._think(partial(self._coaching.advise, position))
        return self._last_question[1]

    def _think(self, question: Callable[[], T]) -> asyncio.Task[T]:
        task = asyncio.create_task(asyncio.to_thread(question))
        self._thinking.add(task)
        task.add_done_callback(self._thinking.discard)
        return task

    @work
    async def _show_grade(self, answer: asyncio.Task[Grade], decided_at: View) -> None:
        grade, position = await answer, decided_at.position
        right, count = self.panel.tally
        self.panel.tally = (right if grade.mistake else right + 1), count + 1
        if grade.mistake and not self._coaching.settings.advises:
            self.panel.advice = grade.mistake.advice
        if not (remarks := words.remarks(grade)):
            return
        # It may still be up during the round's later hands, so it says which hand it is about.
        assert position.active is not None
        text = remarks[0] if grade.mistake else " ".join(remarks)
        note = Note(body=play.titled(position, position.active, text))
        self.tell(Topic.COACH, note, Lifetime.ROUND, decided_at, Urgency.CORRECTION)

    def _show_figures(self) -> None:
        if self._figures_wanted and self.advice and self.screen.is_active:
            self._figures_wanted, figures = False, CoachPanel(id="figures")
            figures.set_reactive(CoachPanel.advice, self.advice)
            self.app.push_screen(InfoDialog(figures))
