"""The frame that all drills share: ask, answer at once, and sum up."""

from collections.abc import Iterator
from enum import Enum, auto
from time import monotonic

from textual.timer import Timer
from textual.widget import Widget

from bj_tui.game.cards import DECK
from bj_tui.game.position import Action
from bj_tui.services.drills import Drill, Practice, prepare
from bj_tui.services.view import View
from bj_tui.training.counting import SYSTEMS
from bj_tui.training.questions import Countdown, HandQuestion, Question, Reply, TrayQuestion
from bj_tui.ui.art.canvas import Canvas, clipped
from bj_tui.ui.art.controls import Control, draw_buttons
from bj_tui.ui.art.drills import draw_loose_cards, draw_summary, draw_tray
from bj_tui.ui.art.keypad import Keypad
from bj_tui.ui.art.plots import draw_progress
from bj_tui.ui.art.rail import controls
from bj_tui.ui.art.table import draw_felt
from bj_tui.ui.keys import command_for
from bj_tui.ui.scene import Note, Scene
from bj_tui.ui.screens.page import Page
from bj_tui.ui.widgets.drawn import Drawn
from bj_tui.wording import drills as words
from bj_tui.wording.language import _
from bj_tui.wording.numbers import number, read_count


class _Stage(Enum):
    READY = auto()  # a countdown, before its first card
    CARDS = auto()  # a countdown's cards are going by
    ASKING = auto()
    ANSWERED = auto()
    OVER = auto()


