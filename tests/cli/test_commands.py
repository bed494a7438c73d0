import csv
import errno
import json
import os
import re
import subprocess
import sys
from contextlib import redirect_stdout
from unittest.mock import Mock

import pytest

from bj_tui.storage.records import FORMAT
from tests.support.games import reference
from tests.support.tables import perform, play_rounds, sit
from tests.support.terminal import Terminal, needs_pty


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--table vegas", "“vegas-strip”"),
        ("--rule deck=2", "“decks”"),
        ("--rule decks", "KEY=VALUE"),
        ("--rule decks=0", "from 1 to 8"),
        ("--rule hole_card=no", "surrender"),
        ("--bankroll 4", "$5"),
        ("--bankroll nan", "“nan”"),
        ("--seed x", "--seed"),
        ("--cards Z", "“Z”"),
        ("--table single-deck --cards As,As", "As"),
        ("--computers 5", "from 0 to 4"),
        ("--theme drak", "“dark”"),
        ("--lang fr", "en, es"),
        ("--plain --json", "not allowed"),
        ("--computers 4 tables", "does not take --computers"),
        ("--table european stats", "does not take --table"),
        ("--tabel x", "no option “--tabel”. Did you mean “--table”?"),
        ("--tabel=x stats", "no option “--tabel”. Did you mean “--table”?"),
        ("stats --sesion x", "no option “--sesion”. Did you mean “--session”?"),
        ("--zzz x", "unrecognized arguments: --zzz"),
        ("simulate 6D H17", "as in “--rule 6D”"),
        ("stat", "no command “stat”. Did you mean “stats”?"),
        ("--session a stat --help", "no command “stat”. Did you mean “stats”?"),
        ("sessions lst", "no command “lst”. Did you mean “list”?"),
        ("gues", "daily, tournament, join, invite, sessions,"),
        ("frobnicate", "--help"),
        ("odds T,T,5 --vs 5", "bust"),
        ("odds 8 --vs 5", "two cards"),
        ("odds 8,8 --vs 5,5", "not a card"),
        ("odds 8,8 --vs 8 --removed 8,8 --table single-deck", "no more"),
        ("stats --session nobody", "“nobody”"),
        ("sessions delete nobody", "“nobody”"),
        ("sessions import nowhere.json", "nowhere.json"),
        ("simulate --rounds 0", "--rounds"),
        ("simulate --jobs -1", "--jobs"),
        ("simulate --ramp steep", "“steep”"),
        ("simulate --bankroll 1", "$5"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(cli, arguments, said):
    result = cli(*arguments.split())
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert said in result.err
    assert cli("sessions", "--json").last == []


def test_help_and_version_work_whatever_the_files_hold(cli, home):
    home.mkdir()
    for name in ("config.toml", "saves.db"):
        (home / name).write_bytes(b"\x81\xff[[[")
    assert cli("--help").out.startswith("usage: bj-tui")
    assert cli("--lang", "es", "odds", "--help").out.startswith("uso: bj-tui odds")
    assert cli("--version") == (0, "bj-tui 3.0.0\n", "")


def test_every_command_has_help_of_its_own(cli):
    def commands_of(*words):
        return re.findall(r"^    (\w+) ", cli(*words, "--help").out, re.MULTILINE)

    commands = [*commands_of(), *(f"sessions {task}" for task in commands_of("sessions"))]
    assert (len(commands), "guest" in commands) == (17, False)
    for command in commands:
        text = cli(*command.split(), "--help").out
        assert (text.startswith(f"usage: bj-tui {command} "), "--json" in text) == (True, True)


def test_rules_are_read_in_any_form(cli):
    cli("--rule", "Blackjack-Pays=6 to 5", "penetration=50%", "--rule", "hit split aces=no")
    rules = cli("sessions", "--json").last[0]["rules"]
    assert (rules["blackjack_pays"], rules["penetration"], rules["hit_split_aces"]) == (
        "6:5",
        0.5,
        False,
    )


def test_sessions_are_listed_renamed_and_deleted(cli):
    perform(sit(cards="T T 9 8 T T 9 8"), "deal stand deal")
    assert "mid-hand" in cli("sessions").out
    [listed] = cli("sessions", "rename", "main", "[/]", "--json").last
    assert [listed[key] for key in ("name", "table", "bankroll_cents", "rounds")] == [
        "[/]",
        "classic",
        100_000,
        1,
    ]
    sit("other")
    assert cli("sessions", "rename", "other", "[/]").status == 2
    assert cli("sessions", "delete", "[/]").status == 2  # unconfirmed
    assert [each["name"] for each in cli("sessions", "delete", "[/]", "--yes", "--json").last] == [
        "other"
    ]


@pytest.fixture
def exported(cli, tmp_path):
    table = play_rounds(sit("año", buy_in=5000, computers=1), 15)
    while table.view.position.active is None:
        perform(table, "rebuy" if table.view.position.is_broke else "deal")
    assert cli("sessions", "export", "año", tmp_path / "out.json").status == 0
    return tmp_path / "out.json"


def test_an_export_goes_on_identically_on_another_machine(cli, exported, monkeypatch, tmp_path):
    def go_on():
        return cli("--json", input="decline\nstand\nstand\ndeal\n").out, cli("stats", "--json").out

    history, expected = cli("history", "--json").out, go_on()
    monkeypatch.setenv("BJ_TUI_HOME", str(tmp_path / "elsewhere"))
    assert cli("sessions", "import", exported).status == 0
    assert (cli("history", "--json").out, go_on()) == (history, expected)


def test_an_export_overwrites_nothing_and_nor_does_an_import(cli, exported):
    before = exported.read_bytes()
    assert "exists" in cli("sessions", "export", "año", exported).err
    assert "--as" in cli("sessions", "import", exported).err
    assert exported.read_bytes() == before
    assert len(cli("sessions", "import", exported, "--as", "copy", "--json").last) == 2


TAMPERINGS = [
    lambda data: data["session"]["players"][0].update(bankroll_cents=10**6),
    lambda data: data["session"].update(shoe=""),
    lambda data: data["session"]["setup"]["rules"].update(decks=0),
    lambda data: data["history"][3].update(cards="As"),
    lambda data: data["history"][3]["result"]["hands"][0].update(net_cents=1),
    lambda data: data["history"][3].update(result=None),
    lambda data: data["history"].reverse(),
    lambda data: data["history"].pop(3),
    lambda data: data["history"][3]["result"].update(ended_at="0001-01-01T00:00:00Z"),
    lambda data: data.update(format=-3),
    lambda data: data.update(name="a\nb"),
    lambda data: data.update(format=FORMAT + 1),
    lambda data: data.clear(),
]


def test_a_bad_import_changes_nothing(cli, exported):
    whole, before = exported.read_text(), cli("sessions", "--json").last
    for number, tamper in enumerate(TAMPERINGS):
        tamper(data := json.loads(whole))
        exported.write_text(json.dumps(data))
        result = cli("sessions", "import", exported, "--as", "copy")
        assert (result.status > 0, str(exported) in result.err) == (True, True), number
        assert cli("sessions", "--json").last == before, number


def test_odds_and_chart_match_the_reference(cli):
    case = next(case for case in reference("hands") if case["removed"] and case["hand"] == "8 8")
    rules = [f"{key}={value}" for key, value in case["rules"].items()]
    removed = " ".join(f"{rank} " * count for rank, count in case["removed"].items())
    odds = cli(
        "odds",
        "8 8",
        "--vs",
        case["up"],
        "--removed",
        removed,
        "--json",
        "--rule",
        "hole_card=1",
        *rules,
    ).last
    assert odds["ev"] == pytest.approx(case["ev"], abs=1e-9)
    assert odds["best"] == max(case["ev"], key=case["ev"].get)
    chart, expected = cli("chart", "--json").last, reference("charts")[0]
    assert chart.pop("house_edge") == pytest.approx(0.0008403814, abs=1e-9)
    assert chart.pop("rules") == cli("tables", "--json").last[0]["rules"]
    assert chart == {section: expected[section] for section in ("hard", "soft", "pair")} | {
        "by_cards": {},
        "side_bets": {},
    }


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("odds T,6 --vs K", "5410"),
        ("chart", "A,6  "),
        ("tables", "six-five"),
        ("history", "Th 6d"),
        ("stats", "10"),
        ("simulate --rounds 20000 --seed 1 --ramp", "±"),
    ],
)
def test_commands_print_for_people(cli, language, command, said):
    perform(sit(cards="Th T 6d 9"), "deal stand")
    result = cli(*command.split(), "--lang", language)
    assert (result.status, result.err, said in result.out) == (0, "", True)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@x", "1/2", "a;=1+1"])
