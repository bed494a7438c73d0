"""The menu: the way to every other screen."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from bj_tui.keymap import Keys
from bj_tui.ui.destinations import DESTINATIONS, Destination
from bj_tui.ui.input.keys import command, key_for
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.wording.language import _


class MenuScreen(TitledScreen):
    BINDINGS = [
        command("menu", "back"),
        *(
            command(name, f"open('{name}')")
            for name in ("chart", "review", "train", "learn", "help", "watch", "watch_on")
        ),
    ]

    def __init__(self, session: str, keys: Keys, destinations: Sequence[Destination]) -> None:
        super().__init__()
        self._session, self._keys, self._destinations = session, keys, destinations

    async def action_open(self, name: str) -> None:
        if name in self._destinations:
            await self.run_action(f"app.open('{name}')")

    def heading(self) -> tuple[str, str]:
        return _("Menu"), self._session

    def body(self) -> ComposeResult:
        entries = [
            self._option(name, _(title), _(hint))
            for name, (title, hint, _words) in DESTINATIONS.items()
            if name in self._destinations and name != "menu"
        ]
        entries.append(self._option("quit", _("Quit"), _("Everything is saved already")))
        yield OptionList(*entries, id="menu")

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        name = event.option.id
        await self.run_action("app.quit" if name == "quit" else f"app.open('{name}')")

    def _option(self, name: str, title: str, hint: str) -> Option:
        key = key_for(name, self._keys) if name in self._keys else ""
        width = max(len(_(DESTINATIONS[each][0])) for each in self._destinations) + 2
        prompt = Content.assemble((f" {key:<2} {title:<{width}}", "bold"), hint)
        return Option(prompt, id=name)
