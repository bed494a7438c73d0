"""Works out the best plan that a bankroll carries, and checks it against fresh rounds."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import ceil

from bj_tui.game.money import DOLLAR, Cents
from bj_tui.game.shoe import MAX_SEED
from bj_tui.services.simulation import Scenario, SimulatedGame
from bj_tui.simulation.fitting import ROUND_BETS, BetLimits, Candidate, candidates
from bj_tui.simulation.pairing import EstimateCost, PairedResults
from bj_tui.simulation.results import Forecast, ResultsByCount, rounds_in
from bj_tui.training.ramp import Ramp, Spread

# Among the first few candidates, one that needs a check of its own must win this much more. If not,
# the answer would keep changing between plans that tie.
_RIVALS, _NEAR_TIE = 10, 0.02


@dataclass(frozen=True)
class Fit:
    """The plan that wins most at the risk asked for or, if none fits, the nearest."""

    scenario: Scenario  # with the plan's own ramp, and its count for entering
    forecast: Forecast  # from the check, once there is one
    is_checked: bool
    bankroll_needed: Cents
    minimum_needed: Cents | None = None  # if it does not fit, the highest minimum at which one does

    @property
    def fits(self) -> bool:
        return self.bankroll_needed <= self.scenario.bankroll

    @property
    def check(self) -> SimulatedGame:
        """The game whose rounds check this plan."""
        return replace(self.scenario.game, is_check=True)


@dataclass(frozen=True)
class Outlook:
    """A scenario, and all that the simulations say of it."""

    table: str  # its title
    scenario: Scenario
    forecast: Forecast
    fit: Fit | None = None  # None for flat betting, and if no plan is known to win
    estimate_cost: EstimateCost | None = None

    @property
    def fitted(self) -> Fit | None:
        """The best plan that fits, if one does."""
        return self.fit if self.fit and self.fit.fits else None

    @property
    def chosen(self) -> "Outlook | Fit":
        """The plan to play: the best that fits, unless none does or the player gave a ramp."""
        return (isinstance(self.scenario.bets, Spread) and self.fitted) or self


@dataclass
class Evidence:
    """The results of the simulations so far, from which every outlook is worked out."""

    tallies: dict[SimulatedGame, ResultsByCount] = field(default_factory=dict)
    pairs: dict[SimulatedGame, PairedResults] = field(default_factory=dict)

    def outlook(self, table: str, scenario: Scenario, *, is_plan: bool = True) -> Outlook | None:
        """Return what is known of a scenario, or None if its game has no rounds yet."""
        if not (tally := self.tallies.get(scenario.game)):
            return None
        fit = _best_fit(scenario, tally, self.tallies) if is_plan else None
        outlook = Outlook(table, scenario, scenario.forecast(tally), fit)
        if pairs := self.pairs.get(scenario.game):
            cost = pairs.cost(outlook.chosen.forecast.ramp, scenario.game.rules)
            return replace(outlook, estimate_cost=cost)
        return outlook


def check_seed(seed: int) -> int:
    """Return the seed of the run that checks a plan. It is far from any that a person would try."""
    return (seed + 10**9) % (MAX_SEED + 1)


def _best_fit(
    scenario: Scenario, tally: ResultsByCount, checks: Mapping[SimulatedGame, ResultsByCount]
) -> Fit | None:
    """Return the best candidate that its check does not show to be too risky."""
    if scenario.bets is None:
        return None
    played, limits = scenario.played(tally), _bet_limits(scenario, scenario.bets)
    watched = rounds_in(tally) - rounds_in(played)

    def within(limits: BetLimits) -> list[Candidate]:
        return candidates(played, watched, limits, scenario.bankroll, scenario.risk)

    def worth(candidate: Candidate) -> float:
        has_check = replace(_game_of(scenario, candidate.enter), is_check=True) in checks
        return candidate.sizing.mean * (1 if has_check else 1 - _NEAR_TIE)

    found, misfits = within(limits), []
    found[:_RIVALS] = sorted(found[:_RIVALS], key=worth, reverse=True)
    for candidate in found:
        if fit := _checked(scenario, candidate, tally, checks):
            if fit.fits:
                return fit
            misfits.append(fit)
    if not misfits:
        return None
    nearest = min(misfits, key=lambda each: each.bankroll_needed)
    in_proportion = limits.low * scenario.bankroll / nearest.bankroll_needed
    for low in reversed([bet for bet in ROUND_BETS if bet <= in_proportion]):
        smaller = within(limits._replace(low=low))  # its bets may need other chips
        if smaller and smaller[0].bankroll_needed <= scenario.bankroll:
            return replace(nearest, minimum_needed=low)
    return nearest


def _checked(
    scenario: Scenario,
    candidate: Candidate,
    tally: ResultsByCount,
    checks: Mapping[SimulatedGame, ResultsByCount],
) -> Fit | None:
    """Return the candidate with its check's figures, if there are any. None if it may not win."""
    ramp, game = candidate.ramp, _game_of(scenario, candidate.enter)
    plan, check = replace(scenario, game=game, bets=ramp), checks.get(replace(game, is_check=True))
    forecast = plan.forecast(check or tally)
    if forecast.is_unclear or (by_forecast := forecast.bankroll_needed(plan.risk)) is None:
        return None
    needed = max(candidate.bankroll_needed, by_forecast)
    return Fit(plan, forecast, bool(check), ceil(needed / DOLLAR) * DOLLAR)


def _game_of(scenario: Scenario, enter: int | None) -> SimulatedGame:
    game = scenario.game
    return game if enter is None else replace(game, seating=replace(game.seating, enter=enter))


def _bet_limits(scenario: Scenario, bets: Ramp | Spread) -> BetLimits:
    """Return what a plan may bet. Dollars are limits, and minimum bets give only a proportion."""
    rules = scenario.game.rules
    ramp = bets if isinstance(bets, Ramp) else bets.ends
    least, most = min(filter(None, ramp.amounts)), max(ramp.amounts)
    if not ramp.in_dollars:
        return BetLimits(rules.min_cents, rules.max_cents, most / least, scenario.may_wait)
    low, high = Spread(least, most, in_dollars=True).limits(rules)
    return BetLimits(low, high, high / low, scenario.may_wait)
