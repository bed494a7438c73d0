"""Flash cards and index plays: a hand on the real felt."""

from bj_tui.game.position import Action
from bj_tui.services.view import View
from bj_tui.training.questions import HandQuestion
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.art.controls import Control
from bj_tui.ui.art.rail import controls
from bj_tui.ui.art.table import draw_felt
from bj_tui.ui.keys import command_for
from bj_tui.ui.scene import Note, Scene
from bj_tui.ui.screens.drills.frame import DrillPage
from bj_tui.wording.language import _
from bj_tui.wording.numbers import number


class HandsDrill(DrillPage[HandQuestion]):
    def draw_question(self, canvas: Canvas, question: HandQuestion) -> None:
        draw_felt(canvas, self._scene(question))

    def choices(self, question: HandQuestion) -> list[Control]:
        return controls(self._scene(question))

    def command_for(self, key: str) -> str | None:
        return super().command_for(key) or command_for(key, self.app.casino.config.keys)

    def do_move(self, action: str) -> None:
        assert self.question is not None
        self.question.position.check(Action(action))
        self.judge(Action(action))

    def _scene(self, question: HandQuestion) -> Scene:
        casino, note = self.app.casino, None
        if question.true_count is not None:
            note = Note(f"{_('True count')} {number(question.true_count, signed=True)}", "Hi-Lo")
        settings = casino.settings.model_copy(update={"count": False})
        view = View("", "", question.position, round=0)
        return Scene(view, settings, casino.config.keys, watching=True, note=note)
