"""What a screen may ask of the app."""

from collections.abc import Mapping
from dataclasses import dataclass

from textual.message import Message

from bj_tui.services.table import TableService


@dataclass
class SettingsChanged(Message):
    changes: Mapping[str, object]


@dataclass
class ThemePreviewed(Message):
    theme: str


@dataclass
class TableChosen(Message):
    table: TableService
    go_there: bool = True


class LessonFinished(Message):
    pass
