"""Talk, idling and the host's commands, in line mode."""

import json

import pytest

from bj_tui.cli.line.answers import answer_to
from bj_tui.cli.line.commands import parse_command
from bj_tui.cli.line.narration import Narrator
from bj_tui.parsing.talk import Phrase
from tests.support.friends import join, miss_two_deals, stored
from tests.support.tables import perform, refusal_of


@pytest.fixture
def as_ben(cli):
    return lambda lines, *flags: cli("join", "friday", "--as", "Ben", *flags, input=lines).out


def states(output):
    return [json.loads(line) for line in output.splitlines()]


@pytest.mark.parametrize("command", ["say ", "  DECIR  ", "/"])
def test_a_message_is_the_rest_of_the_line_and_plays_nothing(as_ben, command):
    last = states(
        as_ben(f"deal\n{command}hit,  me: $5 \x1b[2J\u202e", "--json", "--cards=T 6 2 T")
    )[-1]
    assert last["messages"] == [{"name": "Ben", "text": "hit,  me: $5 [2J"}]
    assert (last["error"], last["hands"][0]["total"]) == (None, 12)


def test_each_refusal_of_talk_has_a_code(as_ben):
    replies = states(as_ben("\n".join(["say", "say " + "x" * 201, *["say hi"] * 6]), "--json"))
    codes = [each["error"]["code"] for each in replies if each["error"]]
    assert codes == ["empty_message", "message_too_long", "too_many_messages"]


def test_a_phrase_is_read_in_ones_own_language_unless_talk_is_hidden(as_ben, home):
    ana = join("Ana")
    ana.say(Phrase.GOOD_LUCK)
    assert "Ana dice: ¡Buena suerte!" in as_ben("", "--lang", "es")
    assert states(as_ben("", "--json", "--lang", "es"))[0]["messages"][0]["text"] == "Good luck!"
    assert as_ben("say {name}\nlook").count("Ben says: {name}") == 1
    (home / "config.toml").write_text("show_talk = false")
    assert "says" not in as_ben("say hi")


@pytest.mark.parametrize(("flag", "stays_idle"), [("--json", True), ("--plain", False)])
def test_a_person_who_looks_is_back_but_a_program_that_polls_is_not(
    as_ben, clock, monkeypatch, flag, stays_idle
):
    ana = join("Ana", "T J Q K T J Q K")

    def lines():
        miss_two_deals(ana, clock)
        yield "look"
        assert stored().member(1).is_idle is stays_idle
        yield "bet 10"

    monkeypatch.setattr("bj_tui.cli.line.mode._lines", lines)
    output = as_ben("", flag)
    if stays_idle:
        assert [each["players"][1]["idle"] for each in states(output)] == [False, True, False]


def test_everyone_is_told_when_the_table_stops_waiting(clock):
    ana, ben = join("Ana", "T J Q K T J Q K"), join("Ben")
    ana.sync()
    narrators = Narrator(ana.view), Narrator(ben.view)
    miss_two_deals(ana, clock)
    ben.sync()
    assert list(narrators[0].tell([ana.view])) == ["The table won't wait for Ben."]
    assert next(narrators[1].tell([ben.view])).startswith("The table has stopped waiting for you.")


def test_the_host_runs_the_table(as_ben):
    _jose = join("José María")
    said = as_ben("clock\nreloj 0\nclock 9999\ninvite\nremove jose maria")
    for sentence in (
        *("Time to decide: 30 seconds.", "The clock is off.", "from 0 to 3"),
        *("bj-tui invite", "José María has left the table."),
    ):
        assert sentence in said
    assert (stored().setup.clock_seconds, stored().seated) == (0, [1])


@pytest.mark.parametrize("line", ["clock 5", "remove Ana", "invite"])
def test_a_guest_does_not_even_past_the_list_of_commands(cli, line):
    _ana, ben = join("Ana"), join("Ben", is_guest=True)
    command = parse_command(line)
    assert (
        refusal_of(answer_to, command, ben.context, ben, Narrator(ben.view)).reason == "host_only"
    )
    assert "Only the host" in (said := cli("guest", "friday", "Cy", input=f"{line}\nhelp").out)
    assert "remove NAME" not in said
    assert (stored().setup.clock_seconds, stored().seated) == (30, [0, 1, 2])


def test_joining_mid_round_a_bet_waits_and_watch_takes_no_number(as_ben):
    _ana = perform(join("Ana", "T 6 7 T"), "deal")
    _start, bet, watch = states(as_ben("bet 20\nwatch 100", "--json"))
    assert (bet["error"], bet["next_bets_cents"]) == (None, [20_00])
    assert "one round at a time" in watch["error"]["message"]
    assert "Your bet for the next round is $25." in as_ben("bet 25")


def test_the_list_of_sessions_adds_up_no_bankrolls(cli):
    _tables = join("Ana"), join("José")
    assert "Removed José" in cli("sessions", "remove", "friday", "jose").out
    assert "$" not in cli("sessions").out


def test_going_broke_is_not_told_as_going_idle():
    ana, ben = join("Ana", "T T 9 T 7 9", buy_in=50_00), join("Ben")
    perform(ana, "deal"), perform(ben, "50 deal"), ana.poll(), perform(ana, "stand"), ben.poll()
    to_ana, to_ben = Narrator(ana.view), Narrator(ben.view)
    told = [*to_ben.tell(ben.act("stand")), *to_ana.tell(ana.poll())]
    assert ben.view.is_idle
    ben.rebuy()
    told += to_ana.tell(ana.poll())
    assert "Ben: Lose -$50." in told
    assert [each for each in told if "wait" in each or "back" in each] == []
