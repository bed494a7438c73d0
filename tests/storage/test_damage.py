import sqlite3
from contextlib import closing
from random import Random

import pytest

from bj_tui.services.sessions import Sessions
from bj_tui.storage import database, repair
from bj_tui.storage.records import FORMAT
from bj_tui.wording.repairs import repair_report
from tests.support.context import new_context
from tests.support.mishaps import sql, told
from tests.support.systems import posix_only
from tests.support.tables import change_settings, perform, play_rounds, refusal_of, resume, sit


def played(name="main", rounds=12):
    table = play_rounds(sit(name), rounds)
    table.back_up(now=True)
    return table


def reopened(name="main"):
    context = new_context()
    view = Sessions(context).open(name).view
    return view, told(context)


def history(name="main"):
    saves = new_context().saves
    return list(saves.history(saves.find(name)))


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:60] + b"?" * 12 + data[72:],
        lambda data: b"",
        lambda data: data[:50],
        lambda data: data[:5000],
        lambda data: b"junk" * 999,
    ],
    ids=["scribbled header", "emptied", "cut in its header", "cut short", "overwritten"],
)
def test_a_ruined_file_is_kept_aside_and_the_last_good_copy_takes_over(home, damage):
    view, rounds, saves = played().view, history(), home / "saves.db"
    saves.write_bytes(ruined := damage(saves.read_bytes()))
    again, report = reopened()
    [aside] = home.glob("saves-damaged-*.db")
    assert (again, history(), aside.read_bytes()) == (view, rounds, ruined)
    assert str(aside) in report
    assert "last good copy" in report or "fully recovered" in report
    resume().deal()  # a loss is told again at each visit, until the player plays on
    assert reopened()[1] == ""


def test_a_missing_file_is_not_taken_for_a_fresh_start(home):
    view = played().view
    (home / "saves.db").unlink()
    again, report = reopened()
    assert again == view
    assert "missing" in report


def test_with_no_copy_the_player_is_told_that_all_is_lost(home):
    sit()
    (home / "saves.db").write_bytes(b"")
    assert "No session could be recovered" in reopened()[1]


@pytest.mark.parametrize(
    "change",
    [
        "'{'",
        "json_set(state, '$.bankroll_cents', 999999)",
        "json_set(state, '$.shoe', 'As')",
        "json_set(state, '$.round.cards', 'As')",
        "json_set(state, '$.setup.rules.hole_card', json('false'))",
        "replace(state, '3:2', '6:5')",
        "x'ff00'",
    ],
)
def test_one_bad_session_does_not_take_the_others(home, change):
    good = play_rounds(played("good", 2), 3).view  # ahead of its copy
    play_rounds(sit("bad"), 1)  # and this has none
    sql(home / "saves.db", f"UPDATE sessions SET state = {change} WHERE name = 'bad'")
    context = new_context()
    assert [entry.name for entry in context.saves.sessions()] == ["good"]
    report = repair_report(*context.take_repairs())
    assert report[1:] == ["“good” was fully recovered.", "“bad” could not be recovered."]
    assert resume("good").view == good


def test_a_deleted_session_stays_deleted(home):
    played("gone", 1), played("kept", 1)
    Sessions(new_context()).delete("gone")
    (home / "saves.db").write_bytes(b"")
    assert new_context().saves.names() == {"kept"}


def test_a_damaged_round_is_restored_from_the_copy_or_accounted_for(home):
    play_rounds(played(rounds=5), 5)
    sql(home / "saves.db", "UPDATE rounds SET facts = '?' WHERE number IN (2, 7)")
    context = new_context()
    numbers = [round.number for round in context.saves.history(context.saves.find("main"))]
    assert numbers == [1, 2, 3, 4, 5, 6, 8, 9, 10]
    assert "lacks 1 round." in repair_report(*context.take_repairs())[1]


