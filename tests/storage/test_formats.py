"""What a release stored must open, whole, in every later one. Never edit the samples."""

import json
import shutil
from pathlib import Path

import pytest

from bj_tui.game.rules import Rules
from bj_tui.services.drills import Drills
from bj_tui.training import removal
from tests.support.context import new_context
from tests.support.tables import resume

FORMAT_1 = Path(__file__).parents[1] / "formats/1"
RICH = FORMAT_1.with_name("1-rich")
FORMAT_2 = FORMAT_1.with_name("2")
RICH_2 = FORMAT_1.with_name("2-rich")
FORMAT_3 = FORMAT_1.with_name("3")
NOT_PROMISED = {"message"}


@pytest.fixture(autouse=True)
def _classic_effects_of_removal(_derived_only_once, monkeypatch):
    """Each table's take seconds to derive, and only the classic one's figures are compared here."""
    worth_of_traits = removal.worth_of_traits
    monkeypatch.setattr(removal, "worth_of_traits", lambda _rules: worth_of_traits(Rules()))


def assert_the_split_goes_on(cli):
    """After a lost, insured round and a rebuy, 8s were split against a 6 with a ten under it."""
    resumed, *_, finished = cli("--json", "--session", "año", input="double\nstand\n").lines
    assert [hand["cards"] for hand in resumed["hands"]] == [["8s", "3d"], ["8h"]]
    assert (resumed["bankroll_cents"], finished["dealer"]["cards"]) == (1500, ["6s", "Th", "Jc"])
    assert [line["net_cents"] for line in cli("history", "--json").lines] == [-3500, 3000]
    stats = cli("stats", "--json").last
    assert (stats["rebuys"], stats["hinted_decisions"]) == (1, 1)


def test_format_1_saves_and_config(cli, home):
    shutil.copytree(FORMAT_1, home)
    context = new_context()
    assert (context.preferences.settings.theme, context.preferences.config.keys["hit"]) == (
        "dark",
        ("h", "j"),
    )
    assert (
        Drills(context, context.preferences.settings, context.preferences.table("local")[1], None)
        .progress("strategy")
        .runs[0]
        .right
        == 1
    )
    rounds = cli("history", "--session", "full", "--json").lines  # a repair had lost the second
    assert [(each["round"], each["bankroll_cents"]) for each in rounds] == [
        (1, 100_500),
        (3, 100_500),
    ]
    assert_the_split_goes_on(cli)
    assert not list(home.glob("*damaged*"))


def test_format_1_export(cli):
    assert cli("sessions", "import", FORMAT_1 / "export.json").status == 0
    assert_the_split_goes_on(cli)


