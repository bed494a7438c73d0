"""What a game is called on screen. A daily challenge's or tournament's own name is for scripts."""

from datetime import date

from bj_tui.game.tournament import Level
from bj_tui.services.view import View
from bj_tui.storage.rows import SavedSession
from bj_tui.wording.language import _
from bj_tui.wording.numbers import day_and_month
from bj_tui.wording.tournament import level_name


def game_title(view: View) -> str:
    """Return the title of the game in view."""
    return _title(view.session, view.day, view.tournament.level if view.tournament else None)


def saved_title(saved: SavedSession, *, is_short: bool = False) -> str:
    """Return the title of a saved game. The short form is for a column of a list."""
    day, tournament = saved.state.setup.day, saved.state.tournament
    level = tournament.level if tournament else None
    if is_short and day:
        return str(day)
    return level_name(level) if is_short and level else _title(saved.name, day, level)


def _title(name: str, day: date | None, level: Level | None) -> str:
    if day:
        return _("Challenge of {day}").format(day=day_and_month(day))
    return _("Tournament ({level})").format(level=level_name(level)) if level else name
