"""Simulating a game, keeping what was learnt of it, and what that means for a way of betting."""

import os
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import product
from random import SystemRandom
from threading import Lock
from time import monotonic
from typing import Literal, NamedTuple

from pydantic import TypeAdapter, ValidationError

from bj_tui.game.money import Cents
from bj_tui.game.rules import Rules
from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.services.strategy import Strategy
from bj_tui.simulation.betting import best_ramp
from bj_tui.simulation.plan import ALONE, BATCH_HANDS, MAX_JOBS, Plan, Seating
from bj_tui.simulation.results import Forecast, Sums, Tally, added, forecast
from bj_tui.storage.cache import Cache
from bj_tui.training.counting import SYSTEMS, SystemName
from bj_tui.training.index_sets import is_published
from bj_tui.training.ramp import Ramp, Spread

MAX_ROUNDS_AN_HOUR = 10_000
DEFAULT_SPREAD = Spread(1, 12)

_HANDS_A_PASS = (15_000_000, 85_000_000)  # a fair view of each game, then a SCORE within about 1
_KEEP_EVERY = 2  # seconds
_TALLY = TypeAdapter(dict[int, Sums])

IndexPlays = Literal["none", "short", "full"]


@dataclass(frozen=True)
class SimulatedGame:
    """A table and a way of playing it. One simulation of it answers every question about bets."""

    rules: Rules
    system: SystemName = "hi-lo"
    index_plays: IndexPlays = "none"
    seating: Seating = ALONE

    def __post_init__(self) -> None:
        leave, start = self.seating.leave, SYSTEMS[self.system].start(self.rules.decks)
        if leave is not None and leave > start:
            raise Refusal(
                Reason.BAD_VALUE, Cause.LEAVES_AT_ONCE, key="leave", value=leave, high=start
            )


@dataclass(frozen=True)
class Scenario:
    """A game, and the money that is put to it."""

    game: SimulatedGame
    bankroll: Cents
    bets: Ramp | Spread | None = None  # the best ramp of a spread; None bets the minimum
    rounds_per_hour: int = 100
    hours: float = 20  # of a trip
    risk: float = 0.05  # of ruin, that the player would accept

    def __post_init__(self) -> None:
        if self.bankroll < (minimum := self.game.rules.min_cents):
            raise Refusal(Reason.BANKROLL_BELOW_MINIMUM, minimum_cents=minimum)

    @property
    def trip_rounds(self) -> float:
        return self.hours * self.rounds_per_hour

    def ramp(self, tally: Tally) -> Ramp:
        """The bets of the rounds that are played."""
        if not isinstance(self.bets, Spread):
            return self.bets or Ramp(1)
        played = {n: sums for n, sums in tally.items() if self.game.seating.plays_at(n)}
        return best_ramp(played, *self.bets.limits(self.game.rules))

    def forecast(self, tally: Tally) -> Forecast:
        rules, seating = self.game.rules, self.game.seating
        ramp = self.ramp(tally).at(rules, seating.enter)
        return forecast(tally, rules, ramp, seating.spots, self.bankroll)


def _fresh_seed() -> int:
    """Short enough to type in again."""
    return SystemRandom().randrange(10**9)


def _cores() -> int:
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, MAX_JOBS)


@dataclass(frozen=True)
class SimulationRun:
    rounds: int = 10_000_000
    seed: int = field(default_factory=_fresh_seed)
    jobs: int = field(default_factory=_cores)
    is_kept: bool = False  # never with a chosen seed, whose shoes might be there already


class Learnt(NamedTuple):
    game: SimulatedGame
    tally: Tally
    indices_done: float | None = None  # while they are derived, and the tally is without them


class Simulator:
    def __init__(self, cache: Cache, strategy: Strategy) -> None:
        self._cache, self._strategy = cache, strategy
        self._one_at_a_time = Lock()

    def kept(self, game: SimulatedGame) -> Tally:
        """What earlier runs have learnt of it."""
        return self._read(_key(self._plan(game)))

    def tallies(self, game: SimulatedGame, run: SimulationRun) -> Generator[Tally, None, None]:
        """This run's own results so far, again and again. Close it to stop early."""
        from bj_tui.simulation.runner import simulate  # noqa: PLC0415 - NumPy

        plan, due = self._plan(game), monotonic() + _KEEP_EVERY
        total: Tally = {}
        unkept: Tally = {}
        try:
            with closing(simulate(plan, run.rounds, run.seed, run.jobs)) as batches:
                for batch in batches:
                    total = added(total, batch)
                    unkept = added(unkept, batch) if run.is_kept else {}
                    if monotonic() > due:
                        news, unkept, due = unkept, {}, monotonic() + _KEEP_EVERY
                        self._keep(plan, news)
                    yield total
        finally:
            self._keep(plan, unkept)

    def sharpen(self, games: Iterable[SimulatedGame]) -> Generator[Learnt, None, None]:
        """All that is known of each in turn, as fresh rounds are added to it."""
        with self._one_at_a_time:  # the last may have rounds yet to keep
            for hands, game in product(_HANDS_A_PASS, games):
                yield from self._while_deriving(game)
                yield Learnt(game, kept := self.kept(game))
                run = SimulationRun(hands // game.seating.seats, is_kept=True)
                with closing(self.tallies(game, run)) as tallies:
                    yield from (Learnt(game, added(kept, tally)) for tally in tallies)

    def _while_deriving(self, game: SimulatedGame) -> Iterator[Learnt]:
        """Indices that are new take a second or two, so the chart alone gives a first estimate."""
        is_ready = game.index_plays == "short" and is_published(game.rules, game.system)
        if is_ready or game.index_plays == "none":
            return
        by_chart: Tally = {}
        for done in self._strategy.prepare(game.rules, game.system):
            if not by_chart:
                run = SimulationRun(BATCH_HANDS // game.seating.seats)
                [by_chart] = self.tallies(replace(game, index_plays="none"), run)
            yield Learnt(game, by_chart, done)

    def _plan(self, game: SimulatedGame) -> Plan:
        rules, strategy = game.rules, self._strategy
        plan = Plan(rules, strategy.chart(rules), (), SYSTEMS[game.system], game.seating)
        if game.index_plays == "none":
            return plan
        every = game.index_plays == "full"
        return replace(plan, indices=strategy.indices(rules, game.system, every=every))

    def _keep(self, plan: Plan, news: Tally) -> None:
        """Added to what is there now, which another program may have added to as well."""
        if news:
            tally = added(self._read(key := _key(plan)), news)
            self._cache.put(key, _TALLY.dump_json(dict(tally)).decode())

    def _read(self, key: str) -> Tally:
        with suppress(ValidationError):
            return _TALLY.validate_json(self._cache.get(key) or "")
        return {}


def _key(plan: Plan) -> str:
    """Limits and side bets change no result, nor do the figures that come with a strategy."""
    rules, chart = plan.rules, replace(plan.chart, house_edge=0.0)
    indices = sorted(f"{play.cell} {play.action} {play.index:g}" for play in plan.indices)
    facts = rules.strategy_key, rules.cut_card, chart, indices, plan.system.tags, plan.seating
    return f"simulation {sha256(repr(facts).encode()).hexdigest()}"
