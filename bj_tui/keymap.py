"""The commands that have keys, and how `[keys]` in config.toml changes them."""

import re
from collections.abc import Mapping

from bj_tui.game.position import Action
from bj_tui.parsing.fields import known_key, nearest
from bj_tui.refusal import Reason, Refusal

Keys = Mapping[str, tuple[str, ...]]
"""The keys of each command. A printable key is named by its character, in lower case."""

DEFAULT_KEYS: Keys = {
    "deal": ("enter", "space"),
    "hit": ("h",),
    "stand": ("s",),
    "double": ("d",),
    "split": ("p",),
    "surrender": ("r",),
    "insure": ("i",),
    "decline": ("n",),
    "chip_1": ("1",),
    "chip_5": ("2",),
    "chip_25": ("3",),
    "chip_100": ("4",),
    "chip_500": ("5",),
    "more": ("+", "up", "="),
    "less": ("-", "down"),
    "type_bet": ("b",),
    "clear": ("backspace", "delete"),
    "left": ("left",),
    "right": ("right",),
    "coach": ("c",),
    "count": ("k",),
    "train": ("t",),
    "review": ("v",),
    "menu": ("m",),
    "chart": ("g",),
    "learn": ("l",),
    "help": ("?",),
    "quit": ("q",),
    "hint": ("a",),
    "explain": ("e",),
    "double_bet": ("x",),
    "undo": ("u",),
    "max_bet": ("z",),
    "every_spot": ("*",),
    "insure_all": ("y",),
    "decline_all": ("o",),
    "repaint": ("ctrl+l",),
    "side_bets": ("j",),
    "watch": ("w",),
    "watch_on": ("f",),
    "say": ("/",),
    "tournament": ("!",),
}

# These were added after format 1. If config.toml uses one of their default keys for another
# command, they lose that key instead of clashing.
_NEWER_COMMANDS = (
    *("hint", "explain", "double_bet", "undo", "max_bet", "every_spot"),
    *("insure_all", "decline_all", "repaint", "side_bets", "watch", "watch_on", "say"),
    "tournament",
)

MOVES = (*map(str, Action), "insure_all", "decline_all")
"""The commands that play a hand. Enter and Space, which deal, may not be bound to them."""

_RESERVED = {"ctrl+c": "quit", "ctrl+z": "suspend", "ctrl+p": "palette", "escape": "back"}
_KEY_NAMES = (
    *("enter", "space", "tab", "backspace", "delete", "insert", "home", "end", "pageup"),
    *("pagedown", "up", "down", "left", "right", "escape", *(f"f{n}" for n in range(1, 13))),
    # A terminal sends ctrl+h, i, j and m as Backspace, Tab and Enter.
    *(f"ctrl+{letter}" for letter in "abcdefgklnopqrstuvwxyz"),
)
_KEY_ALIASES = {"return": "enter", "esc": "escape", "del": "delete", "plus": "+", "minus": "-"}


def remapped_keys(typed: Mapping[str, object]) -> Keys:
    """Return the default keys with the changes from `[keys]`. Refuse a clash or an unknown name."""
    chosen: dict[str, tuple[str, ...]] = {}
    for text, value in typed.items():
        command = known_key(text, DEFAULT_KEYS)
        names = value if isinstance(value, list) and value else [value]
        chosen[command] = tuple(_key_name(command, str(name)) for name in names)
    keys, taken = dict(DEFAULT_KEYS), {key for bound in chosen.values() for key in bound}
    for command in _NEWER_COMMANDS:
        keys[command] = tuple(key for key in keys[command] if key not in taken)
    keys |= chosen
    command_of = dict(_RESERVED)
    for command, bound in keys.items():
        if command in MOVES and {"enter", "space"} & set(bound):
            raise Refusal(Reason.KEY_MAY_NOT_PLAY, command=command)
        for key in bound:
            if command_of.setdefault(key, command) != command:
                raise Refusal(Reason.KEY_CLASH, key=key, first=command_of[key], second=command)
    return keys


def _key_name(command: str, text: str) -> str:
    """Return the standard name of a key as it was typed: "Ctrl - L" is "ctrl+l"."""
    name = "space" if text == " " else re.sub(r"(?<=ctrl)\s*[+-]\s*", "+", text.strip().lower())
    name = _KEY_ALIASES.get(name, name)
    if name in _KEY_NAMES or (len(name) == 1 and name.isprintable()):
        return name
    raise Refusal(Reason.BAD_VALUE, key=command, value=text, nearest=nearest(name, _KEY_NAMES))
