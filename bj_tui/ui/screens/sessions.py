"""Saved games: resuming, renaming and deleting the player's sessions."""

from functools import partial

from textual import on, work
from textual.app import ComposeResult
from textual.containers import Container, HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Button, OptionList, Static

from bj_tui.clock import Clock
from bj_tui.services.sessions import Sessions, SessionSummary
from bj_tui.services.table import TableService
from bj_tui.ui.dialogs import Confirm, Prompt
from bj_tui.ui.input.keys import letter
from bj_tui.ui.messages import TableChosen
from bj_tui.ui.named_tables import felt_colour
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.steady_text import steady
from bj_tui.ui.widgets.pick_list import Pick, PickList
from bj_tui.ui.widgets.preview import TablePreview, table_scene
from bj_tui.wording.language import N_, _
from bj_tui.wording.numbers import date_and_time, money
from bj_tui.wording.rules import rules_in_words, table_title
from bj_tui.wording.sessions import deletion_question, rounds


class SessionsScreen(TitledScreen):
    """Lists every session but the daily challenges, the one played last first."""

    AUTO_FOCUS = "#sessions"
    BINDINGS = [
        letter("n", "app.open('tables')", N_("New")),
        letter("r", "rename", N_("Rename")),
        letter("d", "delete", N_("Delete")),
    ]

    def __init__(self, sessions: Sessions, open_session: str, clock: Clock) -> None:
        super().__init__()
        self._sessions, self._open_session, self._clock = sessions, open_session, clock
        self._games: list[SessionSummary] = []

    def heading(self) -> tuple[str, str]:
        return _("Saved games"), ""

    def body(self) -> ComposeResult:
        with Container(classes="browser"):
            with Container(classes="list"):
                yield PickList("sessions")
            with VerticalScroll(classes="details"):
                yield TablePreview()
                yield Static(id="description")
                yield Static(id="rules")
        with HorizontalGroup(classes="main-buttons"):
            yield Button(_("Delete"), id="delete", action="screen.delete")
            yield Button(_("Rename"), id="rename", action="screen.rename")
            yield Button(_("Play"), id="start", classes="-suggested")
        self.call_next(self._load)

    @on(OptionList.OptionHighlighted)
    def _describe_game(self) -> None:
        summary, rules = _("You have no saved games yet."), ""
        if game := self._chosen:
            self.query_one(TablePreview).scene = table_scene(game.table, game.rules)
            summary, rules = (
                _summary(game, self._clock.time()),
                " ".join(rules_in_words(game.rules)),
            )
        self.query_one("#description", Static).update(Content(summary))
        self.query_one("#rules", Static).update(Content(rules))

    @on(OptionList.OptionSelected)
    @on(Button.Pressed, "#start")
    async def _play(self) -> None:
        if game := self._chosen:
            self.post_message(TableChosen(self, partial(self._sessions.resume, game.name)))
        else:
            await self.run_action("app.open('tables')")

    @work(exclusive=True, group="change")
    async def action_rename(self) -> None:
        if game := self._chosen:
            rename = partial(self._sessions.rename, game.name)
            prompt = Prompt(_("A new name for this game:"), rename, game.name)
            if name := await self.app.push_screen_wait(prompt):
                if game.name == self._open_session:
                    self._open_session = name
                self._load()

    @work(exclusive=True, group="change")
    async def action_delete(self) -> None:
        if not (game := self._chosen):
            return
        if not await self.app.push_screen_wait(Confirm(deletion_question(game), _("Delete"))):
            return
        if game.name == self._open_session:
            self.post_message(TableChosen(self, self._replace_open_session, then=self._load))
        else:
            with self.show_refusals():
                await self.wait_for_saves(partial(self._sessions.delete, game.name))
            self._load()

    def _replace_open_session(self) -> TableService:
        """Delete the open session, and return a new one. Any other may be in play elsewhere."""
        table = self._sessions.start(automatic_name=_("game"))
        self._sessions.delete(self._open_session)
        self._open_session = table.view.session
        return table

    @property
    def _chosen(self) -> SessionSummary | None:
        return self._games[self.query_one(PickList).highlighted or 0] if self._games else None

    @work(exclusive=True, group="load")
    async def _load(self) -> None:
        with self.show_refusals():
            self._games = await self.wait_for_saves(self._sessions.saved_games)
            self.query_one(PickList).show([*map(self._pick, self._games)])
            self._describe_game()

    def _pick(self, game: SessionSummary) -> Pick:
        details = [
            _("mid-hand") if game.mid_hand else "",
            _("open now") if game.name == self._open_session else "",
            table_title(game.table, game.rules),
            date_and_time(game.played_at, self._clock.time()),
        ]
        figure = money(game.bankroll) if game.players is None else _("shared")
        return Pick(game.name, figure, [*filter(None, details)], felt_colour(game.table))


def _summary(game: SessionSummary, now: float) -> str:
    """Return a game's rounds, its result or else its players, and when it was last played."""
    if game.players is None:
        middle = (
            _("{amount} so far").format(amount=money(game.net, signed=True)) if game.net else ""
        )
    else:  # its money is several people's, and their sum would mislead
        middle = ", ".join(map(steady, game.players))
    parts = rounds(game.rounds), middle, date_and_time(game.played_at, now)
    return " · ".join(filter(None, parts))
