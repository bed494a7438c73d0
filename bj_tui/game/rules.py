"""The house rules of a table, and the built-in tables."""

from math import ceil
from typing import Annotated, Literal, Self, assert_never

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from bj_tui.game.cards import ACE, DECK, TEN
from bj_tui.game.money import DOLLAR, Cents
from bj_tui.game.side_bets import SIDE_BETS, USUAL_SIDE_BETS
from bj_tui.refusal import Reason, Refusal

MAX_BET = 1_000_000
MAX_PENETRATION = 0.9


def _checked_and_sorted(names: tuple[str, ...]) -> tuple[str, ...]:
    if unknown := set(names) - SIDE_BETS.keys():
        raise ValueError(unknown)
    return tuple(name for name in SIDE_BETS if name in names)


class Rules(BaseModel):
    """The house rules of one table. The defaults are those of the classic table."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    decks: int = Field(default=6, ge=1, le=8)
    dealer_hits_soft_17: bool = False
    blackjack_pays: Literal["3:2", "6:5", "7:5", "1:1", "2:1"] = "3:2"
    hole_card: bool = True
    original_bets_only: bool = False
    double_on: Literal["any", "9-11", "10-11"] = "any"
    double_after_split: bool = True
    max_hands: int = Field(default=4, ge=2, le=4)
    resplit_aces: bool = True
    hit_split_aces: bool = True
    surrender: Literal["late", "early", "early-vs-ten", "none"] = "late"
    charlie: Literal[0, 5, 6, 7] = 0  # a hand of this many cards wins unless bust; 0 is off
    side_bets: Annotated[
        tuple[str, ...], Field(strict=False), AfterValidator(_checked_and_sorted)
    ] = ()
    penetration: float = Field(default=0.75, ge=0, le=MAX_PENETRATION)  # share of the shoe dealt
    min_bet: int = Field(default=5, ge=1, le=MAX_BET)  # in dollars, as is max_bet
    max_bet: int = Field(default=500, ge=1, le=MAX_BET)

    @model_validator(mode="after")
    def _refuse_impossible_combinations(self) -> Self:
        if self.surrender == "late" and not self.hole_card:
            raise Refusal(Reason.SURRENDER_NEEDS_HOLE_CARD)
        if self.original_bets_only and self.hole_card:
            raise Refusal(Reason.ORIGINAL_BETS_NEED_NO_HOLE_CARD)
        if self.min_bet > self.max_bet:
            raise Refusal(
                Reason.MINIMUM_ABOVE_MAXIMUM,
                minimum_cents=self.min_cents,
                maximum_cents=self.max_cents,
            )
        return self

    def but(self, cut: float | None = None, **changes: object) -> Self:
        """Return a validated copy with these changes.

        `cut` is another way to give the penetration: the number of decks behind the cut card.
        """
        rules = self.model_validate(self.model_dump() | changes)
        if cut is None:
            return rules
        penetration = round(1 - cut / rules.decks, 12)
        if not 0 <= penetration <= MAX_PENETRATION:
            least = round(rules.decks * (1 - MAX_PENETRATION), 6)
            raise Refusal(
                Reason.BAD_VALUE, key="cut", value=f"{cut:g}", low=least, high=rules.decks
            )
        return rules.but(penetration=penetration)

    @property
    def cut(self) -> float:
        """The number of decks behind the cut card."""
        return round(self.decks * (1 - self.penetration), 6)

    @property
    def strategy_key(self) -> str:
        """A text that is equal for all tables with the same strategy.

        Drill progress is saved under it, so it must not change.
        """
        changes = self.model_dump(
            exclude={"side_bets", "penetration", "min_bet", "max_bet"}, exclude_defaults=True
        )
        return ",".join(f"{key}={value}".lower() for key, value in sorted(changes.items()))

    @property
    def min_cents(self) -> Cents:
        return self.min_bet * DOLLAR

    @property
    def max_cents(self) -> Cents:
        return self.max_bet * DOLLAR

    @property
    def shoe_size(self) -> int:
        return self.decks * len(DECK)

    @property
    def cut_card(self) -> int:
        """The number of cards that are dealt before a shuffle is due."""
        return ceil(round(self.penetration * self.shoe_size, 6))  # 0.55 * 260 is not quite 143

    def blackjack_win(self, bet: Cents) -> Cents:
        """Return what a blackjack wins on this bet."""
        win, stake = map(int, self.blackjack_pays.split(":"))
        return bet * win // stake

    def peeks_under(self, up: int) -> bool:
        """Return whether the dealer checks for blackjack under an up card of this value."""
        return self.hole_card and up in (ACE, TEN)

    def allows_surrender_against(self, up: int) -> bool:
        """Return whether a hand may surrender against an up card of this value."""
        match self.surrender:
            case "late" | "early":
                return True
            case "early-vs-ten":
                return up != ACE
            case "none":
                return False
            case _:
                assert_never(self.surrender)

    def asks_surrender_before_peek(self, up: int) -> bool:
        """Return whether surrender is a question before the peek, rather than a move after it."""
        is_early = self.surrender != "late" and self.allows_surrender_against(up)
        return is_early and self.peeks_under(up)

    def may_double_on(self, total: int) -> bool:
        if self.double_on == "any":
            return True
        low, high = map(int, self.double_on.split("-"))
        return low <= total <= high

    def dealer_draws(self, total: int, soft: bool) -> bool:
        """Return whether the dealer must take another card on this total."""
        return total < 17 or (total == 17 and soft and self.dealer_hits_soft_17)


DEFAULT_TABLE = "classic"
_STRIP = Rules(resplit_aces=False, hit_split_aces=False)
_TIGHT = _STRIP.but(dealer_hits_soft_17=True, surrender="none")

FIRST_TABLES = {
    DEFAULT_TABLE: Rules(),
    "vegas-strip": _STRIP,
    "downtown": _TIGHT.but(decks=2, penetration=0.65),
    "atlantic-city": _STRIP.but(decks=8),
    "single-deck": _TIGHT.but(decks=1, double_after_split=False, penetration=0.6),
    "european": _STRIP.but(hole_card=False, double_on="9-11", max_hands=2, surrender="none"),
    "six-five": _TIGHT.but(decks=8, blackjack_pays="6:5"),
}
"""The built-in tables of format 1. Later built-in tables give way to a player's own table of the
same name, which config.toml may have had first.
"""

NAMED_TABLES = FIRST_TABLES | {
    "h17-shoe": _STRIP.but(dealer_hits_soft_17=True, resplit_aces=True, min_bet=15, max_bet=2000),
    "side-bets": _STRIP.but(dealer_hits_soft_17=True, side_bets=USUAL_SIDE_BETS),
    "early-surrender": _STRIP.but(hole_card=False, surrender="early-vs-ten"),
    "original-bets": _STRIP.but(hole_card=False, original_bets_only=True, surrender="none"),
    "charlie": _STRIP.but(charlie=6, surrender="none"),
}
