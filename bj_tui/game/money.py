"""Money is integer cents. Bets are whole dollars, so that every payout is exact."""

import re

from bj_tui.refusal import Reason, Refusal

Cents = int

DOLLAR = 100
MAX_DOLLARS = 1_000_000_000
CHIPS = tuple(dollars * DOLLAR for dollars in (1, 5, 25, 100, 500))


def parse_dollars(text: str, thousands: str = ",") -> Cents:
    """Read a positive number of whole dollars as people type it: " $1,000 ", "25.00"."""
    number = text.strip().removeprefix("$").removesuffix("$").strip()
    grouped = rf"[1-9][0-9]{{0,2}}(?:{re.escape(thousands)}[0-9]{{3}})+"
    match = re.fullmatch(rf"({grouped}|[0-9]+)(?:[.,]00?)?", number)
    if not match:
        raise Refusal(Reason.BAD_AMOUNT, text=text.strip())
    digits = match[1].replace(thousands, "").lstrip("0")
    if not digits:
        raise Refusal(Reason.BAD_AMOUNT, text=text.strip())
    if len(digits) > len(str(MAX_DOLLARS)) or int(digits) > MAX_DOLLARS:
        raise Refusal(Reason.AMOUNT_TOO_LARGE, limit_cents=MAX_DOLLARS * DOLLAR)
    return int(digits) * DOLLAR
