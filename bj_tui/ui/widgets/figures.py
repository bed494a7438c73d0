"""A table of words, figures and bars that fits any width by wrapping its words."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Literal

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.style import Style
from rich.table import Column, Table
from rich.text import Text
from textual.reactive import reactive
from textual.widget import Widget

from bj_tui.ui.art.plots import bar
from bj_tui.ui.themes import style_of

ColumnKind = Literal["words", "name", "figure", "bar", "signed bar"]
"""Words wrap, and a name or a figure never does. A bar takes the room that is left."""

Entry = tuple[str | float, str]
"""A cell's text, or the length of its bar as a share of the column; and its ink."""

_SHORTEST_BAR = 4  # columns; with fewer, a bar is left out
_ROOMY_WIDTH = 50


class FigureTable(Widget):
    """Shows `rows` of entries, each row with one entry for each kind of column given."""

    DEFAULT_CSS = "FigureTable { height: auto; }"

    rows: reactive[Sequence[Sequence[Entry]]] = reactive((), layout=True)

    def __init__(self, *kinds: ColumnKind, id: str | None = None) -> None:
        super().__init__(id=id)
        self._kinds = kinds

    def on_mount(self) -> None:
        self.watch(self.app, "theme", self._repaint, init=False)

    def _repaint(self) -> None:
        self.refresh()  # Rich is given colours, which do not follow the theme as variables do

    def render(self) -> RenderableType:
        return _Rows(self._kinds, self.rows, self.app.theme)


@dataclass
class _Rows:
    """Rows that Rich lays out. Where they are tight they lose their plain bars, and close up."""

    kinds: Sequence[ColumnKind]
    rows: Sequence[Sequence[Entry]]
    theme: str

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        is_tight = options.max_width < _ROOMY_WIDTH
        is_shown = [not (is_tight and kind == "bar") for kind in self.kinds]
        columns = compress(map(_column, self.kinds), is_shown)
        table = Table.grid(*columns, padding=(0, 1 if is_tight else 2), expand=True)
        for row in self.rows:
            table.add_row(*compress(map(self._cell, self.kinds, row), is_shown))
        yield table

    def _cell(self, kind: ColumnKind, entry: Entry) -> RenderableType:
        value, style = entry[0], style_of(self.theme, entry[1])
        if isinstance(value, str):
            return Text.assemble((value, style))
        return _Bar(value, style, is_signed=kind == "signed bar")


def _column(kind: ColumnKind) -> Column:
    return Column(
        justify="right" if kind == "figure" else "left",
        no_wrap=kind != "words",
        overflow="fold",
        ratio=1 if kind.endswith("bar") else None,
    )


@dataclass
class _Bar:
    """A bar that Rich sizes to its column. A signed one goes left or right of an axis."""

    share: float
    style: Style
    is_signed: bool

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if options.max_width < _SHORTEST_BAR:
            yield Text()
        elif self.is_signed:
            half = (options.max_width - 1) // 2
            loss, gain = bar(-self.share, half), bar(self.share, half)
            yield Text.assemble((loss.rjust(half), self.style), "│", (gain, self.style))
        else:
            yield Text.assemble((bar(self.share, options.max_width), self.style))
