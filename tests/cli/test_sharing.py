"""`join`, and what a guest gets, in line mode."""

import io
import json
import subprocess

import pytest

from bj_tui.cli.line.mode import LineMode
from bj_tui.parsing.names import login_name
from bj_tui.services.sessions import Sessions
from tests.support.clock import PROGRAM_ON_FAKE_CLOCK
from tests.support.context import new_context
from tests.support.friends import join, stored
from tests.support.tables import perform, sit
from tests.support.terminal import Terminal, needs_pty


def plain_terminal(name):
    program, *words = *PROGRAM_ON_FAKE_CLOCK, "join", "friday", "--as", name, "--plain"
    return Terminal(*words, program=program, size=(120, 60))


def test_the_json_is_ones_own_and_lists_the_players(cli):
    ana = perform(join("Ana", "Ts Th 6d 7c 8d Tc"), "10")
    with subprocess.Popen(
        [*PROGRAM_ON_FAKE_CLOCK, "join", "friday", "--as", "Ben", "--json"],
        stdin=-1,
        stdout=-1,
        text=True,
    ) as ben:

        def say(*commands):
            print(*commands, sep="\n", file=ben.stdin, flush=True)
            return [json.loads(ben.stdout.readline()) for _command in commands][-1]

        ben.stdout.readline()
        assert say("bet 20", "deal")["players"][1]["ready"]
        perform(ana, "deal")
        early = say("stand")
        assert (early["error"]["code"], early["actions"]) == ("not_your_turn", [])
        assert (early["active"], early["turn"], early["rigged"]) == (None, "Ana", True)
        assert (early["bankroll_cents"], early["hands"][0]["cards"]) == (980_00, ["Th", "8d"])
        assert [
            (each["name"], each["bankroll_cents"], each["present"], each["hands"][0]["total"])
            for each in early["players"]
        ] == [("Ana", 990_00, True, 17), ("Ben", 980_00, True, 18)]
        assert "Tc" not in json.dumps(early)
        assert say("hint")["error"]["code"] == "not_your_turn"
        print("wait", file=ben.stdin, flush=True)
        perform(ana, "stand")
        assert json.loads(ben.stdout.readline())["active"] == 0
        assert say("stand", "wait")["phase"] == "betting"
        assert say("scores")["scores"][1] | {"net_cents": 0} == {
            "name": "Ben",
            "net_cents": 0,
            "right": 1,
            "decisions": 1,
        }
        ben.stdin.close()
    ana.sync()
    assert not ana.view.shared.players[1].is_present


@needs_pty
def test_plain_tells_what_the_others_do_as_it_happens():
    ana = join("Ana", "Ts 9h 6d 7c 9d Tc 3s 5s")
    with plain_terminal("Ben") as ben:
        ben.see("set up in advance").see("Type deal")
        perform(ana, "25 deal")
        ben.see("Ana bets $25.").send("deal\n").see("Waiting for Ana to play.")
        perform(ana, "hit stand")
        ben.see("Ana: 3 of spades, making 20.").see("18 against a six. Moves:").send("s\n")
        ben.see("Ana: Lose").see("You lose $5.")
        ana.close()
        ben.see("Ana is away.").send("leave\n")
        assert ben.ended() == 0


@needs_pty
def test_plain_refuses_a_move_typed_too_late_and_ends_when_removed(cli, clock):
    ben = join("Ben", "8s 6h 8d Tc Th 9d")
    with plain_terminal("Ana") as ana:
        ana.see("Type deal")
        perform(ben, "watch")
        ana.send("deal\nsplit\ndou").see("Hand 1 of 2: 18")
        clock.run(30)
        ben.sync()  # any process at the table enforces the deadline
        ana.see("time ran out").see("Hand 2 of 2: 17")
        ana.send("ble\n").see("Check your hand and try again")
        cli("sessions", "remove", "friday", "Ana")
        assert ana.ended() == 1
        assert "removed you" in ana.text
    assert "double" not in [move.action for move in stored().round.moves]


def test_the_host_lists_removes_and_deletes(cli):
    cli("join", "friday")
    cli("join", "friday", "--as", "Ben")
    assert f"shared: {login_name()}, Ben" in cli("sessions").out
    assert cli("sessions", "remove", "friday", "Ben", "--json").last[0]["players"] == [login_name()]
    assert "Nobody called “Cy”" in cli("sessions", "remove", "friday", "Cy").err
    assert cli("sessions", "delete", "friday", "--yes", "--json").last == []


@pytest.mark.parametrize("clock", ["-1", "soon", "3601"])
def test_a_bad_clock_opens_no_table(cli, clock):
    assert cli("join", "friday", f"--clock={clock}").status == 2
    assert cli("sessions", "--json").last == []


@pytest.mark.parametrize("table", ["gone", "mine"])
def test_a_guest_opens_no_table_and_no_session(cli, table):
    sit("mine")
    assert f"The table “{table}” is not open" in cli("guest", table, "Ben").err
    assert [each["name"] for each in cli("sessions", "--json").last] == ["mine"]


def break_the_saves(home):
    (home / "saves.db-lock").unlink()
    (home / "saves.db-lock").mkdir()


def test_a_guest_learns_nothing_of_the_hosts_files(cli, home, monkeypatch):
    sit("secret").back_up(now=True)
    join("Ana").close()
    (home / "config.toml").write_text("secret = [")
    (home / "saves.db").write_bytes(b"")
    repaired = cli("guest", "friday", "Ben", input="help\nlook")
    break_the_saves(home)
    refused = cli("guest", "friday", "Ben")
    monkeypatch.setattr("bj_tui.cli.commands.guest.play", lambda *_: 1 / 0)
    crashed = cli("guest", "friday", "Ben")
    assert [bool(each.status) for each in (repaired, refused, crashed)] == [False, True, True]
    said = "".join(each.out + each.err for each in (repaired, refused, crashed))
    assert "secret" not in said
    assert str(home) not in said


SEATINGS = pytest.mark.parametrize(
    ("words", "is_guest"), [("guest friday Ben", True), ("join friday --as Ben", False)]
)


@SEATINGS
def test_only_the_host_is_told_the_path_when_sitting_down_fails(cli, home, words, is_guest):
    join("Ana").close()
    break_the_saves(home)
    result = cli(*words.split())
    assert (result.status > 0, "Tell the host" in result.err) == (True, is_guest)
    assert (str(home) in result.out + result.err) != is_guest


@SEATINGS
def test_only_the_host_is_told_the_path_when_a_command_fails(cli, home, words, is_guest):
    def commands():
        break_the_saves(home)
        yield "bet 20\n"

    join("Ana").close()
    result = cli(*words.split(), input=commands())
    assert ("Tell the host" in result.out) == is_guest
    assert (str(home) in result.out + result.err) != is_guest


@pytest.mark.parametrize("is_guest", [True, False])
def test_only_the_host_is_told_the_path_in_json(capsys, monkeypatch, home, is_guest):
    """The `guest` command has no `--json`, so this starts line mode itself."""
    join("Ana").close()
    context = new_context(is_guest=is_guest)
    table = Sessions(context).join("friday", "Ben")
    break_the_saves(home)
    monkeypatch.setattr("sys.stdin", io.StringIO("bet 20\n"))
    LineMode(context, table, as_json=True).play()
    message = json.loads(capsys.readouterr().out.splitlines()[-1])["error"]["message"]
    assert (str(home) in message) != is_guest
