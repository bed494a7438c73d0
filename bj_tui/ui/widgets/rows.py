"""A table of rows to choose from."""

from collections.abc import Iterable, Sequence

from rich.text import Text
from textual import events
from textual.coordinate import Coordinate
from textual.widgets import DataTable


class Rows(DataTable[Text]):
    """Its cells are Text, so that a name is never read as markup."""

    def __init__(self, *headings: str, id: str, opens_at_once: bool = True) -> None:
        """Where a row has other uses than opening it, the first click only chooses it."""
        super().__init__(id=id, cursor_type="row", cursor_foreground_priority="css")
        self.headings, self._opens_at_once = headings, opens_at_once

    def on_click(self, event: events.Click) -> None:
        """Textual selects only the cell under the cursor, which would take a second click."""
        meta = event.style.meta
        if not self.is_valid_row_index(meta.get("row", -1)):
            event.prevent_default()  # Textual fails on the headings of a list not yet filled
            return
        if meta["row"] != self.cursor_row and not self._opens_at_once:
            event.prevent_default()
        self.cursor_coordinate = Coordinate(meta["row"], meta["column"])

    def show(self, rows: Iterable[Sequence[Text]], cursor: int | None = None) -> None:
        cursor = self.cursor_row if cursor is None else cursor
        lines = [[*map(Text, self.headings)], *rows]
        self.clear(columns=True)
        # Textual would measure them once idle, and keeps any cell that it has cut short by then.
        for column in zip(*lines, strict=True):
            self.add_column(column[0], width=max(cell.cell_len for cell in column))
        self.add_rows(lines[1:])
        self.move_cursor(row=cursor)
