"""What the planner shows: the ramp count by count, and the figures of plans side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import wrap
from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.reactive import var

from bj_tui.services.simulation import Scenario
from bj_tui.simulation.results import Forecast
from bj_tui.ui.art.canvas import Canvas, money_ink
from bj_tui.ui.art.plots import bar
from bj_tui.ui.widgets.picture import Picture
from bj_tui.wording import planning as words
from bj_tui.wording.language import N_

_COLUMN_WIDTHS = (7, 7, 8, 8, 8)  # of the ramp's table, before its bars
_NAMES_WIDTH = 27
_PLAN_WIDTH = 17  # at least


class Outlook(NamedTuple):
    """A plan, and what the simulation says of it so far."""

    table: str
    scenario: Scenario
    forecast: Forecast | None  # None until there are rounds


class RampTable(Picture, can_focus=True):
    """Lists each count with its edge and bet. The bet under the cursor can be changed."""

    BINDINGS = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("plus,equals_sign,right", "nudge(1)", N_("More")),
        Binding("minus,left", "nudge(-1)", N_("Less")),
    ]

    outlook: var[Outlook | None] = var(None, init=False)
    count: var[int | None] = var(None, init=False)  # under the cursor

    @dataclass
    class Nudged(Message):
        """Asks for the bet at these counts to go one step up (1) or down (-1)."""

        counts: range
        direction: int

    def watch_outlook(self) -> None:
        self.redraw()

    def watch_count(self) -> None:
        self.redraw()

    def on_focus(self) -> None:
        self.call_later(self.redraw)

    def on_blur(self) -> None:
        self.call_later(self.redraw)

    def on_click(self, event: events.Click) -> None:
        rows = self._rows
        self._choose(self._top(rows) + event.y - 1)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)

    def action_move(self, step: int) -> None:
        self._choose(self._cursor(self._rows) + step)

    def action_nudge(self, direction: int) -> None:
        if rows := self._rows:
            self.action_move(0)  # so that the cursor stays with this count
            self.post_message(self.Nudged(rows[self._cursor(rows)].counts, direction))

    def draw(self, canvas: Canvas) -> None:
        if not self.outlook:
            return
        rows = self._rows
        top, cursor = self._top(rows), self._cursor(rows) if self.has_focus else None
        self._line(canvas, 0, words.count_headings(self.outlook.scenario.game), ["muted"] * 5)
        most = max((abs(row.share_of_win or 0) for row in rows), default=0) or 1
        left = sum(_COLUMN_WIDTHS) + 1
        for y, row in enumerate(rows[top : top + self._room], start=1):
            share, bet = row.share_of_win or 0, "bold accent" if row.bet else "muted"
            inks = ["foreground", "muted", money_ink(row.edge), bet, "foreground"]
            if top + y - 1 == cursor:
                canvas.put(0, y, "▶".ljust(left), "on-button", "button")
                inks = ["bold on-button"] * len(inks)
            self._line(canvas, y, words.count_cells(row), inks)
            canvas.put(left, y, bar(abs(share) / most, canvas.width - left - 1), money_ink(share))
        for y, is_cut, mark in ((1, top, "▲"), (self._room, rows[top + self._room :], "▼")):
            if is_cut:
                canvas.right(canvas.width, y, (mark, "muted"))

    def _line(self, canvas: Canvas, y: int, cells: Sequence[str], inks: Sequence[str]) -> None:
        for column, span in enumerate(zip(cells, inks, strict=True), start=1):
            canvas.right(sum(_COLUMN_WIDTHS[:column]), y, span)

    @property
    def _room(self) -> int:
        return self.size.height - 1

    @property
    def _rows(self) -> list[words.CountRow]:
        forecast = self.outlook and self.outlook.forecast
        return words.count_rows(forecast, self._room) if forecast else []

    def _cursor(self, rows: Sequence[words.CountRow]) -> int:
        """Return the index of the cursor's row. It starts where the bets first rise."""
        if self.count is None:
            return next((at for at, row in enumerate(rows) if row.bet != rows[0].bet), 0)
        return next((at for at, row in enumerate(rows) if self.count in row.counts), 0)

    def _top(self, rows: Sequence[words.CountRow]) -> int:
        return max(min(self._cursor(rows) - self._room // 2, len(rows) - self._room), 0)

    def _choose(self, at: int) -> None:
        if 0 <= at < len(rows := self._rows):
            self.count = rows[at].counts[0 if at else -1]


class PlanFigures(Picture):
    """Shows plans side by side: as many of the latest, and of their figures, as fit."""

    outlooks: var[Sequence[Outlook]] = var((), init=False)

    def watch_outlooks(self) -> None:
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        room = max((canvas.width - _NAMES_WIDTH) // _PLAN_WIDTH, 1)
        if not (shown := self.outlooks[-room:]):
            return
        names = words.figure_names(shown[-1].scenario)
        columns = [
            words.figures(each.forecast, each.scenario) if each.forecast else ["…"] * len(names)
            for each in shown
        ]
        if len(shown) == 1:
            self._draw_alone(canvas, names, columns[0])
            return
        width = min((canvas.width - _NAMES_WIDTH) // len(shown), 2 * _PLAN_WIDTH)
        titles = words.differences([(each.table, each.scenario) for each in shown])
        for y, name in enumerate(names[: canvas.height - 2], start=2):
            canvas.put(0, y, _within(name, _NAMES_WIDTH), "muted")
        for at, (title, figures) in enumerate(zip(titles, columns, strict=True)):
            x, is_current = _NAMES_WIDTH + at * width, at == len(shown) - 1
            lines = wrap(title, width - 1, max_lines=2, placeholder="…")
            for y, line in enumerate(lines, start=2 - len(lines)):
                canvas.put(x, y, line, "bold accent" if is_current else "accent")
            for y, figure in enumerate(figures[: canvas.height - 2], start=2):
                ink = "bold foreground" if is_current else "foreground"
                canvas.put(x, y, _within(figure, width), ink)

    def _draw_alone(self, canvas: Canvas, names: Sequence[str], figures: Sequence[str]) -> None:
        """Draw one plan's figures, in two columns if there is room."""
        half, rows = canvas.width // 2, len(names) // 2
        names_width = max(_NAMES_WIDTH, *(len(name) + 1 for name in names))
        if half < names_width + max(_PLAN_WIDTH, *map(len, figures)):
            half, rows = canvas.width, canvas.height - 1
            names, figures = names[:rows], figures[:rows]
        for at, (name, figure) in enumerate(zip(names, figures, strict=True)):
            x, y = at // rows * half, 1 + at % rows
            canvas.put(x, y, name, "muted")
            canvas.put(x + names_width, y, figure, "bold foreground")


def _within(text: str, width: int) -> str:
    """Shorten a text to fit this width, with a space to spare."""
    return Content(text).truncate(width - 1, ellipsis=True).plain
