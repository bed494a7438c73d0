import pytest

from bj_tui.game.events import Kind
from bj_tui.game.position import Phase
from bj_tui.refusal import Cause
from bj_tui.services.results import scoreboard
from bj_tui.services.sessions import Sessions
from tests.support.context import new_context, own_settings
from tests.support.friends import drop, join, stored
from tests.support.tables import perform, refusal_of, sit

PAIR_AND_TWENTY = "8s Th 6d 8c Td Tc 3h 9d 2c 5s"  # Ana, Ben, the dealer


def two(cards=PAIR_AND_TWENTY, **options):
    ana, ben = join("Ana", cards, **options), join("Ben")
    return perform(ana, "10 deal"), perform(ben, "20 deal")


def totals(table):
    table.sync()
    return [hand.total.points for hand in table.view.position.own_hands]


def test_each_plays_their_own_hand_and_bankroll_from_one_shoe():
    ana, ben = two("Ts Th 6d 7c Td Tc 3h")
    assert refusal_of(perform, ben, "stand").reason == "not_your_turn"
    perform(ana, "stand")
    assert refusal_of(perform, ana, "hit").reason == "not_your_turn"
    perform(ben, "stand")
    ana.sync()
    assert [each.view.position.bankroll for each in (ana, ben)] == [990_00, 1020_00]
    assert [(each.name, each.result) for each in ana.view.shared.players] == [
        ("Ana", -10_00),
        ("Ben", 20_00),
    ]


def test_everyone_is_shown_each_step_once_and_no_result_early():
    ana, ben = two("Ts Th 6d 7c Td Tc 3h")
    perform(ana, "stand")
    perform(ben, "stand")
    views = ana.poll()
    kinds = [view.event.kind for view in views]
    assert kinds == [Kind.MOVE, Kind.REVEAL, Kind.DEALER_CARD, Kind.SETTLE]
    assert [view.shared.players[1].bankroll for view in views] == [980_00] * 3 + [1020_00]
    assert ana.poll() == []


def test_the_round_waits_a_while_for_those_present_and_the_rest_sit_it_out(clock):
    ana, ben = join("Ana", "Ts 6d 7c Tc"), join("Ben")
    perform(ana, "deal")
    clock.run(14)
    ben.sync()
    assert (ben.view.position.phase, ana.view.is_waiting) == (Phase.BETTING, True)
    clock.run(1)
    assert (totals(ben), totals(ana)) == ([], [17])
    assert refusal_of(perform, ben, "deal").reason == "round_in_play"


def test_nobody_waits_for_one_who_is_away_or_sits_out():
    ana, ben, cy = join("Ana", "Ts 6d 7c Tc"), join("Ben"), join("Cy")
    perform(ana, "deal")
    perform(ben, "watch")
    assert totals(ana) == []
    drop(cy)
    assert totals(ana) == [17]
    assert [each.is_present for each in ana.view.shared.players] == [True, True, False]


def test_touching_the_bet_takes_back_being_ready():
    ana, ben = join("Ana"), join("Ben")
    perform(ana, "deal 25")
    perform(ben, "deal")
    assert (stored().round, ana.view.me.is_ready) == (None, False)


def test_one_spot_each():
    assert refusal_of(join("Ana").bet, [500, 500]).reason == "too_many_spots"


@pytest.mark.parametrize(
    ("cards", "moves"),
    [
        ("6s Th 6d 5c Td Tc 9h", ["hit", "stand"]),  # where the chart doubles
        ("8s Th 6d 8c Td Tc", ["stand"]),  # where it splits
        ("Ts Th Ad 9c Td 5c", ["decline"]),
    ],
)
def test_the_house_plays_by_the_chart_and_adds_no_money(clock, cards, moves):
    ana, ben = two(cards)
    clock.run(29)
    ben.sync()
    assert stored().round.moves == ()
    clock.run(1)
    assert [view.event.action for view in ben.poll() if view.by_house] == moves
    assert {(move.by_house, move.standard) for move in stored().round.moves} == {(True, None)}
    assert (stored().players[0].bankroll_cents, ben.view.shared.timed_out) == (990_00, {0})
    assert ben.view.position.is_own_turn
    assert not ana.view.shared.timed_out  # it has not looked yet


def test_each_decision_has_the_whole_clock_and_with_none_the_table_waits(clock):
    ana, _ben = two()
    for move in ("split", "hit"):
        clock.run(29)
        perform(ana, move)
    patient = perform(join("Ana", "Ts 6d 7c Tc", table="slow", clock=0), "deal")
    clock.run(10**6)
    assert (totals(patient), patient.view.position.is_own_turn) == ([17], True)


def test_a_move_meant_for_a_hand_that_timed_out_is_not_played_on_the_next(clock):
    ana, _ben = two()
    perform(ana, "split")
    clock.run(30)
    assert refusal_of(perform, ana, "hit").reason == "clock_ran_out"
    assert totals(ana) == [20, 10]
    ana.poll()
    assert totals(perform(ana, "hit")) == [20, 15]


def test_the_newest_login_has_the_seat_mid_split():
    ana, _ben = two()
    perform(ana, "split")
    again = join("Ana")
    assert refusal_of(perform, ana, "hit").ends_the_game
    assert totals(perform(again, "hit")) == [20, 8]


def test_if_every_process_dies_the_round_and_its_clock_wait(clock):
    for each in two():
        drop(each)
    clock.run(3600)
    ben = join("Ben")
    assert (totals(ben), stored().round.moves) == ([20], ())
    clock.run(29)
    ana = join("Ana")  # with Ben there, coming back buys no more time
    assert ana.view.position.is_own_turn
    clock.run(1)
    ben.sync()
    assert ben.view.position.is_own_turn


