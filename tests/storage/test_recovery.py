"""A running game restores what the saves have lost, or else everyone is told."""

import pytest

from bj_tui.game.events import Kind
from bj_tui.refusal import Cause
from bj_tui.services.results import scoreboard
from bj_tui.services.sessions import Sessions
from bj_tui.storage import snapshot
from tests.support.context import new_context
from tests.support.friends import drop, join, stored
from tests.support.mishaps import Disk, sql, told
from tests.support.tables import perform, play_rounds, refusal_of, resume, sit

# Ana has 20 and Ben 18 against the dealer's 17. A king comes next.
CARDS = "Ts Th 9d Tc 8h 8d Kc 2s 3s 4s 5s 6s 7s"


@pytest.fixture
def saves(home):
    return home / "saves.db"


@pytest.fixture
def ben_to_move(clock):
    """Ana has stood, and the spare copy has that. Each table comes with its `context`."""
    ana, ben = join("Ana", CARDS), join("Ben", is_guest=True)
    perform(ana, "deal"), perform(ben, "deal"), perform(ana, "stand").back_up(now=True)
    clock.run(1)
    return ana, ben


def history(name="main"):
    saves = new_context().saves
    return list(saves.history(saves.find(name)))


def actions():
    return [move.action for move in stored().round.moves]


@pytest.mark.parametrize("first", ["Ana", "Ben", "a listing", "a newcomer", "Ana, who writes"])
def test_a_finished_round_stands_whoever_meets_the_damage_first(saves, clock, ben_to_move, first):
    ana, ben = ben_to_move
    perform(ben, "hit")
    clock.run(60)  # so the old deadline has passed too
    saves.write_bytes(b"")
    if first == "a listing":
        new_context().saves.sessions()
    elif first == "a newcomer":
        cy = join("Cy")
    else:
        (ben if first == "Ben" else ana).sync()
    for _write in range(5 * (first == "Ana, who writes")):  # her revision passes his
        ana.save_settings(["coach"])
    ben.sync(), ana.sync()
    assert (actions(), len(history("friday"))) == (["stand", "hit"], 1)
    assert [each.view.position.bankroll for each in (ana, ben)] == [1005_00, 995_00]
    for report in (told(ana.context), told(ben.context)):
        assert "restored from a running game (rounds played: 1)" in report
        assert "whole" not in report
    assert not any(view.event for view in ben.poll())  # he is shown nothing a second time
    if first == "a newcomer":
        assert cy.poll()[-1].me.name == "Cy"
        assert stored().names == ["Ana", "Ben", "Cy"]


def test_everyone_is_told_of_a_loss_and_a_guest_of_nothing_else(home, saves, ben_to_move):
    ana, ben = ben_to_move
    sit("secret").back_up(now=True)
    drop(perform(ben, "hit"))
    saves.write_bytes(b"")
    ana.sync()
    assert "Anything after that is lost" in told(ana.context)
    ben = join("Ben", is_guest=True)
    report = told(ben.context)
    assert "rounds played: 0). Anything after that is lost" in report
    assert "secret" not in report
    assert str(home) not in report
    perform(ben, "stand")
    assert told(ben.context) + told(join("Ben", is_guest=True).context) == ""


def test_the_host_hears_of_a_repair_that_a_guest_made(saves, ben_to_move):
    sit("own").back_up(now=True)
    saves.write_bytes(b"")
    ben_to_move[1].sync()
    context = new_context()
    Sessions(context).open("own")
    assert "“own” is back at its last good copy" in told(context)


@pytest.mark.parametrize("is_put_back", [False, True])
def test_if_play_goes_on_from_an_older_save_all_are_told_what_it_replaced(
    saves, ben_to_move, is_put_back
):
    (ana, old_ben), backup = ben_to_move, saves.read_bytes()
    perform(old_ben, "hit")
    scoreboard(ana.context, ana.settings, "friday", 0)
    ana.poll()
    drop(old_ben)
    saves.write_bytes(backup if is_put_back else b"")
    ben = perform(join("Ben"), "stand")
    views = ana.poll()
    ben.sync()
    assert actions() == ["stand", "stand"]
    assert (views[0].event.kind, views[-1].event.kind) == (Kind.BETS_DOWN, Kind.SETTLE)
    for each in (ana, ben):
        assert "The original rounds from round 1 on are lost" in told(each.context)
    assert scoreboard(ana.context, ana.settings, "friday", 0)[1] == (1, 1, 1)


