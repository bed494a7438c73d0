"""Runs simulations, caches their results, and forecasts what a way of betting earns."""

import os
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from random import SystemRandom
from threading import Lock
from time import monotonic
from typing import Literal, NamedTuple

from pydantic import TypeAdapter, ValidationError

from bj_tui.game.money import Cents
from bj_tui.game.rules import Rules
from bj_tui.odds.chart import Chart
from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.services.strategy import Strategy
from bj_tui.settings import Settings
from bj_tui.simulation.betting import best_ramps
from bj_tui.simulation.pairing import PairedResults
from bj_tui.simulation.plan import ALONE, BATCH_HANDS, MAX_JOBS, DeckEstimate, Plan, Seating
from bj_tui.simulation.results import Forecast, ResultsByCount, Sums, add_results, forecast
from bj_tui.storage.cache import Cache
from bj_tui.training.counting import SYSTEMS, SystemName
from bj_tui.training.index_sets import is_published
from bj_tui.training.indices import IndexPlay
from bj_tui.training.ramp import Ramp, Spread

MAX_ROUNDS_AN_HOUR = 10_000
DEFAULT_SPREAD = Spread(1, 12)

_CACHE_EVERY_SECONDS = 2
_TALLY = TypeAdapter(dict[int, Sums])

IndexPlays = Literal["none", "short", "full"]


@dataclass(frozen=True)
class SimulatedGame:
    """A table and a way of playing it. One simulation of it answers every question about bets."""

    rules: Rules
    system: SystemName = "hi-lo"
    index_plays: IndexPlays = "none"
    seating: Seating = ALONE
    estimate: DeckEstimate = "exact"
    is_check: bool = False  # a check's rounds are cached apart from those that choose a plan

    def __post_init__(self) -> None:
        leave, start = self.seating.leave, SYSTEMS[self.system].start(self.rules.decks)
        if leave is not None and leave > start:
            raise Refusal(
                Reason.BAD_VALUE, Cause.LEAVES_AT_ONCE, key="leave", value=leave, high=start
            )

    @property
    def judges_decks(self) -> bool:
        """Whether the count depends on a guess at the decks left. A running count never does."""
        return self.estimate != "exact" and not SYSTEMS[self.system].deck_total


@dataclass(frozen=True)
class Scenario:
    """A simulated game with a bankroll and a way of betting."""

    game: SimulatedGame
    bankroll: Cents
    bets: Ramp | Spread | None = None  # a spread means its best ramp; None bets the minimum
    rounds_per_hour: int = 100
    hours: float = 20  # the length of a trip
    risk: float = 0.05  # the risk of ruin that the player accepts
    may_wait: bool = True  # whether the plan that fits may watch the low counts

    def __post_init__(self) -> None:
        if self.bankroll < (minimum := self.game.rules.min_cents):
            raise Refusal(Reason.BANKROLL_BELOW_MINIMUM, minimum_cents=minimum)

    @property
    def trip_rounds(self) -> float:
        """The number of rounds in one trip."""
        return self.hours * self.rounds_per_hour

    def played(self, tally: ResultsByCount) -> ResultsByCount:
        """Return the results without those of the counts at which the player only watches."""
        return {n: sums for n, sums in tally.items() if self.game.seating.plays_at(n)}

    def forecast(self, tally: ResultsByCount) -> Forecast:
        """Return what this scenario is expected to earn and risk, given these results.

        A spread is bet by the safest of the ramps that tie for best.
        """
        rules, seating = self.game.rules, self.game.seating

        def with_ramp(ramp: Ramp) -> Forecast:
            as_bet = ramp.at(rules, seating.enter)
            return forecast(tally, rules, as_bet, seating.spots, self.bankroll)

        if not isinstance(self.bets, Spread):
            return with_ramp(self.bets or Ramp(1))
        safest, rival = best_ramps(self.played(tally), *self.bets.limits(rules))
        return replace(with_ramp(safest), rival=with_ramp(rival))


def first_scenario(rules: Rules, bankroll: Cents, settings: Settings) -> Scenario:
    """Return the scenario to start from: the usual spread for a counter, or else flat bets."""
    bankroll = max(bankroll, rules.min_cents)
    if not settings.is_counting:
        return Scenario(SimulatedGame(rules), bankroll)
    system = settings.judging_system or settings.count_system
    return Scenario(SimulatedGame(rules, system, settings.index_set), bankroll, DEFAULT_SPREAD)


def _fresh_seed() -> int:
    """Return a random seed that is short enough to type in again."""
    return SystemRandom().randrange(10**9)


def _cores() -> int:
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, MAX_JOBS)


@dataclass(frozen=True)
class SimulationRun:
    """How to run one simulation: its length, its seed and the number of processes."""

    rounds: int = 10_000_000
    seed: int = field(default_factory=_fresh_seed)
    jobs: int = field(default_factory=_cores)
    is_cached: bool = False  # whether to add the results to the cache; never with a chosen seed


class GameResults(NamedTuple):
    """All the results for a game so far, from the cache and from the running simulation."""

    game: SimulatedGame
    tally: ResultsByCount
    # The share done while indices are being derived. Until then the tally is by the chart alone.
    indices_done: float | None = None


