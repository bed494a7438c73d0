"""The list of sessions."""

from rich.cells import cell_len
from textual.geometry import Region

from bj_tui.services import sessions
from bj_tui.storage.rows import Entry
from bj_tui.ui.art.canvas import Canvas, clipped
from bj_tui.ui.art.controls import Control
from bj_tui.ui.screens.dialogs import Confirm
from bj_tui.ui.screens.lists import ListPage
from bj_tui.ui.screens.new_session import NewSessionScreen
from bj_tui.ui.screens.text_prompt import TextPrompt
from bj_tui.wording.language import _
from bj_tui.wording.rules import rules_in_words
from bj_tui.wording.sessions import deletion_question, session_headings, session_row

_ALIGN_RIGHT = (2, 3)
_OTHER_ROWS = 11  # kept for the headings, and for the chosen session's rules


class SessionsScreen(ListPage):
    def __init__(self) -> None:
        super().__init__()
        self._entries: list[Entry] = self.app.casino.saves.entries()

    def heading(self) -> tuple[str, str]:
        return _("Sessions"), self._entries[self.row].name if self.row < len(self._entries) else ""

    def controls(self) -> list[Control]:
        return [
            Control("choose", "enter", _("Play")),
            Control("new", "n", _("New")),
            Control("rename", "r", _("Rename")),
            Control("delete", "d", _("Delete")),
        ]

    def row_count(self) -> int:
        return len(self._entries)

    def do_choose(self) -> None:
        name = sessions.find(self.app.casino, self._chosen).name  # it must not start anew
        self.app.sit_at(sessions.open_table(self.app.casino, name))
        self.app.back_to_table()

    def do_new(self) -> None:
        self.app.push_screen(NewSessionScreen())

    def do_rename(self) -> None:
        entry = sessions.find(self.app.casino, self._chosen)

        def rename(new_name: str) -> None:
            sessions.rename(self.app.casino, entry, new_name)
            self._reload()

        self.app.push_screen(TextPrompt(_("A new name for this session:"), entry.name, rename))

    def do_delete(self) -> None:
        casino = self.app.casino
        entry = sessions.find(casino, self._chosen)

        def delete() -> None:
            self.app.table.verify()
            was_open = entry.name == self.app.table.view.session
            if was_open:  # to a new one, for any other may be in play elsewhere
                self.app.sit_at(sessions.start_table(casino, None, sessions.NO_WISHES))
            sessions.delete(casino, entry)
            self._reload()

        self.app.push_screen(Confirm(deletion_question(entry), _("Delete"), delete))

    def draw(self, canvas: Canvas) -> None:
        rows = [session_headings(), *map(session_row, self._entries)]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        while sum(widths) + 2 * len(widths) + 2 > canvas.width and max(widths[:2]) > 6:
            widths[widths[1] > widths[0]] -= 1  # only names give way
        gap = min(max((canvas.width - 4 - sum(widths)) // len(widths), 1), 5)

        def draw_row(y: int, row: list[str], inks: list[str]) -> None:
            x = 3
            for column, (text, width, ink) in enumerate(zip(row, widths, inks, strict=True)):
                text = clipped(text, width)
                canvas.put(x + (width - cell_len(text)) * (column in _ALIGN_RIGHT), y, text, ink)
                x += width + gap

        draw_row(1, rows[0], ["muted"] * len(widths))
        area = Region(1, 3, canvas.width - 1, min(len(self._entries), canvas.height - _OTHER_ROWS))
        for index, y in self.rows_in(canvas, area):
            is_open = self._entries[index].name == self.app.table.view.session
            name = "accent bold" if is_open else "text bold"
            draw_row(y, rows[index + 1], [name, "text", "text", "text", "muted", "accent"])
        if self._entries:
            rules = " ".join(rules_in_words(self._entries[self.selected].state.setup.rules))
            canvas.paragraph(3, area.bottom + 1, min(canvas.width - 5, 100), rules, "muted")

    @property
    def _chosen(self) -> str:
        return self._entries[self.selected].name if self._entries else self.app.table.view.session

    def _reload(self) -> None:
        self.app.table.verify()
        self._entries = self.app.casino.saves.entries()
