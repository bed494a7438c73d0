"""Judging the discard tray, and converting to a true count."""

from bj_tui.training.questions import TrayQuestion
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.art.drills import draw_tray
from bj_tui.ui.screens.drills.frame import DrillPage


class TrayDrill(DrillPage[TrayQuestion]):
    def draw_question(self, canvas: Canvas, question: TrayQuestion) -> None:
        draw_tray(canvas, question)
