"""`bj-tui stats`: results, mistakes and luck."""

from itertools import accumulate
from typing import Any

from bj_tui.cli.output import ProgressBar, print_columns, print_json
from bj_tui.cli.session_choice import chosen_sessions, no_rounds_message
from bj_tui.services.context import Context
from bj_tui.services.review import CountingGains, Overview, Review, costliest
from bj_tui.storage.rows import SavedSession
from bj_tui.wording import review as words
from bj_tui.wording.language import _

_LEAKS_SHOWN = 5


def run(context: Context, arguments: Any) -> None:
    """Grade any rounds that are not graded yet, and print the statistics."""
    sessions = chosen_sessions(context, arguments)
    review = Review(context, context.preferences.settings, sessions)
    with ProgressBar(review.backlog()) as bar:
        for done in accumulate(review.grade_backlog()):
            bar.update(done)
    overview = review.overview()
    if arguments.json:
        print_json(_as_json(overview, overview.counting or review.counting()))
    elif overview.is_empty:
        print(no_rounds_message(context.saves, arguments.session))
    else:
        print(", ".join(map(_title, sessions)))
        _print_overview(overview)
        if leaks := costliest(review.cells())[:_LEAKS_SHOWN]:
            print(f"\n{_('Your costliest mistakes')}")
            print_columns([("", *words.mistake_row(record)) for record in leaks], "<<<>")


def _print_overview(overview: Overview) -> None:
    if overview.is_only_tournaments:
        print(*words.tournament_decisions(overview.totals), words.chips_left_out(), sep="\n")
        return
    parts = [(f"  {part.label}", part.figure) for part in words.parts(overview)]
    print_columns([*words.figures(overview), *parts], "<>")
    print(words.luck(overview), *words.accuracy(overview.totals), sep="\n")
    print(*words.details(overview), words.records(overview.bests), sep="\n")


def _title(saved: SavedSession) -> str:
    names = saved.state.names
    return f"{saved.name}: {names[saved.player_id]}" if names else saved.name


def _as_json(overview: Overview, counting: CountingGains) -> dict[str, object]:
    totals = overview.totals
    counts = ("decisions", "mistakes", "hands", "wins", "pushes", "losses", "blackjacks")
    return {
        "rounds": totals.rounds,
        "net_cents": totals.net,
        **{name: getattr(totals, name) for name in counts},
        "hinted_decisions": totals.hinted,
        "hinted_mistakes": totals.hinted_mistakes,
        "bets_checked": totals.bets_checked,
        "bets_off_ramp": totals.bets_off_ramp,
        "rebuys": overview.rebuys,
        "wagered_cents": totals.wagered,
        "first_bets_cents": totals.first_bets,
        "edge_cents": overview.edge,
        "mistakes_cents": -totals.cost,
        "luck_cents": overview.luck,
        "best_win_cents": overview.bests.best_win,
        "peak_bankroll_cents": overview.bests.peak_bankroll,
        "longest_run": overview.bests.longest_run,
        "luck_deviations": overview.luck_deviations,
        "rounds_watched": totals.watched,
        "tournament_rounds": totals.tournament_rounds,
        "counting_cents": counting.timing,
        "index_plays_cents": counting.index_plays,
        "off_ramp_cents": counting.off_ramp,
        "running_checks": totals.running_checks,
        "running_checks_right": totals.running_checks_right,
        "true_checks": totals.true_checks,
        "true_checks_right": totals.true_checks_right,
        "side_bets": [
            {"name": name, "bet_cents": staked, "net_cents": net, "edge_cents": expected}
            for name, staked, net, expected, _variance in overview.side_bets
        ],
    }