class Simulator:
    """Simulates games. It can add the results to the cache, so that later runs build on them."""

    def __init__(self, cache: Cache, strategy: Strategy) -> None:
        self._cache, self._strategy = cache, strategy
        self._sharpening = Lock()

    def cached(self, game: SimulatedGame) -> ResultsByCount:
        """Return the cached results of earlier runs of this game."""
        return self._read_cache(_cache_key(self._plan(game), game.is_check))

    def tallies(
        self, game: SimulatedGame, run: SimulationRun
    ) -> Generator[ResultsByCount, None, None]:
        """Simulate, yielding this run's total after each batch. Close it to stop early."""
        from bj_tui.simulation.runner import simulate  # noqa: PLC0415 - NumPy

        plan, due = self._plan(game), monotonic() + _CACHE_EVERY_SECONDS
        key = _cache_key(plan, game.is_check)
        total: ResultsByCount = {}
        uncached: ResultsByCount = {}
        try:
            with closing(simulate(plan, run.rounds, run.seed, run.jobs)) as batches:
                for batch in batches:
                    total = add_results(total, batch)
                    uncached = add_results(uncached, batch) if run.is_cached else {}
                    if monotonic() > due:
                        results, uncached, due = uncached, {}, monotonic() + _CACHE_EVERY_SECONDS
                        self._add_to_cache(key, results)
                    yield total
        finally:
            self._add_to_cache(key, uncached)

    def sharpen(self, game: SimulatedGame, hands: int) -> Generator[GameResults, None, None]:
        """Simulate about this many more hands of a game, yielding all its results as they grow."""
        with self._sharpening:  # the previous call may still be caching its last rounds
            yield from self._estimate_while_deriving(game)
            yield GameResults(game, kept := self.cached(game))
            if not hands:
                return
            run = SimulationRun(hands // game.seating.seats, is_cached=True)
            with closing(self.tallies(game, run)) as tallies:
                yield from (GameResults(game, add_results(kept, tally)) for tally in tallies)

    def paired(
        self, game: SimulatedGame, run: SimulationRun
    ) -> Generator[PairedResults, None, None]:
        """Deal the same shoes to this player and to one who knows the decks left exactly."""
        from bj_tui.simulation.runner import simulate  # noqa: PLC0415 - NumPy

        plan, jobs = replace(self._plan(game), is_paired=True), max(run.jobs // 2, 1)
        results = PairedResults()
        with (
            closing(simulate(replace(plan, estimate="exact"), run.rounds, run.seed, jobs)) as exact,
            closing(simulate(plan, run.rounds, run.seed, jobs)) as judged,
        ):
            for batches in zip(exact, judged, strict=True):
                yield (results := results.with_batch(*batches))

    def strategy_of(self, game: SimulatedGame) -> tuple[Chart, tuple[IndexPlay, ...]]:
        """Return the chart and the index plays by which the game is played."""
        plan = self._plan(game)
        return plan.chart, plan.indices

    def _estimate_while_deriving(self, game: SimulatedGame) -> Iterator[GameResults]:
        """Derive any missing indices, and meanwhile yield a first estimate by the chart alone."""
        is_ready = game.index_plays == "short" and is_published(game.rules, game.system)
        if is_ready or game.index_plays == "none":
            return
        by_chart: ResultsByCount = {}
        for done in self._strategy.prepare(game.rules, game.system):
            if not by_chart:
                run = SimulationRun(BATCH_HANDS // game.seating.seats)
                [by_chart] = self.tallies(replace(game, index_plays="none"), run)
            yield GameResults(game, by_chart, done)

    def _plan(self, game: SimulatedGame) -> Plan:
        rules, strategy = game.rules, self._strategy
        estimate = game.estimate if game.judges_decks else "exact"
        plan = Plan(rules, strategy.chart(rules), (), SYSTEMS[game.system], game.seating, estimate)
        if game.index_plays == "none":
            return plan
        every = game.index_plays == "full"
        return replace(plan, indices=strategy.indices(rules, game.system, every=every))

    def _add_to_cache(self, key: str, results: ResultsByCount) -> None:
        """Add results to the cached ones, read afresh because other processes add to them too."""
        if results:
            tally = add_results(self._read_cache(key), results)
            self._cache.put(key, _TALLY.dump_json(dict(tally)).decode())

    def _read_cache(self, key: str) -> ResultsByCount:
        with suppress(ValidationError):
            return _TALLY.validate_json(self._cache.get(key) or "")
        return {}


def _cache_key(plan: Plan, is_check: bool) -> str:
    """Return a key made only of what affects results: not limits, side bets or derived gains."""
    rules, chart = plan.rules, replace(plan.chart, house_edge=0.0)
    indices = sorted(f"{play.cell} {play.action} {play.index:g}" for play in plan.indices)
    facts = rules.strategy_key, rules.cut_card, chart, indices, plan.system.tags, plan.seating
    kind = "check" if is_check else "simulation"
    judged = "" if plan.estimate == "exact" else f" {plan.estimate}"
    return f"{kind} {sha256(repr(facts).encode()).hexdigest()}{judged}"
