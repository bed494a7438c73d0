"""The lesson: a guided game on the real table."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.reactive import var

from bj_tui.clock import Clock
from bj_tui.game.position import Action
from bj_tui.keymap import Keys
from bj_tui.services.lesson import LessonStep, moves_for
from bj_tui.services.table import TableService
from bj_tui.services.view import EMPTY_VIEW, View
from bj_tui.ui.input.keys import command, key_for
from bj_tui.ui.messages import LessonFinished
from bj_tui.ui.screen import BaseScreen
from bj_tui.ui.screens.lesson_text import STEPS
from bj_tui.ui.table.greeting import heading_of
from bj_tui.ui.table.part import TableChange
from bj_tui.ui.table.playback import Playback
from bj_tui.ui.widgets.buttons import MOVE_BINDINGS, ActionBar, Answers
from bj_tui.ui.widgets.footer import KeyFooter
from bj_tui.ui.widgets.table import Table
from bj_tui.ui.widgets.text import Bankroll, Line, Note, TopBar
from bj_tui.wording.language import N_, _


class LessonScreen(BaseScreen[None]):
    """Plays a stacked shoe, and at each step takes only the move that the step teaches."""

    AUTO_FOCUS = ""
    BINDINGS = [
        command("deal", "deal", N_("Deal")),
        *MOVE_BINDINGS,
        Binding("escape", "back", N_("Leave the lesson")),
        command("help", "app.open('help')", N_("Help"), show=True),
    ]

    view: var[View] = var(EMPTY_VIEW, init=False)
    paid: var[float] = var(1.0, init=False)
    circle: var[int | None] = var(1, init=False)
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
        table = Table(self.view, Answers(self._keys).data_bind(view, suggested), one_spot=True)
        yield TopBar(*heading_of(self.view), Bankroll(id="bankroll").data_bind(view, paid))
        yield table.data_bind(view, paid, LessonScreen.circle, LessonScreen.note)
        yield Line(classes="strip")
        yield ActionBar(self._keys).data_bind(view, suggested)
        yield KeyFooter()

    def accepts(self, event: events.Event) -> bool:
        return self.playback.accepts(event)

    def note_paint(self) -> None:
        self.playback.note_paint()

    def on_screen_resume(self) -> None:
        self.playback.await_paint()

    async def before_showing(self, change: TableChange) -> None:
        self._step = LessonStep(self._step.value + 1)
        self.suggested = tuple(action for action in Action if action in moves_for(self._step))
        self.circle = self.note = None
        self.set_focus(None)

    def show_view(self, view: View, paid: float) -> None:
        self.paid, self.view = paid, view

    def after_showing(self, change: TableChange) -> None:
        self.note = self._instruction()
        if self._step is LessonStep.DONE:
            self.post_message(LessonFinished())

    def show_message(self, text: str, *, is_warning: bool = True) -> None:
        # It goes above the instruction, which stays.
        self.note = self._instruction()._replace(heading=text)

    def action_deal(self) -> None:
        if self._step is LessonStep.DONE:
            self.app.call_later(self.app.run_action, "table")
        elif self._is_next("deal"):
            self.playback.play(TableService.deal)

    def action_move(self, name: str, for_every_spot: bool = False) -> None:
        if self._is_next(name):
            self.playback.move(Action(name))

    def _instruction(self) -> Note:
        keys = {name: key_for(name, self._keys) for name in self._keys}
        heading, body = (_(line).format_map(keys) for line in STEPS[self._step])
        return Note(heading, body)

    def _is_next(self, name: str) -> bool:
        """Return whether this is the step's command. If it is not, say which one is."""
        wanted = moves_for(self._step)
        if name not in wanted:
            sentence = _("That can wait for your own table. For now, press {key}.")
            self.show_message(sentence.format(key=key_for(wanted[0], self._keys)))
        return name in wanted
