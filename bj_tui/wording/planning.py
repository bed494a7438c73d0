"""The simulator's planner in words: a plan's figures, its ramp by count, and its name."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from bj_tui.game.money import DOLLAR, Cents
from bj_tui.services.simulation import Scenario, SimulatedGame
from bj_tui.simulation.betting import whole_chips
from bj_tui.simulation.results import AtCount, Forecast
from bj_tui.training.counting import SYSTEMS
from bj_tui.training.ramp import MAX_COUNT
from bj_tui.wording.language import _, pgettext
from bj_tui.wording.numbers import money, number, percent, short_number
from bj_tui.wording.simulation import (
    estimate,
    hourly_result,
    index_plays,
    is_unclear,
    seating_in_words,
)

NO_FIGURE = "-"
_RARE = 0.005  # extreme counts share a row if together they make less than this share of rounds
_LEAST_RISK = 0.001  # a smaller risk is shown as "under" this


class CountRow(NamedTuple):
    """A row of the ramp's table: one count or, at either end, all the counts beyond."""

    counts: range
    label: str
    frequency: float
    edge: float
    error: float
    bet: Cents
    share_of_win: float | None


def figure_names(scenario: Scenario) -> list[str]:
    """Return the labels of a plan's figures, the most important first."""
    risk = _("{amount}%").format(amount=short_number(round(100 * scenario.risk, 6)))
    return [
        "SCORE",
        _("Win per hour"),
        _("Bankroll for {risk} risk").format(risk=risk),
        _("Ruin in {hours} h").format(hours=short_number(scenario.hours)),
        _("Ruin, playing for ever"),
        _("Bets that {bankroll} allows").format(bankroll=money(scenario.bankroll)),
        _("Rounds to beat luck"),
        _("Swing per hour"),
        _("Average bet") if scenario.game.seating.spots == 1 else _("Average bet per spot"),
        _("Rounds played"),
    ]


def figures(forecast: Forecast, scenario: Scenario) -> list[str]:
    """Return a plan's figures, in the order of `figure_names`."""
    score, needed, for_ever, carried, long_run = _long_run_figures(forecast, scenario)
    played = sum(at.frequency for at in forecast.by_count if at.bet_cents)
    swing = forecast.by_the_hour(scenario.rounds_per_hour).standard_deviation * forecast.min_cents
    bet = forecast.average_bet * forecast.min_cents / scenario.game.seating.spots / (played or 1)
    trip = [forecast.off_by(errors).risk_within(scenario.trip_rounds) for errors in (0, -1, 1)]
    return [
        score,
        hourly_result(forecast, scenario),
        needed,
        _risk(*trip),
        for_ever,
        carried,
        long_run,
        _whole_dollars(swing),
        _whole_dollars(bet),
        percent(played),
    ]


def _long_run_figures(forecast: Forecast, scenario: Scenario) -> list[str]:
    """Return SCORE, the bankroll needed, the risk of ruin, the affordable spread and N0.

    They are withheld while the result could be either side of 0, because they then swing wildly.
    """
    score, needed = forecast.score, forecast.bankroll_needed(scenario.risk)
    if not any(at.bet_cents for at in forecast.by_count):
        return [_("no bets were made"), *[NO_FIGURE] * 4]
    if is_unclear(forecast):
        return [_("too close to call"), *[NO_FIGURE] * 4]
    if score is None or needed is None:
        return [_("a losing game"), _("none is enough"), _("certain"), NO_FIGURE, _("never")]
    doubt, long_run = forecast.standard_error / forecast.ev, 1e6 / score
    return [
        estimate(score, 2 * doubt * score, plus=""),
        estimate(needed / DOLLAR, doubt * needed / DOLLAR, _("${amount}"), plus=""),
        _risk(*(forecast.off_by(errors).risk_of_ruin for errors in (0, -1, 1))),
        _affordable_spread(forecast, scenario, needed),
        estimate(long_run, 2 * doubt * long_run, plus=""),
    ]


