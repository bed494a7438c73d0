"""What players have done since sitting down: the records that fell, and how it went."""

from typing import TYPE_CHECKING, NamedTuple

from bj_tui.game.seats import FIRST_PLAYER, PlayerId
from bj_tui.services.context import Context
from bj_tui.services.grader import Grader, checks_made
from bj_tui.services.history import attended
from bj_tui.services.review import Review
from bj_tui.services.sessions import Sessions
from bj_tui.settings import Settings
from bj_tui.storage.grades import Grades
from bj_tui.storage.round_records import Round
from bj_tui.training.standard import system_of
from bj_tui.training.tallies import Totals

if TYPE_CHECKING:
    from bj_tui.training.grading import Mistake

_MOST_UNGRADED = 500  # rounds; a longer backlog would slow the table, and waits for review
_SETTLING_ROUNDS = 10  # until then, nearly every round would set a record


class Summary(NamedTuple):
    totals: Totals
    costliest: "Mistake | None"


class Accuracy(NamedTuple):
    player_id: PlayerId
    right: int
    decisions: int


def fallen_records(
    context: Context, settings: Settings, session: str, player_id: PlayerId = FIRST_PLAYER
) -> dict[str, int]:
    """The player's records that the session's last round broke, and their new figures."""
    entry = Sessions(context).find(session, player_id)
    review, last = Review(context, settings, [entry]), entry.state.rounds
    if last <= _SETTLING_ROUNDS or review.backlog() > _MOST_UNGRADED:
        return {}
    sum(review.grade_backlog())
    tally = Grades(context.cache).tally(entry)
    is_news = tally.newest == last and tally.totals.rounds > _SETTLING_ROUNDS
    return dict(tally.fallen) if is_news else {}


def scoreboard(
    context: Context, settings: Settings, session: str, asker: PlayerId
) -> list[Accuracy]:
    """Of each player of a table. Whoever asks first grades a round, and the others find it done.

    But a counter may have indices of their own, so their rounds wait for them to ask. A long
    backlog is worked off a batch at each call, so as not to hold up the table.
    """
    table, grades, board = Sessions(context).find(session), Grades(context.cache), []
    for player_id in table.state.player_ids:
        entry = table._replace(player_id=player_id)
        waiting = attended(entry, context.saves.page(entry, grades.tally(entry).newest))
        if player_id == asker or not any(
            _goes_by_indices(round, owner) for round, owner in waiting
        ):
            next(Review(context, settings, [entry]).grade_backlog(), None)
        totals = grades.tally(entry).totals
        board.append(Accuracy(player_id, totals.decisions - totals.mistakes, totals.decisions))
    return board


def _goes_by_indices(round: Round, owner: int) -> bool:
    standards = {move.standard for move in round.moves if move.owner == owner}
    return any(system_of(each, round.people[owner].system) for each in standards if each)


def summary(
    context: Context,
    settings: Settings,
    session: str,
    since: int,
    player_id: PlayerId = FIRST_PLAYER,
) -> Summary | None:
    """Of the rounds after number `since`, if the player was at any."""
    entry = Sessions(context).find(session, player_id)
    grader, costliest = Grader(entry, context.strategy, every_index=settings.uses_every_index), None
    totals = checks_made(entry.state.players[player_id].checks)
    while page := context.saves.page(entry, since):
        rounds, since = {round.number: round for round in page}, page[-1].number
        for graded in grader.grade(page):
            totals = totals.plus(graded.totals)
            if graded.totals.cost > (costliest.cost if costliest else 0):
                rivals = [*grader.mistakes(rounds[graded.number]), *filter(None, [costliest])]
                costliest = max(rivals, key=lambda mistake: mistake.cost)
    return Summary(totals, costliest) if totals.rounds or totals.watched else None
