"""The expected results of past bets. Each table's figures are derived once, and cached."""

import json
from collections.abc import Callable
from operator import mul
from typing import NamedTuple

from bj_tui.game.money import Cents
from bj_tui.game.rules import Rules
from bj_tui.storage.cache import Cache
from bj_tui.training.exposure import Exposure
from bj_tui.training.tallies import SideBetRecord


class SideBetCost(NamedTuple):
    """What a player staked on one side bet, with the actual and the expected result."""

    name: str
    staked: Cents
    net: Cents
    expected: Cents  # the net that the bet's house edge predicts, off a full shoe
    variance: float  # of the net


def side_bet_cost(cache: Cache, rules: Rules, record: SideBetRecord) -> SideBetCost:
    """Return a side bet's record with its expected result and variance added."""
    name, staked, net, squared_bets = record

    def derive() -> list[float]:
        from bj_tui.odds.side_bets import mean_and_variance  # noqa: PLC0415 - NumPy

        return [*mean_and_variance(name, rules.decks)]

    mean, variance = _cached(cache, f"side bet {name} {rules.decks}", derive)
    return SideBetCost(name, staked, net, round(mean * staked), variance * squared_bets)


def timing_gain(cache: Cache, rules: Rules, bets: Exposure) -> float:
    """Return the expected gain, in cents, from making these bets when they were made.

    It is measured against the same bets off a fresh shoe, with play by the chart in both cases.
    """

    def derive() -> list[float]:
        from bj_tui.training.removal import worth_of_traits  # noqa: PLC0415 - NumPy

        return worth_of_traits(rules)

    if not any(bets):
        return 0
    return float(sum(map(mul, bets, _cached(cache, _traits_key(rules), derive))))


def is_timing_cached(cache: Cache, rules: Rules) -> bool:
    """Return whether `timing_gain` will answer at once. Its first answer takes two seconds."""
    return cache.get(_traits_key(rules)) is not None


def _traits_key(rules: Rules) -> str:
    return f"traits {rules.strategy_key}"


def _cached(cache: Cache, key: str, derive: Callable[[], list[float]]) -> list[float]:
    if (text := cache.get(key)) is None:
        cache.put(key, text := json.dumps(derive()))
    figures: list[float] = json.loads(text)
    return figures
