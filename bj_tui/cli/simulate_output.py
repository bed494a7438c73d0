"""Prints the results of `bj-tui simulate`, for people and for programs."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bj_tui.cli.output import print_columns, print_json, print_lines, print_paragraph
from bj_tui.services.planning import Fit, Outlook, check_seed
from bj_tui.wording import plan_answer, planning
from bj_tui.wording import simulation as words
from bj_tui.wording.language import _
from bj_tui.wording.numbers import number
from bj_tui.wording.rules import full_rules, rules_json

_COUNT_ROWS = 14
_STEPS_A_LINE = 9


class TableReport(NamedTuple):
    """What there is to print about one table."""

    table: str  # its name, as scripts know it
    outlook: Outlook
    kept_rounds: int  # from earlier runs


def print_in_words(
    reports: Sequence[TableReport], seed: int, *, is_planning: bool, is_complete: bool
) -> None:
    """Print each plan's answer, then the figures, and then what they rest on."""
    outlooks = [report.outlook for report in reports]
    if not is_complete:
        print(_("Stopped early. This is the result so far."))
    if is_planning and outlooks[0].scenario.bets is not None:
        for outlook in outlooks:
            _print_answer(outlook)
        print(_("The bets as you gave them, whatever the bankroll:"))
    print_lines(f"{each.table}. {words.way_of_betting(each.scenario)}." for each in outlooks)
    if is_planning:
        _print_plans(reports, seed)
    else:
        _print_result(outlooks[0], seed)
    _print_grounds(_("Rules"), outlooks, lambda each: full_rules(each.scenario.game.rules))
    _print_grounds(_("Assumptions"), outlooks, plan_answer.assumptions_of)


def _print_answer(outlook: Outlook) -> None:
    answer, game = plan_answer.answer(outlook), outlook.scenario.game
    print_paragraph([f"{outlook.table}.", answer.headline])
    if answer.ramp:
        headings, *steps = plan_answer.ramp_steps(answer.ramp, game)
        for start in range(0, len(steps), _STEPS_A_LINE):
            columns = [headings, *steps[start : start + _STEPS_A_LINE]]
            print_columns(list(zip(*columns, strict=True)), "<".ljust(len(columns), ">"))
    for paragraph in filter(None, (*answer.paragraphs, answer.tip)):
        print_paragraph([paragraph])
    print()


def _print_grounds(
    heading: str, outlooks: Sequence[Outlook], sentences_of: Callable[[Outlook], list[str]]
) -> None:
    """Print a paragraph for each table. Tables with the same one share it."""
    tables: dict[str, list[str]] = {}
    for outlook in outlooks:
        tables.setdefault(" ".join(sentences_of(outlook)), []).append(outlook.table)
    for paragraph, titles in tables.items():
        print(f"\n{heading} ({'; '.join(titles)}):" if len(tables) > 1 else f"\n{heading}:")
        print_paragraph([paragraph], indent="  ")


def _print_result(outlook: Outlook, seed: int) -> None:
    scenario, forecast = outlook.scenario, outlook.forecast
    print_columns([*words.figures(forecast, scenario), (_("Seed"), str(seed))], "<<")
    if counts := words.well_sampled(forecast):
        print()
        headings = (words.count_name(scenario.game), _("Frequency"), _("Player's edge"))
        print_columns([headings, *map(words.count_row, counts)], ">>>")


def _print_plans(reports: Sequence[TableReport], seed: int) -> None:
    outlooks = [report.outlook for report in reports]
    rows: list[Sequence[str]] = [["", *(each.table for each in outlooks)]] * (len(outlooks) > 1)
    figures = [planning.figures(each.forecast, each.scenario) for each in outlooks]
    rows += zip(planning.figure_names(outlooks[0].scenario), *figures, strict=True)
    rows.append([_("Rounds"), *(number(each.forecast.rounds) for each in outlooks)])
    if any(report.kept_rounds for report in reports):
        rows.append([_("From earlier runs"), *(number(each.kept_rounds) for each in reports)])
    else:
        rows.append([_("Seed"), *[str(seed)] * len(reports)])
    print_columns(rows, "<" * len(rows[0]))
    for outlook in outlooks:
        if outlook.scenario.bets is not None:
            forecast, game = outlook.forecast, outlook.scenario.game
            print()
            print(_("Ramp for {table}: '{ramp}'").format(table=outlook.table, ramp=forecast.ramp))
            counts = map(planning.count_cells, planning.count_rows(forecast, _COUNT_ROWS))
            print_columns([planning.count_headings(game), *counts], ">>>>>")


def print_as_json(
    reports: Sequence[TableReport], seed: int, *, is_planning: bool, is_complete: bool
) -> None:
    """Print a line of JSON for each table."""
    for report in reports:
        plan = _plan_json(report.outlook, seed) if is_planning else {}
        print_json(_table_json(report) | plan | {"seed": seed, "complete": is_complete})


def _table_json(report: TableReport) -> dict[str, object]:
    scenario, forecast = report.outlook.scenario, report.outlook.forecast
    game, seating = scenario.game, scenario.game.seating
    facts = (
        *("ev", "standard_error", "standard_deviation", "average_bet"),
        *("rounds_to_overcome_luck", "score", "bankroll_cents"),
    )
    return {
        "table": report.table,
        "rules": rules_json(game.rules),
        "system": game.system,
        "index_plays": game.index_plays,
        "estimate": game.estimate,
        "computers": seating.computers,
        "spots": seating.spots,
        "leave": seating.leave,
        **{name: getattr(forecast, name) for name in facts},
        "kept_rounds": report.kept_rounds,
        "rounds_per_hour": scenario.rounds_per_hour,
        "risk": scenario.risk,
        "bankroll_needed_cents": forecast.bankroll_needed(scenario.risk),
        "hours": scenario.hours,
        **_betting_json(report.outlook),
        "by_count": [count._asdict() for count in forecast.by_count],
    }


def _betting_json(plan: Outlook | Fit) -> dict[str, object]:
    """Return the keys that the plan that fits shares with the plan that was asked for."""
    scenario, forecast = plan.scenario, plan.forecast
    hourly_scale = forecast.min_cents * scenario.rounds_per_hour
    return {
        "rounds": forecast.rounds,
        "enter": scenario.game.seating.enter,
        "hourly_cents": forecast.ev * hourly_scale,
        "hourly_error_cents": forecast.standard_error * hourly_scale,
        "risk_of_ruin": forecast.risk_of_ruin,
        "trip_risk_of_ruin": forecast.risk_within(scenario.trip_rounds),
        "bet_ramp": str(forecast.ramp),
        "ramp": [
            {"true_count": at.true_count, "bet_cents": at.bet_cents} for at in forecast.by_count
        ],
    }


def _plan_json(outlook: Outlook, seed: int) -> dict[str, object]:
    cost = outlook.estimate_cost
    plan: dict[str, object] = {"fitted": None, "would_fit": None}
    if fit := outlook.fitted:
        check = {"checked": fit.is_checked, "seed": check_seed(seed) if fit.is_checked else seed}
        plan["fitted"] = _betting_json(fit) | check
    elif fit := outlook.fit:
        plan["would_fit"] = {
            "bankroll_cents": fit.bankroll_needed,
            "minimum_cents": fit.minimum_needed,
        }
    return plan | {"estimate_cost": cost and cost._asdict()}
