"""Builds Textual's bindings from the commands in `keymap`, and names keys for the screen."""

from collections.abc import Iterable

from textual.binding import Binding, Keymap

from bj_tui.keymap import DEFAULT_KEYS, MOVES, Keys
from bj_tui.ui.compat import character_of
from bj_tui.wording.language import N_, _

_NO_KEY = "no_key_"  # for a command whose key the player has given to another
_MARKS = {"backspace": "⌫", "left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "Esc"}
_WORDS = {"enter": N_("Enter"), "space": N_("Space"), "delete": N_("Del"), "tab": N_("Tab")}


def command(
    name: str, action: str, description: str = "", *, show: bool = False, priority: bool = False
) -> Binding:
    """Return the binding of a command, which `[keys]` in config.toml can change."""
    keys = _listed(DEFAULT_KEYS[name])
    return Binding(keys, action, description, show=show, priority=priority, id=name)


def letter(key: str, action: str, description: str) -> Binding:
    """Return the binding of a screen's own key, which its footer lists."""
    return Binding(_listed([key]), action, description)


def keymap_of(keys: Keys) -> Keymap:
    """Return a keymap of the changed keys only, because Textual applies it on every key."""
    changed = (name for name in keys if keys[name] != DEFAULT_KEYS[name])
    return {name: _listed(keys[name]) or _NO_KEY + name for name in changed}


def playing_keys(keys: Keys) -> set[str]:
    """Return the keys that deal or make a move, neither of which can be undone."""
    return {key for name in ("deal", "watch", "watch_on", *MOVES) for key in keys[name]}


def name_of(key: str) -> str:
    """Return the name that config.toml has for one of Textual's keys."""
    character = character_of(key)
    return character.lower() if character and character.isprintable() and key != "space" else key


def label_of(name: str) -> str:
    """Return how a key is written on the screen."""
    if name in _WORDS:
        return _(_WORDS[name])
    if name.startswith(_NO_KEY):
        return ""
    return name.upper() if len(name) == 1 else _MARKS.get(name, name)


def key_for(name: str, keys: Keys) -> str:
    """Return the label of a command's first key, or nothing if it has no key."""
    return label_of(keys[name][0]) if keys[name] else ""


def _listed(keys: Iterable[str]) -> str:
    """Return the keys as a binding lists them, with each letter in both cases."""
    cases = (case for key in keys for case in ((key, key.upper()) if len(key) == 1 else (key,)))
    return ",".join("comma" if key == "," else key for key in dict.fromkeys(cases))
