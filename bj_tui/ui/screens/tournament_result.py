"""The end of a tournament: the cup, the places, a plot of the chips, and what to play next."""

from functools import partial
from itertools import pairwise

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widgets import Button

from bj_tui.game.tournament import Level
from bj_tui.services.sessions import Sessions
from bj_tui.services.tournaments import Tournaments
from bj_tui.services.view import TournamentState, View
from bj_tui.ui.input.keys import command
from bj_tui.ui.messages import TableChosen
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.themes import STYLES
from bj_tui.ui.widgets.podium import ChipsPlot, Podium, ResultFelt
from bj_tui.wording import tournament as words
from bj_tui.wording.language import N_, _

_FOCUS_SECONDS = 1  # it opens by itself, so an Enter that was meant for the table must not close it


class ResultScreen(TitledScreen):
    """Shows how a tournament among friends ended, and leads back to their table."""

    CSS_PATH = [*TitledScreen.CSS_PATH, STYLES / "tournament.tcss"]
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("left", "app.focus_previous", show=False),
        Binding("right", "app.focus_next", show=False),
        command("review", "app.open('review')", N_("Review"), show=True),
    ]

    def __init__(self, view: View) -> None:
        super().__init__()
        assert view.tournament
        self._view, self._tournament = view, view.tournament

    def heading(self) -> tuple[str, str]:
        shared = self._view.shared
        remark = words.winners(shared.winners) if shared else _("Result")
        return words.level_name(self._tournament.level), remark

    def body(self) -> ComposeResult:
        yield ResultFelt(Podium(self._tournament), ChipsPlot(self._tournament), id="result")
        yield HorizontalGroup(*self.buttons(), classes="main-buttons")
        self.set_timer(_FOCUS_SECONDS, self._focus_first_button)

    def buttons(self) -> list[Button]:
        """Return the ways to go on, the suggested one first."""
        return [
            Button(_("To the table"), id="back", action="app.table"),
            Button(_("Play again"), id="again", action="app.open('tournament')"),
        ]

    def _focus_first_button(self) -> None:
        if self.focused is None:
            self.focus_next()


class SoloResultScreen(ResultScreen):
    """Offers another tournament. Leaving it opens the player's own game."""

    BINDINGS = [Binding("escape", "leave", N_("Back to your game"))]

    def __init__(self, view: View, tournaments: Tournaments, sessions: Sessions) -> None:
        super().__init__(view)
        self._tournaments, self._sessions = tournaments, sessions

    def buttons(self) -> list[Button]:
        level, harder = self._tournament.level, _next_level(self._tournament)
        buttons = [Button(_("Play again"), id="again", action=f"screen.play('{level}')")]
        if harder:
            label = _("Next: {level}").format(level=words.level_name(harder))
            return [Button(label, id="harder", action=f"screen.play('{harder}')"), *buttons]
        return [
            *buttons,
            Button(_("Other levels"), id="other-levels", action="app.open('tournament')"),
        ]

    def action_play(self, level: str) -> None:
        rounds = self._tournament.scoreboard.rounds
        self.post_message(TableChosen(self, partial(self._tournaments.start, Level(level), rounds)))

    def action_leave(self) -> None:
        self.post_message(TableChosen(self, partial(self._sessions.open, contests_too=False)))


def _next_level(tournament: TournamentState) -> Level | None:
    """Return the level after this one, if there is one and the player has won this."""
    assert tournament.own
    following = dict(pairwise(Level))
    return (
        following.get(tournament.level) if tournament.level and tournament.own.place == 1 else None
    )