def test_a_move_is_not_played_on_a_hand_that_a_restore_has_changed(saves, clock):
    old = perform(sit(cards="2 9 3 T 4 5"), "deal")
    backup = saves.read_bytes()
    perform(old, "hit")
    saves.write_bytes(backup)
    clock.run(1)
    new = resume()
    assert refusal_of(old.sync).reason == "session_taken"
    assert refusal_of(perform, new, "hit").cause is Cause.HAND_CHANGED
    assert new.poll()[-1].position.hand.total.points == 9
    assert perform(new, "hit").view.position.hand.total.points == 14


@pytest.mark.parametrize("mishap", ["emptied", "deleted", "put back", "both files gone"])
@pytest.mark.parametrize("others_first", [False, True])
def test_a_game_alone_restores_its_rounds(home, saves, mishap, others_first):
    context = new_context()
    table = play_rounds(sit(context=context), 2)
    table.back_up(now=True)
    backup = saves.read_bytes()
    view, played = play_rounds(table, 3).view, history()
    saves.write_bytes(backup if mishap == "put back" else b"")
    if mishap in ("deleted", "both files gone"):
        saves.unlink()
    if mishap == "both files gone":
        (home / "last-good.db").unlink()
    if others_first:
        sit("other").back_up(now=True)
    assert table.poll() == []
    assert (table.view, history()) == (view, played)
    assert "“main” was restored from a running game (rounds played: 5)." in told(context)
    assert play_rounds(table, 1).view.round == 6


def test_a_restored_session_does_not_take_the_place_of_a_new_one_with_its_name(home, saves):
    table = play_rounds(sit(), 1)
    saves.unlink()
    sit(seed=2)
    table.sync()
    assert (table.view.session, len(history("main-2")), history()) == ("main-2", 1, [])


def test_a_deleted_session_is_not_restored_even_after_a_repair(saves):
    table = sit()
    play_rounds(sit("other"), 1)
    Sessions(new_context()).delete("main")
    sql(saves, "UPDATE sessions SET state = '{'")
    assert new_context().saves.names() == {"other"}
    assert refusal_of(table.sync).reason == "session_deleted"


def test_rounds_that_a_repair_lost_are_filled_in_by_the_game_that_holds_them(saves):
    table = play_rounds(sit(), 4)
    played = history()
    sql(saves, "UPDATE rounds SET facts = '?'")
    assert len(history()) == 1
    new_context().saves.back_up()
    table.sync()
    assert history() == played
    saves.unlink()  # the spare copy was filled in too
    assert history() == played


def test_a_backup_older_than_all_that_is_held_is_reported_instead(saves, monkeypatch):
    monkeypatch.setattr(snapshot, "ROUNDS_HELD", 2)
    context = new_context()
    table = play_rounds(sit(context=context), 1)
    backup = saves.read_bytes()
    play_rounds(table, 3)
    saves.write_bytes(backup)
    assert table.poll()[-1].round == 1
    assert "from round 2 on are lost" in told(context)


@pytest.mark.parametrize("first", ["the session", "another session", "a repair"])
def test_a_backup_put_back_between_games_is_played_on_and_reported(saves, first):
    play_rounds(sit(), 1).close()
    backup = saves.read_bytes()
    play_rounds(resume(), 2).close()
    saves.write_bytes(backup)
    context = new_context()
    if first == "another session":
        sit("other").close()
    elif first == "a repair":
        sql(saves, "UPDATE rounds SET facts = '?'")
        list(context.saves.history(context.saves.find("main")))
    assert Sessions(context).open("main").view.round == 1
    assert told(context).count("“main” is back at an older save") == 1


def test_a_rebuy_is_restored_though_the_cards_are_the_same(saves, clock):
    ana, ben = join("Ana", "Ts Th 7c Td", buy_in=5_00), join("Ben")
    perform(ben, "watch"), perform(ana, "deal stand")
    backup = saves.read_bytes()
    perform(ana, "rebuy")
    saves.write_bytes(backup)
    clock.run(1)
    perform(ben, "5 5 5")  # which takes the revision past Ana's
    ana.sync()
    assert stored().players[0].rebuys == 1


