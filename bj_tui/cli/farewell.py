"""What is printed once the full screen has closed."""

from bj_tui.services.context import Context
from bj_tui.services.daily import Daily
from bj_tui.services.results import visit_summary
from bj_tui.services.table import TableService
from bj_tui.wording import daily, results, tournament


def farewell(context: Context, table: TableService) -> list[str]:
    """Return the lines of a verdict, a score or a summary of the visit."""
    view = table.view
    if view.tournament and not view.shared:
        return [tournament.verdict(view.tournament)] if view.is_over else []
    if view.is_over:
        score = Daily(context).score(view.session)
        come_back = daily.when_to_come_back(score.next_at - context.clock.time())
        return [" ".join(daily.verdict(score)), come_back, daily.share_line(score)]
    if view.day:
        return []
    visit = visit_summary(
        context, table.settings, view.session, table.rounds_on_arrival, view.player_id
    )
    return results.farewell(visit) if visit else []
