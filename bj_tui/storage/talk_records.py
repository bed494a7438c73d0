"""What has been said at a shared table, in the save format."""

from typing import Annotated

from pydantic import AfterValidator, Field, FiniteFloat

from bj_tui.parsing.talk import MAX_MESSAGE, Phrase, harmless
from bj_tui.storage.records import Amount, Name, Record

MESSAGES_KEPT = 50


class TalkRecord(Record):
    """One message: either typed text, or a ready phrase."""

    number: Amount  # one more than that of the message before
    name: Name
    at: FiniteFloat  # in Unix time
    # It is cleaned again as it is read, because an imported file may hold anything.
    text: Annotated[str, Field(max_length=MAX_MESSAGE), AfterValidator(harmless)] = ""
    phrase: Phrase | None = None


Messages = Annotated[tuple[TalkRecord, ...], Field(max_length=MESSAGES_KEPT)]
