"""What belongs to each seat at a shared table: its settings, name, side bets and result."""

from bj_tui.parsing.names import login_name
from bj_tui.services.sessions import SessionOptions, Sessions
from tests.support.context import new_context, own_settings
from tests.support.friends import join, stored
from tests.support.tables import perform

CHANGES = {"coach": True, "theme": "light", "standard": "hi-lo"}


def change_and_save(table):
    table.change_settings(CHANGES)
    table.save_settings(CHANGES)


def changed_keys(settings):
    return {key for key, value in CHANGES.items() if getattr(settings, key) == value}


def test_settings_changed_at_a_shared_table_do_not_reach_main():
    context = new_context()
    sessions = Sessions(context)
    main = sessions.open("main", SessionOptions(seed=1))
    change_and_save(sessions.join("friday", "Ana"))
    reopened = sessions.resume("main")
    for settings in (main.settings, reopened.coaching.settings, own_settings()):
        assert changed_keys(settings) == set()
    assert changed_keys(sessions.resume("friday").settings) == set(CHANGES)


def test_settings_changed_at_main_do_not_reach_a_shared_seat():
    sessions = Sessions(new_context())
    seat = sessions.join("friday", "Ana")
    seat.change_settings({"theme": "dark"})
    seat.save_settings(["theme"])
    change_and_save(sessions.open("main"))
    assert (changed_keys(seat.coaching.settings), changed_keys(own_settings())) == (
        set(),
        set(CHANGES),
    )
    assert sessions.resume("friday").settings.theme == "dark"


def test_resuming_a_shared_table_gives_the_seat_last_used_in_this_run():
    sessions = Sessions(new_context())
    for table, name in [("friday", "Ana"), ("friday", "Ben"), ("monday", "Cy")]:
        sessions.join(table, name).close()
    assert (sessions.resume("friday").view.me.name, sessions.name_at("friday")) == ("Ben", "Ben")
    assert stored().names == ["Ana", "Ben"]
    assert Sessions(new_context()).resume("friday").view.me.name == login_name()  # another run


def test_each_players_side_bets_are_dealt_and_paid_at_a_shared_table():
    """Ana's mixed eights pay 6 to 1. Ben's 2, 9 and the dealer's 7 are no poker hand."""
    ana, ben = join("Ana", "8s 2c 7d 8h 9s Tc", table_name="side-bets"), join("Ben")
    ana.side_bet("perfect-pairs", 5_00)
    ben.side_bet("21+3", 2_00)
    for table, script in [(ana, "10 deal"), (ben, "20 deal"), (ana, "stand"), (ben, "stand")]:
        perform(table, script)
    wagers = [[wager[:3] for wager in hand.side_bets] for hand in ben.view.position.hands]
    assert wagers == [[("perfect-pairs", 5_00, 30_00)], [("21+3", 2_00, -2_00)]]
    assert [player.bankroll for player in ben.view.shared.players] == [1020_00, 978_00]


def test_the_scoreboard_counts_a_rebuy_as_money_put_in(cli):
    """Ana loses her whole $20, buys in for $20 again, and wins $5."""
    ana = perform(join("Ana", "T T 7 9  T T T 9", buy_in=20_00), "20 deal stand rebuy")
    assert (ana.view.me.bankroll, ana.view.me.result) == (20_00, -20_00)
    perform(ana, "5 deal stand")
    scores = cli("join", "friday", "--as", "Ben", "--json", input="scores").last["scores"]
    assert [(each["name"], each["net_cents"]) for each in scores] == [("Ana", -15_00), ("Ben", 0)]
