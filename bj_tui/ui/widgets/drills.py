"""What the drills show: cards to count, a tray to judge, and the summary of a run."""

from collections.abc import Sequence
from textwrap import wrap

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.geometry import Region
from textual.message import Message
from textual.reactive import var
from textual.widgets import Static

from bj_tui.game.cards import DECK, Card
from bj_tui.services.drills import Practice
from bj_tui.training.questions import BetQuestion, TrayQuestion
from bj_tui.training.schedule import DrillRun
from bj_tui.ui.art.canvas import Canvas, Span
from bj_tui.ui.art.cards import draw_fan, fan_within
from bj_tui.ui.art.felt import draw_tray
from bj_tui.ui.widgets.figures import FigureTable
from bj_tui.ui.widgets.picture import Felt
from bj_tui.wording.language import _
from bj_tui.wording.numbers import date_and_time, number, percent_right, short_number
from bj_tui.wording.rules import decks

_WIDEST_TRAY, _TALLEST_TRAY = 19, 24
_MARGIN = 4  # columns on either side, for the rail
_RUNS_SHOWN = 8

_TREND_RUNS = 5


class LooseCards(Felt):
    """A few cards in the middle of the felt, over a caption. None is a card face down."""

    showing: var[tuple[Sequence[Card | None], Sequence[str]]] = var(((), ()), init=False)
    """The cards, and the phrases of the caption."""

    class Clicked(Message):
        """The felt was clicked."""

    def watch_showing(self) -> None:
        self.redraw()

    def on_click(self) -> None:
        self.post_message(self.Clicked())

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        cards, phrases = self.showing
        width = max(canvas.width - 2 * _MARGIN, 1)
        caption = wrap("   ".join(phrase.replace(" ", "\xa0") for phrase in phrases), width)
        below = max(len(caption), 1) + 2  # a gap, the caption and the rail
        if fan := fan_within(width, canvas.height - below - (canvas.height > 9), len(cards)):
            y = (canvas.height - below - fan.size.height + 1) // 2
            draw_fan(canvas, (canvas.width - fan.width(len(cards))) // 2, y, cards, fan)
            for row, line in enumerate(caption, start=y + fan.size.height + 1):
                canvas.centre(row, (line, "foreground"))


class TrayToJudge(Felt):
    """A discard tray, beside what the player is told about it."""

    question: var[TrayQuestion | None] = var(None, init=False)

    def watch_question(self) -> None:
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if not (question := self.question):
            return
        rows = min(canvas.height - (4 if canvas.height > 12 else 1), _TALLEST_TRAY)
        width = min(canvas.width // 4, _WIDEST_TRAY)
        left = max(canvas.width // 2 - _WIDEST_TRAY - 3, _MARGIN)
        tray = Region(left, (canvas.height - rows - 1) // 2, width, rows)
        draw_tray(canvas, tray, question.discards / (question.decks * len(DECK)))
        x = tray.right + width // 4
        lines = _tray_facts(question, max(canvas.width - x - 2, 1))
        for y, spans in enumerate(lines, start=tray.y + max(rows - len(lines), 0) // 2):
            canvas.spans(x, y, spans)


def _tray_facts(question: TrayQuestion, width: int) -> list[list[Span]]:
    full = _("A full tray is {decks}.").format(decks=decks(question.decks))
    lines: list[list[Span]] = [[(line, "felt-muted")] for line in wrap(full, width)]
    if question.running is not None:
        facts = {_("Running count"): number(question.running, signed=True)}
        if not isinstance(question, BetQuestion):  # there, judging the tray is part of the task
            facts = {_("Decks left"): short_number(question.decks_left), **facts}
        lines.append([])
        lines += [
            [(f"{name} ", "foreground"), (fact, "bold accent")] for name, fact in facts.items()
        ]
    return lines


class RunSummary(VerticalScroll, can_focus=False):
    """The score of a finished run of a drill, over those of the runs before it."""

    def compose(self) -> ComposeResult:
        yield Static(id="run-score")
        yield Static(id="trend")
        yield FigureTable("words", "bar", "figure", "figure", id="runs")

    def show(self, practice: Practice) -> None:
        """Sum up the run. One with no questions was a drill of leaks, with none to ask about."""
        run, score = practice.run, self.query_one("#run-score", Static)
        if not practice.questions:
            score.update(_("No leaks to practise: you haven't made a mistake yet."))
            return
        score.update(
            _("{right} of {count} right ({share}), in {seconds} s each").format(
                right=run.right,
                count=run.answers,
                share=percent_right(run.accuracy),
                seconds=number(run.pace, 1),
            )
        )
        self.query_one("#trend", Static).update(trend(practice.earlier))
        self.query_one(FigureTable).rows = [
            [
                (date_and_time(each.started, now=run.started), "muted"),
                (each.accuracy, "accent" if each is run else "success"),
                (percent_right(each.accuracy), "foreground"),
                (f"{number(each.pace, 1)} s", "muted"),
            ]
            for each in [run, *reversed(practice.earlier)][:_RUNS_SHOWN]
        ]


def trend(earlier: Sequence[DrillRun]) -> str:
    """Say how the most recent of the earlier runs went, for comparison."""
    recent = earlier[-_TREND_RUNS:]
    if not recent:
        return _("This is your first run. The next will be compared with it.")
    answers = max(sum(other.answers for other in recent), 1)
    return _("Your recent runs: {share} right, in {seconds} s each.").format(
        share=percent_right(sum(other.right for other in recent) / answers),
        seconds=number(sum(other.seconds for other in recent) / answers, 1),
    )
