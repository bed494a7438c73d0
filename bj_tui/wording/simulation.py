"""A simulation's results, with no more digits than the run supports."""

from bj_tui.game.money import DOLLAR
from bj_tui.services.simulation import Trial
from bj_tui.simulation.results import AtCount, Outlook
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money, number, percent, supported_digits
from bj_tui.wording.sessions import rounds

_ENOUGH_ROUNDS = 1000  # for a bell curve to describe the error
_ROUNDS_AT_A_COUNT = 10_000
_FEWEST_ROUNDS = 30
_SURE = 2  # standard errors


def way_of_betting(trial: Trial) -> str:
    if trial.ramp is None:
        return _("Flat betting by the chart")
    sentence = (
        _("Hi-Lo, ramp {ramp}, index plays") if trial.index_plays else _("Hi-Lo, ramp {ramp}")
    )
    return sentence.format(ramp=trial.ramp)


def figures(outlook: Outlook, trial: Trial) -> list[tuple[str, str]]:
    bets = _("{number} minimum bets")
    hourly = _estimate(
        outlook.hourly_cents / DOLLAR, outlook.hourly_error_cents / DOLLAR, _("${amount}")
    )
    if outlook.rounds < _FEWEST_ROUNDS:
        return [
            (_("Rounds"), number(outlook.rounds)),
            (_("Result a round"), _("too close to call: run more rounds")),
        ]
    spread = number(
        outlook.standard_deviation, min(max(supported_digits(outlook.standard_error), 0), 2)
    )
    return [
        (_("Rounds"), number(outlook.rounds)),
        (_("Result a round"), bets.format(number=_estimate(outlook.ev, outlook.standard_error))),
        (_("Result an hour"), f"{hourly} ({rounds(trial.rounds_per_hour)})"),
        (_("Standard deviation"), bets.format(number=spread)),
        (_("Risk of ruin (95% sure)"), f"{_ruin(outlook)} ({money(trial.bankroll)})"),
        (_("Rounds to beat luck"), _long_run(outlook)),
    ]


def well_sampled(outlook: Outlook) -> list[AtCount]:
    """The counts that came up often enough to show: their edge is known to about a point."""
    enough = max(_ROUNDS_AT_A_COUNT / outlook.rounds, 0.002)
    return [count for count in outlook.by_count if count.frequency >= enough]


def count_row(count: AtCount) -> tuple[str, str, str]:
    edge = _estimate(100 * count.edge, 100 * count.standard_error, _("{amount}%"))
    return number(count.true_count, signed=True), percent(count.frequency, 1), edge


def _estimate(value: float, error: float, unit: str = "{amount}") -> str:
    digits = supported_digits(error)

    def shown(amount: float) -> str:
        return unit.format(amount=number(round(amount, digits), max(digits, 0)))

    sign = "" if not round(value, digits) else "+" if value > 0 else "-"
    return f"{sign}{shown(abs(value))} ± {shown(error)}"


def _is_unclear(outlook: Outlook) -> bool:
    return outlook.rounds < _ENOUGH_ROUNDS or abs(outlook.ev) < _SURE * outlook.standard_error


def _ruin(outlook: Outlook) -> str:
    if _is_unclear(outlook):
        return _("too close to call: run more rounds")
    if outlook.ev < 0:
        return _("certain, in the long run")
    power = (
        _SURE * outlook.standard_error / outlook.ev
    )  # its logarithm is in proportion to the result
    low, high = (percent(outlook.risk_of_ruin ** (1 + side * power)) for side in (1, -1))
    if high == percent(0):
        return _("under {share}").format(share=percent(0.01))
    return low if low == high else _("{low} to {high}").format(low=low, high=high)


def _long_run(outlook: Outlook) -> str:
    needed = outlook.rounds_to_overcome_luck
    if _is_unclear(outlook):
        return _("too close to call: run more rounds")
    if needed is None:
        return _("never: the house has the edge")
    digits = supported_digits(2 * needed * outlook.standard_error / outlook.ev)
    return _("about {count}").format(count=number(round(needed, min(digits, 0))))
