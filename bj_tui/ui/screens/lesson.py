"""The lesson: a guided game on the real table."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal
from textual.reactive import var

from bj_tui.clock import Clock
from bj_tui.game.chips import first_chip
from bj_tui.game.position import Action
from bj_tui.keymap import Keys
from bj_tui.services.lesson import LessonStep, moves_for
from bj_tui.services.table import TableService
from bj_tui.services.view import EMPTY_VIEW, View
from bj_tui.ui.input.keys import command, key_for
from bj_tui.ui.messages import LessonFinished, SettingsChanged
from bj_tui.ui.screen import BaseScreen
from bj_tui.ui.screens.lesson_text import STEPS
from bj_tui.ui.table.part import TableChange
from bj_tui.ui.table.playback import Playback
from bj_tui.ui.widgets.betting import CHIP_OF, ChipRack
from bj_tui.ui.widgets.buttons import (
    MOVE_BINDINGS,
    ActionBar,
    Answers,
    Controls,
    TableButton,
    deal_key,
    takes_bets,
)
from bj_tui.ui.widgets.footer import KeyFooter
from bj_tui.ui.widgets.table import Table
from bj_tui.ui.widgets.text import Bankroll, MessageLine, Note, TopBar
from bj_tui.wording.language import N_, _

_CIRCLE = 1  # the middle one


class LessonScreen(BaseScreen[None]):
    """Plays a stacked shoe, and at each step takes only the move that the step teaches."""

    AUTO_FOCUS = ""
    BINDINGS = [
        command("deal", "deal", N_("Deal")),
        *MOVE_BINDINGS,
        *(command(name, f"bet('{name}')") for name in CHIP_OF),
        command("coach", "coach"),
        Binding("escape", "back", N_("Leave the lesson")),
        command("help", "app.open('help')", N_("Help"), show=True),
    ]

    view: var[View] = var(EMPTY_VIEW, init=False)
    paid: var[float] = var(1.0, init=False)
    circle: var[int | None] = var(_CIRCLE, init=False)
    note: var[Note | None] = var(None, init=False)
    suggested: var[tuple[Action, ...]] = var((), init=False)

    def __init__(self, table: TableService, keys: Keys, clock: Clock) -> None:
        super().__init__()
        self._keys, self._step = keys, LessonStep.WELCOME
        self.playback = Playback(table, self, self, keys, clock)
        self.set_reactive(LessonScreen.view, table.view)
        self.set_reactive(LessonScreen.note, self._instruction())

    def compose(self) -> ComposeResult:
        view, paid, suggested = LessonScreen.view, LessonScreen.paid, LessonScreen.suggested
        answers = Answers(self._keys).data_bind(view, suggested)
        table = Table(self.view, answers, self._coach_offer(), one_spot=True)
        yield TopBar(_("Lesson"), "", Bankroll(id="bankroll").data_bind(view, paid))
        yield table.data_bind(view, paid, LessonScreen.circle)
        yield MessageLine().data_bind(LessonScreen.note)
        with Controls(id="controls"):
            yield Container(ChipRack(self._keys, has_one_spot=True), id="bets")
            yield ActionBar(self._keys).data_bind(view, suggested)
        yield KeyFooter()

    def _coach_offer(self) -> Horizontal:
        keys = self._keys
        with_coach = TableButton("with-coach", key_for("coach", keys), "", "coach", plays=True)
        with_coach.show(_("With the coach"), is_suggested=True)
        alone = TableButton("alone", deal_key(keys, self.app), _("On my own"), "deal", plays=True)
        return Horizontal(with_coach, alone, id="coach-offer", classes="answers")

    def watch_view(self, view: View) -> None:
        self.query_one("#bets").display = is_shown = takes_bets(view)
        self.query_one(MessageLine).set_class(not is_shown, "-alone")

    def accepts(self, event: events.Event) -> bool:
        return self.playback.accepts(event)

    def note_paint(self) -> None:
        self.playback.note_paint()

    def on_screen_resume(self) -> None:
        self.playback.await_paint()

    async def before_showing(self, change: TableChange) -> None:
        self._step = LessonStep(self._step.value + 1)
        self.suggested = tuple(action for action in Action if action in moves_for(self._step))
        if change.kinds:
            self.circle = self.note = None
        self.set_focus(None)

    def show_view(self, view: View, paid: float) -> None:
        self.paid, self.view = paid, view

    def after_showing(self, change: TableChange) -> None:
        self.note = self._instruction()
        if self._step is LessonStep.DONE:
            self.query_one("#coach-offer").display = True
            self.query_one("#deal").visible = False  # it would be a third answer
            self.post_message(LessonFinished())

    def show_message(self, text: str, *, is_warning: bool = True) -> None:
        # It goes above the instruction, which stays.
        self.note = self._instruction()._replace(heading=text)

    def action_deal(self) -> None:
        if self._step is LessonStep.DONE:
            self.app.call_later(self.app.run_action, "table")
        elif self._is_next("deal"):
            self.playback.play(TableService.deal)

    def action_coach(self) -> None:
        if self._is_next("coach"):
            self.app.post_message(SettingsChanged({"coach": True, "coach_mode": "advice"}))
            self.action_deal()

    def action_bet(self, name: str) -> None:
        if self._is_next(name):
            self.playback.play(lambda table: table.change_bet(first_chip(CHIP_OF[name]), _CIRCLE))

    def action_undo(self) -> None:
        self._is_next("undo")

    def action_type_bet(self) -> None:
        self._is_next("type_bet")

    def action_move(self, name: str, for_every_spot: bool = False) -> None:
        if self._is_next(name):
            self.playback.move(Action(name))

    def _instruction(self) -> Note:
        keys = {name: key_for(name, self._keys) for name in self._keys}
        heading, body = (_(line).format_map(keys) for line in STEPS[self._step])
        return Note(heading, body)

    def _is_next(self, name: str) -> bool:
        """Return whether this is the step's command. If it is not, say so."""
        if not (is_next := name in moves_for(self._step)):
            self.show_message(_("That can wait."))
        return is_next
