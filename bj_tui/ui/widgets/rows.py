"""A table of rows to choose from."""

from collections.abc import Iterable, Sequence

from rich.text import Text
from textual import events
from textual.coordinate import Coordinate
from textual.widgets import DataTable

from bj_tui.ui.compat import clicked_row, fill_data_table


class Rows(DataTable[Text]):
    """A table in which a click selects a row. Its cells are Text, and so never read as markup."""

    def __init__(self, *headings: str, id: str, opens_at_once: bool = True) -> None:
        """Where a row has other uses than opening it, the first click only chooses it."""
        super().__init__(id=id, cursor_type="row", cursor_foreground_priority="css")
        self.headings, self._opens_at_once = headings, opens_at_once

    def on_click(self, event: events.Click) -> None:
        if (row := clicked_row(self, event)) is None:
            return
        if row != self.cursor_row and not self._opens_at_once:
            event.prevent_default()
        # A click selects only the cell under the cursor, so move the cursor there first.
        self.cursor_coordinate = Coordinate(row, event.style.meta["column"])

    def show(self, rows: Iterable[Sequence[Text]], cursor: int | None = None) -> None:
        """Replace the rows. The cursor stays where it is, unless another row is given."""
        cursor = self.cursor_row if cursor is None else cursor
        fill_data_table(self, self.headings, rows)
        self.move_cursor(row=cursor)
