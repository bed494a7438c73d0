"""The menu: the way to every other screen."""

from typing import NamedTuple

from textual.geometry import Region

from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.keys import command_for, key_label
from bj_tui.ui.screens.lists import ListPage
from bj_tui.wording.language import _

_WIDTH = 76
_LEAST_HEIGHT = 18  # so that a palette narrowed by typing does not sink to the middle


class MenuEntry(NamedTuple):
    command: str
    name: str
    hint: str


class MenuScreen(ListPage):
    CLICK_CHOOSES = True

    def heading(self) -> tuple[str, str]:
        return _("Menu"), self.app.table.view.session

    def entries(self) -> list[MenuEntry]:
        return [
            MenuEntry("open sessions", _("Sessions"), _("Start, switch, rename or delete")),
            MenuEntry(
                "open tables", _("Tables"), _("House rules and their edge, or make your own")
            ),
            MenuEntry("open settings", _("Settings"), _("Language, theme, speed, coach and count")),
            MenuEntry(
                "open chart", _("Strategy chart"), _("The right move for every hand at this table")
            ),
            MenuEntry("open review", _("Review"), _("How you did, and whether it was luck")),
            MenuEntry("open train", _("Train"), _("Drills, and the simulator")),
            MenuEntry("open learn", _("Learn to play"), _("A five-minute guided game")),
            MenuEntry("open help", _("Help"), _("The keys, the game and this table's rules")),
            MenuEntry("quit", _("Quit"), _("Everything is saved already")),
        ]

    def row_count(self) -> int:
        return len(self.entries())

    def command_for(self, key: str) -> str | None:
        command = command_for(key, self.app.casino.config.keys)
        rows = {
            entry.command.split()[-1]: f"row {index}" for index, entry in enumerate(self.entries())
        }
        return super().command_for(key) or (rows | {"menu": "back"}).get(command or "")

    def do_choose(self) -> None:
        self.perform(self.entries()[self.row].command)

    def draw(self, canvas: Canvas) -> None:
        height, keys = 2 * self.row_count(), self.app.casino.config.keys
        area = Region(
            (canvas.width - _WIDTH) // 2,
            (canvas.height - max(height, _LEAST_HEIGHT)) // 2 + 1,
            _WIDTH + 1,
            height,
        )
        for index, y in self.rows_in(canvas, area, pitch=2):
            command, name, hint = self.entries()[index]
            command = command.split()[-1]
            canvas.put(
                area.x + 2, y, key_label(keys[command][0]) if command in keys else "", "accent bold"
            )
            canvas.put(area.x + 5, y, name, "text bold")
            canvas.put(area.x + 27, y, hint, "muted")
