"""`bj-tui stats`: results, mistakes and luck."""

from itertools import accumulate
from typing import Any

from bj_tui.cli.output import ProgressBar, print_columns, print_json
from bj_tui.services.casino import Casino
from bj_tui.services.history import chosen_entries
from bj_tui.services.review import Overview, Review, costliest
from bj_tui.wording import review as words
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money

_LEAKS_SHOWN = 5


def run(casino: Casino, arguments: Any) -> None:
    review = Review(casino, chosen_entries(casino, arguments.session, every=bool(arguments.all)))
    with ProgressBar(review.backlog()) as bar:
        for done in accumulate(review.grade_backlog()):
            bar.update(done)
    overview = review.overview()
    if arguments.json:
        print_json(_as_json(overview))
    elif not overview.rounds:
        print(_("No finished rounds yet. Run bj-tui to play."))
    else:
        print(", ".join(entry.name for entry in review.entries.values()))
        parts = [(f"  {name}", money(cents, signed=True)) for name, cents in words.parts(overview)]
        print_columns([*words.figures(overview), *parts], "<>")
        print(words.luck(overview), *words.accuracy(overview.totals), sep="\n")
        print(words.records(overview.bests))
        if leaks := costliest(review.cells())[:_LEAKS_SHOWN]:
            print(f"\n{_('What cost most')}")
            print_columns([("", *words.leak(record)) for record in leaks], "<<<>")


def _as_json(overview: Overview) -> dict[str, object]:
    totals = overview.totals
    counts = ("decisions", "mistakes", "hands", "wins", "pushes", "losses", "blackjacks")
    return {
        "rounds": overview.rounds,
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
    }
