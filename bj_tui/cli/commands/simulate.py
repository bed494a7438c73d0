"""`bj-tui simulate`: what a table and a way of betting earn."""

from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from bj_tui.cli.output import ProgressBar, print_columns, print_json, print_lines, warn
from bj_tui.game.bets import MAX_COMPUTERS, SPOTS
from bj_tui.game.rules import Rules
from bj_tui.game.shoe import MAX_SEED
from bj_tui.parsing.amounts import read_money
from bj_tui.parsing.fields import fold, number_within, read_fields
from bj_tui.parsing.indices import read_system
from bj_tui.parsing.plans import read_hours, read_risk, read_whole_count
from bj_tui.parsing.shorthand import rule_pairs
from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.services.context import Context
from bj_tui.services.sessions import Sessions, default_buy_in
from bj_tui.services.simulation import (
    DEFAULT_SPREAD,
    MAX_ROUNDS_AN_HOUR,
    IndexPlays,
    Scenario,
    SimulatedGame,
    SimulationRun,
    Simulator,
)
from bj_tui.settings import Settings
from bj_tui.simulation.plan import MAX_JOBS, MAX_ROUNDS, Seating
from bj_tui.simulation.results import ResultsByCount, add_results, rounds_in
from bj_tui.training.ramp import Ramp, Spread
from bj_tui.wording import planning
from bj_tui.wording import simulation as words
from bj_tui.wording.language import _
from bj_tui.wording.numbers import number
from bj_tui.wording.rules import table_title

_READERS: dict[str, Callable[[str, str], Any]] = {
    "rounds": partial(number_within, low=1, high=MAX_ROUNDS),
    "seed": partial(number_within, low=0, high=MAX_SEED),
    "jobs": partial(number_within, low=1, high=MAX_JOBS),
    "rounds_per_hour": partial(number_within, low=1, high=MAX_ROUNDS_AN_HOUR),
    "computers": partial(number_within, low=0, high=MAX_COMPUTERS),
    "spots": partial(number_within, low=1, high=SPOTS),
    "hours": read_hours,
    "risk": read_risk,
    "enter": read_whole_count,
    "leave": read_whole_count,
}
_COUNTING_FLAGS = ("spread", "system", "all_indices", "enter", "leave")
_PLANNING_FLAGS = (*_COUNTING_FLAGS, "risk", "hours", "compare", "kept")
_CONFLICTING_FLAGS = (
    ("ramp", "spread"),
    ("no_indices", "all_indices"),
    ("kept", "seed"),
    ("kept", "rounds"),
)
_COUNT_ROWS = 14


@dataclass
class _Study:
    """One of the tables to simulate, with its results so far."""

    table: str
    title: str
    scenario: Scenario
    cached: ResultsByCount = field(default_factory=dict)  # the results of earlier runs
    fresh: ResultsByCount = field(default_factory=dict)  # the results of this run

    @property
    def tally(self) -> ResultsByCount:
        return add_results(self.cached, self.fresh)


def run(context: Context, arguments: Any) -> None:
    """Simulate each table and print the results. After Ctrl+C, print the results so far."""
    for one, other in _CONFLICTING_FLAGS:
        if _has_any(arguments, one) and _has_any(arguments, other):
            raise Refusal(
                Reason.REPEATED_KEY, Cause.CONFLICTING_FLAGS, key=_flag(one), rival=_flag(other)
            )
    table, rules = Sessions(context).table_for(
        arguments.session, arguments.table, arguments.rule or ()
    )
    tables = [(table, table_title(table, rules), rules)]
    tables += [_compared_table(context, text, table, rules) for text in arguments.compare or ()]
    studies = [
        _Study(name, title, _scenario(context.preferences.settings, arguments, each))
        for name, title, each in tables
    ]
    # A run with a chosen seed is not cached, because its shoes may be in the cache already.
    is_cached = studies[0].scenario.bets is not None and arguments.seed is None
    run = SimulationRun(**_read_flags(arguments, "rounds", "seed", "jobs"), is_cached=is_cached)
    for study in studies:
        for warning in words.warnings(study.scenario, arguments.ramp or ""):
            warn(warning)

    # Only planning adds in earlier runs. Otherwise the printed seed must reproduce the figures.
    is_planning = _has_any(arguments, *_PLANNING_FLAGS)
    simulator, is_complete = Simulator(context.cache, context.strategy), False
    with suppress(KeyboardInterrupt), ProgressBar(run.rounds * len(studies)) as bar:
        for done, study in enumerate(studies):
            if is_cached and is_planning:
                study.cached = simulator.cached(study.scenario.game)
            if not (arguments.kept and study.cached):
                with closing(simulator.tallies(study.scenario.game, run)) as tallies:
                    for study.fresh in tallies:
                        bar.update(done * run.rounds + rounds_in(study.fresh))
        is_complete = True
    if not (studies := [study for study in studies if study.tally]):
        raise KeyboardInterrupt  # before there was anything to report

    if arguments.json:
        for study in studies:
            print_json(_as_json(study) | {"seed": run.seed, "complete": is_complete})
        return
    first = studies[0]
    way = words.way_of_betting(first.scenario)
    if len(studies) > 1 and all(words.way_of_betting(each.scenario) == way for each in studies):
        print(f"{way}.")
    else:  # bets are multiples of the table's minimum, which may differ between tables
        print_lines(f"{each.title}. {words.way_of_betting(each.scenario)}." for each in studies)
    if not is_complete:
        print(_("Stopped early. This is the result so far."))
    if any(study.scenario.game.rules.side_bets for study in studies):
        print(words.without_side_bets())
    if is_planning:
        _print_plans(studies, run)
    else:
        _print_result(first, run)


def _has_any(arguments: Any, *keys: str) -> bool:
    return any(getattr(arguments, key) is not None for key in keys)


def _flag(key: str) -> str:
    return f"--{key.replace('_', '-')}"


def _read_flags(arguments: Any, *keys: str) -> dict[str, Any]:
    """Return the values of those of these flags that were given, by key."""
    return {
        key: _READERS[key](_flag(key), getattr(arguments, key))
        for key in keys
        if _has_any(arguments, key)
    }


def _compared_table(
    context: Context, text: str, table: str, rules: Rules
) -> tuple[str, str, Rules]:
    """Return the name, title and rules of the table that a `--compare` value describes.

    The value is a table ("downtown"), changes to the first table ("h17"), or a table followed by
    changes ("downtown cut=0.5").
    """
    name, _space, changes = text.strip().partition(" ")
    own = set(map(fold, context.preferences.config.own_tables))  # these win over rule words
    is_table = fold(name) in own or not rule_pairs(name)
    if fold(text) not in own and is_table and (pairs := rule_pairs(changes)):
        table, rules = context.preferences.table(name, pairs)
        return table, text, rules
    if fold(text) not in own and (pairs := rule_pairs(text)):
        return table, text, rules.but(**read_fields(Rules, pairs))
    table, rules = context.preferences.table(text)
    return table, table_title(table, rules), rules


def _scenario(settings: Settings, arguments: Any, rules: Rules) -> Scenario:
    """Return the way of playing and betting that the flags describe, under these rules."""
    game = SimulatedGame(rules)
    bets: Ramp | Spread | None = None
    if arguments.ramp is not None:
        bets = Ramp.parse(arguments.ramp or settings.bet_ramp)
    elif _has_any(arguments, *(_PLANNING_FLAGS if settings.judging_system else _COUNTING_FLAGS)):
        bets = DEFAULT_SPREAD if arguments.spread is None else Spread.parse(arguments.spread)
    if bets is not None:
        system = settings.judging_system or "hi-lo"
        if arguments.system is not None:
            system = read_system(arguments.system)
        elif _has_any(arguments, *_PLANNING_FLAGS):
            system = settings.judging_system or settings.count_system
        plays: IndexPlays = "full" if arguments.all_indices else settings.index_set
        game = SimulatedGame(rules, system, "none" if arguments.no_indices else plays)
    seating = Seating(**_read_flags(arguments, "computers", "spots", "enter", "leave"))
    return Scenario(
        replace(game, seating=seating),
        default_buy_in(rules) if arguments.bankroll is None else read_money(arguments.bankroll),
        bets,
        **_read_flags(arguments, "rounds_per_hour", "hours", "risk"),
    )


def _print_result(study: _Study, run: SimulationRun) -> None:
    scenario, forecast = study.scenario, study.scenario.forecast(study.tally)
    print_columns([*words.figures(forecast, scenario), (_("Seed"), str(run.seed))], "<<")
    if counts := words.well_sampled(forecast):
        print()
        headings = (words.count_name(scenario.game), _("Frequency"), _("Player's edge"))
        print_columns([headings, *map(words.count_row, counts)], ">>>")


def _print_plans(studies: Sequence[_Study], run: SimulationRun) -> None:
    scenario = studies[0].scenario
    forecasts = [study.scenario.forecast(study.tally) for study in studies]
    rows: list[Sequence[str]] = (
        [["", *(study.title for study in studies)]] if len(studies) > 1 else []
    )
    figures = [
        planning.figures(each, study.scenario)
        for each, study in zip(forecasts, studies, strict=True)
    ]
    rows += zip(planning.figure_names(scenario), *figures, strict=True)
    rows.append([_("Rounds"), *(number(each.rounds) for each in forecasts)])
    if any(study.cached for study in studies):
        rows.append([_("From earlier runs"), *(number(rounds_in(each.cached)) for each in studies)])
    else:
        rows.append([_("Seed"), *[str(run.seed)] * len(studies)])
    print_columns(rows, "<" * len(rows[0]))
    if scenario.bets is None:
        return
    for study, forecast in zip(studies, forecasts, strict=True):
        print()
        print(_("Ramp for {table}: '{ramp}'").format(table=study.title, ramp=forecast.ramp))
        counts = [planning.count_cells(row) for row in planning.count_rows(forecast, _COUNT_ROWS)]
        print_columns([planning.count_headings(scenario.game), *counts], ">>>>>")


def _as_json(study: _Study) -> dict[str, object]:
    scenario, forecast = study.scenario, study.scenario.forecast(study.tally)
    facts = (
        *("rounds", "ev", "standard_error", "standard_deviation", "average_bet", "risk_of_ruin"),
        *("rounds_to_overcome_luck", "score", "bankroll_cents"),
    )
    hourly_scale = forecast.min_cents * scenario.rounds_per_hour
    return {
        "table": study.table,
        "system": scenario.game.system,
        **{name: getattr(forecast, name) for name in facts},
        "kept_rounds": rounds_in(study.cached),
        "hourly_cents": forecast.ev * hourly_scale,
        "hourly_error_cents": forecast.standard_error * hourly_scale,
        "rounds_per_hour": scenario.rounds_per_hour,
        "risk": scenario.risk,
        "bankroll_needed_cents": forecast.bankroll_needed(scenario.risk),
        "hours": scenario.hours,
        "trip_risk_of_ruin": forecast.risk_within(scenario.trip_rounds),
        "bet_ramp": str(forecast.ramp),
        "ramp": [
            {"true_count": at.true_count, "bet_cents": at.bet_cents} for at in forecast.by_count
        ],
        "by_count": [count._asdict() for count in forecast.by_count],
    }
