"""All that the table's widgets show, as one value."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from bj_tui.game.money import Cents
from bj_tui.services.view import View
from bj_tui.storage.settings import Keys, Settings

if TYPE_CHECKING:
    from bj_tui.training.grading import Advice


class Note(NamedTuple):
    """Shown across the middle of the felt."""

    heading: str
    body: str


class Sitting(NamedTuple):
    """Play since this table was opened, while the coach was on."""

    results: tuple[Cents, ...] = ()
    decisions: int = 0
    mistakes: int = 0


@dataclass(frozen=True)
class Scene:
    view: View
    settings: Settings
    keys: Keys
    dealing: bool = False
    watching: bool = False  # a replay or a drill: no bets are taken
    at_circles: bool = False  # the betting circles have replaced the last round
    spot: int = 1  # the circle that chips go to
    message: str = ""  # said in place of, or before, where the round stands
    refused: bool = False
    news: str = ""  # a shuffle, a peek
    offer: str = ""  # of the lesson
    deal_label: str = ""  # where Enter does something else
    note: Note | None = None
    advice: "Advice | None" = None  # on the decision in view
    advice_due: bool = False
    examined: "Advice | None" = None  # the decision that the coach's panel explains
    ramp_bet: Cents | None = None
    sitting: Sitting = Sitting()  # noqa: RUF009 - immutable
    marked: tuple[str, ...] = ()  # commands that a lesson or a drill points at
