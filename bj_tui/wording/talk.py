"""The words of talk at a shared table: the ready phrases, and what each message says."""

from bj_tui.parsing.talk import Phrase
from bj_tui.services.view import View
from bj_tui.storage.talk_records import TalkRecord
from bj_tui.wording.language import N_, _

PHRASES = {
    Phrase.HELLO: N_("Hello!"),
    Phrase.GOOD_LUCK: N_("Good luck!"),
    Phrase.NICE_HAND: N_("Nice hand!"),
    Phrase.BAD_LUCK: N_("Bad luck!"),
    Phrase.ONE_MORE: N_("One more?"),
    Phrase.BACK_SOON: N_("Back soon"),
    Phrase.THANKS: N_("Thanks!"),
    Phrase.GOOD_GAME: N_("Good game!"),
}


def text_of(message: TalkRecord) -> str:
    """Return what was typed, or else the ready phrase in the reader's language."""
    return _(PHRASES[message.phrase]) if message.phrase else message.text


def said(message: TalkRecord) -> str:
    """Return a message as a sentence that cannot be taken for one of the dealer's."""
    return _("{name} says: {text}").format(name=message.name, text=text_of(message))


def new_messages(before: View, after: View) -> list[TalkRecord]:
    """Return what has been said between two views of a table."""
    heard = {(each.number, each.at) for each in before.messages}  # numbers repeat after a repair
    return [each for each in after.messages if (each.number, each.at) not in heard]
