"""The save format: facts, not engine objects. Loading checks that they add up and can be played.

`round_records` and `session_records` are built on this module. A field that is left out has its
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

FORMAT = 3
MAX_CLOCK = 3600  # seconds
MAX_TIME = 32_000_000_000  # in Unix time, about the year 3000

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
    """Raise a ValueError that names the field `what`, unless the condition holds."""
    if not condition:
        raise ValueError(what)


def stored_cards(text: str) -> tuple[Card, ...]:
    """Return the cards in stored text, such as "As Td". Raise ValueError for anything else."""
    try:
        return tuple(_CARDS[word] for word in text.split())
    except KeyError:
        raise ValueError("cards") from None


class Record(BaseModel):
    """The base of every stored record: it is frozen, and refuses a key that it does not know."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Setup(Record):
    """How a session was started. Only the clock of a shared table ever changes."""

    table: Name
    rules: Rules
    buy_in_cents: Annotated[int, Field(gt=0, le=MAX_DOLLARS * DOLLAR)]
    seed: int | None = None
    cards: Annotated[str, Field(pattern=r"^([A2-9TJQK][shdc]? ?)*$")] = ""
    computers: Annotated[int, Field(ge=0, le=MAX_COMPUTERS)] = 0
    day: date | None = None  # set if this is the daily challenge of that day
    # For each decision at a shared table, where 0 means no clock. None at a table of one's own.
    clock_seconds: Annotated[int, Field(ge=0, le=MAX_CLOCK)] | None = None

    @property
    def shuffler(self) -> Shuffler:
        """The source of every shuffle in this session."""
        return daily.shuffler_for(self.day) if self.day else shuffler(self.seed)
