"""The table's line of messages, with no app."""

import pytest

from bj_tui.ui.table.notices import Lifetime, Notice, Notices, Topic, Urgency
from bj_tui.ui.widgets.text import Note
from tests.support.tables import perform, sit


@pytest.fixture
def views():
    """In order: 12, then 14 after a hit, the round over, a new bet, and the next round."""
    table = sit(cards="T 9 2 T 2 T 9 7 T")
    return [perform(table, step).view for step in ("deal", "hit", "stand", "10", "deal")]


@pytest.mark.parametrize(
    ("lifetime", "shown"),
    [(Lifetime.DECISION, 1), (Lifetime.ROUND, 4), (Lifetime.TABLE, 5)],
)
def test_a_message_goes_when_what_it_is_about_is_over(views, lifetime, shown):
    notices, lines = Notices(views[0]), []
    notices.post(Notice(Topic.COACH, Note(body="x"), views[0], lifetime))
    for view in views:
        notices.move_to(view)
        lines.append(notices.line is not None)
    assert lines == [True] * shown + [False] * (5 - shown)


def test_a_message_does_not_come_back_when_a_bet_is_undone(views):
    notices = Notices(views[2])
    notices.post(Notice(Topic.REPLY, Note(body="x"), views[2]))
    for view in (views[3], views[2]):
        notices.move_to(view)
    assert notices.line is None


def test_a_late_message_is_never_shown_and_an_early_one_waits(views):
    notices = Notices(views[3])
    notices.post(Notice(Topic.COACH, Note(body="late"), views[0]))
    notices.post(Notice(Topic.RAMP, Note(body="early"), views[4], Lifetime.ROUND))
    assert notices.line is None
    notices.move_to(views[4])
    assert notices.line.body == "early"


def test_only_the_most_urgent_are_shown_and_the_others_wait(views):
    view = views[0]
    notices = Notices(view)
    notices.post(Notice(Topic.GREETING, Note(body="tip"), view, urgency=Urgency.TIP))
    notices.post(Notice(Topic.RAMP, Note(body="ramp", action="watch"), view))
    notices.post(Notice(Topic.COACH, Note("wrong", "why"), view))
    notices.post(Notice(Topic.REPLY, Note(body="no", is_warning=True), view, urgency=Urgency.REPLY))
    assert notices.line == Note(body="no", is_warning=True)
    notices.withdraw(Topic.REPLY)
    assert notices.line == Note("wrong", "why ramp", action="watch")
    notices.post(Notice(Topic.RAMP, Note(), view))
    notices.withdraw(Topic.COACH)
    assert notices.line == Note(body="tip")