def test_one_who_joins_mid_round_looks_on_and_is_dealt_the_next():
    ana, ben = two("Ts Th 6d 7c Td Tc 3h 2s 3s 4s 5s 6s 7s 8s 9s")
    cy = join("Cy")
    assert (cy.view.position.is_watched, cy.view.position.bankroll) == (True, 1000_00)
    for table, script in [(ana, "stand"), (ben, "stand deal"), (cy, "deal"), (ana, "deal")]:
        perform(table, script)
    assert (totals(ana), totals(ben), totals(cy)) == ([8], [10], [12])


def test_the_game_goes_on_without_its_opener_whose_bankroll_waits():
    ana, ben = two("Ts Th 6d 7c Td Tc 3h")
    assert refusal_of(ana.give_up_seat).reason == "round_in_play"
    perform(ana, "stand")
    perform(ben, "stand")
    assert ana.give_up_seat()[-1].has_left
    assert perform(ben, "deal").view.round == 2
    assert join("Ana").view.position.bankroll == 990_00


def test_five_seats_and_no_names_alike():
    tables = [join(name) for name in ("Ana", "Ben", "Cy", "Di", "Ed")]
    assert refusal_of(join, "Flo").reason == "table_full"
    tables[0].give_up_seat()
    for name in ("BEN", "Bén", "B\u200ben", "Ｂen"):
        assert refusal_of(join, name).reason == "name_taken"
    assert (flo := join("Flo")).view.me.name == "Flo"
    assert refusal_of(join, "Ana").reason == "table_full"
    assert flo.view.me.is_present


def test_a_removed_players_hands_are_played_out_at_once():
    ana, ben = two(clock=0)
    perform(ana, "split")
    Sessions(new_context()).hosting("friday").remove("Ana")
    ben.sync()
    assert ben.view.position.is_own_turn
    assert refusal_of(ana.sync).cause is Cause.REMOVED


def test_a_deleted_table_ends_every_login():
    ana, _ben = two()
    Sessions(new_context()).delete("friday")
    assert refusal_of(ana.poll).ends_the_game


def test_settings_stay_with_the_seat(home):
    ana = join("Ana")
    ana.change_settings({"language": "es", "coach": True})
    ana.save_settings(["language", "coach"])
    assert (join("Ana").settings.language, join("Ben").settings.language) == ("es", "auto")
    flagged = Sessions(new_context(flags={"language": "en"})).join("friday", "Ana").settings
    assert (flagged.language, flagged.coach) == ("en", True)
    assert not (home / "config.toml").exists()


def test_playing_alone_is_kept_apart():
    sit("mine")
    join("Ana")
    assert Sessions(new_context()).open().view.session == "mine"
    assert refusal_of(join, "Ana", table="mine").reason == "not_shared"
    assert refusal_of(join, "Ben", seed=5).reason == "session_differs"


@pytest.mark.parametrize(
    ("options", "says"), [({}, False), ({"seed": 0}, True), ({"cards": "A"}, True)]
)
def test_a_seeded_or_stacked_table_says_so(options, says):
    join("Ana", **options)
    assert join("Ben").view.shared.is_rigged is says


def test_sitting_out_hurries_nobody(clock):
    ana, ben = join("Ana"), join("Ben")
    ana.watch()
    clock.run(3600)
    ben.sync()
    assert (stored().round, stored().deadline) == (None, None)
    assert ben.watch()[-1].round == 1


def test_with_no_clock_one_who_has_gone_is_waited_for_two_minutes(clock):
    ana, ben = two(clock=0)
    for seconds in (119, 120):
        drop(ana)
        ben.sync()
        clock.run(seconds)
        ben.sync()
        assert ben.view.position.is_own_turn is (seconds == 120)
        ana = join("Ana")


def test_only_its_owner_hears_that_a_bankroll_does_not_cover_insurance():
    ana, ben = join("Ana", "Ts Th Ad 9c 9d 5c", buy_in=20_00), join("Ben")
    perform(ana, "20 deal")
    heard = [[view.event.kind for view in views] for views in (ben.deal(), ana.poll())]
    assert [Kind.NO_MONEY_TO_INSURE in kinds for kinds in heard] == [False, True]


def test_a_counter_is_graded_by_their_own_indices_whoever_asks_first(home):
    home.mkdir()
    (home / "config.toml").write_text('standard = "hi-lo"\n[indices]\n"16 v 7" = "stand -9"')
    perform(join("Ana", "Ts 7h 6d Tc"), "deal stand")
    guest = new_context(is_guest=True)
    assert scoreboard(guest, guest.preferences.settings, "friday", 1) == [(0, 0, 0)]
    assert scoreboard(new_context(), own_settings(), "friday", 0) == [(0, 1, 1)]


def test_a_dead_logins_file_is_cleared_away(home):
    for _ in range(3):
        drop(join("Ana"))
    assert len(list((home / "logins").iterdir())) == 1


def test_so_are_those_of_a_deleted_table_but_no_living_one(home):
    _living, replaced = join("Cy", table="other"), join("Ana")
    for each in (join("Ana"), join("Ben"), replaced):
        drop(each)
    Sessions(new_context()).delete("friday")
    assert len(list((home / "logins").iterdir())) == 1
    assert join("Di", table="other").view.shared.players[0].is_present
