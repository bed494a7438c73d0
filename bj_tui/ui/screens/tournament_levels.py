"""Choosing a tournament against the computer: one of three levels, or the unfinished one."""

from functools import partial

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, HorizontalGroup
from textual.content import Content
from textual.widgets import Button, Static

from bj_tui.game.tournament import DEFAULT_ROUNDS, OPPONENTS, Level
from bj_tui.services.tournaments import LevelRecord, Tournaments
from bj_tui.ui.art.cup import draw_cup
from bj_tui.ui.entrant_colours import LEVEL_FELTS, OPPONENT_INKS, cup_ink
from bj_tui.ui.messages import TableChosen
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.themes import STYLES
from bj_tui.ui.widgets.tiles import Tile, TileFace
from bj_tui.wording import tournament as words
from bj_tui.wording.language import _


class LevelTile(Tile):
    """A level. One click chooses it and shows its opponents, and another plays it."""

    FOCUS_ON_CLICK = False

    def __init__(self, level: Level) -> None:
        super().__init__(_face(level, None))
        self.level = level

    async def on_click(self, event: events.Click) -> None:  # type: ignore[override]
        if not self.has_focus:
            event.prevent_default()
            self.focus()


class LevelsScreen(TitledScreen):
    """Shows each level with its opponents and the cups won there, and starts or resumes one."""

    CSS_PATH = [*TitledScreen.CSS_PATH, STYLES / "tournament.tcss"]
    AUTO_FOCUS = "#to-open"
    BINDINGS = [
        Binding("left,up", "app.focus_previous", show=False),
        Binding("right,down", "app.focus_next", show=False),
    ]

    def __init__(self, tournaments: Tournaments) -> None:
        super().__init__()
        self._tournaments, self._level = tournaments, Level.OPEN

    def heading(self) -> tuple[str, str]:
        return _("Tournament"), _("{count} rounds. The most chips wins.").format(
            count=DEFAULT_ROUNDS
        )

    def body(self) -> ComposeResult:
        yield Container(*map(LevelTile, Level), id="levels")
        yield Container(Static(id="styles"), id="opponents")
        with HorizontalGroup(classes="main-buttons"):
            yield Button(id="resume", action="screen.resume")
            yield Button(_("Play"), id="start", action="screen.play", classes="-suggested")
        self.call_next(self._load_record)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if isinstance(event.widget, LevelTile):
            self._choose(event.widget.level)

    def action_play(self) -> None:
        self.post_message(TableChosen(self, partial(self._tournaments.start, self._level)))

    def action_resume(self) -> None:
        self.post_message(TableChosen(self, self._tournaments.open))

    def _choose(self, level: Level) -> None:
        self._level = level
        lines = (
            Content.assemble(
                (words.opponent_name(each), f"bold ${OPPONENT_INKS[each]}"),
                f" {words.opponent_style(each)}",
            )
            for each in OPPONENTS[level]
        )
        self.query_one("#styles", Static).update(Content("\n").join(lines))
        label = _("Play: {level}").format(level=words.level_name(level))
        self.query_one("#start", Button).label = label

    @work(exclusive=True, group="load")
    async def _load_record(self) -> None:
        self._choose(self._level)
        with self.show_refusals():
            record = await self.wait_for_saves(self._tournaments.record)
            for tile in self.query(LevelTile):
                tile.show(_face(tile.level, record.levels[tile.level]))
            if self._level is Level.OPEN:  # else the player has chosen already
                self.query_one(f"#to-{record.next_level}").focus()
            if unfinished := record.unfinished:
                self.query_one("#start").remove_class("-suggested")
                resume = self.query_one("#resume", Button)
                resume.label = _("Resume round {number}").format(number=unfinished.round)
                resume.display = True
                resume.focus()


def _face(level: Level, record: LevelRecord | None) -> TileFace:
    status = "" if record is None else _("Not won yet")
    if record and record.cups:
        status = _("Won {cups} of {count}").format(cups=record.cups, count=record.played)
    details = [", ".join(map(words.opponent_name, OPPONENTS[level]))]
    if record and record.cups > record.unaided_cups:
        details.append(_("{count} without help").format(count=record.unaided_cups))
    return TileFace(
        name=level,
        action="screen.play",
        felt=LEVEL_FELTS[level],
        art=partial(draw_cup, ink=cup_ink(level)),
        title=words.level_name(level),
        details=details,
        status=status,
        purpose="",
    )
