"""Each setting and key, declared once. config.toml and the settings form are built from these."""

import re
from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel, ConfigDict, field_validator

from bj_tui.game.position import Action
from bj_tui.refusal import Reason, Refusal
from bj_tui.storage.lenient import known_key, nearest
from bj_tui.training.counting import SystemName
from bj_tui.training.ramp import DEFAULT_RAMP, Ramp
from bj_tui.training.standard import Standard

ThemeName = Literal["felt", "dark", "light", "high-contrast", "terminal"]


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    language: Literal["auto", "en", "es"] = "auto"
    theme: ThemeName = "felt"
    four_colour_suits: bool = False
    dealing_speed: Literal["slow", "normal", "fast", "none"] = "normal"
    ascii: Literal["auto", "on", "off"] = "auto"
    mouse: bool = True
    show_totals: bool = True
    coach: bool = False
    coach_mode: Literal["advice", "correction"] = "advice"
    standard: Standard = "basic"
    count: bool = False
    count_system: SystemName = "hi-lo"
    count_checks: bool = False
    bet_ramp: str = DEFAULT_RAMP

    @field_validator("bet_ramp")
    @classmethod
    def _readable_ramp(cls, text: str) -> str:
        return str(Ramp.parse(text))


Keys = Mapping[str, tuple[str, ...]]
"""The keys of each command. A printable key goes by its character, in lower case."""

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
}

_RESERVED = {"ctrl+c": "quit", "ctrl+z": "suspend", "ctrl+p": "palette", "escape": "back"}
_NAMED = (
    *("enter", "space", "tab", "backspace", "delete", "insert", "home", "end", "pageup"),
    *("pagedown", "up", "down", "left", "right", "escape", *(f"f{n}" for n in range(1, 13))),
    *(f"ctrl+{letter}" for letter in "abcdefgklnopqrstuvwxyz"),  # the rest are Tab, Enter and so on
)
_ALSO_CALLED = {"return": "enter", "esc": "escape", "del": "delete", "plus": "+", "minus": "-"}


def remapped_keys(typed: Mapping[str, object]) -> Keys:
    keys = dict(DEFAULT_KEYS)
    for text, value in typed.items():
        command = known_key(text, DEFAULT_KEYS)
        names = value if isinstance(value, list) and value else [value]
        keys[command] = tuple(_key_name(command, str(name)) for name in names)
    owners = dict(_RESERVED)
    for command, bound in keys.items():
        if command in map(str, Action) and {"enter", "space"} & set(bound):
            raise Refusal(Reason.KEY_MAY_NOT_PLAY, command=command)
        for key in bound:
            if owners.setdefault(key, command) != command:
                raise Refusal(Reason.KEY_CLASH, key=key, first=owners[key], second=command)
    return keys


def _key_name(command: str, text: str) -> str:
    name = "space" if text == " " else re.sub(r"(?<=ctrl)\s*[+-]\s*", "+", text.strip().lower())
    name = _ALSO_CALLED.get(name, name)
    if name in _NAMED or (len(name) == 1 and name.isprintable()):
        return name
    raise Refusal(Reason.BAD_VALUE, key=command, value=text, nearest=nearest(name, _NAMED))
