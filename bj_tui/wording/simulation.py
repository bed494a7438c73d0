"""A simulation's results, with no more digits than the run supports."""

import re
from collections.abc import Callable
from dataclasses import replace
from math import ceil

from bj_tui.game.money import DOLLAR
from bj_tui.game.rules import Rules
from bj_tui.services.simulation import IndexPlays, Scenario, SimulatedGame
from bj_tui.simulation.plan import Seating
from bj_tui.simulation.results import SURE, AtCount, Forecast
from bj_tui.training.counting import SYSTEMS
from bj_tui.training.ramp import Ramp, Spread
from bj_tui.wording.language import _, ngettext
from bj_tui.wording.numbers import money, number, percent, short_number, supported_digits
from bj_tui.wording.sessions import rounds

_ROUNDS_AT_A_COUNT = 10_000
_FEWEST_ROUNDS = 30
_LEAST_RISK = 0.001  # no risk is given more finely than this
_LEAST_LIKE_DOLLARS = 5  # a ramp that starts this high was probably meant in dollars


def way_of_betting(scenario: Scenario) -> str:
    """Describe a scenario's system, bets, index plays and seating in one line."""
    game, bets = scenario.game, scenario.bets
    if bets is None:
        return ", ".join([_("Flat betting by the chart"), *seating_in_words(game.seating)])
    parts = (SYSTEMS[game.system].title, _bets(bets, game.rules), index_plays(game.index_plays))
    return ", ".join([*parts, *seating_in_words(game.seating)])


def _bets(bets: Ramp | Spread, rules: Rules) -> str:
    if isinstance(bets, Ramp):
        return _("ramp {ramp}").format(ramp=bets.at(rules))
    low, high = map(money, bets.limits(rules))
    return _("best ramp from {low} to {high}").format(low=low, high=high)


def index_plays(which: IndexPlays) -> str:
    """Name a choice of index plays."""
    names = {"none": _("no index plays"), "short": _("index plays"), "full": _("all index plays")}
    return names[which]


def seating_in_words(seating: Seating) -> list[str]:
    """Return a phrase for each way in which the seating differs from one spot, played alone."""
    computers, spots, parts = seating.computers, seating.spots, []
    if spots > 1:
        parts.append(ngettext("{count} spot", "{count} spots", spots).format(count=spots))
    if computers:
        others = ngettext("{count} other player", "{count} other players", computers)
        parts.append(others.format(count=computers))
    if seating.enter is not None:
        parts.append(_("in at {count}").format(count=number(seating.enter, signed=True)))
    if seating.leave is not None:
        parts.append(_("out below {count}").format(count=number(seating.leave, signed=True)))
    return parts


def without_side_bets() -> str:
    """Say that the simulation leaves side bets out."""
    return _("Only the main game is played, with no side bets.")


def count_name(game: SimulatedGame) -> str:
    """Name the count by which the game's results are grouped."""
    return _("Running count") if SYSTEMS[game.system].deck_total else _("True count")


def warnings(scenario: Scenario, typed: str = "") -> list[str]:
    """Warn if the bets will not be what was probably meant. `typed` is the ramp as given."""
    rules, bets = scenario.game.rules, scenario.bets
    if bets is None:
        is_idle = scenario.game.estimate != "exact"
        return [_("Flat bets do not depend on the decks left. Add --spread or --ramp.")] * is_idle
    ramp = bets if isinstance(bets, Ramp) else bets.ends
    amounts = [amount for amount in ramp.amounts if amount]
    if spread := re.fullmatch(r"\s*1\s*:\s*([0-9]+)\s*", typed):
        sentence = _(
            "This ramp bets {low}, and {high} from a count of +1."
            " For the best ramp of that spread, use --spread {spread}."
        )
        low, high = (money(ramp.bet(count, rules)) for count in (0, 1))
        return [sentence.format(low=low, high=high, spread=f"1-{spread[1]}")]
    if (
        typed and not ramp.in_dollars and not ramp.amounts[-1]
    ):  # the shell expanded "$5" and the like
        return [_("This ramp ends by betting nothing. If it has $ signs, put it in single quotes.")]
    if not ramp.in_dollars and min(amounts) >= max(rules.min_bet, _LEAST_LIKE_DOLLARS):
        sentence = _("Those are minimum bets: {bets}. For dollars, write '{dollars}'.")
        return [sentence.format(bets=_bets(bets, rules), dollars=replace(bets, in_dollars=True))]
    if not all(rules.min_cents <= n * ramp.unit(rules) <= rules.max_cents for n in amounts):
        sentence = _("Bets are kept within this table's limits, {low} to {high}.")
        return [sentence.format(low=money(rules.min_cents), high=money(rules.max_cents))]
    return []


