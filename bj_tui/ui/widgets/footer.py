"""The row of keys at the foot of every screen."""

from itertools import count

from rich.cells import cell_len
from textual.app import ComposeResult

from bj_tui.ui.compat import FooterKey, SteadyFooter


class KeyFooter(SteadyFooter):
    """Lists the screen's keys, each of which can be clicked. It takes more rows if it must."""

    def __init__(self) -> None:
        super().__init__(compact=True, show_command_palette=False)
        self._widths: list[int] = []

    def compose(self) -> ComposeResult:
        keys = [key for key in super().compose() if isinstance(key, FooterKey)]
        self._widths = [cell_len(f"{key.key_display} {key.description}".strip()) for key in keys]
        self._arrange_keys()
        return keys

    def on_resize(self) -> None:
        self._arrange_keys()

    def _arrange_keys(self) -> None:
        if not (widths := self._widths):
            return
        room = self.app.size.width - 1
        for rows in count(1):
            columns = -(-len(widths) // rows)
            widest = [max(widths[column::columns]) for column in range(columns)]
            if columns == 1 or sum(widest) + columns - 1 <= room:
                break
        gap = 2 if sum(widest) + 2 * (columns - 1) <= room else 1
        self.styles.grid_size_columns, self.styles.height = columns, rows
        self.styles.grid_gutter_vertical = gap
