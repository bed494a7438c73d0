"""The save format: facts, not engine objects. Loading checks that they add up and can be played."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import Annotated, Self

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field

from bj_tui.game.bets import MAX_COMPUTERS, SPOTS, bets_in
from bj_tui.game.cards import DECK, Card, count_values, parse_cards
from bj_tui.game.hand import Outcome
from bj_tui.game.money import DOLLAR, MAX_DOLLARS
from bj_tui.game.position import Action, Position
from bj_tui.game.replay import replay
from bj_tui.game.round import Advance, Game, sit_down
from bj_tui.game.rules import Rules
from bj_tui.game.shoe import Shoe, shuffler
from bj_tui.reading.names import checked_name
from bj_tui.refusal import Refusal
from bj_tui.training.standard import Standard

FORMAT = 1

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


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def _require(condition: bool, what: str) -> None:
    if not condition:
        raise ValueError(what)


def _cards(text: str) -> tuple[Card, ...]:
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
    cards: str = ""
    computers: Annotated[int, Field(ge=0, le=MAX_COMPUTERS)] = 0


class Move(Record):
    action: Action
    standard: Standard | None = None  # None for a computer player
    hinted: bool = False


class HandResult(Record):
    outcome: Outcome
    bet_cents: Amount
    net_cents: Signed
    insurance_cents: Amount
    insurance_net_cents: Signed


class Result(Record):
    """The authority on past money, whatever a later engine would make of the round."""

    hands: tuple[HandResult, ...]  # the player's
    net_cents: Signed
    bankroll_cents: Amount
    shuffled: bool
    ended_at: Moment

    @property
    def wagered_cents(self) -> int:
        return sum(hand.bet_cents + hand.insurance_cents for hand in self.hands)


class Round(Record):
    number: Annotated[int, Field(ge=1, lt=2**53)]
    bankroll_cents: Amount  # before the deal
    rebuy_at: Moment | None  # of a rebuy since the round before
    seats_cents: Annotated[tuple[Amount, ...], Field(max_length=SPOTS + MAX_COMPUTERS)]
    ramp_bet_cents: Amount | None  # what the bet ramp called for, under the Hi-Lo standard
    unseen: Annotated[
        tuple[Annotated[int, Field(ge=0, le=128)], ...], Field(min_length=10, max_length=10)
    ]
    cards: str = ""
    refills: tuple[int, ...] = ()
    moves: tuple[Move, ...] = ()
    result: Result | None = None

    def replay(self, rules: Rules) -> Advance:
        start = Position(rules, self.bankroll_cents, self.unseen)
        cards = _cards(self.cards)
        advance = replay(start, self.seats_cents, cards, (move.action for move in self.moves))
        _require((advance.game.drawn, advance.game.refills) == (cards, self.refills), "cards")
        position = advance.game.position
        _require((position.net is None) == (self.result is None), "moves")
        _require(not self.result or len(self.settled.hands) == len(position.own_hands), "hands")
        return advance

    @property
    def settled(self) -> Result:
        """The result of a finished round, checked against its parts."""
        result = self.result
        if result is None:
            raise ValueError("result")
        net = sum(hand.net_cents + hand.insurance_net_cents for hand in result.hands)
        _require(
            net == result.net_cents == result.bankroll_cents - self.bankroll_cents, "net_cents"
        )
        return result


class Session(Record):
    setup: Setup
    bankroll_cents: Amount
    net_cents: Signed = 0
    rounds: Amount = 0  # finished
    rebuys: Amount = 0
    rebuy_at: Moment | None = None  # of one that no round has followed yet
    circles_cents: Annotated[tuple[Amount, ...], Field(min_length=SPOTS, max_length=SPOTS)]
    shoe: str
    shuffles: Amount
    round: Round | None = None  # the open one, or else the last
    hinted: bool = False  # advice has been shown on the decision that is pending

    @classmethod
    def load(cls, text: str) -> Self:
        session = cls.model_validate_json(text)
        session.game()
        return session

    @property
    def mid_hand(self) -> bool:
        return self.round is not None and self.round.result is None

    @property
    def bought_in_cents(self) -> int:
        return self.setup.buy_in_cents * (1 + self.rebuys)

    def game(self) -> Game:
        """The game as it was left. Raises one of UNREADABLE if money or cards do not add up."""
        rules = self.setup.rules
        parse_cards(self.setup.cards)
        shoe = Shoe(shuffler(self.setup.seed), _cards(self.shoe), self.shuffles)
        game = self.round.replay(rules).game if self.round else sit_down(rules, 0, shoe)
        position = replace(game.position, bankroll=self.bankroll_cents)
        hidden = (*shoe.cards, game.hole) if game.hole else shoe.cards
        _require(position.unseen == count_values(hidden), "shoe")
        _require(self.round is not None or len(hidden) == rules.shoe_size, "shoe")
        ledger = self.bought_in_cents + self.net_cents
        _require(position.bankroll + position.staked == ledger, "bankroll_cents")
        _require(self.rounds + self.mid_hand == (self.round.number if self.round else 0), "rounds")
        _require(not any(bet % DOLLAR for bet in bets_in(self.circles_cents)), "circles_cents")
        _require(self.setup.buy_in_cents >= rules.min_cents, "buy_in_cents")
        return replace(game, position=position, shoe=shoe)
