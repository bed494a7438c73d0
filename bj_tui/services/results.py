"""Results to show at the table: broken records, the scoreboard, and a summary of the visit."""

from itertools import starmap
from typing import TYPE_CHECKING, NamedTuple

from bj_tui.game.seats import FIRST_PLAYER, PlayerId
from bj_tui.services.context import Context
from bj_tui.services.grader import Grader, check_totals
from bj_tui.services.history import attended_rounds
from bj_tui.services.review import Review
from bj_tui.services.sessions import find_session
from bj_tui.settings import Settings
from bj_tui.storage.grades import Grades
from bj_tui.storage.round_records import Round
from bj_tui.training.standard import system_of
from bj_tui.training.tallies import Totals

if TYPE_CHECKING:
    from bj_tui.training.grading import Mistake

_MAX_BACKLOG = 500  # ungraded rounds; more would slow the table, so they wait for Review
_SETTLING_ROUNDS = 10  # until then, nearly every round would set a record


class Summary(NamedTuple):
    """The totals of one visit to a table, and its costliest mistake."""

    totals: Totals
    costliest: "Mistake | None"


class Accuracy(NamedTuple):
    """How many of one player's decisions were right, of those made without advice."""

    player_id: PlayerId
    right: int
    decisions: int


def broken_records(
    context: Context, settings: Settings, session: str, player_id: PlayerId = FIRST_PLAYER
) -> dict[str, int]:
    """Return the player's records that the session's last round broke, with their new figures."""
    saved = find_session(context.saves, session, player_id)
    review, last = Review(context, settings, [saved]), saved.state.rounds
    if last <= _SETTLING_ROUNDS or review.backlog() > _MAX_BACKLOG:
        return {}
    sum(review.grade_backlog())
    tally = Grades(context.cache).tally(saved)
    may_announce = tally.newest == last and tally.totals.rounds > _SETTLING_ROUNDS
    return dict(tally.fallen) if may_announce else {}


def scoreboard(
    context: Context, settings: Settings, session: str, viewer: PlayerId
) -> list[Accuracy]:
    """Return the accuracy of each player at a table, in the order of their ids.

    Grades are cached for everyone, so any viewer may grade another player's rounds. The exception
    is a counter, who may have indices of their own: only they grade theirs. Each call grades one
    batch for each player at most, so that a long backlog does not hold up the table.
    """
    table, grades, board = find_session(context.saves, session), Grades(context.cache), []
    for player_id in table.state.player_ids:
        saved = table._replace(player_id=player_id)
        ungraded = attended_rounds(saved, context.saves.page(saved, grades.tally(saved).newest))
        if player_id == viewer or not any(starmap(_uses_indices, ungraded)):
            next(Review(context, settings, [saved]).grade_backlog(), None)
        totals = grades.tally(saved).totals
        unaided, wrong = totals.decisions - totals.hinted, totals.mistakes - totals.hinted_mistakes
        board.append(Accuracy(player_id, unaided - wrong, unaided))
    return board


def _uses_indices(round: Round, owner: int) -> bool:
    standards = {move.standard for move in round.moves if move.owner == owner}
    return any(system_of(each, round.people[owner].system) for each in standards if each)


def visit_summary(
    context: Context,
    settings: Settings,
    session: str,
    since: int,
    player_id: PlayerId = FIRST_PLAYER,
) -> Summary | None:
    """Summarize the player's rounds after number `since`. Return None if they were at none."""
    saved = find_session(context.saves, session, player_id)
    grader, costliest = Grader(saved, context.strategy, every_index=settings.uses_every_index), None
    totals = check_totals(saved.state.players[player_id].checks)
    while page := context.saves.page(saved, since):
        rounds, since = {round.number: round for round in page}, page[-1].number
        for graded in grader.grade(page):
            totals = totals.plus(graded.totals)
            if graded.totals.cost > (costliest.cost if costliest else 0):
                candidates = [*grader.mistakes(rounds[graded.number]), *filter(None, [costliest])]
                costliest = max(candidates, key=lambda mistake: mistake.cost)
    return Summary(totals, costliest) if totals.rounds or totals.watched else None
