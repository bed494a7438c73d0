"""A past round, step by step on the real table, with what each choice was worth."""

from collections.abc import Sequence

from bj_tui.services.grader import ReplayStep
from bj_tui.ui.art.controls import Control
from bj_tui.ui.scene import Note, Scene
from bj_tui.ui.screens.felt import FeltPage
from bj_tui.wording import advice
from bj_tui.wording.language import _
from bj_tui.wording.play import action_name


class ReplayScreen(FeltPage):
    OTHER_KEYS = {  # noqa: RUF012
        "enter": "step 1",
        "space": "step 1",
        "home": "step -999",
        "end": "step 999",
    }

    def __init__(self, steps: Sequence[ReplayStep]) -> None:
        super().__init__()
        self._steps, self._at = steps, 0

    def heading(self) -> tuple[str, str]:
        view = self._steps[0].view
        step = _("step {number} of {count}").format(number=self._at + 1, count=len(self._steps))
        return _("Round {number}").format(number=view.round), f"{step} · {view.session}"

    def controls(self) -> list[Control]:
        return [Control("step -1", "left", _("Previous")), Control("step 1", "right", _("Next"))]

    def current_scene(self) -> Scene:
        step, casino = self._steps[self._at], self.app.casino
        counted = any(each.move and each.move.standard == "hi-lo" for each in self._steps)
        return Scene(
            step.view,
            casino.settings.model_copy(
                update={
                    "coach": True,
                    "show_totals": True,
                    "count": counted or casino.settings.count,
                }
            ),
            casino.config.keys,
            dealing=not step.move and step.view.position.net is None,
            watching=True,
            note=_note(step),
            advice=step.advice,
            examined=next(filter(None, (s.advice for s in self._steps[self._at :: -1])), None),
        )

    def perform(self, command: str) -> None:
        """A click on anything else on the table moves on."""
        super().perform(command if command.startswith(("step", "back", "quit")) else "step 1")

    def do_step(self, steps: str) -> None:
        self._at = max(min(self._at + int(steps), len(self._steps) - 1), 0)


def _note(step: ReplayStep) -> Note | None:
    if step.mistake:
        return Note(f"✗ {advice.correction(step.mistake)}", advice.why(step.mistake))
    if step.move:
        chosen = _("You chose {move}.").format(
            move=action_name(step.move.action, step.view.position)
        )
        return Note(
            f"✓ {chosen}", _("Right, with a hint.") if step.move.hinted else _("Right, unaided.")
        )
    return None
