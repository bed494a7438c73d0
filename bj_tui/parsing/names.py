"""The names of sessions, tables and players. A name is only data, never a path or markup."""

import unicodedata
from getpass import getuser

from bj_tui.refusal import Reason, Refusal

MAX_NAME = 40

_RESERVED = ("You", "Dealer", "Tú", "Crupier")
_UNSHOWABLE = {"Cc", "Cs", "Zl", "Zp"}
_BLANK = {"Zs", "Cf", "Mn", "Me"}  # not "unassigned": a newer Python may know that character
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def is_control(character: str) -> bool:
    """Return whether a character would disturb a terminal or the direction of its text."""
    return (
        unicodedata.category(character) in _UNSHOWABLE
        or unicodedata.bidirectional(character) in _DIRECTION_CONTROLS
    )


def checked_name(text: str) -> str:
    """Return the name in normal form. Refuse one that is blank, too long or unsafe to show."""
    name = unicodedata.normalize("NFC", text).strip(" ")  # one spelling for what looks the same
    visible = any(unicodedata.category(character) not in _BLANK for character in name[:MAX_NAME])
    if not visible or len(name) > MAX_NAME or any(map(is_control, name)):
        raise Refusal(Reason.BAD_NAME, limit=MAX_NAME)
    return name


def look_alike(first: str, second: str) -> bool:
    """Return whether two names differ only by case, accents, width or invisible characters."""

    def outline(name: str) -> str:
        letters = unicodedata.normalize("NFKD", name).casefold()
        return "".join(each for each in letters if unicodedata.category(each) not in _BLANK)

    return outline(first) == outline(second)


def is_reserved(name: str) -> bool:
    """Return whether a name looks like the table's word for the viewer or the dealer."""
    return any(look_alike(name, word) for word in _RESERVED)


def login_name() -> str:
    """Return the account's name, which is a player's default name at a shared table."""
    try:
        return getuser()
    except (KeyError, OSError):  # an account with no name, as in some containers
        return "host"


def unused_name(wanted: str, taken: set[str]) -> str:
    """Return `wanted` if it is free, or else the first free one of "wanted-2", "wanted-3"..."""
    name, number = wanted, 1
    while name in taken:
        number += 1
        name = f"{wanted[: MAX_NAME - 6]}-{number}"
    return name
