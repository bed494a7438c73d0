"""A list of tables or games, each with the colour of its felt."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual import events
from textual.content import Content
from textual.widgets import OptionList

from bj_tui.ui.steady_text import shortened
from bj_tui.ui.themes import FeltColour
from bj_tui.ui.widgets.text import spread

_SWATCH = "  "
_MARGINS = len(_SWATCH) + 2


class Pick(NamedTuple):
    """An entry of a PickList."""

    name: str
    figure: str = ""  # at the right of the name
    details: Sequence[str] = ()  # under the name, as many as fit
    felt: FeltColour | None = None


class PickList(OptionList):
    """A list in which a first click highlights an entry, and a second selects it.

    An entry has two lines, which a thumb can hit. If `is_dense` is set, it has only its first in a
    window such as 80x24, so that more entries are in view.
    """

    def __init__(self, id: str, *, is_dense: bool = False) -> None:
        super().__init__(id=id)
        self._picks: Sequence[Pick] = ()
        self._is_dense = is_dense

    def show(self, picks: Sequence[Pick], highlighted: int | None = None) -> None:
        """Replace the entries. The highlight stays where it is, unless another index is given."""
        index = (self.highlighted or 0) if highlighted is None else highlighted
        self._picks = picks
        if len(picks) != self.option_count:
            self.set_options([""] * len(picks))
        self._write_entries()
        self.highlighted = min(index, len(picks) - 1) if picks else None

    def on_resize(self) -> None:
        self._write_entries()
        self.call_after_refresh(self.scroll_to_highlight)

    def on_click(self, event: events.Click) -> None:
        index = event.style.meta.get("option")
        if index != self.highlighted:
            event.prevent_default()
            if index is not None:
                self.highlighted = index

    def _write_entries(self) -> None:
        width = self.size.width - self.styles.scrollbar_size_vertical - _MARGINS
        screen, rows = self.screen, 2
        if self._is_dense and screen.has_class("-short") and not screen.has_class("-phone"):
            rows = 1
        # In sixteen colours, bold would turn the highlighted entry's black to grey.
        style = "" if rows == 1 or self.app.current_theme.ansi else "bold"
        for index, pick in enumerate(self._picks):
            lines = _lines_of(pick, max(width, 1), style)[:rows]
            self.replace_option_prompt_at_index(index, Content("\n").join(lines))


def _lines_of(pick: Pick, width: int, name_style: str) -> list[Content]:
    swatch = Content.styled(_SWATCH, f"on $felt-{pick.felt}" if pick.felt else "") + " "
    name = shortened(pick.name, width - cell_len(pick.figure) - 1)
    details = list(pick.details)
    while len(details) > 1 and cell_len(" · ".join(details)) > width:
        details.pop()
    return [
        swatch + spread(Content.styled(name, name_style), Content(pick.figure), width),
        swatch + shortened(" · ".join(details), width),
    ]
