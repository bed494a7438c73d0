"""What a player has done since sitting down: the records that fell, and how it went."""

from typing import TYPE_CHECKING, NamedTuple

from bj_tui.services.casino import Casino
from bj_tui.services.grader import Grader
from bj_tui.services.review import Review
from bj_tui.services.sessions import Sessions
from bj_tui.storage.grades import Grades
from bj_tui.training.bests import Bests
from bj_tui.training.tallies import Totals

if TYPE_CHECKING:
    from bj_tui.training.grading import Mistake

_MOST_UNGRADED = 500  # rounds; a longer backlog would slow the table, and waits for review
_SETTLING_ROUNDS = 10  # until then, nearly every round would set a record


class Summary(NamedTuple):
    rounds: int
    totals: Totals
    costliest: "Mistake | None"


class RecordKeeper:
    def __init__(self, casino: Casino) -> None:
        self._casino, self._grades = casino, Grades(casino.cache)
        self._known: tuple[int, int, Bests] | None = None  # a session, up to a round

    def fallen(self, session: str) -> dict[str, int]:
        """The session's records that its last round broke, and their new figures."""
        entry = Sessions(self._casino).find(session)
        review, last = Review(self._casino, [entry]), entry.state.rounds
        if last <= _SETTLING_ROUNDS or review.backlog() > _MOST_UNGRADED:
            return {}
        sum(review.grade_backlog())
        if not (self._known and self._known[0] == entry.id and self._known[1] < last):
            self._known = entry.id, 0, Bests(peak_bankroll=entry.state.setup.buy_in_cents)
        _session, after, before = self._known
        before = before.after(self._grades.feats(entry.id, after + 1, last - 1))
        bests = before.after(self._grades.feats(entry.id, last, last))
        self._known = entry.id, last, bests
        return bests.news_since(before)


def summary(casino: Casino, session: str, since: int) -> Summary | None:
    """Of the rounds after number `since`, if there are any."""
    entry = Sessions(casino).find(session)
    grader, rounds = Grader(casino, entry), 0
    totals, costliest = Totals(), None
    while page := casino.saves.page(entry, since):
        graded, since, rounds = grader.grade(page)[0], page[-1].number, rounds + len(page)
        totals = totals.plus(*(each.totals for each in graded))
        for round, each in zip(page, graded, strict=True):
            if each.totals.cost > (costliest.cost if costliest else 0):
                rivals = [*grader.mistakes(round), *filter(None, [costliest])]
                costliest = max(rivals, key=lambda mistake: mistake.cost)
    return Summary(rounds, totals, costliest) if rounds else None
