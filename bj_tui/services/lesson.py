"""The lesson: a guided game on stacked cards at the classic table, which is never saved."""

from contextlib import suppress
from enum import Enum, auto

from bj_tui.game.cards import parse_cards
from bj_tui.refusal import Refusal
from bj_tui.services.context import Context
from bj_tui.services.sessions import SessionOptions, new_state
from bj_tui.services.store import MemoryStore
from bj_tui.services.table import TableService
from bj_tui.services.view import View
from bj_tui.settings import Settings
from bj_tui.storage.drill_progress import load_progress, update_progress
from bj_tui.storage.saves import Saves
from bj_tui.training.schedule import DrillRun, Progress

_PROGRESS_KEY = "lesson"  # finishing the lesson is saved with the drills' progress
_CARDS = """
    5c 9d 7h Ks 8s
    9h Kc 4d Qs Jd
    Ad 9c 6s Th 3c
    As 7c Kh Qc
    6d 5s 5h Tc 9s 8h
    8c 6h 8d Js Qh 9h 7s
    Td Ac 9c Kd
    Th Qs 6c Qd
"""


class LessonStep(Enum):
    """The steps of the lesson, in order."""

    WELCOME = auto()
    BET_PLACED = auto()
    HIT = auto()
    STAND = auto()
    FIRST_WIN = auto()
    RISK = auto()
    BUST = auto()
    SOFT = auto()
    SOFT_20 = auto()
    SOFT_WIN = auto()
    BLACKJACK = auto()
    DOUBLE = auto()
    DOUBLED = auto()
    SPLIT = auto()
    FIRST_HALF = auto()
    SECOND_HALF = auto()
    SPLIT_WON = auto()
    INSURANCE = auto()
    INSURED = auto()
    SURRENDER = auto()
    DONE = auto()


_MOVES = {
    LessonStep.WELCOME: ("chip_25",),
    LessonStep.HIT: ("hit",),
    LessonStep.RISK: ("hit",),
    LessonStep.SOFT: ("hit",),
    LessonStep.SOFT_20: ("stand",),
    LessonStep.STAND: ("stand",),
    LessonStep.DOUBLE: ("double",),
    LessonStep.SPLIT: ("split",),
    LessonStep.FIRST_HALF: ("stand",),
    LessonStep.SECOND_HALF: ("stand",),
    LessonStep.INSURANCE: ("insure", "decline"),
    LessonStep.SURRENDER: ("surrender",),
    LessonStep.DONE: ("deal", "coach"),
}


def moves_for(step: LessonStep) -> tuple[str, ...]:
    """Return the commands with which the player may go on from this step."""
    return _MOVES.get(step, ("deal",))


def lesson_table(context: Context, settings: Settings, title: str) -> TableService:
    """Return a table with the lesson's cards stacked."""
    state = new_state(context.preferences, SessionOptions(cards=parse_cards(_CARDS), seed=0))
    return TableService(MemoryStore(title, state), settings, context.strategy, context.clock)


def is_due(saves: Saves, view: View) -> bool:
    """Return whether to offer the lesson: the player has never played, or been through it."""
    if view.round or view.shared or len(saves.names()) > 1:
        return False
    return not load_progress(saves, _PROGRESS_KEY).runs


def finish(saves: Saves) -> None:
    """Record that the player has been through the lesson, so that it is not offered again."""
    done = Progress(runs=(DrillRun(started=saves.clock.time(), mode=""),))
    with suppress(Refusal):  # at worst the lesson is offered again
        update_progress(saves, _PROGRESS_KEY, lambda _before: done)
