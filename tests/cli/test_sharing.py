"""`join`, `invite` and what a guest gets, in line mode."""

import json
import os
import re
import shlex
import subprocess
import sys
from base64 import b64encode

import pytest

from bj_tui.parsing.names import login_name
from tests.support.friends import join, stored
from tests.support.tables import perform, sit
from tests.support.terminal import PROGRAM, Terminal

AWKWARD = ['O\'Neil "Jr"', "$(touch pwned)", "`id`; a\\", "-x", "[/]Zoë %41 {name}", "a b"]


def wire(*strings):
    return b64encode(b"".join(len(each).to_bytes(4) + each for each in strings)).decode()


KEY = f"ssh-ed25519 {wire(b'ssh-ed25519', bytes(range(32)))}"


@pytest.fixture
def invite(cli, tmp_path):
    def run(name="Ben", key=KEY, table="friday"):
        (file := tmp_path / "key.pub").write_bytes(key if isinstance(key, bytes) else key.encode())
        return cli("invite", f"--to={table}", "--", name, file)

    return run


def forced_command(line):
    """As sshd reads it: up to the first quote that has no backslash before it."""
    return re.match(r'restrict,pty,command="((?:\\"|[^"])*)" ', line)[1].replace('\\"', '"')


def test_the_json_is_ones_own_and_lists_the_players(cli):
    ana = perform(join("Ana", "Ts Th 6d 7c 8d Tc"), "10")
    with subprocess.Popen(
        [PROGRAM, "join", "friday", "--as", "Ben", "--json"], stdin=-1, stdout=-1, text=True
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


def test_plain_tells_what_the_others_do_as_it_happens():
    ana = join("Ana", "Ts 9h 6d 7c 9d Tc 3s 5s")
    with Terminal("join", "friday", "--as", "Ben", "--plain", size=(120, 60)) as ben:
        ben.see("seeded or stacked").see("Type deal")
        perform(ana, "25 deal")
        ben.see("Ana bets $25.").send("deal\n").see("Waiting for Ana.")
        perform(ana, "hit stand")
        ben.see("Ana: 3 of spades, making 20.").see("18 against a six. Moves:").send("s\n")
        ben.see("Ana: Lose").see("You lose $5.")
        ana.close()
        ben.see("Ana is away.").send("leave\n")
        assert ben.ended() == 0


def test_plain_refuses_a_move_typed_too_late_and_ends_when_removed(cli):
    options = ("--as", "Ana", "--plain", "--clock", "2", "--cards", "8s 6h 8d Tc Th 9d")
    with Terminal("join", "friday", *options, size=(120, 60)) as ana:
        ana.send("deal\nsplit\ndou").see("out of time").see("Hand 2 of 2: 17")
        ana.send("ble\n").see("give your move again")
        cli("sessions", "remove", "friday", "Ana")
        assert ana.ended() == 1
        assert "taken you off" in ana.text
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


@pytest.mark.parametrize("name", AWKWARD)
def test_a_name_stays_a_name_through_the_shell(invite, monkeypatch, tmp_path, name):
    monkeypatch.setenv("BJ_TUI_HOME", str(tmp_path / 'the "host\'s" $HOME'))
    join("Ana", table=name)
    [line] = invite(name, table=name).out.splitlines()
    environment = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
    played = subprocess.run(
        ["sh", "-c", forced_command(line)], input=b"", stdout=-1, env=environment, cwd=tmp_path
    )
    assert f"You are {name}, at the shared table {name} " in played.stdout.decode()
    assert stored(name).names == ["Ana", name]
    assert not (tmp_path / "pwned").exists()


@pytest.mark.parametrize(
    "saved",
    [
        f"{KEY} ben@laptop\n".encode(),
        f'# mine\r\n\r\n  {KEY}\tcommand="sh"\r\n'.encode("utf-8-sig"),
        f"{KEY} Beñat\r\n".encode("utf-16"),
    ],
)
def test_a_key_as_people_save_it(invite, saved):
    result = invite(key=saved)
    assert result.out.endswith(f'" {KEY} bj-tui:friday:Ben\n')
    assert shlex.split(forced_command(result.out))[3] == sys.executable
    assert "authorized_keys" in result.err
    assert "no table “friday” yet" in result.err


@pytest.mark.parametrize(
    ("key", "said"),
    [
        ("", "not an OpenSSH public key"),
        (f'command="sh" {KEY}', "not an OpenSSH public key"),
        (f"{KEY} {'x' * 20_000}", "not an OpenSSH public key"),
        (f"{KEY}\n{KEY}", "more than one"),
        (f"{KEY} {KEY}", "more than one"),
        (KEY[:-4], "cut short"),
        (f"{KEY[:40]}\n{KEY[40:]}", "broken over lines"),
        (KEY.replace("ssh-ed25519", "ssh-rsa"), "cut short"),
        (f"ssh-ed25519 {wire(b'ssh-ed25519', bytes(5))}", "cut short"),
        ("-----BEGIN OPENSSH PRIVATE KEY-----\nb3Bl\n", "private key"),
        ("---- BEGIN SSH2 PUBLIC KEY ----\nAAAA\n", "ssh-keygen -i"),
    ],
    ids=lambda each: each[:20],
)
def test_anything_but_one_public_key_is_refused(invite, key, said):
    result = invite(key=key)
    assert (result.status, result.out) == (2, "")
    assert said in result.err


def test_a_folder_cannot_start_a_second_line(invite, monkeypatch, tmp_path):
    monkeypatch.setenv("BJ_TUI_HOME", f"{tmp_path}/two\nlines")
    assert invite()[:2] == (2, "")


def test_an_invitation_takes_nobodys_name(invite):
    join("Ana")
    sit("mine")
    assert "This key takes that seat" in invite("Ana").err
    for name, table in [("ANA", "friday"), (login_name(), "friday"), ("a\nb", "x"), ("B", "mine")]:
        assert invite(name, table=table)[:2] == (2, "")


@pytest.mark.parametrize("table", ["gone", "mine"])
def test_a_guest_opens_no_table_and_no_session(cli, table):
    sit("mine")
    assert f"The table “{table}” is not open" in cli("guest", table, "Ben").err
    assert [each["name"] for each in cli("sessions", "--json").last] == ["mine"]


def test_a_guest_learns_nothing_of_the_hosts_files(cli, home, monkeypatch):
    sit("secret").back_up(now=True)
    join("Ana").close()
    (home / "config.toml").write_text("secret = [")
    (home / "saves.db").write_bytes(b"")
    repaired = cli("guest", "friday", "Ben", input="help\nlook")
    (home / "saves.db-lock").unlink()
    (home / "saves.db-lock").mkdir()
    refused = cli("guest", "friday", "Ben")
    monkeypatch.setattr("bj_tui.cli.commands.guest.play", lambda *_: 1 / 0)
    crashed = cli("guest", "friday", "Ben")
    assert [bool(each.status) for each in (repaired, refused, crashed)] == [False, True, True]
    said = "".join(each.out + each.err for each in (repaired, refused, crashed))
    assert "secret" not in said
    assert str(home) not in said