def holds(new, old):
    """Whether `new` says all that `old` did. Keys may be added, and sentences are for people."""
    if isinstance(old, dict):
        return all(key in NOT_PROMISED or (key in new and holds(new[key], old[key])) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == (pytest.approx(old, rel=1e-9, abs=1e-12) if isinstance(old, float) else old)


def transcript(sample):
    return [*map(json.loads, (sample / "transcript.jsonl").read_text("utf-8").splitlines())]


@pytest.mark.parametrize(
    "sample", [RICH, RICH_2, FORMAT_3], ids=lambda sample: f"release {sample.name[0]}"
)
def test_a_releases_json_is_reproduced(cli, home, sample):
    """Seeded sessions go on with the same cards, through the move to the present format."""
    shutil.copytree(sample, home)
    for kept in transcript(sample):
        lines = cli(*kept["arguments"], input=kept["input"]).lines
        for new, old in zip(lines, kept["lines"], strict=True):
            if kept["arguments"][0] == "tables":  # more may be added
                new = [each for each in new if each["name"] in {table["name"] for table in old}]
            assert holds(new, old), (kept["arguments"], new, old)
    assert not list(home.glob("*damaged*"))


def test_a_rich_export_holds_what_its_saves_did(cli):
    assert cli("sessions", "import", RICH / "export.json").status == 0
    kept = transcript(RICH)[4]
    assert kept["arguments"] == ["history", "--json", "--session", "refills"]
    assert holds(cli(*kept["arguments"]).lines, kept["lines"])


@pytest.mark.parametrize(("session", "hinted"), [("european", True), ("counted", False)])
def test_advice_seen_in_release_1_still_counts_against_the_pending_move(home, session, hinted):
    shutil.copytree(RICH, home)
    table = resume(session)
    moves = len(new_context().saves.find(session).state.round.moves)
    table.act(table.view.position.actions[0])
    assert new_context().saves.find(session).state.round.moves[moves].hinted is hinted


def stored_sessions(home):
    saves = new_context(home).saves
    return {each.name: (each.state, list(saves.history(each))) for each in saves.sessions()}


def test_format_2s_exports_and_spare_copy_hold_what_its_saves_do(cli, home, tmp_path):
    for folder in ("saves", "spare"):
        shutil.copytree(RICH_2, tmp_path / folder)
    (tmp_path / "spare/saves.db").unlink()
    for export in RICH_2.glob("*.json"):
        assert cli("sessions", "import", export).status == 0
    whole = stored_sessions(tmp_path / "saves")
    assert (len(whole), stored_sessions(home)) == (3, whole)
    for name, (state, history) in stored_sessions(tmp_path / "spare").items():
        was, rounds = whole.pop(name)
        assert (state.game().position, history) == (was.game().position, rounds)
    assert not whole


@pytest.mark.parametrize("source", ["saves", "export"])
def test_format_2(cli, home, source):
    """An insured 18 pushed and a 20 won. Then 11, 18 and 20 are to face a dealer's 18."""
    if source == "saves":
        shutil.copytree(FORMAT_2, home)
    else:
        assert cli("sessions", "import", FORMAT_2 / "export.json").status == 0
    cli("--json", "--session", "mesa", input="stand\n" * 3)
    rounds = cli("history", "--json", "--session", "mesa").lines
    assert [(each["wagered_cents"], each["net_cents"]) for each in rounds] == [
        (3500, 1500),
        (4000, 1000),
    ]


def test_format_2_holds_format_1s_rows_and_a_days_shoe_that_deals_on_as_it_did(cli, home):
    shutil.copytree(FORMAT_2, home)
    day = cli("--json", "--session", "daily-2026-12-25", input="stand\ndeal\n").last
    assert (day["hands"][0]["cards"], day["dealer"]["cards"][0]) == (["Ah", "7d"], "7h")
    assert_the_split_goes_on(cli)


@pytest.mark.parametrize("source", ["saves", "export"])
def test_format_2_holds_a_shared_table(cli, home, source):
    """Ana's 18 with a pair of one colour, and Ben's 20, timed out, beat a bust. She then watched
    his 19 beat a 17. Now her queens of hearts stand against a 17, and he has split 8s."""
    sample = FORMAT_2.with_name("2-shared")
    if source == "saves":
        shutil.copytree(sample, home)
    else:
        assert cli("sessions", "import", sample / "export.json").status == 0
    cli("join", "viernes", "--as", "Ben", input="double\nstand\n")
    ana, ben = (("--session", "viernes", "--as", name, "--json") for name in ("Ana", "Ben"))
    assert [each["net_cents"] for each in cli("history", *ana).lines] == [3400, 0, 21000]
    assert [(each["net_cents"], each["house_actions"]) for each in cli("history", *ben).lines] == [
        (2000, ["stand"]),
        (2000, []),
        (6000, []),
    ]
    assert cli("stats", *ana).last["true_checks"] == 1
    assert "Eres Ana" in cli("join", "viernes", "--as", "Ana").out


@pytest.mark.parametrize("source", ["saves", "exports"])
def test_format_3_holds_tournaments_and_talk(cli, home, source):
    """Alone, 8s are split for $100 against a 6 with a ten under it, in the last round. Among
    friends Ana has won a cup, and in a second tournament the house has bet for her."""
    if source == "saves":
        shutil.copytree(FORMAT_3, home)
    else:
        for export in FORMAT_3.glob("*.json"):
            assert cli("sessions", "import", export).status == 0
    end = cli("tournament", "--json", input="double\nstand\n").last
    chips = {each["name"]: each["chips_cents"] for each in end["tournament"]["standings"]}
    assert (end["tournament"]["over"], chips["You"]) == (True, 1300_00)
    table = cli("join", "viernes", "--as", "Ben", "--json").last
    assert table["messages"] == [
        {"name": "Ana", "text": "¿Otra? [b]sí[/b]"},
        {"name": "Ben", "text": "Good luck!"},
    ]
    assert (table["winners"], table["turn"]) == ([{"name": "Ana", "cups": 1}], "Ben")
    assert [each["bet_cents"] for each in table["tournament"]["standings"]] == [5_00, 0]
