"""Reads keys and values as a hurried hand types them, guided by a pydantic model's own fields."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, get_args

from pydantic import BaseModel

from bj_tui.game.money import DOLLAR, parse_dollars
from bj_tui.refusal import Reason, Refusal

Model = type[BaseModel]

_YES = {"true", "yes", "y", "on", "1", "si", "sí"}
_NO = {"false", "no", "n", "off", "0"}
_MEANS_YES, _MEANS_NO = (True, "on", "late"), (False, "off", "none")
_ALIASES = {"lang": "language", "fourcolorsuits": "fourcoloursuits", "speed": "dealingspeed"}
_POWERS = str.maketrans({"k": "e3", "m": "e6"})
_FEW = 10


def fold(name: str) -> str:
    """A form in which case, dashes and spaces make no difference."""
    return re.sub(r"[\s_-]+", "", name.casefold())


def nearest(text: str, choices: Iterable[str], likeness: float = 0.4) -> str | None:
    from difflib import get_close_matches

    folded = {fold(choice): choice for choice in choices}
    matches = get_close_matches(fold(text)[:80], folded, n=1, cutoff=likeness)
    return folded[matches[0]] if matches else None


def known_key(text: str, keys: Iterable[str]) -> str:
    folded = {fold(key): key for key in keys}
    if key := folded.get(_ALIASES.get(fold(text), fold(text))):
        return key
    raise Refusal(Reason.UNKNOWN_KEY, key=text, nearest=nearest(text, folded.values(), likeness=0))


def bounds(model: Model, key: str) -> tuple[Any, Any]:
    low, high = model.model_fields[key].metadata
    return low.ge, high.le


def choices(model: Model, key: str) -> tuple[Any, ...]:
    """Every value that a field can take; nothing if there are too many to list."""
    kind = model.model_fields[key].annotation
    if kind is bool:
        return (True, False)
    if kind is int:
        low, high = bounds(model, key)
        return tuple(range(low, high + 1)) if high - low < _FEW else ()
    return get_args(kind)


def read_fields(model: Model, typed: Iterable[tuple[str, object]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for text, value in typed:
        key = known_key(text, model.model_fields)
        meant = read_field(model, key, value)
        if values.setdefault(key, meant) != meant:
            raise Refusal(Reason.REPEATED_KEY, key=key)
    return values


def read_field(model: Model, key: str, value: object) -> Any:
    kind = model.model_fields[key].annotation
    text = str(value).strip().strip("\"'“”").strip()
    if kind is str:
        return getattr(model.model_validate({key: text}), key)
    if kind in (int, float):
        return number_within(key, text, *bounds(model, key))
    return _one_of(key, text, choices(model, key))


def number_within(key: str, text: str, low: float, high: float) -> Any:
    """A whole number, or a share ("0.75", "75%", "3/4") where `high` is a fraction."""
    number = _share(text) if high < 1 else _whole(text)
    if number is not None and low <= number <= high:
        return number
    if number is not None and high < 1 and 1 < number <= high * 100:
        guess: object = f"{number:g}%"
    elif re.fullmatch(r"[0-9]{1,3}(\.[0-9]{3})+", text) and high >= 1000:
        guess = text.replace(".", "")
    else:
        guess = None if number is None else min(max(number, low), high)
    raise Refusal(Reason.BAD_VALUE, key=key, value=text, low=low, high=high, nearest=guess)


def _whole(text: str) -> int | None:
    if re.fullmatch(r"[+-]?[0-9]{1,30}", text):
        return int(text)
    if re.fullmatch(r"[0-9]{1,3}([,_][0-9]{3}){1,9}", text):
        return int(re.sub("[,_]", "", text))
    if power := re.fullmatch(r"([0-9]{1,3})e([0-9]{1,2})", text.lower().translate(_POWERS)):
        return int(power[1] + "0" * int(power[2]))
    with suppress(Refusal):
        return parse_dollars(text) // DOLLAR
    return None


def _share(text: str) -> float | None:
    digits = r"([0-9]{0,9}[.,]?[0-9]{1,20})"
    if not (match := re.fullmatch(rf"{digits}\s*(%|/\s*[1-9][0-9]{{0,3}})?", text)):
        return None
    whole = 100 if match[2] == "%" else int((match[2] or "/1")[1:])
    return round(float(match[1].replace(",", ".")) / whole, 12)


def _one_of(key: str, text: str, options: tuple[Any, ...]) -> Any:
    def canonical(words: str) -> str:  # "6 to 5", "6/5" and "6:5" are one
        return fold(re.sub(r"(?<=\d)\s*(?:to|a|[:/–-])\s*(?=\d)", ":", words.casefold()))

    said = canonical(text)
    implied = _MEANS_YES if said in _YES else _MEANS_NO if said in _NO else ()
    for option in options:
        if canonical(str(option)) == said or option in implied:
            return option
    names = [str(option).lower() for option in options]
    raise Refusal(
        Reason.BAD_VALUE, key=key, value=text, choices=names, nearest=nearest(text, names)
    )
