"""The command palette: the menu, narrowed by typing.

Textual's own shows no selection without colours, and has words that cannot be translated.
"""

from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.art.controls import Control
from bj_tui.ui.screens.menu import MenuEntry, MenuScreen
from bj_tui.wording.language import _
from bj_tui.wording.options import option_hint, option_name
from bj_tui.wording.plain_text import to_ascii

_LONGEST = 30


class PaletteScreen(MenuScreen):
    def __init__(self) -> None:
        super().__init__()
        self._typed = ""

    def heading(self) -> tuple[str, str]:
        return f"> {self._typed}_", "" if self._typed else _("Type a command")

    def controls(self) -> list[Control]:
        return [Control("choose", "enter", _("OK"))]

    def entries(self) -> list[MenuEntry]:
        """Those that match by name come before those that match by their hint."""
        switches = [
            MenuEntry(key, option_name(key), option_hint(key)) for key in ("coach", "count")
        ]
        every, wanted = [*super().entries(), *switches], to_ascii(self._typed)
        named = [entry for entry in every if wanted in to_ascii(entry.name).lower()]
        return named + [e for e in every if e not in named and wanted in to_ascii(e.hint).lower()]

    def command_for(self, key: str) -> str | None:
        key = " " if key == "space" else key
        return f"type {key}" if len(key) == 1 or key == "backspace" else super().command_for(key)

    def do_type(self, key: str) -> None:
        self._typed = self._typed[:-1] if key == "backspace" else (self._typed + key)[:_LONGEST]
        self.row = 0

    def do_choose(self) -> None:
        if entries := self.entries():
            self.app.back_to_table()
            self.app.table_screen.perform(entries[self.selected].command)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if not self.entries():
            canvas.centre(canvas.height // 2, (_("Nothing matches"), "muted"))
