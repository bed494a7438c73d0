"""The messages in which any screen asks the app for something."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from textual.message import Message
from textual.screen import Screen

from bj_tui.refusal import Refusal
from bj_tui.services.table import TableService


@dataclass
class Refused(Message):
    """A request was refused. The app tells the player why, or exits if the game cannot go on."""

    refusal: Refusal


@dataclass
class SettingsChanged(Message):
    """Apply these settings to the open table, and save them."""

    changes: Mapping[str, object]


@dataclass
class ThemePreviewed(Message):
    """Show this theme without changing the setting."""

    theme: str


@dataclass
class TableChosen(Message):
    """Open another table, and go to it.

    The app calls `open`, because that may take the session from the open table, and so must not
    be cancelled with the screen that asked.
    """

    screen: Screen[Any]
    open: Callable[[], TableService]
    then: Callable[[], object] | None = None  # what to do instead of going to the table


class ChipsShown(Message):
    """The rack of chips has appeared. In a small window it takes the place of the moves."""


class LessonFinished(Message):
    """The player has reached the end of the lesson."""