def test_in_the_csv_a_name_stays_text(cli, name):
    perform(sit(name, "T T 7 9"), "deal stand")
    [row] = csv.DictReader(cli("history", "--csv").out.splitlines())
    assert (row["round"], row["net_cents"], row["session"].replace("'", "")) == ("1", "-500", name)
    assert all(cell[0] in "'a" for cell in row["session"].split(";"))


def test_a_new_player_has_empty_history_and_stats(cli):
    assert cli("history", "--json") == (0, "", "")
    assert cli("stats", "--json").last["rounds"] == 0
    assert "No finished rounds" in cli("stats").out


@pytest.mark.parametrize("command", ["history", "stats"])
def test_a_player_who_named_their_table_is_not_told_to_name_it(cli, command):
    cli("join", "friday", "--as", "Ben")
    assert "--session TABLE" in cli(command).out
    assert cli(command, "--session", "friday", "--as", "Ben").out == "No finished rounds yet.\n"


@pytest.mark.parametrize(
    "command", ["history --session main --as", "stats --session main --as", "sessions remove main"]
)
def test_a_player_cannot_be_named_in_a_solo_session(cli, command):
    sit()
    result = cli(*command.split(), "Ana")
    assert (result.status, result.out, "not a shared table" in result.err) == (2, "", True)


