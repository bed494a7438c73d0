"""`bj-tui simulate`: what a table and a way of betting earn."""

from contextlib import closing, suppress
from typing import Any

from bj_tui.cli.output import ProgressBar, print_columns, print_json
from bj_tui.game.shoe import MAX_SEED
from bj_tui.reading.amounts import read_money
from bj_tui.reading.fields import number_within
from bj_tui.services.casino import Casino
from bj_tui.services.sessions import Sessions, default_buy_in
from bj_tui.services.simulation import MAX_ROUNDS_AN_HOUR, Scenario, Simulator, fresh_seed
from bj_tui.simulation.plan import MAX_JOBS, MAX_ROUNDS
from bj_tui.simulation.results import Forecast
from bj_tui.training.ramp import Ramp
from bj_tui.wording import simulation as words
from bj_tui.wording.language import _
from bj_tui.wording.rules import table_title

_LIMITS = {
    "rounds": (1, MAX_ROUNDS),
    "rounds_per_hour": (1, MAX_ROUNDS_AN_HOUR),
    "seed": (0, MAX_SEED),
    "jobs": (1, MAX_JOBS),
}


def run(casino: Casino, arguments: Any) -> None:
    table, rules = Sessions(casino).table_for(
        arguments.session, arguments.table, arguments.rule or ()
    )
    numbers = {
        key: number_within(f"--{key.replace('_', '-')}", text, *limits)
        for key, limits in _LIMITS.items()
        if (text := getattr(arguments, key)) is not None
    }
    ramp = arguments.ramp
    scenario = Scenario(
        rules,
        bankroll=default_buy_in(rules)
        if arguments.bankroll is None
        else read_money(arguments.bankroll),
        ramp=None if ramp is None else Ramp.parse(ramp or casino.settings.bet_ramp),
        index_plays=not arguments.no_indices,
        **{"seed": fresh_seed(), **numbers},
    )
    forecast = None
    with (
        suppress(KeyboardInterrupt),
        ProgressBar(scenario.rounds) as bar,
        closing(Simulator(casino).forecasts(scenario)) as results,
    ):
        for forecast in results:
            bar.update(forecast.rounds)
    if forecast is None:
        raise KeyboardInterrupt  # before there was anything to report
    if arguments.json:
        print_json(_as_json(forecast, scenario))
        return
    print(f"{table_title(table, rules)}. {words.way_of_betting(scenario)}.")
    if forecast.rounds < scenario.rounds:
        print(_("Stopped early. This is the result so far."))
    print_columns([*words.figures(forecast, scenario), (_("Seed"), str(scenario.seed))], "<<")
    if counts := words.well_sampled(forecast):
        print()
        headings = (_("True count"), _("Frequency"), _("Player's edge"))
        print_columns([headings, *map(words.count_row, counts)], ">>>")


def _as_json(forecast: Forecast, scenario: Scenario) -> dict[str, object]:
    facts = (
        *("rounds", "ev", "standard_error", "standard_deviation", "average_bet", "hourly_cents"),
        *("hourly_error_cents", "risk_of_ruin", "rounds_to_overcome_luck", "bankroll_cents"),
    )
    return {
        **{name: getattr(forecast, name) for name in facts},
        "rounds_per_hour": scenario.rounds_per_hour,
        "seed": scenario.seed,
        "complete": forecast.rounds == scenario.rounds,
        "by_count": [count._asdict() for count in forecast.by_count],
    }