def _affordable_spread(forecast: Forecast, scenario: Scenario, needed: Cents) -> str:
    """Scale the spread to the largest that the bankroll, the risk and the table allow."""
    rules, amounts = scenario.game.rules, [amount for amount in forecast.ramp.amounts if amount]
    ratio = max(amounts) / min(amounts)
    afforded = min(amounts) * DOLLAR * scenario.bankroll / needed
    if afforded < rules.min_cents:
        return _("below the minimum")
    low = max(whole_chips(min(afforded, rules.max_cents / ratio)), rules.min_cents)
    return _("{low} to {high}").format(low=money(low), high=_whole_dollars(low * ratio))


def _risk(found: float, most: float, least: float) -> str:
    if most < _LEAST_RISK:
        return _("under {share}").format(share=percent(_LEAST_RISK, 1))
    error = max((most - least) / 2, _LEAST_RISK)
    return estimate(100 * found, 100 * error, _("{amount}%"), plus="")


def _whole_dollars(cents: float) -> str:
    return money(round(cents / DOLLAR) * DOLLAR)


def count_headings(game: SimulatedGame) -> list[str]:
    """Return the headings for the rows of `count_cells`."""
    count = _("Running") if SYSTEMS[game.system].deck_total else pgettext("heading", "Count")
    return [count, _("Seen"), _("Edge"), _("Bet"), _("Of win")]


def count_rows(forecast: Forecast, room: int) -> list[CountRow]:
    """Group the counts into about `room` rows.

    Every count from the ramp's first step to its last gets a row. Spare rows go to the neighbouring
    counts at which most money is bet.
    """
    seen = forecast.by_count
    steps = [n for n in range(1, len(seen)) if seen[n].bet_cents != seen[n - 1].bet_cents]
    steps = steps or [max(range(len(seen)), key=lambda n: seen[n].frequency)]
    start, end = steps[0], steps[-1]  # the range of counts that get a row each

    def staked(counts: Sequence[AtCount]) -> float:
        is_telling = len(counts) > 1 and sum(at.frequency for at in counts) > _RARE
        return sum(at.frequency * at.bet_cents for at in counts) if is_telling else 0

    while end - start + 2 < room and (staked(seen[:start]) or staked(seen[end:])):
        is_lower = staked(seen[:start]) > staked(seen[end:])
        start, end = (start - 1, end) if is_lower else (start, end + 1)
    groups = [seen[:start], *([at] for at in seen[start:end]), seen[end:]]
    return [_row(group, group[0] is seen[0], group[-1] is seen[-1]) for group in groups if group]


def _row(group: Sequence[AtCount], is_lowest: bool, is_highest: bool) -> CountRow:
    first, last = group[0].true_count, group[-1].true_count
    label = number(first, signed=True)
    if len(group) > 1:
        label = f"< {number(last + 1, signed=True)}" if is_lowest else f"≥ {label}"
    frequency = sum(at.frequency for at in group)
    shares = [at.share_of_win for at in group if at.share_of_win is not None]
    return CountRow(
        range(-MAX_COUNT - 1 if is_lowest else first, MAX_COUNT + 1 if is_highest else last + 1),
        label,
        frequency,
        sum(at.frequency * at.edge for at in group) / frequency,
        hypot(*(at.frequency * at.standard_error for at in group)) / frequency,
        group[0].bet_cents,
        sum(shares) if shares else None,
    )


def count_cells(row: CountRow) -> list[str]:
    """Format a row of the ramp's table."""
    return [
        row.label,
        percent(row.frequency, 1),
        percent(row.edge, 1, signed=True) if row.error else NO_FIGURE,
        money(row.bet) if row.bet else _("watch"),
        percent(row.share_of_win) if row.share_of_win else NO_FIGURE,
    ]


def differences(plans: Sequence[tuple[str, Scenario]]) -> list[str]:
    """Label each (table, plan) by what it does not share with all the others, or by its table."""
    traits = [_traits(*plan) for plan in plans]
    shared = set.intersection(*map(set, traits))
    return [", ".join(t for t in each if t not in shared) or each[0] for each in traits]


def _traits(table: str, scenario: Scenario) -> list[str]:
    game = scenario.game
    return [
        table,
        SYSTEMS[game.system].title,
        str(scenario.bets),
        index_plays(game.index_plays),
        *seating_in_words(game.seating),
    ]
