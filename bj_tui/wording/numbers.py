"""Numbers, money and times, as the language in use writes them."""

import re
from datetime import date, datetime
from math import ceil, floor, log10

from bj_tui.game.money import DOLLAR, Cents
from bj_tui.refusal import Reason, Refusal
from bj_tui.wording.language import _, language

_SWAP_MARKS = str.maketrans(",.", ".,")


def _localised(english: str) -> str:
    return english.translate(_SWAP_MARKS) if language() == "es" else english


def number(value: float, digits: int = 0, *, signed: bool = False) -> str:
    """Format a number with thousands separators. `signed` puts + before a positive one."""
    plus = "+" if signed and round(value, digits) else ""
    return _localised(f"{value:{plus}z,.{digits}f}")


def count_figure(count: float, digits: int = 1) -> str:
    """Format a card count with its sign, rounded down as it is for indices and ramps."""
    scale = 10**digits
    return number(floor(count * scale + 1e-9) / scale, digits, signed=True)


def short_number(value: float) -> str:
    """Format a number without trailing zeros: 2, 2.5, 2.25."""
    return _localised(f"{value:g}")


def percent(share: float, digits: int = 0, *, signed: bool = False) -> str:
    """Format a share as a percentage: 0.25 is "25%"."""
    return _("{amount}%").format(amount=number(100 * share, digits, signed=signed))


def percent_right(share: float) -> str:
    """Format a share of right answers, to the nearest percent. Only all is 100%, and none 0%."""
    return percent(min(max(share, 0.01), 0.99) if 0 < share < 1 else share)


def ev_in_bets(ev: float, digits: int = 2) -> str:
    """Format a move's expected value in bets, with its sign."""
    return number(ev, digits, signed=True)


def money(cents: Cents, *, signed: bool = False) -> str:
    """Format an amount, with cents only if it has any: "$1,000" or "-$7.50"."""
    dollars, rest = divmod(abs(cents), DOLLAR)
    amount = _localised(f"{dollars:,}.{rest:02}" if rest else f"{dollars:,}")
    sign = "-" if cents < 0 else "+" if signed and cents else ""
    return sign + _("${amount}").format(amount=amount)


def rough_money(cents: Cents) -> str:
    """Format an estimate with one or two significant digits: "$0.30", "$6", "$25" or "$1,200"."""
    significant = 1 if abs(cents) < 10 * DOLLAR else 2
    return money(round(cents, significant - len(str(abs(cents)))))


def unspaced(figure: str) -> str:
    """Remove the space that Spanish puts before $ and %, for where there is no room for it."""
    return "".join(figure.split())


def read_count(text: str) -> float:
    """Read a card count or a number of decks, such as "+3", "-2" or "2.5"."""
    typed = text.strip().replace(",", ".").replace("−", "-")
    if not re.fullmatch(r"[+-]?([0-9]{1,4}\.?|[0-9]{0,4}\.[0-9]{1,4})", typed):
        raise Refusal(Reason.NOT_A_NUMBER, text=text)
    return float(typed)


def supported_digits(error: float) -> int:
    """Return the decimals that an estimate with this error deserves; negative for tens and up."""
    return -floor(log10(error)) if error > 0 else 0


def date_and_time(timestamp: float, now: float | None = None) -> str:
    """Format a local date and time. If the time `now` is given, its date is written as "today"."""
    then = datetime.fromtimestamp(timestamp)
    if now is not None and then.date() == datetime.fromtimestamp(now).date():
        return _("today {time}").format(time=f"{then:%H:%M}")
    return _("{year}-{month}-{day} {time}").format(
        year=then.year, month=f"{then:%m}", day=f"{then:%d}", time=f"{then:%H:%M}"
    )


def day_and_month(day: date, *, brief: bool = False) -> str:
    """Format a date as "29 December", or briefly as "29 Dec"."""
    month = _(
        "January February March April May June July August September October November December"
    ).split()[day.month - 1]
    return (
        f"{day.day} {month[:3]}" if brief else _("{day} {month}").format(day=day.day, month=month)
    )


def hours_and_minutes(seconds: float) -> str:
    """Format a wait as "5 h 12 min", rounded up to the minute."""
    hours, minutes = divmod(ceil(seconds / 60), 60)
    return " ".join(f"{count} {unit}" for count, unit in ((hours, "h"), (minutes, "min")) if count)


def duration(seconds: float) -> str:
    """Format a length of time as "m:ss", or "h:mm:ss" from an hour."""
    minutes, rest = divmod(round(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )
