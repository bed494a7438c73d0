"""`bj-tui simulate`: what a table and a way of betting earn."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from bj_tui.cli.output import ProgressBar, warn
from bj_tui.cli.simulate_output import TableReport, print_as_json, print_in_words
from bj_tui.game.bets import MAX_COMPUTERS, SPOTS
from bj_tui.game.rules import Rules
from bj_tui.game.shoe import MAX_SEED
from bj_tui.parsing.amounts import read_money
from bj_tui.parsing.fields import fold, number_within, read_fields
from bj_tui.parsing.indices import read_system
from bj_tui.parsing.plans import (
    read_estimate,
    read_hours,
    read_risk,
    read_whole_count,
    split_off_spread,
)
from bj_tui.parsing.shorthand import rule_pairs
from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.services.context import Context
from bj_tui.services.planning import Evidence, Outlook, check_seed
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
from bj_tui.services.trip_card import card_path, save_card
from bj_tui.settings import Settings
from bj_tui.simulation.plan import MAX_JOBS, MAX_ROUNDS, Seating
from bj_tui.simulation.results import ResultsByCount, add_results, rounds_in
from bj_tui.training.ramp import Ramp, Spread
from bj_tui.wording.language import _
from bj_tui.wording.rules import table_title
from bj_tui.wording.simulation import warnings
from bj_tui.wording.trip_card import card_saved, trip_card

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
    "estimate": read_estimate,
}
_COUNTING_FLAGS = ("spread", "system", "all_indices", "enter", "leave", "play_all", "card")
_PLANNING_FLAGS = (*_COUNTING_FLAGS, "risk", "hours", "compare", "kept")
_CONFLICTING_FLAGS = (
    ("ramp", "spread"),
    ("no_indices", "all_indices"),
    ("enter", "play_all"),
    ("kept", "seed"),
    ("kept", "rounds"),
)


class _Study(NamedTuple):
    """One of the tables to simulate."""

    table: str
    title: str
    scenario: Scenario


class _Runs:
    """Runs the simulations of one command, and keeps their results."""

    def __init__(self, simulator: Simulator, run: SimulationRun, arguments: Any) -> None:
        self._simulator, self._run = simulator, run
        self._is_planning, self._is_kept = _has_any(arguments, *_PLANNING_FLAGS), arguments.kept
        self.evidence = Evidence()
        self.kept_rounds: dict[SimulatedGame, int] = {}  # from earlier runs

    def outlook(self, study: _Study) -> Outlook | None:
        """Return what is known of a study so far."""
        return self.evidence.outlook(study.title, study.scenario, is_plan=self._is_planning)

    def complete(self, study: _Study) -> None:
        """Simulate a study's game, check the plan that fits, and price the judging of decks."""
        game, run, tallies = study.scenario.game, self._run, self.evidence.tallies
        if game not in tallies:  # tables that differ only in their spread share their rounds
            for tally in self._tallies(game, run):
                tallies[game] = tally
        # If a check turns a plan down, the next may enter at another count and need its own.
        while (outlook := self.outlook(study)) and (fit := outlook.fit) and not fit.is_checked:
            checking = replace(run, seed=check_seed(run.seed))
            [tallies[fit.check]] = deque(self._tallies(fit.check, checking), maxlen=1)
        if outlook and outlook.fit and game.judges_decks and not self._is_kept:
            with (
                ProgressBar(run.rounds) as bar,
                closing(self._simulator.paired(game, run)) as steps,
            ):
                for pairs in steps:
                    self.evidence.pairs[game] = pairs
                    bar.update(pairs.rounds)

    def _tallies(self, game: SimulatedGame, run: SimulationRun) -> Iterator[ResultsByCount]:
        # Only planning adds in earlier runs. Otherwise the printed seed must reproduce the figures.
        kept = self._simulator.cached(game) if run.is_cached and self._is_planning else {}
        self.kept_rounds[game] = rounds_in(kept)
        yield kept
        if not (self._is_kept and kept):
            with (
                ProgressBar(run.rounds) as bar,
                closing(self._simulator.tallies(game, run)) as steps,
            ):
                for fresh in steps:
                    yield add_results(kept, fresh)
                    bar.update(rounds_in(fresh))


