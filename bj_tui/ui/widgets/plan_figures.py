"""What the planner shows: the ramp count by count, and the figures of plans side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, zip_longest
from textwrap import wrap

from rich.cells import set_cell_size
from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.reactive import var

from bj_tui.services.planning import Fit, Outlook
from bj_tui.ui.art.canvas import Canvas, money_ink
from bj_tui.ui.art.plots import bar
from bj_tui.ui.steady_text import steady
from bj_tui.ui.widgets.picture import Picture
from bj_tui.ui.widgets.plan_text import Line, TextBlock
from bj_tui.wording import planning as words
from bj_tui.wording.language import N_, _

_WIDEST_PLAN = 34  # columns


class RampTable(Picture, can_focus=True):
    """Lists each count with its edge and bet. The bet under the cursor can be changed."""

    BINDINGS = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("plus,equals_sign,right", "nudge(1)", N_("More")),
        Binding("minus,left", "nudge(-1)", N_("Less")),
    ]

    plan: var[Outlook | Fit | None] = var(None, init=False)
    count: var[int | None] = var(None, init=False)  # under the cursor

    @dataclass
    class Nudged(Message):
        """Asks for the bet at these counts to go one step up (1) or down (-1)."""

        counts: range
        direction: int

    def watch_plan(self) -> None:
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
        if not self.plan:
            return
        rows = self._rows
        top, cursor = self._top(rows), self._cursor(rows) if self.has_focus else None
        table = [words.count_headings(self.plan.scenario.game), *map(words.count_cells, rows)]
        ends = accumulate(max(map(len, column)) + 1 for column in zip(*table, strict=True))
        # The cursor has the first column. With huge bets, the last of the figures may not fit.
        edges = [end + 1 for end in ends if end + 1 < canvas.width]
        left = max(edges, default=0) + 1

        def line(y: int, cells: Sequence[str], inks: Sequence[str]) -> None:
            for edge, cell, ink in zip(edges, cells, inks, strict=False):
                canvas.right(edge, y, (cell, ink))

        line(0, table[0], ["muted"] * len(edges))
        most = max((abs(row.share_of_win or 0) for row in rows), default=0) or 1
        for y, row in enumerate(rows[top : top + self._room], start=1):
            share, bet = row.share_of_win or 0, "bold accent" if row.bet else "muted"
            inks = ["foreground", "muted", money_ink(row.edge), bet, "foreground"]
            if top + y - 1 == cursor:
                canvas.put(0, y, "▶".ljust(left), "on-button", "button")
                inks = ["bold on-button"] * len(inks)
            line(y, table[top + y], inks)
            canvas.put(left, y, bar(abs(share) / most, canvas.width - left - 1), money_ink(share))
        for y, is_cut, mark in ((1, top, "▲"), (self._room, rows[top + self._room :], "▼")):
            if is_cut:
                canvas.right(canvas.width, y, (mark, "muted"))

    @property
    def _room(self) -> int:
        return self.size.height - 1

    @property
    def _rows(self) -> list[words.CountRow]:
        return words.count_rows(self.plan.forecast, self._room) if self.plan else []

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


class PlanFigures(TextBlock):
    """Shows the figures of plans side by side or, where they do not fit, one under another."""

    _outlooks: Sequence[Outlook] = ()

    def show(self, outlooks: Sequence[Outlook]) -> None:
        """Show each outlook's chosen plan. One outlook alone also shows the spread as given."""
        self._outlooks = outlooks
        self._update()

    def on_show(self) -> None:
        self._update()

    def lines(self, width: int) -> list[Line]:
        if not self._outlooks:
            return []
        names, columns = words.figure_names(self._outlooks[-1].scenario), self._columns()
        left = max(map(len, names)) + 2
        pitch = min((width - left) // len(columns), _WIDEST_PLAN)
        if pitch <= max(len(figure) for _title, figures in columns for figure in figures):
            return [line for column in columns for line in _stacked(names, *column, width)]
        titles = (wrap(title, pitch - 1, max_lines=2, placeholder="…") for title, _all in columns)
        lines: list[Line] = [
            [(" " * left, "muted"), *((set_cell_size(part, pitch), "bold accent") for part in row)]
            for row in zip_longest(*titles, fillvalue="")
        ]
        for name, *row in zip(names, *(figures for _title, figures in columns), strict=True):
            cells = ((figure.ljust(pitch), "bold foreground") for figure in row)
            lines.append([(name.ljust(left), "muted"), *cells])
        return lines

    def _columns(self) -> list[tuple[str, list[str]]]:
        outlooks = self._outlooks
        plans = [each.chosen for each in outlooks]
        titles = words.differences([(each.table, each.scenario) for each in outlooks])
        if len(outlooks) == 1 and (fit := outlooks[0].fitted):
            plans = [fit, outlooks[0]]
            titles = [_("The plan that fits"), str(outlooks[0].forecast.ramp)]
        return [
            (steady(title), words.figures(plan.forecast, plan.scenario))
            for title, plan in zip(titles, plans, strict=True)
        ]


def _stacked(names: Sequence[str], title: str, figures: Sequence[str], width: int) -> list[Line]:
    """Return one plan's title, and a line for each figure. A long figure goes under its name."""
    lines: list[Line] = [[(Content(title).truncate(width, ellipsis=True).plain, "bold accent")]]
    for name, figure in zip(names, figures, strict=True):
        if len(name) + len(figure) < width:
            lines.append([(name, "muted"), (figure.rjust(width - len(name)), "bold foreground")])
        else:
            lines += [[(name, "muted")], [(figure.rjust(width), "bold foreground")]]
    return lines
