"""The planner's words: its answer, and the rules and assumptions behind it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from textwrap import wrap

from textual.actions import SkipAction
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.geometry import Size

from bj_tui.services.planning import Outlook
from bj_tui.services.simulation import Scenario
from bj_tui.ui.art.canvas import Canvas, Span
from bj_tui.ui.widgets.picture import Picture
from bj_tui.wording import plan_answer as words
from bj_tui.wording.language import _
from bj_tui.wording.rules import rules_in_words

_SCROLL_ROWS = 3
_WITHIN_A_FIGURE = re.compile(r"(?<=[0-9$%]) (?=±|[$%](?![0-9]))|(?<=±) ")  # no line breaks there

Line = Sequence[Span]


class TextBlock(Picture, can_focus=True):
    """Lines of text that set the widget's height. It takes the focus so that keys scroll to it.

    `height: auto` would lay the whole screen out again at every key.
    """

    BINDINGS = [Binding("up", "read_on(-1)"), Binding("down", "read_on(1)")]

    def lines(self, width: int) -> list[Line]:
        """Return the text, fitted to this width."""
        raise NotImplementedError

    def draw(self, canvas: Canvas) -> None:
        for y, line in enumerate(self.lines(canvas.width)):
            canvas.spans(0, y, line)

    def action_read_on(self, direction: int) -> None:
        """Scroll to the rest of the text or, after the last, of the page. Then move the focus."""
        page = self.query_ancestor(VerticalScroll)
        if direction < 0:
            has_more = self.region.y < page.region.y
        elif self.screen.focus_chain[-1:] == [self]:
            has_more = page.scroll_y < page.max_scroll_y
        else:
            has_more = self.region.bottom > page.region.bottom
        if not has_more:
            raise SkipAction
        page.scroll_relative(y=_SCROLL_ROWS * direction, animate=False)

    def on_resize(self) -> None:
        self._update()

    def _update(self) -> None:
        if width := self.size.width:
            self.styles.height = self._rows_for(width)
        self.redraw()

    def _rows_for(self, width: int) -> int:
        return max(len(self.lines(width)), 1)


@lru_cache(maxsize=32)
def paragraph(text: str, ink: str, width: int, heading: str = "") -> tuple[Line, ...]:
    """Wrap a text into lines, after its heading if it has one."""
    text = _WITHIN_A_FIGURE.sub("\xa0", text)
    lines = wrap(f"{heading} {text}".strip(), max(width, 1), break_on_hyphens=False)
    lines = [line.replace("\xa0", " ") for line in lines]
    return tuple(
        [(line[: len(heading)], "accent"), (line[len(heading) :], ink)] if not y else [(line, ink)]
        for y, line in enumerate(lines)
    )


class AnswerText(TextBlock):
    """Shows the answer for the plan in the fields, or why there is none."""

    _answer = words.PlanAnswer("", False, None, ())
    _steps: Sequence[tuple[str, str]] = ()
    _notes: Sequence[str] = ()
    _largest = Size()

    def show(self, outlook: Outlook | None, notes: Sequence[str]) -> None:
        """Show an outlook's answer and these notes. With no outlook, say that one is coming."""
        waiting = words.PlanAnswer(_("Dealing the first rounds at this table."), False, None, ())
        self._answer, self._steps = words.answer(outlook) if outlook else waiting, ()
        if outlook and self._answer.ramp:
            self._steps = words.ramp_steps(self._answer.ramp, outlook.scenario.game)
        self._notes = notes
        self._update()

    def show_problem(self, problem: str) -> None:
        """Show what is wrong with the fields, in place of an answer."""
        self._answer, self._steps, self._notes = words.PlanAnswer(problem, True, None, ()), (), ()
        self._update()

    def lines(self, width: int) -> list[Line]:
        answer = self._answer
        ink = "bold error" if answer.is_warning else "bold accent"
        return [
            *paragraph(answer.headline, ink, width),
            *self._ramp_lines(width),
            *(line for text in answer.paragraphs for line in paragraph(text, "foreground", width)),
            *paragraph(answer.tip, "muted", width),
            *paragraph(" ".join(self._notes), "accent", width),
        ]

    def _rows_for(self, width: int) -> int:
        # It never shrinks, or the fields under it would keep moving as the figures change.
        least = self._largest.height if width == self._largest.width else 0
        self._largest = Size(width, max(super()._rows_for(width), least))
        return self._largest.height

    def _ramp_lines(self, width: int) -> list[Line]:
        """Return a row of counts over a row of bets, and more such pairs if they do not fit."""
        rows: list[list[Span]] = []
        used = width
        for at, (count, bet) in enumerate(self._steps):
            size = max(len(count), len(bet))
            if used + size > width:
                rows, used = [*rows, [], []], 0
            fit = str.rjust if at else str.ljust
            rows[-2].append((fit(count, size), "muted"))
            rows[-1].append((fit(bet, size), "bold foreground" if at else "muted"))
            for row in rows[-2:]:
                row.append(("  ", "muted"))
            used += size + 2
        return list(rows)


class GroundsText(TextBlock):
    """Shows the rules and the assumptions on which the answer rests."""

    _paragraphs: Sequence[tuple[str, str]] = ()

    def show(self, scenario: Scenario, outlook: Outlook | None) -> None:
        """Show the grounds of a scenario, and of its outlook if there is one yet."""
        assumed = words.assumptions_of(outlook) if outlook else words.assumptions(scenario)
        paragraphs = [
            (_("Rules"), " ".join(rules_in_words(scenario.game.rules))),
            (_("Assumptions"), " ".join(assumed)),
        ]
        if paragraphs != self._paragraphs:
            self._paragraphs = paragraphs
            self._update()

    def lines(self, width: int) -> list[Line]:
        return [
            line
            for heading, text in self._paragraphs
            for line in paragraph(text, "muted", width, f"{heading}:")
        ]
