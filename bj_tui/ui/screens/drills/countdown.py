"""Counting down a deck, at a set pace or against the clock."""

from collections.abc import Sequence
from time import monotonic

from bj_tui.game.cards import DECK, Card
from bj_tui.training.counting import SYSTEMS
from bj_tui.training.questions import Countdown
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.art.controls import Control
from bj_tui.ui.art.drills import draw_loose_cards
from bj_tui.ui.art.plots import draw_progress
from bj_tui.ui.screens.drills.frame import DrillPage
from bj_tui.wording.drills import tags
from bj_tui.wording.language import _


class CountdownDrill(DrillPage[Countdown]):
    STOPS_WHEN_RIGHT = True

    def do_next(self) -> None:
        super().do_next()
        self._turned, self._seconds = 0, 0.0

    def do_turn(self) -> None:
        assert self.question is not None
        if not self._turned:
            self.began = monotonic()
            if pace := self.drill.deck_seconds * self.drill.at_a_time / len(DECK):
                self._pacer = self.set_interval(pace, self._keep_pace)
        self._turned += 1
        if self._is_through(self.question):
            self._seconds = monotonic() - self.began
            self.app.repeats.block()

    def seconds_taken(self) -> float:
        return self._seconds

    def choices(self, question: Countdown) -> list[Control] | None:
        if self._is_through(question):
            return None
        if self._turned and self.drill.deck_seconds:
            return []
        return [Control("turn", "enter", _("Next") if self._turned else _("Start"), "chosen")]

    def prompt(self, question: Countdown) -> str:
        if not self._turned:
            return _("Count from 0. A few cards are held out, so the answer is not known.")
        return super().prompt(question) if self._is_through(question) else ""

    def draw_question(self, canvas: Canvas, question: Countdown) -> None:
        settings, foot = self.app.casino.settings, canvas.height - 2
        if not self._turned:
            cards: Sequence[Card | None] = [None]
            canvas.centre(foot, (tags(SYSTEMS[settings.count_system]), "text"))
        elif self._is_through(question):
            cards = [card if self.answered else None for card in question.held_out]
        else:
            cards = question.groups[self._turned - 1]
            draw_progress(canvas, foot, self._turned / len(question.groups), "")
        draw_loose_cards(canvas, cards, settings.four_colour_suits)
        canvas.target(canvas.area, "turn")

    def _is_through(self, question: Countdown) -> bool:
        return self._turned > len(question.groups)

    def _keep_pace(self) -> None:
        assert self.question is not None
        self.do_turn()
        self.redraw()
        if self._is_through(self.question):
            self._pacer.stop()
