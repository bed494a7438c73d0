"""Nobody holds up a shared table: the idle, the broke, the absent, and what the host can do."""

from bj_tui.refusal import Cause
from bj_tui.services.results import scoreboard
from bj_tui.services.sessions import Sessions
from tests.support.context import new_context, own_settings
from tests.support.friends import drop, join, stored
from tests.support.tables import perform, refusal_of

TENS = "T J Q K " * 10  # every hand is 20, and pushes
FIVE = ("Ana", "Ben", "Cy", "Di", "Ed")


def idle(table):
    table.sync()
    return [each.name for each in table.view.shared.players if each.is_idle]


def play_after_the_wait(table, clock):
    assert perform(table, "deal").view.is_waiting
    clock.run(15)
    table.poll()
    perform(table, "stand")


def host():
    return Sessions(new_context()).hosting("friday")


def test_after_two_missed_deals_nobody_waits_until_a_key_is_pressed(clock):
    ana, ben = join("Ana", TENS), join("Ben")
    play_after_the_wait(ana, clock)
    assert idle(ana) == []
    play_after_the_wait(ana, clock)
    assert idle(ana) == ["Ben"]
    assert perform(ana, "deal stand").view.round == 3
    ben.wake()
    assert idle(ana) == []
    assert perform(ana, "deal").view.is_waiting


def test_misses_count_only_in_a_row_and_sitting_out_is_none(clock):
    ana, ben = join("Ana", TENS), join("Ben")
    for _round in range(3):
        play_after_the_wait(ana, clock)
        assert idle(ana) == []
        ben.watch()
        perform(ana, "deal stand")


def test_after_two_missed_turns_the_house_plays_the_rest_at_once(clock):
    ana, ben = join("Ana", TENS), join("Ben")
    perform(ana, "deal")
    perform(ben, "deal")
    perform(ana, "split split")
    for _hand in range(2):
        assert not ben.view.position.is_own_turn
        clock.run(30)
        ana.record_hint(ana.view.position)  # the coach does this by itself, so it wakes nobody
        ben.sync()
    assert (ben.view.position.is_own_turn, idle(ben)) == (True, ["Ana"])


def test_nobody_waits_for_a_broke_player_until_they_press_a_key(clock):
    ana, ben = join("Ana", f"T T T T 6 T {TENS}", buy_in=20_00), join("Ben")
    perform(ana, "deal")
    perform(ben, "20 deal")
    perform(ana, "stand")
    assert idle(perform(ben, "stand")) == ["Ben"]
    assert perform(ana, "deal stand").view.round == 2
    ben.wake()
    play_after_the_wait(ana, clock)
    assert idle(ana) == ["Ben"]  # still broke, so one miss is enough
    assert idle(perform(ben, "rebuy")) == []


def test_a_newcomer_takes_an_absent_players_seat_and_the_bankroll_waits(clock):
    tables = {name: join(name, "T T T 6 T T" if name == "Ana" else None) for name in FIVE}
    perform(tables["Ana"], "deal")
    perform(tables["Ben"], "deal")
    clock.run(15)
    tables["Ben"].sync()
    drop(tables.pop("Ana"))
    drop(tables.pop("Di"))
    flo = join("Flo")
    assert [each.name for each in flo.view.shared.players] == ["Ana", "Ben", "Cy", "Ed", "Flo"]
    gus = join("Gus")  # only now is a seat with a hand in play taken, and the house plays it
    perform(tables["Ben"], "stand")
    assert refusal_of(join, "Ana").reason == "table_full"
    gus.give_up_seat()
    assert join("Ana").view.position.bankroll == 997_50  # 16 against a ten surrenders


def test_a_bet_made_while_others_play_waits_for_the_next_round():
    ana = perform(join("Ana", TENS), "deal")
    ben = perform(join("Ben"), "20")
    assert refusal_of(ana.bet, [20_00]).reason == "round_in_play"
    assert refusal_of(ben.deal).cause is Cause.OTHERS_PLAYING
    perform(ana, "stand deal")
    assert [hand.bet for hand in perform(ben, "deal").view.position.hands] == [5_00, 20_00]


def test_the_host_sets_a_clock_on_a_frozen_player_and_stops_it(clock):
    ana, ben = join("Ana", TENS, clock=0), join("Ben")
    perform(ana, "deal")
    perform(ben, "deal")
    host().set_clock(10)
    ben.sync()
    assert ben.view.shared.seconds_left(clock.time()) == 10
    clock.run(10)
    ben.sync()
    assert ben.view.position.is_own_turn
    host().set_clock(0)
    clock.run(3600)
    ben.sync()
    assert (ben.view.position.is_own_turn, ben.view.shared.deadline) == (True, None)


def test_joining_with_a_clock_changes_it_unless_the_seat_is_refused():
    _ana = join("Ana")
    assert join("Ben", clock=5).view.shared.clock_seconds == 5
    assert refusal_of(join, "BEN", clock=9).reason == "name_taken"
    assert join("Cy").view.shared.clock_seconds == 5


def test_a_guest_has_none_of_the_hosts_controls():
    _ana = join("Ana")
    assert refusal_of(Sessions(new_context(is_guest=True)).hosting, "friday").reason == "host_only"
    assert refusal_of(join, "Ben", is_guest=True, clock=5).reason == "host_only"
    assert (stored().setup.clock_seconds, stored().names) == (30, ["Ana"])


def test_a_player_is_found_however_the_name_is_typed():
    _tables = join("Ana"), join("José")
    assert (host().remove("jose"), stored().seated) == ("José", [0])
    assert refusal_of(host().remove, "Josh").reason == "unknown_player"


def test_the_scoreboard_counts_only_unaided_moves():
    ana = perform(join("Ana", TENS), "deal stand deal")
    ana.record_hint(ana.view.position)
    perform(ana, "stand deal")
    ana.record_hint(ana.view.position)
    perform(ana, "hit deal hit")
    assert scoreboard(new_context(), own_settings(), "friday", 0) == [(0, 1, 2)]


def test_someone_who_is_still_in_a_tournament_keeps_their_seat_but_a_watcher_does_not(clock):
    tables = [join(name, seed=1) for name in FIVE]
    for table in tables[:4]:
        table.propose_tournament(5)
    clock.run(15)
    tables[4].say("good luck, all")
    assert tables[4].view.running_tournament.own is None
    for table in tables:
        drop(table)
    flo = join("Flo")
    assert [each.name for each in flo.view.shared.players] == [*FIVE[:4], "Flo"]
    assert [each.text for each in flo.view.messages] == ["good luck, all"]
    assert refusal_of(join, "Gus").reason == "table_full"
