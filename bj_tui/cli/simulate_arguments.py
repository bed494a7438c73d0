"""The flags of `bj-tui simulate`, beside those that choose the table."""

from typing import Any

from bj_tui.training.counting import SYSTEMS
from bj_tui.wording.language import _


def add_simulation_flags(simulate: Any) -> None:
    """Add the flags to the parser of the `simulate` command."""
    simulate.add_argument("--rounds", metavar="N", help=_("how many rounds (10 million)"))
    simulate.add_argument(
        "--ramp",
        nargs="?",
        const="",
        metavar='"1 2:4"',
        help=_(
            "count cards, with index plays and this bet ramp (by default, the one in your settings)"
        ),
    )
    simulate.add_argument(
        "--no-indices", action="store_true", help=_("follow the chart, with no index plays")
    )
    simulate.add_argument(
        "--bankroll", metavar=_("DOLLARS"), help=_("your bankroll, for the risk of ruin (1000)")
    )
    simulate.add_argument("--rounds-per-hour", metavar="N", help=_("the pace of play (100)"))
    simulate.add_argument("--seed", metavar="N", help=_("deal the same shoes every time"))
    simulate.add_argument("--jobs", metavar="N", help=_("how many cores to use (all)"))
    simulate.add_argument("--computers", metavar="N", help=_("seat up to 4 computer players"))
    simulate.add_argument("--spots", metavar="N", help=_("play up to 3 spots"))

    plan = simulate.add_argument_group(_("planning for a card counter"))
    flags = (
        plan.add_argument("--spread", metavar="1-12", help=_("find the best ramp for these bets")),
        plan.add_argument("--risk", metavar="5%", help=_("the risk of ruin that you accept")),
        plan.add_argument("--hours", metavar="N", help=_("the length of a trip (20)")),
        plan.add_argument("--system", metavar=_("NAME"), help=", ".join(SYSTEMS)),
        plan.add_argument("--all-indices", action="store_true", help=_("make every index play")),
        plan.add_argument(
            "--enter", metavar=_("COUNT"), help=_("watch, without betting, below this count")
        ),
        plan.add_argument(
            "--leave", metavar=_("COUNT"), help=_("move to a fresh shoe below this count")
        ),
        plan.add_argument(
            "--play-all", action="store_true", help=_("find a plan that never waits for a count")
        ),
        plan.add_argument(
            "--estimate",
            metavar="exact|half|whole",
            help=_("how finely you judge the decks left (exact)"),
        ),
        plan.add_argument(
            "--card", metavar=_("FILE"), help=_("write the plan as one HTML page, to print")
        ),
        plan.add_argument(
            "--compare",
            action="append",
            metavar=_("TABLE"),
            help=_("compare with another table, rules or spread, such as h17 or 1-8"),
        ),
        plan.add_argument(
            "--kept", action="store_true", help=_("use only the results of earlier runs")
        ),
    )
    simulate.destinations |= {flag.dest for flag in flags}
