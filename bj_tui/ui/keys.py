"""Naming keys, and keeping a held or doubled one from spilling into what comes next."""

from textual.events import Key

from bj_tui.storage.settings import Keys
from bj_tui.wording.language import N_, _

CLICK = "click"  # followed by its place, a click passes for a key

_MARKS = {"backspace": "⌫", "left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "Esc"}
_WORDS = {"enter": N_("Enter"), "space": N_("Space"), "delete": N_("Del"), "tab": N_("Tab")}


def key_name(event: Key) -> str:
    """As config.toml names it: letter case makes no difference."""
    plain = event.is_printable and event.key != "space" and "+" not in event.key[1:]
    return event.character.lower() if plain and event.character else event.key


def key_label(name: str) -> str:
    return _(_WORDS[name]) if name in _WORDS else _MARKS.get(name, name)


def command_for(name: str, keys: Keys) -> str | None:
    return next((command for command, names in keys.items() if name in names), None)


class RepeatGuard:
    pause = 0.25  # seconds

    def __init__(self) -> None:
        self._key, self._time, self._blocked = "", 0.0, False

    def admits(self, key: str, time: float) -> bool:
        pause = self.pause * (key == self._key)
        if key.startswith(CLICK) and self._key.startswith(CLICK):
            pause += self.pause  # a double click is slower, and the pointer may slip
        self._blocked = self._blocked and time - self._time < pause
        self._key, self._time = key, time
        return not self._blocked

    def block(self) -> None:
        """Ignore the last key until it has paused."""
        self._blocked = self._key != "escape"
