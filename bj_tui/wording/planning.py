"""The simulator's planner in words: a plan's figures, its ramp by count, and its name."""

from collections.abc import Callable, Sequence
from math import hypot, sqrt
from typing import NamedTuple

from bj_tui.game.money import DOLLAR, Cents
from bj_tui.services.simulation import Scenario, SimulatedGame
from bj_tui.simulation.plan import DeckEstimate
from bj_tui.simulation.results import AtCount, Forecast
from bj_tui.training.counting import SYSTEMS
from bj_tui.training.ramp import MAX_COUNT
from bj_tui.wording.language import _, pgettext
from bj_tui.wording.numbers import money, number, percent, rough_money, short_number
from bj_tui.wording.simulation import (
    estimate,
    hourly_result,
    index_plays,
    risk_asked,
    risk_for_ever,
    risk_on_the_trip,
    seating_in_words,
)

NO_FIGURE = "-"
_RARE = 0.005  # extreme counts share a row if together they make less than this share of rounds
_VAGUE_EDGE = 0.005  # an edge with this error is shown without a decimal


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
    return [
        "SCORE",
        _("Win per hour"),
        _("Bankroll for {risk} risk").format(risk=risk_asked(scenario)),
        _("Ruin in {hours} h").format(hours=short_number(scenario.hours)),
        _("Ruin, playing for ever"),
        _("Rounds to beat luck"),
        _("Swing per hour"),
        _("Average bet") if scenario.game.seating.spots == 1 else _("Average bet per spot"),
        _("Rounds played"),
    ]


def figures(forecast: Forecast, scenario: Scenario) -> list[str]:
    """Return a plan's figures, in the order of `figure_names`."""
    score, needed, for_ever, long_run = _long_run_figures(forecast, scenario)
    swing = forecast.standard_deviation * sqrt(scenario.rounds_per_hour)
    bet = forecast.average_bet / scenario.game.seating.spots / (forecast.share_played or 1)
    return [
        score,
        hourly_result(forecast, scenario),
        needed,
        risk_on_the_trip(forecast, scenario),
        for_ever,
        long_run,
        _about(swing * forecast.min_cents),
        _about(bet * forecast.min_cents),
        percent(forecast.share_played),
    ]


def _long_run_figures(forecast: Forecast, scenario: Scenario) -> list[str]:
    """Return SCORE, the bankroll needed, the risk of ruin and N0.

    They are withheld while the result could be either side of 0, because they then swing wildly.
    """
    if not forecast.share_played:
        return [_("no bets were made"), *[NO_FIGURE] * 3]
    if forecast.is_unclear:
        return [_("too close to call"), *[NO_FIGURE] * 3]
    if forecast.ev <= 0:
        return [_("a losing game"), _("none is enough"), _("certain"), _("never")]

    def with_error(figure: Callable[[Forecast], float], unit: str = "{amount}") -> str:
        return estimate(figure(forecast), forecast.error_of(figure), unit, plus="")

    return [
        with_error(lambda each: each.score or 0),
        with_error(
            lambda each: (each.bankroll_needed(scenario.risk) or 0) / DOLLAR, _("${amount}")
        ),
        risk_for_ever(forecast),
        with_error(lambda each: each.rounds_to_overcome_luck or 0),
    ]


def _about(cents: float) -> str:
    return _("about {amount}").format(amount=rough_money(round(cents)))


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
        percent(row.edge, int(row.error < _VAGUE_EDGE), signed=True) if row.error else NO_FIGURE,
        money(row.bet) if row.bet else _("watch"),
        percent(row.share_of_win) if row.share_of_win else NO_FIGURE,
    ]


def differences(plans: Sequence[tuple[str, Scenario]]) -> list[str]:
    """Label each (table, plan) by what it does not share with all the others, or by its table."""
    traits = [_traits(*plan) for plan in plans]
    shared = set.intersection(*map(set, traits))
    return [", ".join(t for t in each if t not in shared) or each[0] for each in traits]


def estimate_name(estimate: DeckEstimate) -> str:
    """Name a way of judging the decks left."""
    return {"exact": _("exact decks"), "half": _("half decks"), "whole": _("whole decks")}[estimate]


def _traits(table: str, scenario: Scenario) -> list[str]:
    game = scenario.game
    return [
        table,
        SYSTEMS[game.system].title,
        str(scenario.bets),
        index_plays(game.index_plays),
        *seating_in_words(game.seating),
        estimate_name(game.estimate),
        *[_("every round")] * (not scenario.may_wait),
    ]
