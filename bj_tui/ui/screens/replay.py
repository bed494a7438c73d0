"""A past round, step by step on the real table, with what each choice was worth."""

from collections.abc import Sequence
from dataclasses import replace

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Button, Static

from bj_tui.services.grader import ReplayStep
from bj_tui.settings import Settings
from bj_tui.training.counting import SYSTEMS
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.themes import STYLES
from bj_tui.ui.widgets.coach import CoachPanel
from bj_tui.ui.widgets.table import Table
from bj_tui.wording import advice
from bj_tui.wording.indices import off_index
from bj_tui.wording.language import _
from bj_tui.wording.play import action_name


class _StepButton(Button, can_focus=False):
    """A button that leaves Enter to the screen, and takes quick taps one after another."""

    def __init__(self, label: str, steps: int, id: str) -> None:
        super().__init__(label, id=id, action=f"screen.step({steps})")
        self.active_effect_duration = 0


class ReplayScreen(TitledScreen):
    """Steps through a round. Under the table it says how each move was graded, and why."""

    CSS_PATH = [*TitledScreen.CSS_PATH, STYLES / "review.tcss"]
    AUTO_FOCUS = "#explanation"
    BINDINGS = [
        Binding("left", "step(-1)", show=False, priority=True),
        Binding("right,enter,space", "step(1)", show=False, priority=True),
        Binding("home", "go_to(0)", show=False, priority=True),
        Binding("end", "go_to(-1)", show=False, priority=True),
    ]

    def __init__(
        self, steps: Sequence[ReplayStep], settings: Settings, game: str, start: int = 0
    ) -> None:
        """`game` is the title of the game that the round belongs to."""
        super().__init__()
        self._game = game
        self._steps, self._settings, self._index = steps, settings, start

    def heading(self) -> tuple[str, str]:
        view = self._steps[0].view
        step = _("step {number} of {count}").format(number=self._index + 1, count=len(self._steps))
        return _("Round {number}").format(number=view.round), f"{step} · {self._game}"

    def body(self) -> ComposeResult:
        table = Table(self._steps[0].view)
        yield Horizontal(table, CoachPanel(id="coach-panel", classes="-on"), id="room")
        yield VerticalScroll(Static(id="note"), Static(id="values"), id="explanation")
        with HorizontalGroup(id="steps"):
            yield _StepButton(f"← {_('Previous')}", -1, id="previous")
            yield _StepButton(f"{_('Next')} →", 1, id="next").add_class("-suggested")

    def on_mount(self) -> None:
        self._show_step()

    async def recompose(self) -> None:
        await super().recompose()
        self._show_step()

    def on_click(self, event: events.Click) -> None:
        if self.query_one("#room").region.contains_point(event.screen_offset):
            self.action_step(1)

    def action_step(self, steps: int) -> None:
        self.action_go_to(max(min(self._index + steps, len(self._steps) - 1), 0))

    def action_go_to(self, index: int) -> None:
        self._index = index % len(self._steps)
        self._show_step()

    def _show_step(self) -> None:
        step, table = self._steps[self._index], self.query_one(Table)
        shown_system = self._settings.count_system if self._settings.count else None
        if system := self._steps[0].counted_by or shown_system:
            table.counting = SYSTEMS[system]
        is_at_rest = step.chosen or step.view.position.net is not None
        table.view = replace(step.view, event=None) if is_at_rest else step.view
        so_far = self._steps[: self._index + 1]
        latest = next((each.advice for each in reversed(so_far) if each.advice), None)
        self.query_one(CoachPanel).advice = latest
        verdict, reason = _grade_in_words(step)
        note = Content.assemble((verdict, "bold $accent"), " ", reason)
        self.query_one("#note", Static).update(note)
        values = advice.values(step.advice) if step.advice else ""
        self.query_one("#values", Static).update(Content(values))
        self.query_one("#explanation").scroll_home(animate=False)
        self.query_one("#next").set_class(self._index < len(self._steps) - 1, "-suggested")
        self.show_heading()


def _grade_in_words(step: ReplayStep) -> tuple[str, str]:
    """Return the verdict on a step's move and its reason. Both are empty if there was no move."""
    if step.mistake:
        return f"✗ {advice.correction(step.mistake)}", advice.why(step.mistake)
    if step.off_index:
        return off_index(step.off_index)
    if not step.chosen:
        return "", ""
    move = action_name(step.chosen, step.view.position)
    if step.by_house:
        chosen = _("Your time ran out, so the house chose {move}.").format(move=move)
        return chosen, _("It is not graded.")
    chosen = _("You chose {move}.").format(move=move)
    if step.is_for_the_win:
        return f"✓ {chosen}", _("It is not the chart's move, but it raised your chance of the cup.")
    return f"✓ {chosen}", _("Right, with a hint.") if step.hinted else _("Right, unaided.")
