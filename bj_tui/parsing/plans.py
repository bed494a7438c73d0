"""Reading the figures that the simulator's planner asks for. `key` names one in a refusal."""

import re
from typing import get_args

from bj_tui.parsing.amounts import decimal_number, whole_number
from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.simulation.plan import DeckEstimate
from bj_tui.training.ramp import MAX_COUNT, Spread

_LEAST_RISK, _MOST_RISK = 0.0001, 0.99
_LEAST_HOURS, _MOST_HOURS = 0.1, 100_000
_SPREAD_WORD = re.compile(
    r"(?<![^\s,])(?:spread ?= ?(\S+)|(\$?[0-9]+[-–]\$?[0-9][0-9,]*)(?!\S))", re.IGNORECASE
)


def read_risk(key: str, text: str) -> float:
    """Read a risk of ruin such as "5%", "0.05" or "5", and return it as a share."""
    share = decimal_number(text.strip()) or 0
    if share >= 1 and "%" not in text:
        share /= 100
    if not _LEAST_RISK <= share <= _MOST_RISK:
        low, high = (f"{100 * end:g}%" for end in (_LEAST_RISK, _MOST_RISK))
        raise Refusal(Reason.BAD_VALUE, key=key, value=text, low=low, high=high)
    return share


def read_hours(key: str, text: str) -> float:
    """Read a number of hours, such as "20", "2.5" or "20 h"."""
    typed = re.sub(r"\s*(h|hrs?|hours?|horas?)$", "", text.strip().lower())
    hours = whole_number(typed) or decimal_number(typed) or 0
    if not _LEAST_HOURS <= hours <= _MOST_HOURS:
        raise Refusal(Reason.BAD_VALUE, key=key, value=text, low=_LEAST_HOURS, high=_MOST_HOURS)
    return hours


def read_whole_count(key: str, text: str) -> int:
    """Read a card count that must be whole, such as "+2" or "-4"."""
    match = re.fullmatch(r"([+-]?) ?([0-9]{1,9})(?:[.,]0)?", re.sub("[−–]", "-", text.strip()))
    if not match or int(match[2]) > MAX_COUNT:
        cause = None if match else Cause.NOT_WHOLE
        raise Refusal(Reason.BAD_VALUE, cause, key=key, value=text, low=-MAX_COUNT, high=MAX_COUNT)
    return int(match[1] + match[2])


def read_estimate(key: str, text: str) -> DeckEstimate:
    """Read how finely the decks left are judged: "exact", "half" or "whole"."""
    names: tuple[DeckEstimate, ...] = get_args(DeckEstimate)
    for name in names:
        if name == text.strip().lower():
            return name
    raise Refusal(Reason.BAD_VALUE, key=key, value=text, choices=names)


def split_off_spread(text: str) -> tuple[str, Spread | None]:
    """Split "downtown 1-8" or "h17 spread=$25-$200" into the rest of the text and its spread."""
    if not (match := _SPREAD_WORD.search(text)) or text[: match.start()].rstrip()[-1:] == "=":
        return text, None
    rest = f"{text[: match.start()].rstrip(', ')} {text[match.end() :].lstrip(', ')}"
    return rest.strip(), Spread.parse((match[1] or match[2]).rstrip(","))
