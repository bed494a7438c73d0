"""Side bets. Each has a pay table, and a function that finds the line that the first cards win."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from bj_tui.game.cards import RANKS, Card, total_of
from bj_tui.game.seats import Wager

_STRAIGHTS = [set((RANKS + "A")[low : low + 3]) for low in range(len(RANKS) - 1)]
_RED = "hd"


def N_(message: str) -> str:
    """Mark a message for `wording` to translate. This layer cannot import its `N_`."""
    return message


@dataclass(frozen=True)
class SideBet:
    """The rules of one side bet."""

    title: str
    meaning: str  # a sentence on what wins
    pays: Mapping[str, int]  # the odds (to 1) of each line, the best first
    line_of: Callable[[Card, Card, Card], str | None]  # takes the hand's two cards and the up card
    # The lines that become better ones if the dealer has blackjack.
    against_blackjack: Mapping[str, str] = field(default_factory=dict)

    def paying(self, title: str, *odds: int) -> "SideBet":
        """Return the same bet with another pay table. `odds` has one for each line, best first."""
        return replace(self, title=title, pays=dict(zip(self.pays, odds, strict=True)))


def _twenty_one_plus_three(*cards: Card) -> str | None:
    ranks, is_flush = {card.rank for card in cards}, len({card.suit for card in cards}) == 1
    if len(ranks) == 1:
        return "three_identical" if is_flush else "three_of_a_kind"
    if ranks in _STRAIGHTS:
        return "straight_flush" if is_flush else "straight"
    return "flush" if is_flush else None


def _perfect_pairs(first: Card, second: Card, _up: Card) -> str | None:
    if first.rank != second.rank:
        return None
    if first == second:
        return "identical_pair"
    return "coloured_pair" if (first.suit in _RED) == (second.suit in _RED) else "mixed_pair"


def _lucky_ladies(first: Card, second: Card, _up: Card) -> str | None:
    if total_of((first, second)).points != 20:
        return None
    if first == second:
        return "queens_of_hearts" if first == Card("Q", "h") else "identical_20"
    return "suited_20" if first.suit == second.suit else "any_20"


_TWENTY_ONE_PLUS_THREE = SideBet(
    N_("21+3"),
    N_("Your first two cards and the dealer's make a poker hand."),
    {
        "three_identical": 100,
        "straight_flush": 40,
        "three_of_a_kind": 30,
        "straight": 10,
        "flush": 5,
    },
    _twenty_one_plus_three,
)
_PERFECT_PAIRS = SideBet(
    N_("Perfect Pairs"),
    N_("Your first two cards are a pair."),
    {"identical_pair": 25, "coloured_pair": 12, "mixed_pair": 6},
    _perfect_pairs,
)
_LUCKY_LADIES = SideBet(
    N_("Lucky Ladies"),
    N_("Your first two cards make 20."),
    {
        "queens_and_blackjack": 1000,
        "queens_of_hearts": 200,
        "identical_20": 25,
        "suited_20": 10,
        "any_20": 4,
    },
    _lucky_ladies,
    against_blackjack={"queens_of_hearts": "queens_and_blackjack"},
)

# Saves hold these names, so a pay table never changes. Another is named for its bet, with a suffix.
SIDE_BETS = {
    "21+3": _TWENTY_ONE_PLUS_THREE,
    "21+3-flat": _TWENTY_ONE_PLUS_THREE.paying(N_("21+3 Flat"), 9, 9, 9, 9, 9),
    "perfect-pairs": _PERFECT_PAIRS,
    "lucky-ladies": _LUCKY_LADIES,
    "lucky-ladies-125": _LUCKY_LADIES.paying(N_("Lucky Ladies 125"), 1000, 125, 19, 9, 4),
}
USUAL_SIDE_BETS = ("21+3", "perfect-pairs", "lucky-ladies")  # one pay table of each bet


def with_pay_line(wager: Wager, cards: Sequence[Card], up: Card) -> Wager:
    """Return the side bet with the line of its pay table that these cards make, if any.

    The line is stored because a split may separate the cards before the bet is decided.
    """
    return wager._replace(line=SIDE_BETS[wager.name].line_of(cards[0], cards[1], up))


def with_net(wager: Wager, dealer_has_blackjack: bool | None) -> Wager:
    """Return the side bet with what it won or lost.

    It stays undecided if that depends on a dealer's blackjack and `dealer_has_blackjack` is None.
    """
    side_bet, line = SIDE_BETS[wager.name], wager.line
    if line and line in side_bet.against_blackjack:
        if dealer_has_blackjack is None:
            return wager
        if dealer_has_blackjack:
            line = side_bet.against_blackjack[line]
    return wager._replace(line=line, net=wager.bet * (side_bet.pays[line] if line else -1))
