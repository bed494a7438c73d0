"""Makes the parts that a table needs, and gives each the services that it uses.

A part that only some tables have is imported when it is first needed, for a quick start.
"""

from collections.abc import Iterator, Mapping
from functools import partial
from random import Random

from bj_tui.services.context import Context
from bj_tui.services.highlights import load_highlights, load_last_run
from bj_tui.services.table import TableService
from bj_tui.services.view import View
from bj_tui.ui.table.bets import Bets
from bj_tui.ui.table.coach import Coach
from bj_tui.ui.table.counter import CardCounter
from bj_tui.ui.table.part import TablePart
from bj_tui.ui.table.records import Records, RecordSources
from bj_tui.ui.widgets.others import Accuracies


class TableParts:
    """The parts of one table. One that this kind of table has no use for is None."""

    def __init__(self, context: Context, table: TableService, chance: Random) -> None:
        view, keys = table.view, context.preferences.config.keys
        self.bets, self.coach = Bets(view, keys), Coach(table.coaching)
        self.counter = CardCounter(view, table.coaching, keys, chance)
        self.records = Records(
            RecordSources(
                partial(_load_broken_records, context, table),
                lambda view: load_highlights(context, view.session, view.player_id),
                lambda view: load_last_run(context.saves, view.session, view.player_id),
            )
        )
        self.friends, self.talk, self.daily = None, None, None
        self.tournament, self.last_round = None, None
        if view.shared:
            from bj_tui.ui.table.friends import Friends
            from bj_tui.ui.table.talk import Talk

            load_accuracies = partial(_load_accuracies, context, table)
            self.friends = Friends(context.clock, table.may_have_news, load_accuracies)
            self.talk = Talk(table.say, table.coaching)
        if view.day:
            from bj_tui.services.daily import Daily
            from bj_tui.ui.table.daily import DailyProgress

            self.daily = DailyProgress(view, Daily(context), context.clock.today())
        if view.tournament or view.shared:
            from bj_tui.ui.table.last_round import LastRoundCoach
            from bj_tui.ui.table.tournament import TournamentNews

            self.tournament, self.last_round = TournamentNews(keys), LastRoundCoach(table.coaching)

    def __iter__(self) -> Iterator[TablePart]:
        parts: list[TablePart | None] = [self.bets, self.coach, self.counter, self.records]
        parts += [self.friends, self.talk, self.daily, self.tournament, self.last_round]
        return (part for part in parts if part is not None)


def _load_broken_records(context: Context, table: TableService, view: View) -> Mapping[str, int]:
    from bj_tui.services.results import broken_records

    return broken_records(context, table.settings, view.session, view.player_id)


def _load_accuracies(context: Context, table: TableService, view: View) -> Accuracies:
    from bj_tui.services.results import scoreboard

    board = scoreboard(context, table.settings, view.session, view.player_id)
    return {each.player_id: each.right / each.decisions for each in board if each.decisions}
