"""Talk at a shared table is only text, and never touches the game."""

import sys
import unicodedata

import pytest

from bj_tui.parsing.names import is_control
from bj_tui.parsing.talk import Phrase, harmless
from bj_tui.storage.talk_records import TalkRecord
from tests.support.friends import join, stored
from tests.support.tables import perform, refusal_of, sit


def heard(table):
    table.sync()
    return [(each.name, each.phrase or each.text) for each in table.view.shared.messages]


def test_everyone_hears_it_and_so_does_a_latecomer():
    ana, ben = join("Ana"), join("Ben")
    ana.say("good_luck")
    ben.say(Phrase.GOOD_LUCK)
    assert heard(ana) == heard(join("Cy")) == [("Ana", "good_luck"), ("Ben", Phrase.GOOD_LUCK)]
    assert [each.phrase for each in stored().messages] == [None, Phrase.GOOD_LUCK]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("[b]hi[/] {name} %s '; --", "[b]hi[/] {name} %s '; --"),
        ("\x1b[2Jgone\x9b0m\x07", "[2Jgone0m"),
        ("\u202eab\u200f\u2067c\u061c", "abc"),
        (" one\r\nBen: two\t3\u2028 ", "one Ben: two 3"),
        ("e\u0301" * 200, "é" * 200),
        ("שלום 👩‍👩‍👧 \udc80", "שלום 👩‍👩‍👧"),
    ],
    ids=["markup", "escapes", "direction", "lines", "accents", "scripts"],
)
def test_text_stays_text(typed, kept):
    ana = join("Ana")
    ana.say(typed)
    assert heard(ana) == [("Ana", kept)]


def test_no_control_survives_even_in_an_imported_file():
    plane = "".join(map(chr, range(min(sys.maxunicode, 0xFFFF) + 1)))
    marks = [each for each in plane if unicodedata.name(each, "").endswith("TO-LEFT MARK")]
    assert [each for each in harmless(plane) if is_control(each) or each in marks] == []
    stored_text = '{"number": 1, "name": "A", "at": 0, "text": "\\u001b[2J"}'
    assert TalkRecord.model_validate_json(stored_text).text == "[2J"


@pytest.mark.parametrize(
    ("typed", "code"),
    [("x" * 201, "message_too_long"), ("", "empty_message"), (" \u200b\x1b", "empty_message")],
    ids=["long", "empty", "invisible"],
)
def test_a_bad_message_is_refused(typed, code):
    ana = join("Ana")
    assert (refusal_of(ana.say, typed).reason, heard(ana)) == (code, [])


def test_there_is_nobody_to_talk_to_alone():
    assert refusal_of(sit().say, "hi").reason == "not_shared"


def test_a_flood_is_refused_for_a_while_even_from_a_new_login(clock):
    ana, ben = join("Ana"), join("Ben")
    for _message in range(5):
        ana.say("hi")
        clock.run(1)
    ana = join("Ana")
    refusal = refusal_of(ana.say, "hi")
    assert (refusal.reason, refusal.details) == ("too_many_messages", {"seconds": 5})
    ben.say("hush")
    clock.run(5)
    ana.say("sorry")
    clock.jump(-3600)
    ana.say("what time is it?")
    assert len(heard(ben)) == 8


def test_only_the_last_fifty_are_kept(clock):
    ana = join("Ana")
    for number in range(60):
        ana.say(str(number))
        clock.run(2)
    assert heard(ana) == [("Ana", str(number)) for number in range(10, 60)]


def test_talk_restarts_no_clock_and_leaves_a_bet_ready_and_a_move_fresh(clock):
    ana, ben = join("Ana", "T T 6 7 T T 3"), join("Ben")
    ana.deal()
    for next_step in (ben.deal, lambda: perform(ana, "stand")):
        ana.poll()
        before = stored()
        clock.run(9)
        ana.say("hm")
        ben.say("come on")
        assert before.deadline
        assert stored().model_copy(update={"messages": before.messages}) == before
        next_step()
    assert [move.by_house for move in stored().round.moves] == [False]
