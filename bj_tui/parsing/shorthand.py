"""The abbreviations that players use for house rules."""

import re

SHORTHAND: dict[str, tuple[str, object, object]] = {
    "h17": ("dealer_hits_soft_17", True, False),
    "s17": ("dealer_hits_soft_17", False, True),
    "das": ("double_after_split", True, False),
    "ndas": ("double_after_split", False, True),
    "rsa": ("resplit_aces", True, False),
    "nrsa": ("resplit_aces", False, True),
    "ls": ("surrender", "late", "none"),
    "es": ("surrender", "early", "none"),
    "es10": ("surrender", "early-vs-ten", "none"),
    "enhc": ("hole_card", False, True),
    "obo": ("original_bets_only", True, False),
}
"""For each word: the rule that it sets, its value for "word=yes", and its value for "word=no"."""

# A value may hold commas and spaces too, so a rule ends only where the next begins.
_BETWEEN_RULES = re.compile(
    rf"(?<![\s,])[\s,]++(?=(?:{'|'.join(SHORTHAND)})(?![^\s,])|[^\s,=]++=[^\s,=])", re.IGNORECASE
)


def is_shorthand(word: str) -> bool:
    """Return whether the word is an abbreviation such as "H17"."""
    return word.lower() in SHORTHAND


def rule_pairs(text: str) -> list[tuple[str, str]]:
    """Split "decks=2" or "h17, das, cut=1.5" into (key, value) pairs. Other text gives none."""
    parts = _BETWEEN_RULES.split(text.strip(", "))
    words = [f"{word}=yes" if is_shorthand(word) else word for word in parts]
    if not all("=" in word.strip("=") for word in words):  # "max bet = 1,000" is one rule
        words = [text] if "=" in text else []
    return [(key, value) for key, _, value in (word.partition("=") for word in words)]
