"""The command palette: the menu's entries, by name."""

from functools import partial
from typing import TYPE_CHECKING, cast

from textual.await_complete import AwaitComplete
from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.widgets import Input

from bj_tui.ui.screens.menu import MenuEntry, entries
from bj_tui.wording.language import _
from bj_tui.wording.options import option_hint, option_name

if TYPE_CHECKING:
    from bj_tui.ui.app import BlackjackApp


def _entries() -> list[MenuEntry]:
    return [
        *entries(),
        *(MenuEntry(key, option_name(key), option_hint(key)) for key in ("coach", "count")),
    ]


class _Commands(Provider):
    async def discover(self) -> Hits:
        for command, name, hint in _entries():
            yield DiscoveryHit(name, partial(self._run, command), help=hint)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        matching = [entry for entry in _entries() if matcher.match(entry.name)]
        for command, name, hint in matching:
            run = partial(self._run, command)
            yield Hit(matcher.match(name), matcher.highlight(name), run, help=hint)
        if not matching:  # Textual's own words for this are English alone
            yield Hit(0, _("Nothing matches"), lambda: None)

    def _run(self, command: str) -> None:
        app = cast("BlackjackApp", self.app)
        app.back_to_table()
        app.table_screen.perform(command)


class _Palette(CommandPalette):
    def on_mount(self) -> None:
        self.query_one(Input).cursor_blink = False

    def dismiss(self, result: None = None) -> AwaitComplete:
        """A doubled Enter would close the screen beneath as well."""
        return super().dismiss() if self.app.screen is self else AwaitComplete()


def open_palette(app: "BlackjackApp") -> None:
    if not isinstance(app.screen, CommandPalette):
        app.push_screen(
            _Palette([_Commands], placeholder=_("Type a command"), id="--command-palette")
        )
