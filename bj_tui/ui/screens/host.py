"""The host's controls at a shared table: its clock, its players, and how to invite another."""

from collections.abc import Callable
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.reactive import var
from textual.widgets import Button, Static

from bj_tui.services.hosting import Hosting
from bj_tui.services.sessions import Sessions
from bj_tui.services.view import SeatedPlayer, View
from bj_tui.ui.dialogs import Confirm
from bj_tui.ui.form import Field, Form
from bj_tui.ui.screens.friends import clock_field
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.steady_text import shortened, steady
from bj_tui.ui.table.screen import TableScreen
from bj_tui.ui.widgets.others import status_of
from bj_tui.ui.widgets.preview import TablePreview, table_scene
from bj_tui.ui.widgets.text import FittedLine
from bj_tui.wording.friends import how_to_invite, removal_is_not_a_ban
from bj_tui.wording.language import _

_SHORT_NAME = 10  # columns, to leave room for a status in a narrow window


class _PlayerRow(HorizontalGroup):
    def __init__(self, name: str) -> None:
        super().__init__(name=name, classes="player")
        self._line = FittedLine()

    def compose(self) -> ComposeResult:
        yield self._line
        yield Button(_("Remove"), name=self.name, classes="remove", compact=True)

    def show(self, player: SeatedPlayer, view: View) -> None:
        status = Content.styled(f"  {status_of(player, view)}", "$muted")
        names = steady(player.name), shortened(player.name, _SHORT_NAME)
        self._line.choices = tuple(Content(name) + status for name in names)


class _Players(VerticalGroup):
    """A row for each other player. The rows are built again only when someone comes or goes."""

    names: var[tuple[str, ...]] = var((), init=False)

    def __init__(self, table_screen: TableScreen) -> None:
        super().__init__(id="seated")
        self._table_screen = table_screen
        self.set_reactive(_Players.names, tuple(self._others()))

    def compose(self) -> ComposeResult:
        yield from map(_PlayerRow, self.names)
        if not self.names:
            yield Static(_("No friends here yet"), classes="muted")
        self.call_next(self._show)

    def on_mount(self) -> None:
        self.watch(self._table_screen, "view", self._show, init=False)

    def watch_names(self) -> None:
        self.refresh(recompose=True)

    def _others(self) -> dict[str, SeatedPlayer]:
        view = self._table_screen.view
        players = view.shared.players if view.shared else ()
        return {each.name: each for each in players if each.player_id != view.player_id}

    def _show(self) -> None:
        others = self._others()
        self.names = tuple(others)
        for row in self.query(_PlayerRow):
            if player := others.get(str(row.name)):
                row.show(player, self._table_screen.view)


class _Invitation(Static, can_focus=True):
    """Takes the focus, so that the arrow keys can scroll to it in a small window."""


class HostScreen(TitledScreen):
    """Applies each change at once. The table goes on meanwhile, and learns of it as others do."""

    AUTO_FOCUS = "Choice"

    def __init__(self, table_screen: TableScreen, sessions: Sessions) -> None:
        super().__init__()
        self._table_screen, self._sessions = table_screen, sessions

    def heading(self) -> tuple[str, str]:
        return _("Run the table"), self._table_screen.view.session

    def body(self) -> ComposeResult:
        view = self._table_screen.playback.latest
        assert view.shared
        with Horizontal(classes="split"):
            with Form():
                yield clock_field(view.shared.clock_seconds)
                yield Static(_("Players"), classes="title")
                yield _Players(self._table_screen)
                yield Static(_("Invite a friend"), classes="title")
                lines = map(
                    steady, how_to_invite(view.session, ascii_only=self.app.has_class("-ascii"))
                )
                yield _Invitation(Content("\n".join(lines)), id="invitation")
            yield TablePreview(table_scene(view.table, view.position.rules))
        yield Static(id="hint")

    @on(Field.Changed, "#clock")
    def _set_clock(self, event: Field.Changed) -> None:
        self._apply(lambda hosting: hosting.set_clock(event.field.value))

    @on(Button.Pressed, ".remove")
    def _confirm_removal(self, event: Button.Pressed) -> None:
        def remove(is_sure: bool | None) -> None:
            if is_sure:
                self._apply(partial(Hosting.remove, player=name))

        name = str(event.button.name)
        question = _("Remove {name}? The house plays their hand, and their bankroll waits.")
        text = f"{question.format(name=name)} {removal_is_not_a_ban()}"
        self.app.push_screen(Confirm(text, _("Remove")), remove)

    def _apply(self, change: Callable[[Hosting], object]) -> None:
        def request(_table: object) -> None:
            change(self._sessions.hosting(self._table_screen.view.session))

        # The table's queue keeps changes in order, and outlives this screen.
        self._table_screen.playback.submit(request)
