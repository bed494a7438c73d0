"""A simulation's results, with no more digits than the run supports."""

from bj_tui.game.money import DOLLAR
from bj_tui.services.simulation import Scenario
from bj_tui.simulation.results import AtCount, Forecast
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money, number, percent, supported_digits
from bj_tui.wording.sessions import rounds

_ENOUGH_ROUNDS = 1000  # for a bell curve to describe the error
_ROUNDS_AT_A_COUNT = 10_000
_FEWEST_ROUNDS = 30
_SURE = 2  # standard errors


def way_of_betting(scenario: Scenario) -> str:
    if scenario.ramp is None:
        return _("Flat betting by the chart")
    sentence = (
        _("Hi-Lo, ramp {ramp}, index plays") if scenario.index_plays else _("Hi-Lo, ramp {ramp}")
    )
    return sentence.format(ramp=scenario.ramp)


def figures(forecast: Forecast, scenario: Scenario) -> list[tuple[str, str]]:
    bets = _("{number} minimum bets")
    hourly = _estimate(
        forecast.hourly_cents / DOLLAR, forecast.hourly_error_cents / DOLLAR, _("${amount}")
    )
    if forecast.rounds < _FEWEST_ROUNDS:
        return [
            (_("Rounds"), number(forecast.rounds)),
            (_("Result a round"), _("too close to call: run more rounds")),
        ]
    spread = number(
        forecast.standard_deviation, min(max(supported_digits(forecast.standard_error), 0), 2)
    )
    return [
        (_("Rounds"), number(forecast.rounds)),
        (_("Result a round"), bets.format(number=_estimate(forecast.ev, forecast.standard_error))),
        (_("Result an hour"), f"{hourly} ({rounds(scenario.rounds_per_hour)})"),
        (_("Standard deviation"), bets.format(number=spread)),
        (_("Risk of ruin (95% sure)"), f"{_ruin(forecast)} ({money(scenario.bankroll)})"),
        (_("Rounds to beat luck"), _long_run(forecast)),
    ]


def well_sampled(forecast: Forecast) -> list[AtCount]:
    """The counts that came up often enough to show: their edge is known to about a point."""
    enough = max(_ROUNDS_AT_A_COUNT / forecast.rounds, 0.002)
    return [count for count in forecast.by_count if count.frequency >= enough]


def count_row(count: AtCount) -> tuple[str, str, str]:
    edge = _estimate(100 * count.edge, 100 * count.standard_error, _("{amount}%"))
    return number(count.true_count, signed=True), percent(count.frequency, 1), edge


def _estimate(value: float, error: float, unit: str = "{amount}") -> str:
    digits = supported_digits(error)

    def shown(amount: float) -> str:
        return unit.format(amount=number(round(amount, digits), max(digits, 0)))

    sign = "" if not round(value, digits) else "+" if value > 0 else "-"
    return f"{sign}{shown(abs(value))} ± {shown(error)}"


def _is_unclear(forecast: Forecast) -> bool:
    return forecast.rounds < _ENOUGH_ROUNDS or abs(forecast.ev) < _SURE * forecast.standard_error


def _ruin(forecast: Forecast) -> str:
    if _is_unclear(forecast):
        return _("too close to call: run more rounds")
    if forecast.ev < 0:
        return _("certain, in the long run")
    power = (
        _SURE * forecast.standard_error / forecast.ev
    )  # its logarithm is in proportion to the result
    low, high = (percent(forecast.risk_of_ruin ** (1 + side * power)) for side in (1, -1))
    if high == percent(0):
        return _("under {share}").format(share=percent(0.01))
    return low if low == high else _("{low} to {high}").format(low=low, high=high)


def _long_run(forecast: Forecast) -> str:
    needed = forecast.rounds_to_overcome_luck
    if _is_unclear(forecast):
        return _("too close to call: run more rounds")
    if needed is None:
        return _("never: the house has the edge")
    digits = supported_digits(2 * needed * forecast.standard_error / forecast.ev)
    return _("about {count}").format(count=number(round(needed, min(digits, 0))))