class DrillScreen(Page):
    def __init__(self, drill: Drill) -> None:
        super().__init__()
        self._drill, self._pacer = drill, list[Timer]()
        self.do_again()

    def do_again(self) -> None:
        self.practice: Practice | None = None
        self.question: Question | None = None
        self._stage, self._prepared, self._feedback = _Stage.OVER, 0.0, ("", "")
        rules = self.app.table.view.position.rules
        self.follow(prepare(self.app.casino, rules, self._drill, self.app.chance), self._begin)

    def heading(self) -> tuple[str, str]:
        remark = ""
        if self.practice and self.question:
            run, count = self.practice.run, len(self.practice.questions)
            remark = _("{number} of {count} · {right} right").format(
                number=run.answers + (self._stage is not _Stage.ANSWERED),
                count=count,
                right=run.right,
            )
        return words.skill_name(self._drill.skill), remark

    def body(self) -> Iterator[Widget]:
        yield Drawn(self._draw_stage, "stage", "felt")
        yield Drawn(self._draw_answers, "answers")

    def controls(self) -> list[Control]:
        return [Control("answer", "enter", _("Answer"))] if self._typing else []

    def command_for(self, key: str) -> str | None:
        if listed := super().command_for(key):
            return listed
        if self._typing:
            return self._keypad.command_for(key)
        named = command_for(key, self.app.casino.config.keys)
        if self._stage is _Stage.ASKING:
            return named if named in {control.command for control in self._buttons()} else None
        return (
            self._buttons()[0].command
            if key in ("enter", "space", "right") and self._buttons()
            else None
        )

    def perform(self, command: str) -> None:
        """A click may be for a button that has just gone."""
        offered = {control.command for control in (*self._buttons(), *self.footer())} | {"quit"}
        if command in offered or (self._typing and command.startswith("type ")):
            super().perform(f"move {command}" if command in map(str, Action) else command)

    def refuse(self, reason: str) -> None:
        if len(reason) < self.size.width:
            self._feedback = (reason, "")
        else:
            super().refuse(reason)

    def do_type(self, key: str) -> None:
        self._keypad.type(key)

    def do_answer(self) -> None:
        self._judge(read_count(self._keypad.text))

    def do_move(self, action: str) -> None:
        assert isinstance(self.question, HandQuestion)
        self.question.position.check(Action(action))
        self._judge(Action(action))

    def do_next(self) -> None:
        assert self.practice is not None
        self.question = question = self.practice.question
        self._stage = _Stage.READY if isinstance(question, Countdown) else _Stage.ASKING
        self._stage = self._stage if question else _Stage.OVER
        self._keypad = Keypad(
            signed=True, fractions=isinstance(question, TrayQuestion), answer=_("Answer")
        )
        self._feedback, self._group, self._began, self._seconds = ("", ""), -1, monotonic(), 0.0
        self.app.repeats.block()

    def do_turn(self) -> None:
        """The next cards of a countdown."""
        assert isinstance(self.question, Countdown)
        if self._stage is _Stage.READY:
            self._stage, self._began = _Stage.CARDS, monotonic()
            if seconds := self._drill.deck_seconds * self._drill.at_a_time / len(DECK):
                self._pacer.append(self.set_interval(seconds, self._tick))
        self._group += 1
        if self._group == len(self.question.groups):
            self._stage, self._seconds = _Stage.ASKING, monotonic() - self._began
            self.app.repeats.block()
            while self._pacer:
                self._pacer.pop().stop()

    def _tick(self) -> None:
        if self._stage is _Stage.CARDS:
            super().perform("turn")

    def _begin(self, prepared: "float | Practice") -> None:
        if isinstance(prepared, Practice):
            self.practice = prepared
            self.do_next()
        else:
            self._prepared = prepared

    def _judge(self, reply: Reply) -> None:
        question = self.question
        assert self.practice is not None
        assert question is not None
        seconds = self._seconds or monotonic() - self._began
        verdict = self.practice.answer(reply, seconds)
        feedback = words.feedback(question, verdict, seconds)
        self._stage = _Stage.ANSWERED
        self.app.repeats.block()
        if verdict.right and not isinstance(question, Countdown):
            self.do_next()  # only a miss is worth stopping for
            feedback = (feedback[0], "")
        self._feedback = feedback

    @property
    def _typing(self) -> bool:
        return self._stage is _Stage.ASKING and not isinstance(self.question, HandQuestion)

    def _buttons(self) -> list[Control]:
        if self._stage is _Stage.ASKING:
            return (
                controls(self._scene(self.question))
                if isinstance(self.question, HandQuestion)
                else []
            )
        if self._pacer or not (self.practice and self.practice.questions):
            return []
        command, key, label = {
            _Stage.READY: ("turn", "space", _("Start")),
            _Stage.CARDS: ("turn", "space", _("Next")),
            _Stage.ANSWERED: ("next", "enter", _("Next")),
            _Stage.OVER: ("again", "enter", _("Again")),
        }[self._stage]
        return [Control(command, key, label, "chosen")]

    def _scene(self, question: HandQuestion) -> Scene:
        casino, count = self.app.casino, question.true_count
        note = (
            None
            if count is None
            else Note(f"{_('True count')} {number(count, signed=True)}", "Hi-Lo")
        )
        settings = casino.settings.model_copy(update={"count": False})
        return Scene(
            View("", "", question.position, 0),
            settings,
            casino.config.keys,
            watching=True,
            note=note,
        )

    def _draw_stage(self, canvas: Canvas) -> None:
        practice, question = self.practice, self.question
        if not practice:
            draw_progress(canvas, canvas.height // 2, self._prepared, _("Working it out…"))
        elif not practice.questions:
            canvas.centre(
                canvas.height // 2, (_("No leaks yet: your play has shown no mistakes."), "text")
            )
        elif question is None:
            draw_summary(canvas, practice.run, practice.earlier)
        elif isinstance(question, HandQuestion):
            draw_felt(canvas, self._scene(question))
        elif isinstance(question, TrayQuestion):
            draw_tray(canvas, question)
        else:
            self._draw_countdown(canvas, question)

    def _draw_countdown(self, canvas: Canvas, question: Countdown) -> None:
        settings = self.app.casino.settings
        if self._stage is _Stage.CARDS:
            draw_loose_cards(canvas, question.groups[self._group], settings.four_colour_suits)
            draw_progress(canvas, canvas.height - 2, (self._group + 1) / len(question.groups), "")
            canvas.target(canvas.area, "turn")
        elif self._stage is _Stage.READY:
            draw_loose_cards(canvas, [None], settings.four_colour_suits)
            canvas.centre(canvas.height - 2, (words.tags(SYSTEMS[settings.count_system]), "text"))
        else:
            shown = self._stage is _Stage.ANSWERED
            cards = [card if shown else None for card in question.held_out]
            draw_loose_cards(canvas, cards, settings.four_colour_suits)

    def _draw_answers(self, canvas: Canvas) -> None:
        verdict, reason = self._feedback
        canvas.put(1, 0, verdict, "good bold" if verdict.startswith("✓") else "bad bold")
        if self.question and self._stage is _Stage.ASKING:
            reason = words.asked(self.question)
        elif self._stage is _Stage.READY:
            reason = _("Count from 0. A few cards are held out, so the answer is not known.")
        canvas.put(1, 1, clipped(reason, canvas.width - 2))
        if self._typing:
            self._keypad.draw(canvas, 2)
        elif buttons := self._buttons():
            draw_buttons(canvas, buttons, 2)