def figures(forecast: Forecast, scenario: Scenario) -> list[tuple[str, str]]:
    """Return a simulation's main results, as (label, figure)."""
    bets = _("{number} minimum bets")
    hourly = hourly_result(forecast, scenario)
    if forecast.rounds < _FEWEST_ROUNDS:
        return [
            (_("Rounds"), number(forecast.rounds)),
            (_("Result per round"), _("too close to call: run more rounds")),
        ]
    spread = number(
        forecast.standard_deviation, min(max(supported_digits(forecast.standard_error), 0), 2)
    )
    return [
        (_("Rounds"), number(forecast.rounds)),
        (_("Result per round"), bets.format(number=estimate(forecast.ev, forecast.standard_error))),
        (_("Result per hour"), f"{hourly} ({rounds(scenario.rounds_per_hour)})"),
        (_("Standard deviation"), bets.format(number=spread)),
        (_("Risk of ruin (95% sure)"), f"{_ruin(forecast)} ({money(scenario.bankroll)})"),
        (_("Rounds to beat luck"), _long_run(forecast)),
    ]


def hourly_result(forecast: Forecast, scenario: Scenario) -> str:
    """Format the expected win in an hour, with its error."""
    scale = scenario.rounds_per_hour * forecast.min_cents / DOLLAR
    error = forecast.error_of(lambda each: each.ev)
    return estimate(forecast.ev * scale, error * scale, _("${amount}"))


def risk_asked(scenario: Scenario) -> str:
    """Format the risk of ruin that the player accepts."""
    return _("{amount}%").format(amount=short_number(round(100 * scenario.risk, 6)))


def risk_for_ever(forecast: Forecast) -> str:
    """Format the chance of ever losing the bankroll, with its error."""
    return _("certain") if forecast.ev <= 0 else _risk(forecast, lambda each: each.risk_of_ruin)


def risk_on_the_trip(forecast: Forecast, scenario: Scenario) -> str:
    """Format the chance of losing the bankroll during the trip, with its error."""
    return _risk(forecast, lambda each: each.risk_within(scenario.trip_rounds))


def _risk(forecast: Forecast, figure: Callable[[Forecast], float]) -> str:
    found, error = figure(forecast), forecast.error_of(figure)
    if found < max(error, _LEAST_RISK):
        tenths = max(ceil((found + SURE * error) / _LEAST_RISK), 1)
        return _("under {share}").format(share=percent(tenths * _LEAST_RISK, 1))
    return estimate(100 * found, 100 * max(error, _LEAST_RISK), _("{amount}%"), plus="")


def well_sampled(forecast: Forecast) -> list[AtCount]:
    """Return the counts that came up often enough to know their edge within about a point."""
    enough = max(_ROUNDS_AT_A_COUNT / forecast.rounds, 0.002)
    return [count for count in forecast.by_count if count.frequency >= enough]


def count_row(count: AtCount) -> tuple[str, str, str]:
    """Return a count's row in the results: the count, its frequency and its edge."""
    edge = estimate(100 * count.edge, 100 * count.standard_error, _("{amount}%"))
    return number(count.true_count, signed=True), percent(count.frequency, 1), edge


def estimate(value: float, error: float, unit: str = "{amount}", plus: str = "+") -> str:
    """Format "value ± error" in `unit`, with no more digits than the error supports."""
    digits = supported_digits(error)
    decimals = 2 if digits == 1 and "$" in unit else max(digits, 0)  # "$72.40", never "$72.4"

    def shown(amount: float) -> str:
        return unit.format(amount=number(round(amount, digits), decimals))

    sign = "" if not round(value, digits) else plus if value > 0 else "-"
    return f"{sign}{shown(abs(value))} ± {shown(error)}"


def _ruin(forecast: Forecast) -> str:
    if forecast.is_unclear:
        return _("too close to call: run more rounds")
    if forecast.ev < 0:
        return _("certain, in the long run")
    # The risk's logarithm is proportional to the result, so an error in that becomes a power.
    power = SURE * forecast.standard_error / forecast.ev
    low, high = (percent(forecast.risk_of_ruin ** (1 + side * power)) for side in (1, -1))
    if high == percent(0):
        return _("under {share}").format(share=percent(0.01))
    return low if low == high else _("{low} to {high}").format(low=low, high=high)


def _long_run(forecast: Forecast) -> str:
    needed = forecast.rounds_to_overcome_luck
    if forecast.is_unclear:
        return _("too close to call: run more rounds")
    if needed is None:
        return _("never: the house has the edge")
    digits = supported_digits(2 * needed * forecast.standard_error / forecast.ev)
    return _("about {count}").format(count=number(round(needed, min(digits, 0))))