def test_a_change_that_still_looks_plausible_is_damage_too(home):
    played(rounds=3)
    before = history()
    sql(home / "saves.db", "UPDATE rounds SET facts = replace(facts, 'basic', 'hi-lo')")
    assert history() == before
    assert len(list(home.glob("saves-damaged-*.db"))) == 1


def test_a_stale_login_cannot_roll_the_game_back_through_a_repair(home):
    stale = played(rounds=2)
    newer = play_rounds(resume(), 5)
    newer.back_up(now=True)
    (home / "saves.db").write_bytes(b"")
    assert refusal_of(stale.deal).reason == "session_taken"
    assert play_rounds(newer, 1).view.round == 8


def test_nothing_is_committed_into_a_file_that_is_being_replaced(home, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    monkeypatch.setattr(database, "TURN_WAIT_SECONDS", 0.05)
    other, keep_aside, reasons = sit("other"), repair._keep_aside, []
    played(rounds=2)

    def meanwhile(path):
        reasons.append(refusal_of(other.deal).reason)
        return keep_aside(path)

    monkeypatch.setattr(repair, "_keep_aside", meanwhile)
    sql(home / "saves.db", "UPDATE rounds SET facts = '?'")
    assert (len(history()), reasons) == (2, ["saves_locked"])
    assert other.deal()


def test_the_copy_catches_up_with_a_game_that_has_gone_idle(home, clock):
    table = play_rounds(played(rounds=1), 2)
    clock.run(2)
    table.back_up()
    (home / "saves.db").write_bytes(b"")
    assert reopened()[0].round == 3


def test_damage_under_a_running_game_costs_it_nothing(home):
    table = perform(sit(cards="2 9 3 T 4 5"), "deal hit")
    (home / "saves.db").write_bytes(b"")
    assert perform(table, "hit").view == resume().view
    assert table.view.position.hand.total.points == 14


def test_a_damaged_copy_is_made_anew(home):
    played("other", 0)
    table = played()
    (home / "last-good.db").write_bytes(b"junk" * 999)
    play_rounds(table, 1).back_up(now=True)
    (home / "saves.db").write_bytes(b"")
    assert (reopened()[0], len(history())) == (table.view, 13)
    assert new_context().saves.names() == {"main", "other"}


def test_scribbles_anywhere_never_crash_it_nor_change_the_money(home):
    view, saves, spare = played().view, home / "saves.db", home / "last-good.db"
    sound, copied = saves.read_bytes(), spare.read_bytes()
    for seed in range(25):
        chance, data = Random(seed), bytearray(sound)
        start = chance.randrange(len(data) // 4096) * 4096 + chance.choice([0, 8, 100, 2000, 3900])
        data[start : start + 150] = chance.randbytes(150)
        saves.write_bytes(data), spare.write_bytes(copied)
        assert (reopened()[0], len(history())) == (view, 12), seed
        assert play_rounds(resume(), 1).view.round == 13, seed


def test_a_newer_format_is_refused_untouched(home):
    played(rounds=1)
    sql(home / "saves.db", f"PRAGMA user_version = {FORMAT + 1}")
    before = {path: path.read_bytes() for path in home.iterdir()}
    assert refusal_of(resume).reason == "saves_too_new"
    assert {path: path.read_bytes() for path in home.iterdir()} == before


def test_a_lock_gives_a_refusal_and_play_goes_on_after_it(home, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    monkeypatch.setattr(database, "TURN_WAIT_SECONDS", 0.05)
    table = sit()
    before = table.view
    with closing(sqlite3.connect(home / "saves.db")) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert refusal_of(table.deal).reason == "saves_locked"
    assert table.view == before
    assert table.deal()[-1].round == 1


@posix_only("permission bits")
def test_only_their_owner_can_read_the_files(home):
    played(rounds=1)
    change_settings(new_context(), coach=True)
    new_context().cache.put("key", "value")
    assert {path.stat().st_mode & 0o077 for path in (home, *home.iterdir())} == {0}