def test_a_command_can_use_a_sessions_table_and_options_may_come_first(cli):
    sit("abroad", table="european")
    expected = cli("odds", "8 8", "--vs", "T", "--table", "european", "--json").last
    assert expected["best"] == "hit"
    assert cli("--session", "abroad", "--json", "odds", "8", "8", "--vs", "T").last == expected
    insure = cli("--rule", "decks=6", "min_bet=10", "chart", "--indices", "--json").last["indices"][
        0
    ]
    assert insure.items() >= {"cell": None, "action": "insure", "index": 3}.items()


@pytest.mark.parametrize("text", ["0,500", "0_500", "000,500"])
def test_a_number_may_start_with_a_zero_as_in_release_1(cli, text):
    flags = ("--rounds", text, "--seed", text, "--rounds-per-hour", text, "--jobs", "0,001")
    result = cli("simulate", "--json", *flags).last
    assert [result[key] for key in ("rounds", "seed", "rounds_per_hour")] == [500, 500, 500]
    assert cli("--bankroll", text).status == 2  # release 1 never took it for money


def test_simulate_is_seeded(cli):
    one, other = (cli("simulate", "--rounds", "1e5", "--seed", 1, "--json").last for _ in range(2))
    assert (one, one["rounds"]) == (other, 100_000)
    assert one["standard_deviation"] == pytest.approx(1.14, abs=0.03)
    assert one["standard_error"] == pytest.approx(one["standard_deviation"] / 100_000**0.5)


@needs_pty
def test_stopping_a_simulation_gives_the_result_so_far():
    with Terminal("simulate", "--rounds", "1e10", "--jobs", "2") as terminal:
        terminal.see(" left").send("\x03")
        assert (terminal.ended(), b"Traceback" in terminal.output) == (0, False)
        assert b"Stopped early" in terminal.output


@pytest.mark.parametrize("word", ["history", "--version"])
def test_a_closed_pipe_is_no_error(word):
    play_rounds(sit(), 2)
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        command = [sys.executable, "-m", "bj_tui", word]
        child = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE)
    assert (child.stderr, child.returncode) == (b"", 0)


@pytest.mark.parametrize("words", ["history", "sessions export main", "--json", "--help"])
@pytest.mark.parametrize(
    ("platform", "code", "status"),
    [("win32", errno.EINVAL, 0), ("win32", errno.ENOSPC, 1), ("linux", errno.EINVAL, 1)],
)
def test_on_windows_a_closed_pipe_is_an_invalid_argument(
    cli, monkeypatch, tmp_path, words, platform, code, status
):
    def fail():
        monkeypatch.setattr(sys, "platform", platform)  # only now, so that imports are real
        raise OSError(code, os.strerror(code))

    play_rounds(sit(), 1)
    with (
        (tmp_path / "out").open("w") as file,
        redirect_stdout(Mock(flush=fail, fileno=file.fileno)),
    ):
        result = cli(*words.split())
    assert (result.status, "Cannot write the output" in result.err) == (status, bool(status))


def test_nothing_heavy_is_on_the_way_to_the_first_frame():
    code = (
        "import sys, bj_tui.cli.main, bj_tui.cli.commands.play, bj_tui.ui.app; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "textual" in loaded
    heavy = {"numpy", "markdown_it", "tomlkit", "bj_tui.ui.screens", "bj_tui.cli.line"}
    heavy |= {"bj_tui.services.grader", "bj_tui.ui.table.friends", "bj_tui.ui.table.tournament"}
    heavy.add("bj_tui.tournament")
    assert not heavy & set(loaded)


def test_a_config_file_is_decoded_without_the_decoders_extras_and_without_a_warning(tmp_path):
    (tmp_path / "config.toml").write_bytes("language = 'es'  # español".encode("cp1252"))
    code = (
        "import sys; from bj_tui.__main__ import start; start(); "
        "print('bs4' in sys.modules, 'soupsieve.css_parser' in sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code, "tables"],
        env=os.environ | {"BJ_TUI_HOME": str(tmp_path)},
        capture_output=True,
    )
    assert b"barajas" in done.stdout
    assert (done.stdout.split()[-2:], done.stderr) == ([b"True", b"False"], b"")


def test_the_entry_point_loads_nothing_before_it_has_made_its_savings():
    code = "import sys, bj_tui.__main__; print(*sys.modules)"
    assert "pydantic" not in subprocess.check_output([sys.executable, "-c", code], text=True)
