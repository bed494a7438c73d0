"""A clock that jumps, or a disk that fills, takes nobody's time and stalls nothing."""

import time

import pytest

from bj_tui.cli.line import mode
from bj_tui.refusal import Cause
from bj_tui.services.sessions import Sessions
from bj_tui.wording.refusals import explain
from tests.support.clock import FakeClock
from tests.support.context import new_context
from tests.support.friends import join, stored
from tests.support.mishaps import Disk, sql
from tests.support.tables import perform, play_rounds, refusal_of, sit


@pytest.fixture
def disk(monkeypatch):
    return Disk(monkeypatch)


@pytest.fixture
def ana_to_move():
    ana, ben = join("Ana", "Ts Th 6d 7c Td Tc 3h"), join("Ben", is_guest=True)
    perform(ana, "deal"), perform(ben, "deal"), ana.poll()
    return ana, ben


def assert_ana_has(seconds, clock, *tables):
    clock.run(seconds - 0.5)
    for table in tables:
        table.sync()
    assert stored().round.moves == ()
    clock.run(1)
    tables[0].sync()
    assert [move.by_house for move in stored().round.moves] == [True]


@pytest.mark.parametrize("jumps", [[-3600], [3600], [-10], [10], [3600, -7200]])
@pytest.mark.parametrize("order", [1, -1])
def test_a_deadline_keeps_its_distance_when_the_clock_jumps(clock, ana_to_move, jumps, order):
    clock.run(12)
    for jump in jumps:
        clock.jump(jump)
        for table in ana_to_move[::order]:
            table.sync()
    assert ana_to_move[0].view.shared.seconds_left(clock.time()) == 18
    assert_ana_has(18, clock, *ana_to_move[::order])


def test_a_newcomer_who_missed_the_jump_back_waits_one_clock_at_most(clock, ana_to_move):
    clock.jump(-3600)
    assert_ana_has(30, clock, join("Cy"))


def test_another_machines_monotonic_clock_is_not_taken_for_a_jump(clock, ana_to_move):
    clock.run(5)
    elsewhere = FakeClock()
    elsewhere.run(5000), elsewhere.set(clock.now())
    deadline = stored().deadline
    Sessions(new_context(clock=elsewhere)).join("friday", "Cy")
    assert stored().deadline == deadline


def test_the_session_played_last_is_resumed_and_copied_though_the_clock_went_back(home, clock):
    table = sit("later")
    sit("earlier").back_up(), table.back_up()
    clock.jump(-3600)
    play_rounds(table, 1)
    clock.run(2)
    table.back_up()
    assert sql(home / "last-good.db", "SELECT count(*) FROM rounds") == [(1,)]
    assert Sessions(new_context()).open().view.session == "later"


def test_a_damaged_time_in_one_session_does_not_spread_to_another(home):
    table, _other = sit(), sit("other")
    sql(home / "saves.db", "UPDATE sessions SET played_at = 1e300 WHERE name = 'other'")
    table.deal()
    assert sql(home / "saves.db", "SELECT played_at < 1e10 FROM sessions ORDER BY name")[0] == (1,)


@pytest.mark.parametrize("seconds_full", [5, 100])
@pytest.mark.parametrize("first", [0, 1])
def test_a_move_refused_on_a_full_disk_gets_a_new_clock(
    disk, clock, home, ana_to_move, first, seconds_full
):
    ana, ben = ana_to_move
    clock.run(20)
    disk.is_full = True
    assert refusal_of(perform, ana, "hit").reason == "save_failed"
    said = explain(refusal_of(ben.poll), for_guest=True)
    assert "The table is paused" in said
    assert str(home) not in said
    clock.run(seconds_full)
    assert (ben.poll(), ben.trouble.cause) == ([], Cause.TABLE_STOPPED)  # he is told once
    disk.is_full = False
    ana_to_move[first].sync(), ana_to_move[1 - first].sync()
    assert (ana.trouble, ben.trouble) == (None, None)
    assert_ana_has(30, clock, ben, ana)


def test_so_it_does_if_nobody_else_met_the_full_disk(disk, clock, ana_to_move):
    ana, ben = ana_to_move
    disk.is_full = True
    refusal_of(perform, ana, "hit")
    clock.run(100)
    disk.is_full = False
    ben.sync()
    assert_ana_has(30, clock, ben)  # once, though her process never looks again


def test_wait_answers_for_as_long_as_the_disk_is_full(cli, disk, monkeypatch, ana_to_move):
    monkeypatch.setattr(mode, "_IDLE_SECONDS", 0.04)

    def commands():
        disk.is_full = True
        refusal_of(perform, ana_to_move[0], "hit")
        yield from ["wait\n", "wait\n"]

    lines = cli("join", "friday", "--as", "Ben", "--json", input=commands()).lines
    assert [line["error"]["code"] for line in lines[1:]] == ["save_failed"] * 2


@pytest.mark.parametrize("front", ["--plain", "--json"])
@pytest.mark.parametrize("table", [[], ["join", "friday"]])
def test_line_mode_updates_the_spare_copy_while_idle(cli, home, clock, monkeypatch, front, table):
    monkeypatch.setattr(mode, "_IDLE_SECONDS", 0.04)
    copied = []

    def commands():
        yield from ["deal\n", "stand\n"]
        clock.run(2)
        give_up_at = time.monotonic() + 30
        while not copied and time.monotonic() < give_up_at:
            time.sleep(0.01)
            copied.extend(sql(home / "last-good.db", "SELECT number FROM rounds"))

    cli(*table, front, "--cards", "T 9 T 9", input=commands())
    assert copied == [(1,)]
