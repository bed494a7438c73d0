"""What all drills share: they ask, judge each answer at once, and sum up the run."""

from typing import Generic, TypeVar, cast

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, ContentSwitcher, Input, ProgressBar, Static

from bj_tui.clock import Clock
from bj_tui.keymap import Keys
from bj_tui.services.drills import Drill, Drills, Practice
from bj_tui.training.questions import Question, Reply
from bj_tui.ui.screens import drill_text as words
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.themes import STYLES
from bj_tui.ui.widgets.drills import RunSummary
from bj_tui.ui.widgets.text_input import SIGNED_NUMBERS, Keypad, TextInput
from bj_tui.wording.language import _
from bj_tui.wording.numbers import read_count

Q = TypeVar("Q", bound=Question)


class DrillScreen(TitledScreen, Generic[Q]):
    """Runs a drill. A subclass supplies the stage, and puts each question on it."""

    CSS_PATH = [*TitledScreen.CSS_PATH, STYLES / "drills.tcss"]
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("space,right", "go_on", show=False),
        Binding("up", "scroll_summary(-1)", show=False),
        Binding("down", "scroll_summary(1)", show=False),
    ]
    STOPS_WHEN_RIGHT = False  # a miss always waits to be read
    KEYPAD = SIGNED_NUMBERS

    def __init__(self, drills: Drills, drill: Drill, keys: Keys, clock: Clock) -> None:
        super().__init__()
        self._drills, self.drill, self.keys, self.clock = drills, drill, keys, clock
        self.practice: Practice | None = None
        self.question: Q | None = None
        self.is_answered, self.asked_at = False, 0.0

    def stage(self) -> Widget:
        """Return the widget that shows the questions. It must have an id."""
        raise NotImplementedError

    def ask(self, question: Q) -> None:
        """Put a question on the stage, and `offer` a way to answer it."""
        raise NotImplementedError

    def replies(self) -> Widget:
        """Return the controls that answer a question: by default, a field for a number."""
        entry = TextInput()
        answer = Button(_("Answer"), id="answer", classes="-suggested")
        return VerticalGroup(
            HorizontalGroup(entry, answer, id="typing"), Keypad(entry, self.KEYPAD), id="number"
        )

    def read_reply(self, text: str) -> Reply:
        """Read what the player typed, or refuse it."""
        return read_count(text)

    def seconds_taken(self) -> float:
        """Return how long the player has taken over the question."""
        return self.clock.monotonic() - self.asked_at

    def heading(self) -> tuple[str, str]:
        remark = ""
        if self.practice and self.question:
            run = self.practice.run
            remark = _("{number} of {count} · {right} right").format(
                number=run.answers if self.is_answered else run.answers + 1,
                count=len(self.practice.questions),
                right=run.right,
            )
        return words.topic_name(self.drill.topic, self._drills.system), remark

    def body(self) -> ComposeResult:
        with ContentSwitcher(id="stage", initial="preparing"):
            with VerticalGroup(id="preparing"):
                yield Static(_("Preparing your questions"))
                yield ProgressBar(total=1, show_eta=False)
            yield self.stage()
            yield RunSummary(id="summary")
        yield Static(id="feedback")
        yield Static(id="asked")
        with ContentSwitcher(id="replies"):
            yield Center(Button(_("Next"), id="go", action="screen.go_on"), id="going")
            yield self.replies()

    def on_mount(self) -> None:
        self.query_one("#go", Button).active_effect_duration = 0
        self._prepare()

    def action_go_on(self) -> None:
        if self.practice and self.question is None:
            self._prepare()
        elif self.is_answered and self._switcher("replies").current == "going":
            self._next()

    def action_scroll_summary(self, rows: int) -> None:
        self.query_one(RunSummary).scroll_relative(y=rows, animate=False)

    def offer(self, replies: str | None, asked: str | Content = "", label: str = "") -> None:
        """Show the controls with this id, under the words `asked`, and give them the focus.

        "going" is the one button that goes on, and `label` is its label.
        """
        self.query_one("#asked", Static).update(Content.assemble(asked))
        self._switcher("replies").current = replies
        if replies == "going":
            self.query_one("#go", Button).focus().label = label
        elif replies == "number":
            self.query_one(TextInput).focus().clear()
        else:
            self.set_focus(None)

    def show_message(self, text: str, *, is_warning: bool = True) -> None:
        ink = "$error" if is_warning else "$success"
        self.query_one("#feedback", Static).update(Content.styled(text, ink))

    @on(Input.Submitted)
    @on(Button.Pressed, "#answer")
    def _answer_with_number(self) -> None:
        with self.show_refusals():
            self.answer(self.read_reply(self.query_one(TextInput).value))

    def answer(self, reply: Reply) -> None:
        """Judge the player's reply, unless the question has been answered already."""
        if self.practice and self.question and not self.is_answered:
            self.is_answered = True
            self._judge(self.practice, self.question, reply, self.seconds_taken())

    def reveal(self, question: Q) -> None:
        """Show on the stage whatever was hidden until the question was answered."""

    @work
    async def _judge(self, practice: Practice, question: Q, reply: Reply, seconds: float) -> None:
        with self.show_refusals():
            verdict = await self.wait_for_saves(lambda: practice.answer(reply, seconds))
            said, reason = words.feedback(question, verdict, seconds)
            if verdict.right and not self.STOPS_WHEN_RIGHT:
                self._next()
                said = words.about_the_last(said)
            else:
                self.reveal(question)
                self.offer("going", reason, _("Next"))
                self.show_heading()
            self.show_message(said, is_warning=not verdict.right)
            return
        self.is_answered = False

    def _prepare(self) -> None:
        self.practice, self._switcher("stage").current = None, "preparing"
        self.offer(None)
        self.show_message("")
        self.follow(self._drills.prepare(self.drill), self._begin)

    def _begin(self, prepared: float | Practice) -> None:
        if isinstance(prepared, Practice):
            self.practice = prepared
            self._next()
        else:
            self.query_one(ProgressBar).progress = prepared

    def _next(self) -> None:
        assert self.practice is not None
        self.question = cast("Q | None", self.practice.question)
        self.is_answered, self.asked_at = False, self.clock.monotonic()
        stage = self._switcher("stage")
        self.show_message("")
        self.show_heading()
        if self.question:
            stage.current = stage.children[1].id
            self.ask(self.question)
            return
        stage.current = "summary"
        self.query_one(RunSummary).show(self.practice)
        self.offer("going" if self.practice.questions else None, label=_("Again"))

    def _switcher(self, id: str) -> ContentSwitcher:
        return self.query_one(f"#{id}", ContentSwitcher)