@pytest.mark.parametrize("is_start_lost", [False, True])
def test_so_is_a_tournaments_start_and_a_final_bet_in_it(saves, clock, is_start_lost):
    ana, ben = join("Ana"), join("Ben")
    before_the_start = saves.read_bytes()
    ana.propose_tournament(2), ben.propose_tournament()
    backup = before_the_start if is_start_lost else saves.read_bytes()
    perform(ana, "300 deal")
    saves.write_bytes(backup)
    clock.run(1)
    for bet in range(6, 16):  # which takes the revision past Ana's
        perform(ben, str(bet))
    ana.sync()
    assert stored().tournament.bets == (300_00, 0)


def test_a_final_bet_that_play_has_replaced_is_reported(saves, clock):
    ana, ben = join("Ana", CARDS, clock=5), join("Ben")
    ana.propose_tournament(2), ben.propose_tournament()
    backup = saves.read_bytes()
    perform(ana, "300 deal")
    saves.write_bytes(backup)
    for _look in range(3):  # until the house has bet the minimum for Ana
        clock.run(5)
        ben.poll()
    assert stored().round.bets_cents() == (5_00,)
    ana.sync()
    assert [each.kind for each in stored().setbacks][-1] == "replaced"
    assert stored().round.bets_cents() == (5_00,)


def test_a_bet_that_is_not_dealt_yet_is_restored(saves):
    table, backup = sit(), saves.read_bytes()
    perform(table, "25").back_up(now=True)
    saves.write_bytes(backup)
    new_context().saves.back_up()  # it notices, and so raises the revision past the table's
    assert (table.poll(), resume().view.circles) == ([], (0, 25_00, 0))


def test_a_table_does_not_deal_by_itself_from_an_older_save(saves):
    ana, ben = join("Ana"), join("Ben")
    perform(ana, "deal").back_up(now=True)
    drop(ben)
    saves.write_bytes(b"")
    ana.sync()
    assert stored().round is None


def test_a_seat_that_was_lost_and_filled_is_not_taken_again(saves, clock):
    tables = [join(name) for name in ("Ana", "Ben", "Cy", "Di")]
    backup = saves.read_bytes()
    ed = join("Ed")
    saves.write_bytes(backup)
    clock.run(1)
    join("Flo").save_settings(["coach"])
    assert refusal_of(ed.sync).cause is Cause.SEAT_LOST
    assert tables[0].poll()[-1].shared.players[-1].name == "Flo"


def test_a_dead_login_does_not_get_its_seat_back_though_the_clock_went_back_too(saves, clock):
    ana = join("Ana")
    ana.back_up()
    clock.run(1)
    drop(join("Ben")), ana.sync()
    saves.write_bytes(b"")
    clock.jump(-3600)
    ben = join("Ben")
    ana.sync()  # which restores the seat with its first login
    assert perform(ben, "10").view.me.bet == 10_00


def test_a_repair_that_fails_on_a_full_disk_leaves_nothing_behind(home, saves, monkeypatch):
    disk, table = Disk(monkeypatch), play_rounds(sit(), 1)
    saves.write_bytes(b"")
    before, disk.is_full = set(home.iterdir()), True
    assert refusal_of(table.deal).reason == "save_failed"
    assert set(home.iterdir()) == before
    disk.is_full = False
    assert table.deal()[-1].round == 2


def test_a_table_with_a_gap_can_be_imported_though_a_player_missed_the_next_round(cli, saves):
    ana, ben = join("Ana", "T T 9 T T 8  T 9 T 8  T T 9 T T 8"), join("Ben")
    for round in range(3):
        ben = join("Ben") if round != 1 else drop(ben)
        for script in ("deal", "stand"):
            for table in filter(None, (ana, ben)):
                perform(table, script)
    sql(saves, "UPDATE rounds SET facts = '?' WHERE number = 1")
    export = cli("sessions", "export", "friday").out
    assert '"lost_rounds": 1' in export
    assert cli("sessions", "import", "-", "--as", "copy", input=export).status == 0


def rounds_in_spare(home):
    return sql(home / "last-good.db", "SELECT count(*) FROM rounds")[0][0]


def test_the_spare_copy_follows_a_writer_who_has_died(home, clock, ben_to_move):
    ana, ben = ben_to_move
    drop(perform(ben, "hit"))
    clock.run(1)
    ana.poll(), ana.back_up()
    assert rounds_in_spare(home) == 1


def test_an_idle_game_copies_another_session_and_replaces_a_lost_copy(home, clock):
    idle = sit("idle")
    idle.back_up()
    play_rounds(sit(), 2)
    for _each in range(2):
        clock.run(2)
        idle.back_up()
        assert rounds_in_spare(home) == 2
        (home / "last-good.db").unlink()
