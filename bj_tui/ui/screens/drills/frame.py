"""The frame that all drills share: ask, answer at once, and sum up."""

from collections.abc import Iterator
from time import monotonic
from typing import Generic, TypeVar, cast

from textual.widget import Widget

from bj_tui.services.drills import Drill, Practice, prepare
from bj_tui.training.questions import Question, Reply
from bj_tui.ui.art.canvas import Canvas, clipped
from bj_tui.ui.art.controls import Control, draw_buttons
from bj_tui.ui.art.drills import draw_summary
from bj_tui.ui.art.keypad import Keypad
from bj_tui.ui.art.plots import draw_progress
from bj_tui.ui.screens.page import Page
from bj_tui.ui.widgets.drawn import Drawn
from bj_tui.wording import drills as words
from bj_tui.wording.language import _
from bj_tui.wording.numbers import read_count

Q = TypeVar("Q", bound=Question)


class DrillPage(Page, Generic[Q]):
    """A question is answered on a keypad, unless a drill offers `choices`."""

    STOPS_WHEN_RIGHT = False  # a miss always waits to be read

    def __init__(self, drill: Drill) -> None:
        super().__init__()
        self.drill = drill
        self.do_again()

    def draw_question(self, canvas: Canvas, question: Q) -> None:
        raise NotImplementedError

    def choices(self, question: Q) -> list[Control] | None:
        return None

    def prompt(self, question: Q) -> str:
        return words.asked(question)

    def seconds_taken(self) -> float:
        return monotonic() - self.began

    def heading(self) -> tuple[str, str]:
        remark = ""
        if self.practice and self.question:
            run = self.practice.run
            remark = _("{number} of {count} · {right} right").format(
                number=run.answers + (not self.answered),
                count=len(self.practice.questions),
                right=run.right,
            )
        return words.topic_name(self.drill.topic), remark

    def body(self) -> Iterator[Widget]:
        yield Drawn(self._draw_stage, "stage", "felt")
        yield Drawn(self._draw_answers, "answers")

    def controls(self) -> list[Control]:
        return [Control("answer", "enter", _("Answer"))] if self._buttons() is None else []

    def command_for(self, key: str) -> str | None:
        buttons = self._buttons()
        if buttons is None:
            return super().command_for(key) or self._keypad.command_for(key)
        commands = {button.key: button.command for button in buttons}
        key = "enter" if key in ("space", "right") else key
        return commands.get(key) or super().command_for(key)

    def perform(self, command: str) -> None:
        """A click may be for a button that has just gone."""
        buttons = self._buttons()
        offered = {control.command for control in (*(buttons or ()), *self.footer())}
        if command in (*offered, "quit") or (buttons is None and command.startswith("type ")):
            super().perform(command)

    def refuse_briefly(self, reason: str) -> None:
        self._verdict, self._right = reason, False

    def do_again(self) -> None:
        self.practice: Practice | None = None
        self.question: Q | None = None
        self.answered, self._prepared = False, 0.0
        self._verdict, self._right = "", False
        rules = self.app.table.view.position.rules
        self.follow(prepare(self.app.casino, rules, self.drill, self.app.chance), self._begin)

    def do_next(self) -> None:
        assert self.practice is not None
        self.question = cast("Q | None", self.practice.question)
        self.answered, self._verdict, self.began = False, "", monotonic()
        fractions = self.drill.topic == "true-count"
        self._keypad = Keypad(signed=True, fractions=fractions, answer=_("Answer"))
        self.app.repeats.block()

    def do_type(self, key: str) -> None:
        self._keypad.type(key)

    def do_answer(self) -> None:
        self.judge(read_count(self._keypad.text))

    def judge(self, reply: Reply) -> None:
        assert self.practice is not None
        assert self.question is not None
        seconds = self.seconds_taken()
        verdict = self.practice.answer(reply, seconds)
        said, self._reason = words.feedback(self.question, verdict, seconds)
        self.answered = True
        self.app.repeats.block()
        if verdict.right and not self.STOPS_WHEN_RIGHT:
            self.do_next()
        self._verdict, self._right = said, verdict.right

    def _begin(self, prepared: float | Practice) -> None:
        if isinstance(prepared, Practice):
            self.practice = prepared
            self.do_next()
        else:
            self._prepared = prepared

    def _buttons(self) -> list[Control] | None:
        """None while the keypad is up."""
        if not (self.practice and self.practice.questions):
            return []
        if self.question is None:
            return [Control("again", "enter", _("Again"), "chosen")]
        if self.answered:
            return [Control("next", "enter", _("Next"), "chosen")]
        return self.choices(self.question)

    def _draw_stage(self, canvas: Canvas) -> None:
        if not self.practice:
            draw_progress(canvas, canvas.height // 2, self._prepared, _("Working it out…"))
        elif not self.practice.questions:
            nothing = _("No leaks yet: your play has shown no mistakes.")
            canvas.centre(canvas.height // 2, (nothing, "text"))
        elif self.question is None:
            draw_summary(canvas, self.practice.run, self.practice.earlier)
        else:
            self.draw_question(canvas, self.question)

    def _draw_answers(self, canvas: Canvas) -> None:
        canvas.put(1, 0, self._verdict, "good bold" if self._right else "bad bold")
        if self.question:
            line = self._reason if self.answered else self.prompt(self.question)
            canvas.put(1, 1, clipped(line, canvas.width - 2))
        if (buttons := self._buttons()) is None:
            self._keypad.draw(canvas, 2)
        else:
            draw_buttons(canvas, buttons, 2)
