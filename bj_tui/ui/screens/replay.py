"""A past round, step by step on the real table, with what each choice was worth."""

from collections.abc import Sequence
from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from bj_tui.services.grader import ReplayStep
from bj_tui.settings import Settings
from bj_tui.training.counting import SYSTEMS
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.widgets.coach import CoachPanel
from bj_tui.ui.widgets.table import Table
from bj_tui.ui.widgets.text import MessageLine, Note
from bj_tui.wording import advice
from bj_tui.wording.indices import off_index
from bj_tui.wording.language import N_, _
from bj_tui.wording.play import action_name


class ReplayScreen(TitledScreen):
    BINDINGS = [
        Binding("left", "step(-1)", N_("Previous")),
        Binding("right,enter,space", "step(1)", N_("Next")),
        Binding("home", "go_to(0)", show=False),
        Binding("end", "go_to(-1)", show=False),
    ]

    def __init__(self, steps: Sequence[ReplayStep], settings: Settings) -> None:
        super().__init__()
        self._steps, self._settings, self._at = steps, settings, 0

    def heading(self) -> tuple[str, str]:
        view = self._steps[0].view
        step = _("step {number} of {count}").format(number=self._at + 1, count=len(self._steps))
        return _("Round {number}").format(number=view.round), f"{step} · {view.session}"

    def body(self) -> ComposeResult:
        table = Table(self._steps[0].view)
        yield Horizontal(table, CoachPanel(id="coach-panel", classes="-on"), id="room")
        yield MessageLine().add_class("-alone")
        yield Static(id="values")

    def on_mount(self) -> None:
        on_show = self._settings.count_system if self._settings.count else None
        if system := self._steps[0].counted_by or on_show:
            self.query_one(Table).counting = SYSTEMS[system]
        self.action_go_to(0)

    def on_click(self) -> None:
        if self.app.mouse_position.y < self.size.height - 1:  # the footer has its own meaning
            self.action_step(1)

    def action_step(self, steps: int) -> None:
        self.action_go_to(max(min(self._at + steps, len(self._steps) - 1), 0))

    def action_go_to(self, index: int) -> None:
        self._at = index % len(self._steps)
        step, table = self._steps[self._at], self.query_one(Table)
        is_at_rest = step.chosen or step.view.position.net is not None
        table.view = replace(step.view, event=None) if is_at_rest else step.view
        self.query_one(MessageLine).note = _note(step)
        advised = (each.advice for each in reversed(self._steps[: self._at + 1]) if each.advice)
        self.query_one(CoachPanel).advice = next(advised, None)
        values = advice.values(step.advice) if step.advice else ""
        self.query_one("#values", Static).update(Content(values), layout=False)
        self.show_heading()


def _note(step: ReplayStep) -> Note | None:
    if step.mistake:
        return Note(f"✗ {advice.correction(step.mistake)}", advice.why(step.mistake))
    if step.off_index:
        return Note(*off_index(step.off_index))
    if not step.chosen:
        return None
    move = action_name(step.chosen, step.view.position)
    if step.by_house:
        chosen = _("Your time ran out, so the house chose {move}.").format(move=move)
        return Note(chosen, _("It is not graded."))
    chosen = _("You chose {move}.").format(move=move)
    return Note(f"✓ {chosen}", _("Right, with a hint.") if step.hinted else _("Right, unaided."))
