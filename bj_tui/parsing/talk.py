"""What a player says at a shared table. It is only ever text: nothing in it controls a terminal."""

import re
import unicodedata
from enum import StrEnum

from bj_tui.refusal import Reason, Refusal

MAX_MESSAGE = 200  # characters

_BREAKS = re.compile("[\t-\r\x85\u2028\u2029]+")
# The control characters, the marks and controls of text direction, and halves of a character.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f\ud800-\udfff]"
)
_BLANK = {"Zs", "Cf", "Mn", "Me"}


class Phrase(StrEnum):
    """A ready phrase, which each reader sees in their own language. The values are stored."""

    HELLO = "hello"
    GOOD_LUCK = "good_luck"
    NICE_HAND = "nice_hand"
    BAD_LUCK = "bad_luck"
    ONE_MORE = "one_more"
    BACK_SOON = "back_soon"
    THANKS = "thanks"
    GOOD_GAME = "good_game"


def harmless(text: str) -> str:
    """Return the text on one line, without any character that could disturb a terminal."""
    return _UNSAFE.sub("", _BREAKS.sub(" ", text))


def checked_message(text: str) -> str:
    """Return a message as it will be kept. Refuse one that is blank or too long."""
    message = unicodedata.normalize("NFC", harmless(text)).strip()
    if len(message) > MAX_MESSAGE:
        raise Refusal(Reason.MESSAGE_TOO_LONG, limit=MAX_MESSAGE)
    if all(unicodedata.category(character) in _BLANK for character in message):
        raise Refusal(Reason.EMPTY_MESSAGE)
    return message