def run(context: Context, arguments: Any) -> None:
    """Simulate each table and print the results. After Ctrl+C, print the results so far."""
    for one, other in _CONFLICTING_FLAGS:
        if _has_any(arguments, one) and _has_any(arguments, other):
            raise Refusal(
                Reason.REPEATED_KEY, Cause.CONFLICTING_FLAGS, key=_flag(one), rival=_flag(other)
            )
    studies = _studies(context, arguments)
    if arguments.card is not None:
        card_path(arguments.card)  # refuse it now, rather than after a long run
    # A run with a chosen seed is not cached, because its shoes may be in the cache already.
    is_cached = studies[0].scenario.bets is not None and arguments.seed is None
    run = SimulationRun(**_read_flags(arguments, "rounds", "seed", "jobs"), is_cached=is_cached)
    for study in studies:
        for warning in warnings(study.scenario, arguments.ramp or ""):
            warn(warning)

    simulator = Simulator(context.cache, context.strategy)
    runs, is_complete = _Runs(simulator, run, arguments), False
    with suppress(KeyboardInterrupt):
        for study in studies:
            runs.complete(study)
        is_complete = True
    reports = [
        TableReport(study.table, outlook, runs.kept_rounds[study.scenario.game])
        for study in studies
        if (outlook := runs.outlook(study))
    ]
    if not reports:
        raise KeyboardInterrupt  # before there was anything to report

    card = None
    if arguments.card is not None:  # before printing, for a pipe may close and end the command
        outlook = reports[0].outlook
        page = trip_card(outlook, *simulator.strategy_of(outlook.scenario.game))
        card = save_card(arguments.card, page)
    is_planning = _has_any(arguments, *_PLANNING_FLAGS)
    show = print_as_json if arguments.json else print_in_words
    show(reports, run.seed, is_planning=is_planning, is_complete=is_complete)
    if card and not arguments.json:
        print(f"\n{card_saved(card)}")
    elif _has_any(arguments, "risk") and studies[0].scenario.bets is None and not arguments.json:
        print(f"\n{_('These are flat bets. To plan for counting cards, add --spread 1-12.')}")


def _studies(context: Context, arguments: Any) -> list[_Study]:
    """Return the table that the flags describe, and then each that is compared with it."""
    settings = context.preferences.settings
    table, rules = Sessions(context).table_for(
        arguments.session, arguments.table, arguments.rule or ()
    )
    compared = [_compared(context, text, table, rules) for text in arguments.compare or ()]
    # A count can only be compared with a count.
    counts = any(spread for *_table, spread in compared)
    studies = []
    for name, title, each, spread in [(table, table_title(table, rules), rules, None), *compared]:
        scenario = _scenario(settings, arguments, each, counts=counts)
        studies.append(_Study(name, title, replace(scenario, bets=spread or scenario.bets)))
    return studies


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


def _compared(
    context: Context, text: str, table: str, rules: Rules
) -> tuple[str, str, Rules, Spread | None]:
    """Return the name, title, rules and spread that a `--compare` value describes."""
    is_a_name = text.strip() in context.preferences.config.tables
    rest, spread = (text, None) if is_a_name else split_off_spread(text)
    if spread is None:
        return *_compared_table(context, text, table, rules), None
    if rest:
        table, _title, rules = _compared_table(context, rest, table, rules)
    return table, text, rules, spread


def _compared_table(
    context: Context, text: str, table: str, rules: Rules
) -> tuple[str, str, Rules]:
    """Return the name, title and rules of a table to compare.

    The text is a table ("downtown"), changes to the first table ("h17"), or a table followed by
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


def _scenario(settings: Settings, arguments: Any, rules: Rules, *, counts: bool) -> Scenario:
    """Return the way of playing and betting that the flags describe, under these rules."""
    game = SimulatedGame(rules)
    bets: Ramp | Spread | None = None
    if arguments.ramp is not None:
        bets = Ramp.parse(arguments.ramp or settings.bet_ramp)
    elif counts or _has_any(
        arguments, *(_PLANNING_FLAGS if settings.judging_system else _COUNTING_FLAGS)
    ):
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
        replace(game, seating=seating, **_read_flags(arguments, "estimate")),
        default_buy_in(rules) if arguments.bankroll is None else read_money(arguments.bankroll),
        bets,
        **_read_flags(arguments, "rounds_per_hour", "hours", "risk"),
        may_wait=not arguments.play_all,
    )
