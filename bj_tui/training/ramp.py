"""Bet ramps and spreads: how much to bet at each count, in minimum bets or in dollars."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from bj_tui.game.money import DOLLAR, Cents
from bj_tui.game.rules import Rules
from bj_tui.refusal import Cause, Reason, Refusal

DEFAULT_RAMP = "1 2:2 3:4 4:6 5:8"
MAX_COUNT = 99

_AMOUNT = r"([0-9]{1,7})"
_STEP = re.compile(rf"([+-]?[0-9]{{1,2}})[:=]{_AMOUNT}")
_CURRENCY = re.compile("[$€£]")
_THOUSANDS_MARK = re.compile(r"(?<=[0-9])[,.](?=[0-9]{3})")
_SPREAD = re.compile(rf"{_AMOUNT} ?(?:-|to|a) ?{_AMOUNT}")


@dataclass(frozen=True)
class Ramp:
    """The bet at each count.

    The text "1 2:4 5:8" means 1 minimum bet, but 4 from a count of +2 and 8 from +5. With a
    currency sign anywhere, as in "$15 2:$50", all the amounts are dollars.
    """

    base: int  # the amount below the first step; 0 means sitting out
    steps: tuple[tuple[int, int], ...] = ()  # (count, amount), rising by count
    in_dollars: bool = False

    @classmethod
    def parse(cls, text: str) -> "Ramp":
        """Read a ramp as a player types it, or refuse it."""
        typed, in_dollars = _plain_amounts(text)
        words = re.sub(r" ?([:=]) ?", r"\1", typed).replace(",", " ").split()
        has_base = bool(words and re.fullmatch(_AMOUNT, words[0]))
        matches = [_STEP.fullmatch(word) for word in words[has_base:]]
        steps = {int(match[1]): int(match[2]) for match in matches if match}
        base = int(words[0]) if has_base else 1
        if not words or len(steps) != len(matches) or not (base or any(steps.values())):
            cause = Cause.SPREAD_GIVEN if _SPREAD.fullmatch(typed) else None
            raise Refusal(Reason.BAD_RAMP, cause, text=text, example=DEFAULT_RAMP)
        return cls(base, tuple(sorted(steps.items())), in_dollars)

    @classmethod
    def through(cls, bets: Mapping[int, Cents]) -> "Ramp":
        """Return the shortest ramp, in dollars, that makes these bets at these counts."""
        points = sorted((count, bet // DOLLAR) for count, bet in bets.items())
        steps = tuple(point for before, point in pairwise(points) if point[1] != before[1])
        return cls(points[0][1], steps, in_dollars=True)

    @property
    def amounts(self) -> tuple[int, ...]:
        """The base and the amount of each step, from the lowest count."""
        return (self.base, *(amount for _count, amount in self.steps))

    def bet(self, count: float, rules: Rules) -> Cents:
        """Return the bet at this count, kept within the table's limits. 0 means sitting out."""
        amount = self.amounts[sum(count >= start for start, _amount in self.steps)]
        return amount and min(max(amount * self.unit(rules), rules.min_cents), rules.max_cents)

    def unit(self, rules: Rules) -> Cents:
        """Return what an amount of 1 stands for at this table."""
        return DOLLAR if self.in_dollars else rules.min_cents

    def at(self, rules: Rules, enter: int | None = None) -> "Ramp":
        """Return the ramp in dollars as it is bet at this table, sitting out below `enter`."""
        counts = range(-MAX_COUNT - 1, MAX_COUNT + 1)
        return self.through(
            {n: self.bet(n, rules) if enter is None or n >= enter else 0 for n in counts}
        )

    def __str__(self) -> str:
        sign = "$" if self.in_dollars else ""
        return " ".join([f"{sign}{self.base}", *(f"{n}:{sign}{bet}" for n, bet in self.steps)])


@dataclass(frozen=True)
class Spread:
    """The least and the most that a ramp may bet: "1-12" in minimum bets, or "$25-$300"."""

    low: int
    high: int
    in_dollars: bool = False

    @classmethod
    def parse(cls, text: str) -> "Spread":
        """Read a spread such as "1-12", "1:12", "1 to 12" or "12", or refuse it."""
        typed, in_dollars = _plain_amounts(text)
        typed = typed.replace(":", "-") if in_dollars or not typed.isdigit() else f"1-{typed}"
        match = _SPREAD.fullmatch(typed)
        if not match or not 0 < int(match[1]) <= int(match[2]):
            raise Refusal(Reason.BAD_VALUE, Cause.NO_SPREAD, key="spread", value=text)
        return cls(int(match[1]), int(match[2]), in_dollars)

    @property
    def ends(self) -> Ramp:
        """A ramp that bets the least below a count of 0, and the most from there."""
        return Ramp(self.low, ((0, self.high),), self.in_dollars)

    def limits(self, rules: Rules) -> tuple[Cents, Cents]:
        """Return the lowest and the highest bet, kept within the table's limits."""
        return self.ends.bet(-1, rules), self.ends.bet(0, rules)

    def __str__(self) -> str:
        sign = "$" if self.in_dollars else ""
        return f"{sign}{self.low}-{sign}{self.high}"


def ramp_or_spread(text: str) -> Ramp | Spread:
    """Read text that may be either a ramp or a spread."""
    return Spread.parse(text) if _SPREAD.fullmatch(_plain_amounts(text)[0]) else Ramp.parse(text)


def _plain_amounts(text: str) -> tuple[str, bool]:
    """Remove currency signs, and tidy dashes and spaces. Also return whether there was a sign."""
    bare, signs = _CURRENCY.subn("", re.sub("[−–—]", "-", text.lower()))
    return " ".join((_THOUSANDS_MARK.sub("", bare) if signs else bare).split()), bool(signs)


def is_off_ramp(bets: Sequence[Cents], accepted: Collection[Cents]) -> bool:
    """Return whether the spots do not all have the same one of the `accepted` bets.

    No bets counts as a bet of 0. If none is accepted, there is no ramp to follow.
    """
    return bool(accepted) and all(set(bets or [0]) != {bet} for bet in accepted)
