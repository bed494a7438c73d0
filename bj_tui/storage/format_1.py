"""Reads format 1's records. They are never rewritten, so this stays for good.

Format 1 had one bankroll, seated a computer as a bet of 0, and kept insurance in two fields.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import BaseModel
from pydantic_core import to_json

from bj_tui.storage.round_records import Round
from bj_tui.storage.session_records import Session

Fields = dict[str, Any]
R = TypeVar("R", bound=BaseModel)

_PLAYER_KEYS = ("bankroll_cents", "net_cents", "rebuys", "rebuy_at", "circles_cents", "hinted")


def is_format_1(fields: object) -> bool:
    """Return whether parsed JSON is a session or a round in format 1, even a faulty one."""
    keys = set(fields) if isinstance(fields, dict) else set()
    return bool(keys & {"bankroll_cents", "circles_cents", "seats_cents"}) and not (
        keys & {"players", "people"}
    )


def read_session(fields: Fields) -> Session:
    """Upgrade a session's fields. Raise ValueError, naming a field, if they are faulty."""
    return _read(Session, _session, fields)


def read_round(fields: Fields) -> Round:
    """Upgrade a round's fields. Raise ValueError, naming a field, if they are faulty."""
    return _read(Round, _round, fields)


def _read(model: type[R], upgrade: Callable[[Fields], Fields], fields: Fields) -> R:
    try:
        return model.model_validate_json(to_json(upgrade(fields)))
    except KeyError as missing:
        raise ValueError(missing.args[0]) from None
    except (TypeError, AttributeError):
        raise ValueError(model.__name__.lower()) from None


def _session(old: Fields) -> Fields:
    player = _pop_all(old, *_PLAYER_KEYS)
    return old | {"players": [player], "round": old.get("round") and _round(old["round"])}


def _round(old: Fields) -> Fields:
    person = _pop_all(old, "bankroll_cents", "rebuy_at", "ramp_bet_cents")
    seats = [{"owner": 0, "bet_cents": bet} if bet else {} for bet in old.pop("seats_cents")]
    if result := old.get("result"):
        net = sum(hand["net_cents"] + hand["insurance_net_cents"] for hand in result["hands"])
        gain = result.pop("bankroll_cents") - person["bankroll_cents"]
        if not net == result.pop("net_cents") == gain:
            raise ValueError("net_cents")
        result["hands"] = [_hand(hand) for hand in result["hands"]]
    return old | {"people": [person], "seats": seats}


def _hand(old: Fields) -> Fields:
    bet, net = old.pop("insurance_cents"), old.pop("insurance_net_cents")
    insurance = {"name": "insurance", "bet_cents": bet, "net_cents": net}
    return old | {"wagers": [insurance] if bet or net else []}


def _pop_all(fields: Fields, *keys: str) -> Fields:
    return {key: fields.pop(key) for key in keys if key in fields}
