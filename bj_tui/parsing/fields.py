"""Reading loosely typed keys and values into the fields of a pydantic model."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, BeforeValidator, Field, TypeAdapter, ValidationError

from bj_tui.game.rules import Rules
from bj_tui.game.side_bets import SIDE_BETS, USUAL_SIDE_BETS
from bj_tui.parsing.amounts import decimal_number, whole_number
from bj_tui.parsing.shorthand import SHORTHAND
from bj_tui.refusal import Cause, Reason, Refusal

Model = type[BaseModel]

RULE_WORDS = (*Rules.model_fields, *SHORTHAND, "cut")

_YES_NO_MEANINGS = {
    **dict.fromkeys(("true", "yes", "y", "on", "1", "si", "sí"), (True, "on", "late")),
    **dict.fromkeys(("false", "no", "n", "off", "0", "none"), (False, "off", "none")),
}
_ALIASES = {"lang": "language", "fourcolorsuits": "fourcoloursuits", "speed": "dealingspeed"}
_SIDE_BET_ALIASES = {"pp": "perfect-pairs", "paresperfectos": "perfect-pairs", "ll": "lucky-ladies"}
_MOST_CHOICES = 10


def fold(name: str) -> str:
    """Return a name in a form that ignores case, dashes, underscores and spaces."""
    return re.sub(r"[\s_-]+", "", name.casefold())


def nearest(text: str, choices: Iterable[str]) -> str | None:
    """Return the choice that the text is probably a misspelling of, or None if none is close."""
    folded = {fold(choice): choice for choice in choices}
    matches = get_close_matches(fold(text)[:80], folded, n=1)
    return folded[matches[0]] if matches else None


def known_key(text: str, keys: Iterable[str]) -> str:
    """Return the key that the text names. Refuse an unknown one, with a suggestion."""
    folded = _by_folded_name(names := tuple(keys))
    if key := folded.get(_ALIASES.get(fold(text), fold(text))):
        return key
    guess = nearest(text, names)
    raise Refusal(Reason.UNKNOWN_KEY, key=text, nearest=guess, choices=None if guess else names)


def bounds(model: Model, key: str) -> tuple[Any, Any]:
    """Return the lowest and the highest value of a numeric field."""
    low, high = model.model_fields[key].metadata
    return low.ge, high.le


def choices(model: Model, key: str) -> tuple[Any, ...]:
    """Return every value that a field can take, or nothing if there are too many to list."""
    kind = model.model_fields[key].annotation
    if kind is bool:
        return (True, False)
    if kind is int:
        low, high = bounds(model, key)
        return tuple(range(low, high + 1)) if high - low < _MOST_CHOICES else ()
    return get_args(kind)


def read_fields(model: Model, typed: Iterable[tuple[str, object]]) -> dict[str, Any]:
    """Read typed (key, value) pairs into values by field name. Refuse keys that disagree.

    For `Rules`, shorthand such as "h17" and the key "cut" are accepted too. Pass the result to
    `Rules.but`.
    """
    values: dict[str, Any] = {}
    implied = {}
    for text, value in typed:
        key, meant = _read_rule(text, value) if model is Rules else _read_pair(model, text, value)
        if values.setdefault(key, meant) != meant:
            raise Refusal(Reason.REPEATED_KEY, key=key)
        if fold(text) == "enhc" and not meant:  # `meant` is hole_card, which late surrender needs
            implied["surrender"] = "none"
    if {"cut", "penetration"} <= values.keys():
        raise Refusal(Reason.REPEATED_KEY, Cause.ALSO_AS_CUT, key="penetration")
    return implied | values


def read_field(model: Model, key: str, value: object) -> Any:
    """Read a typed value for one field of the model, or refuse it."""
    kind, text = model.model_fields[key].annotation, _unquoted(value)
    if key == "side_bets":
        return _side_bets(text)
    if kind is str:
        return getattr(model.model_validate({key: text}), key)
    if kind in (int, float):
        return number_within(key, text, *bounds(model, key))
    return _one_of(key, text, choices(model, key))


def side_bet_called(text: str, offered: Collection[str] = ()) -> str:
    """Return the name of the side bet that the text means, or else the text itself.

    "21+3" also means another pay table of that bet, if only that one is `offered`.
    """
    names = {fold(name): name for name in SIDE_BETS} | _SIDE_BET_ALIASES
    name = names.get(fold(text), text)
    if name in offered or name not in USUAL_SIDE_BETS:
        return name
    return next((other for other in offered if other.startswith(f"{name}-")), name)


def number_within(key: str, text: str, low: float, high: float) -> Any:
    """Read a number from `low` to `high`, or refuse it.

    It must be whole, unless `high` is below 1. Then it is a share: "0.75", "75%" or "3/4".
    """
    try:
        return _number_validator(low, high).validate_python(text)
    except ValidationError:
        pass
    cause = likely = None
    if high >= 1 and whole_number(text.removeprefix("-")) is None:
        cause = Cause.NOT_WHOLE
    elif high < 1 and (number := decimal_number(text)) and "%" not in text:
        cause = Cause.IN_DECKS if 1 <= number <= bounds(Rules, "decks")[1] else None
        likely = f"{number:g}%" if 10 <= number <= 100 * high else None
    raise Refusal(Reason.BAD_VALUE, cause, key=key, value=text, low=low, high=high, nearest=likely)


def _read_pair(model: Model, text: str, value: object) -> tuple[str, Any]:
    key = known_key(text, model.model_fields)
    return key, read_field(model, key, value)


def _read_rule(text: str, value: object) -> tuple[str, Any]:
    word = known_key(text, RULE_WORDS)
    if word in SHORTHAND:
        key, with_it, against_it = SHORTHAND[word]
        answers = (True,) if against_it is None else (True, False)
        return key, with_it if _one_of(word, _unquoted(value), answers) else against_it
    if word != "cut":
        return _read_pair(Rules, word, value)
    if (decks := decimal_number(_unquoted(value))) is None or "%" in str(value):
        raise Refusal(Reason.BAD_VALUE, Cause.IN_DECKS, key=word, value=value)
    return word, round(decks, 6)  # as `Rules.cut` does


def _side_bets(text: str) -> tuple[str, ...]:
    """Read side bets from a TOML list, from names with separators, or from "all" or "none"."""
    longest_first = sorted(map(fold, SIDE_BETS), key=len, reverse=True)  # "21+3" begins another
    names = re.compile("|".join(map(re.escape, longest_first)))
    found = set(names.findall(fold(text)))
    named = tuple(name for name in SIDE_BETS if fold(name) in found)
    rest = re.sub(r"[][(),;'\"]", "", names.sub("", fold(text)))
    if not rest or (not named and False in _YES_NO_MEANINGS.get(rest, ())):
        return named
    if not named and (rest == "all" or True in _YES_NO_MEANINGS.get(rest, ())):
        return USUAL_SIDE_BETS
    hints = {"choices": (*SIDE_BETS, "none"), "nearest": nearest(rest, SIDE_BETS)}
    raise Refusal(Reason.BAD_VALUE, key="side_bets", value=text, **hints)


def _one_of(key: str, text: str, options: tuple[Any, ...]) -> Any:
    try:
        return _choice_validator(options).validate_python(text)
    except ValidationError:
        names = [str(option).lower() for option in options]
        raise Refusal(
            Reason.BAD_VALUE, key=key, value=text, choices=names, nearest=nearest(text, names)
        ) from None


def _padded_whole_number(text: str) -> int | None:
    """Read a whole number, and also one such as "0,500", which release 1 took for 500."""
    if re.fullmatch(r"0[0-9]{0,2}(?:[,_][0-9]{3}){1,9}", text):
        return int(re.sub("[,_]", "", text))
    return whole_number(text)


@cache
def _number_validator(low: float, high: float) -> TypeAdapter[Any]:
    kind, read = (float, decimal_number) if high < 1 else (int, _padded_whole_number)
    lenient: Any = Annotated[kind, Field(ge=low, le=high), BeforeValidator(read)]
    return TypeAdapter(lenient)


@cache
def _choice_validator(options: tuple[Any, ...]) -> TypeAdapter[Any]:
    spellings = {
        word: each for word, meant in _YES_NO_MEANINGS.items() for each in options if each in meant
    }
    spellings |= {_spelling(str(option)): option for option in options}
    read = BeforeValidator(lambda text: spellings.get(_spelling(text)))
    lenient: Any = Annotated[Literal[options], read]
    return TypeAdapter(lenient)


def _spelling(text: str) -> str:
    """Return a choice in a form in which "6 to 5", "6/5" and "6:5" are the same."""
    return fold(re.sub(r"(?<=\d)\s*(?:to|a|[:/–-])\s*(?=\d)", ":", text.casefold()))


def _unquoted(value: object) -> str:
    return str(value).strip().strip("\"'“”").strip()


@cache
def _by_folded_name(keys: tuple[str, ...]) -> dict[str, str]:
    return {fold(key): key for key in keys}
