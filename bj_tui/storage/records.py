"""The save format: facts, not engine objects. Loading checks that they add up and can be played.

Here is what `round_records` and `session_records` are built on. A field that is left out has its
default, so a default may never change.
"""

from datetime import UTC, date, datetime
from typing import Annotated

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field

from bj_tui.game import daily
from bj_tui.game.bets import MAX_COMPUTERS
from bj_tui.game.cards import DECK, Card
from bj_tui.game.money import DOLLAR, MAX_DOLLARS
from bj_tui.game.rules import Rules
from bj_tui.game.shoe import Shuffler, shuffler
from bj_tui.parsing.names import checked_name
from bj_tui.refusal import Refusal

FORMAT = 2
MAX_CLOCK = 3600  # seconds

UNREADABLE = (ValueError, Refusal)  # pydantic's errors are ValueErrors

Amount = Annotated[int, Field(ge=0, lt=2**53)]
Signed = Annotated[int, Field(gt=-(2**53), lt=2**53)]
Moment = Annotated[
    AwareDatetime,
    Field(ge=datetime(1970, 1, 2, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC)),
    AfterValidator(lambda moment: moment.astimezone(UTC)),
]
Name = Annotated[str, AfterValidator(checked_name)]

_CARDS = {str(card): card for card in DECK}


def require(condition: bool, what: str) -> None:
    if not condition:
        raise ValueError(what)


def stored_cards(text: str) -> tuple[Card, ...]:
    try:
        return tuple(_CARDS[word] for word in text.split())
    except KeyError:
        raise ValueError("cards") from None


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Setup(Record):
    """How a session was started. It never changes."""

    table: Name
    rules: Rules
    buy_in_cents: Annotated[int, Field(gt=0, le=MAX_DOLLARS * DOLLAR)]
    seed: int | None = None
    cards: Annotated[str, Field(pattern=r"^([A2-9TJQK][shdc]? ?)*$")] = ""
    computers: Annotated[int, Field(ge=0, le=MAX_COMPUTERS)] = 0
    day: date | None = None  # whose shoe it is
    clock_seconds: Annotated[int, Field(ge=0, le=MAX_CLOCK)] | None = (
        None  # at a shared table alone; 0 for no clock
    )

    @property
    def shuffler(self) -> Shuffler:
        return daily.shuffler_for(self.day) if self.day else shuffler(self.seed)
