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


def test_an_old_reply_does_not_hide_a_friends_proposal(views):
    notices, proposal = Notices(views[2]), Note(body="Join?")
    notices.post(Notice(Topic.REPLY, Note(body="No."), views[2], urgency=Urgency.REPLY))
    notices.post(Notice(Topic.PROPOSAL, proposal, views[2], urgency=Urgency.CORRECTION))
    assert notices.line == proposal


def test_a_late_message_is_never_shown_and_an_early_one_waits(views):
    notices = Notices(views[3])
    notices.post(Notice(Topic.COACH, Note(body="late"), views[0]))
    notices.post(Notice(Topic.RAMP, Note(body="early"), views[4], Lifetime.ROUND))
    assert notices.line is None
    notices.move_to(views[4])
    assert notices.line.body == "early"


def test_only_the_newest_of_the_most_urgent_is_shown_and_the_others_wait(views):
    notices, lines = Notices(view := views[0]), []
    waiting = {
        Topic.GREETING: Urgency.TIP,
        Topic.DEALER: Urgency.NEWS,
        Topic.FRIENDS: Urgency.NEWS,
        Topic.COACH: Urgency.CORRECTION,
        Topic.ADVICE: Urgency.ADVICE,
        Topic.REPLY: Urgency.REPLY,
    }
    for topic, urgency in waiting.items():
        notices.post(Notice(topic, Note(body=topic.name), view, urgency=urgency))
    for topic in reversed(waiting):
        lines.append(notices.line.body)
        notices.withdraw(topic)
    assert lines == [topic.name for topic in reversed(waiting)]


def test_advice_that_is_asked_for_replaces_a_refusal(views):
    notices = Notices(view := views[0])
    notices.post(Notice(Topic.REPLY, Note(body="no"), view, urgency=Urgency.REPLY))
    notices.post(Notice(Topic.ADVICE, Note("Hit:"), view, urgency=Urgency.ADVICE))
    assert notices.line == Note("Hit:")


def test_the_ramps_bet_follows_a_correction(views):
    notices = Notices(view := views[2])
    notices.post(Notice(Topic.RAMP, Note(body="ramp", action="watch"), view))
    notices.post(Notice(Topic.COACH, Note(body="wrong"), view, urgency=Urgency.CORRECTION))
    assert notices.line == Note(body="wrong ramp", action="watch")
