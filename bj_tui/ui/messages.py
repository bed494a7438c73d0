"""What a screen may ask of the app."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from textual.message import Message

from bj_tui.services.table import TableService
from bj_tui.ui.screen import BaseScreen


@dataclass
class SettingsChanged(Message):
    changes: Mapping[str, object]


@dataclass
class ThemePreviewed(Message):
    theme: str


@dataclass
class TableChosen(Message):
    """The app opens it: that may take the session from the old table, so it cannot be given up."""

    screen: BaseScreen[None]
    open: Callable[[], TableService]
    then: Callable[[], object] | None = None  # in place of going to the table


class LessonFinished(Message):
    pass
