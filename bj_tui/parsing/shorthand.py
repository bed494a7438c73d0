"""The abbreviations that players and casino surveys use for house rules."""

import re
from typing import get_args

from bj_tui.game.rules import Rules

_PAYOUTS = get_args(Rules.model_fields["blackjack_pays"].annotation)

SHORTHAND: dict[str, tuple[str, object, object]] = {
    "h17": ("dealer_hits_soft_17", True, False),
    "s17": ("dealer_hits_soft_17", False, True),
    **dict.fromkeys(("das", "ds"), ("double_after_split", True, False)),
    **dict.fromkeys(("ndas", "nds"), ("double_after_split", False, True)),
    **dict.fromkeys(("doa", "da2"), ("double_on", "any", None)),
    "d9": ("double_on", "9-11", "any"),
    "d10": ("double_on", "10-11", "any"),
    "rsa": ("resplit_aces", True, False),
    "nrsa": ("resplit_aces", False, True),
    "hsa": ("hit_split_aces", True, False),
    "nhsa": ("hit_split_aces", False, True),
    "ls": ("surrender", "late", "none"),
    "es": ("surrender", "early", "none"),
    "es10": ("surrender", "early-vs-ten", "none"),
    "ns": ("surrender", "none", None),
    "enhc": ("hole_card", False, True),
    "obo": ("original_bets_only", True, False),
    "csm": ("penetration", 0.0, None),  # a continuous shuffling machine
    **{f"{decks}d": ("decks", decks, None) for decks in range(1, 9)},
    **{payout: ("blackjack_pays", payout, None) for payout in _PAYOUTS},
}
"""For each word: the rule that it sets, its value for "word=yes", and its value for "word=no".

The last is None where "no" would not say what the rule is instead.
"""

_SEPARATORS = r"\s,;/"
_WORD = re.compile(rf"[^{_SEPARATORS}]+")
# A value may hold separators too, so a rule ends only where the next begins.
_BETWEEN_RULES = re.compile(
    rf"(?<![{_SEPARATORS}])[{_SEPARATORS}]++"
    rf"(?=(?:{'|'.join(SHORTHAND)})(?![^{_SEPARATORS}])|[^{_SEPARATORS}=]++=[^\s,=])",
    re.IGNORECASE,
)
_DOLLARS = r"([0-9]{1,7}(?:,[0-9]{3}){0,2})"
# A table's limits, as in "$25" or "$25-$2,000". After an equals sign, the amount is only a value.
_LIMITS = re.compile(
    rf"(=\s*+)?(?:(?<==)|(?<![^{_SEPARATORS}]))\${_DOLLARS}(?:\s*+[-–]\s*+\$?{_DOLLARS})?"
    rf"(?![^{_SEPARATORS}])"
)


def is_shorthand(word: str) -> bool:
    """Return whether the word is an abbreviation such as "H17"."""
    return word.lower() in SHORTHAND


def rule_pairs(text: str) -> list[tuple[str, str]]:
    """Split "decks=2" or "6D, H17, DAS, $25" into (key, value) pairs. Other text gives none.

    An unknown word after an abbreviation becomes a key too, so that it is refused by name.
    """
    rules: list[str] = []
    for part in _BETWEEN_RULES.split(_LIMITS.sub(_as_rules, text.strip().strip(",;. "))):
        words = _WORD.findall(part)
        is_list = "=" not in part and words and is_shorthand(words[0])
        rules += [f"{word}=yes" for word in words] if is_list else [part]
    if not all("=" in rule.strip("=") for rule in rules):  # "max bet = 1,000" is one rule
        rules = [text] if "=" in text else []
    return [(key, value) for key, _, value in (rule.partition("=") for rule in rules)]


def _as_rules(limits: re.Match[str]) -> str:
    equals_sign, low, high = limits.groups()
    if equals_sign:
        return limits[0]
    return f"min_bet={low} max_bet={high}" if high else f"min_bet={low}"
