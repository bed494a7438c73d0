"""The abbreviations that players use for house rules."""

import re

SHORTHAND: dict[str, tuple[str, bool]] = {
    "h17": ("dealer_hits_soft_17", True),
    "s17": ("dealer_hits_soft_17", False),
    "das": ("double_after_split", True),
    "ndas": ("double_after_split", False),
    "rsa": ("resplit_aces", True),
    "nrsa": ("resplit_aces", False),
    "ls": ("surrender", True),
    "enhc": ("hole_card", False),
}
"""The rule that each word turns on or off."""

NOT_OFFERED = {"es": "early_surrender", "es10": "early_surrender", "obo": "original_bets_only"}
"""Known, so that their refusal can say what they mean."""


def is_shorthand(word: str) -> bool:
    return word.lower() in SHORTHAND or word.lower() in NOT_OFFERED


def rule_pairs(text: str) -> list[tuple[str, str]]:
    """The keys and values in "decks=2" or "h17, das, cut=1.5"; none if it is neither."""
    words = [f"{word}=yes" if is_shorthand(word) else word for word in re.findall(r"[^\s,]+", text)]
    if not all("=" in word.strip("=") for word in words):  # "max bet = 1,000" is one rule
        words = [text] if "=" in text else []
    return [(key, value) for key, _, value in (word.partition("=") for word in words)]
