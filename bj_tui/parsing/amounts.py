"""Amounts as people type them: "10k", "€25", "2.5M". They read the same in every language."""

import re
from collections.abc import Sequence
from fractions import Fraction

from bj_tui.game.money import DOLLAR, MAX_DOLLARS, Cents
from bj_tui.game.position import Position
from bj_tui.refusal import Cause, Reason, Refusal

CURRENCIES = "$€£"
MAX_BET_WORDS = {
    "max",
    "maximum",
    "all",
    "máx",
    "máximo",
    "maximo",
    "todo",
}  # words for the largest bet

# Amounts are whole, so a mark before three digits must separate thousands: 1,000 and 1.000.
_THOUSANDS = r"(?!0+\D)[0-9]{1,3}(?:(?:[,_][0-9]{3})+|(?:\.[0-9]{3})+|(?:\s[0-9]{3})+)"
_PLAIN = re.compile(rf"({_THOUSANDS}|[0-9]+|-0+)(?:[.,]00?)?")
_SCALED = re.compile(r"([0-9]{1,9}(?:[.,]([0-9]{1,9}))?)\s?(k|m|e[0-9]{1,2})")
_POWERS = {"k": "e3", "m": "e6"}
_DIGITS_PAST_ANY_LIMIT = 40


def whole_number(text: str) -> int | None:
    """Read a whole number such as "1,000", "$25" or "2.5k". Return None if it is not one.

    Refuse "1.500k", whose mark could be a decimal point or a thousands separator.
    """
    typed = text.strip().lower().removeprefix("+").strip(CURRENCIES).strip()
    if plain := _PLAIN.fullmatch(typed):
        digits = re.sub(r"\D", "", plain[1]).lstrip("0")
        return int(digits[:_DIGITS_PAST_ANY_LIMIT] or 0)  # int() refuses very long text
    if not (scaled := _SCALED.fullmatch(typed)):
        return None
    digits, decimals, power = scaled.groups("")
    if len(decimals) == 3:  # 1.500k is 1,500 to some, and 1,500,000 to others
        raise Refusal(Reason.BAD_AMOUNT, Cause.AMBIGUOUS_MARK, text=text.strip())
    number = Fraction(digits.replace(",", ".") + _POWERS.get(power, power))
    return int(number) if number.denominator == 1 else None


def decimal_number(text: str) -> float | None:
    """Read a number such as "1.5", "0,75", "75%" or "3/4". Return None if it is not one."""
    digits = r"([0-9]{0,9}[.,]?[0-9]{1,20})"
    if not (match := re.fullmatch(rf"{digits}\s*(%|/\s*[1-9][0-9]{{0,3}})?", text)):
        return None
    whole = 100 if match[2] == "%" else int((match[2] or "/1")[1:])
    return round(float(match[1].replace(",", ".")) / whole, 12)


def read_money(text: str) -> Cents:
    """Read a positive amount of whole dollars, and return it in cents. Refuse anything else."""
    if not (dollars := whole_number(text)):
        raise Refusal(Reason.BAD_AMOUNT, text=text.strip())
    if dollars > MAX_DOLLARS:
        raise Refusal(Reason.AMOUNT_TOO_LARGE, limit_cents=MAX_DOLLARS * DOLLAR)
    return dollars * DOLLAR


def read_bets(words: Sequence[str], position: Position) -> list[Cents]:
    """Read one bet for each spot. "max" is the most that the table and the bankroll allow."""
    bets = [0 if word.lower() in MAX_BET_WORDS else read_money(word) for word in words]
    rules = position.rules
    for spot, bet in enumerate(bets):
        left = (position.bankroll - sum(bets)) // DOLLAR * DOLLAR
        # If too little is left, bet the minimum anyway, so that the refusal names the bankroll.
        bets[spot] = bet or max(min(left, rules.max_cents), rules.min_cents)
    return bets


def read_stake(text: str) -> Cents:
    """Read an amount as `read_money` does, but also accept 0."""
    return 0 if whole_number(text) == 0 else read_money(text)
