"""Reading a hand or an up card that someone asks about, given as cards or as a total."""

import re

from bj_tui.game.cards import ACE, TEN, VALUE_NAMES, Card, parse_cards
from bj_tui.refusal import Cause, Reason, Refusal

# Without "hard" or "soft", only 11 to 21 are totals: "8" is one card, and "22" is two.
_TOTAL = re.compile(
    r"(?:(?P<soft>soft|s|blando|suave)|hard|h|duro|(?=1[1-9]|2[01]))[\s-]*(?P<points>[0-9]{1,2})"
)


def read_up_card(text: str) -> Card:
    """Read one card. "1" and "11" both mean an ace."""
    cards = parse_cards("A" if text.strip() in ("1", "11") else text)
    if len(cards) != 1:
        raise Refusal(Reason.UNKNOWN_CARD, text=text)
    return cards[0]


def cards_for_total(text: str) -> tuple[Card, ...] | None:
    """Return typical cards for a total such as "16" or "soft 18", or None for other text."""
    number_last = re.sub(r"^([0-9]+) ([a-z]{4,})$", r"\2 \1", text.strip().lower())  # "18 blando"
    if not (total := _TOTAL.fullmatch(number_last)):
        return None
    points = int(total["points"])
    if total["soft"] and points == 21:  # two cards would be a blackjack
        return parse_cards("A 4 6")
    if points >= 21:
        raise Refusal(Reason.IMPOSSIBLE_HAND, Cause.BUST if points > 21 else Cause.TWENTY_ONE)
    if points < (12 if total["soft"] else 4):
        raise Refusal(Reason.IMPOSSIBLE_HAND, Cause.NO_SUCH_TOTAL)
    if total["soft"]:
        values = ACE, points - 11
    elif points >= 12:
        values = TEN, points - TEN
    else:
        low = max((points - 1) // 2, 2)  # avoid a pair if possible, because it could be split
        values = points - low, low
    return tuple(Card(VALUE_NAMES[value - 1]) for value in values)
