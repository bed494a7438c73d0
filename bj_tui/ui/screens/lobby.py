"""The lobby: the ways to play as tiles, and every other destination as a button."""

from collections.abc import Iterator
from functools import partial

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Grid, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from bj_tui.keymap import Keys
from bj_tui.services.daily import Daily
from bj_tui.services.sessions import Sessions
from bj_tui.services.tournaments import Tournaments
from bj_tui.ui.destinations import DESTINATIONS, QUIT, Destination, Signpost
from bj_tui.ui.input.keys import command, key_for
from bj_tui.ui.lobby_tiles import OtherGames, tiles_for
from bj_tui.ui.messages import SettingsChanged, TableChosen
from bj_tui.ui.option_text import value_name
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.table.screen import TableScreen
from bj_tui.ui.themes import STYLES
from bj_tui.ui.widgets.text import Bankroll
from bj_tui.ui.widgets.tiles import LobbyButton, Tile, TileFace
from bj_tui.wording.language import N_, _, other_language, using_language

_WITH_A_COMMAND = ("chart", "review", "train", "learn", "help", "watch", "watch_on", "tournament")
_TABLES_KEY = "n"
_LOWEST_TILE = 4  # rows
_PROMINENT_BUTTONS = 8  # the rest are quieter


class LobbyScreen(TitledScreen):
    """Leads to all that the open table offers. The way back to it has the focus."""

    CSS_PATH = [*TitledScreen.CSS_PATH, STYLES / "lobby.tcss"]
    AUTO_FOCUS = "#to-table"
    BINDINGS = [
        Binding("escape", "back", N_("Back to the table")),
        command("menu", "back"),
        command("coach", "toggle_coach"),
        *(command(name, f"open('{name}')") for name in _WITH_A_COMMAND),
        Binding(f"{_TABLES_KEY},{_TABLES_KEY.upper()}", "open('tables')", show=False),
        Binding("left", "app.focus_previous", show=False),
        Binding("right", "app.focus_next", show=False),
        Binding("up", "focus_row(-1)", show=False, priority=True),
        Binding("down", "focus_row(1)", show=False, priority=True),
    ]

    def __init__(
        self,
        table_screen: TableScreen,
        sessions: Sessions,
        daily: Daily,
        tournaments: Tournaments,
        keys: Keys,
        *,
        is_guest: bool,
    ) -> None:
        super().__init__()
        self._table_screen, self._sessions, self._daily = table_screen, sessions, daily
        self._keys, self._others = keys, OtherGames()
        self._tournaments, self._is_guest = tournaments, is_guest
        self._composed_for = self._situation()

    def heading(self) -> tuple[str, str]:
        return _("Lobby"), ""

    def top_right(self) -> list[Widget]:
        return [Bankroll(id="bankroll")]

    def body(self) -> ComposeResult:
        self._composed_for, faces = self._situation(), self._faces()
        with _Hall(id="hall"):
            tiles = Container(*map(Tile, faces), id="tiles")
            # On a phone they go two to a row. If one is left over, the first has a row to itself.
            tiles.set_class(len(faces) % 2 == 1, "-odd", update=False)
            tiles.styles.min_height = _LOWEST_TILE * ((len(faces) + 1) // 2)
            yield tiles
            with Grid(id="places"):
                for index, button in enumerate(self._buttons({face.name for face in faces})):
                    yield button.set_class(index >= _PROMINENT_BUTTONS, "-quiet", update=False)
        yield Static(id="purpose")
        self.call_next(self._show_games)

    async def recompose(self) -> None:
        focused = self.focused.id if self.focused else "to-table"
        await super().recompose()
        for widget in self.query(f"#to-table, #{focused}"):  # the last, if it is still there
            self.set_focus(widget)

    def on_screen_resume(self) -> None:
        if not self.is_active:  # it was closed along with the screen over it
            return
        # A screen over this one may have changed a setting, or renamed or deleted a game.
        if self._situation() != self._composed_for:
            self.refresh(recompose=True)
        if "sessions" in self._table_screen.destinations:  # a guest may not know of the others
            self._load_other_games()

    def on_mount(self) -> None:
        self.watch(self._table_screen, "view", self._show_games, init=False)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if isinstance(event.widget, Tile | LobbyButton):
            self.query_one("#purpose", Static).update(Content(event.widget.purpose), layout=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "open":
            return parameters[0] in self._table_screen.destinations
        if action == "resume_own":
            return "sessions" in self._table_screen.destinations
        return action != "toggle_coach" or self._table_screen.table.coaching.gives_help

    async def action_open(self, destination: Destination) -> None:
        await self.run_action(f"app.open('{destination}')")

    def action_resume_own(self) -> None:
        self.post_message(TableChosen(self, partial(self._sessions.open, contests_too=False)))

    def action_toggle_coach(self) -> None:
        is_on = not self._table_screen.table.settings.coach
        self.post_message(SettingsChanged({"coach": is_on}))
        button = self.query_one("#to-coach", LobbyButton)
        button.titles = _coach_titles(is_on=is_on)
        button.refresh()

    def action_focus_row(self, step: int) -> None:
        """Move the focus to the nearest tile or button in the row above (-1) or below (1)."""
        if self.focused is None:
            self.focus_next()
            return
        here = self.focused.region
        beyond = [each for each in self.focus_chain if (each.region.y - here.y) * step > 0]
        if beyond:
            min(
                beyond, key=lambda each: (abs(each.region.y - here.y), abs(each.region.x - here.x))
            ).focus()

    def _situation(self) -> object:
        """Return what decides which tiles and buttons there are."""
        table = self._table_screen.table
        return table, table.settings.coach, self._table_screen.destinations

    def _faces(self) -> list[TileFace]:
        table_screen = self._table_screen
        return tiles_for(table_screen.playback.latest, table_screen.destinations, self._others)

    def _buttons(self, with_a_tile: set[str]) -> Iterator[LobbyButton]:
        table = self._table_screen.table
        for name in self._table_screen.destinations:
            if name not in {*with_a_tile, "menu", "daily", "say"}:
                yield self._button(name, f"app.open('{name}')", DESTINATIONS[name])
            if name == "help" and table.coaching.gives_help:
                yield LobbyButton(
                    "coach",
                    "screen.toggle_coach",
                    key_for("coach", self._keys),
                    _coach_titles(is_on=table.settings.coach),
                    _("Advice on every move, or none"),
                )
        if self._is_guest:  # whose language SSH often fails to bring
            yield _language_button()
        yield self._button("quit", "app.quit", QUIT)

    def _button(self, name: str, action: str, signpost: Signpost) -> LobbyButton:
        key = key_for(name, self._keys) if name in self._keys else ""
        commands = (*_WITH_A_COMMAND, "menu", "coach", "quit")
        if name == "tables" and not any(_TABLES_KEY in self._keys[each] for each in commands):
            key = _TABLES_KEY.upper()
        titles = [_(title) for title in (signpost.title, signpost.short_title) if title]
        return LobbyButton(name, action, key, titles, _(signpost.purpose))

    @work(exclusive=True, group="load")
    async def _load_other_games(self) -> None:
        def load() -> OtherGames:
            games = self._sessions.saved_games()
            own = next((game for game in games if game.players is None), None)
            shared = next((game for game in games if game.players is not None), None)
            return OtherGames(self._daily.today(), own, shared, self._tournaments.record())

        with self.show_refusals():
            self._others = await self.wait_for_saves(load)
            self._show_games()

    def _show_games(self) -> None:
        for bankroll in self.query(Bankroll):
            bankroll.view = self._table_screen.playback.latest
        for tile, face in zip(self.query(Tile), self._faces(), strict=False):
            tile.show(face)


class _Hall(VerticalScroll, can_focus=False, inherit_bindings=False):
    """Scrolls if it must, and leaves the arrow keys to the screen."""


def _language_button() -> LobbyButton:
    """Return a button that offers the other language, in that language."""
    with using_language(code := other_language()):
        titles, purpose = [value_name(code, "language")], _("Play in English")
    return LobbyButton("language", "app.switch_language", "", titles, purpose)


def _coach_titles(*, is_on: bool) -> list[str]:
    if is_on:
        return [_("Coach: on"), f"✓ {_('Coach')}"]
    return [_("Coach: off"), f"✗ {_('Coach')}"]
