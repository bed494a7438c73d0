from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bj_tui.game.cards import parse_cards
from bj_tui.services.sessions import SessionOptions, Sessions, new_state
from bj_tui.services.store import MemoryStore
from bj_tui.services.table import TableService
from bj_tui.settings import Settings
from bj_tui.storage.session_records import Session
from tests.support.context import new_context
from tests.support.games import any_rules
from tests.support.tables import perform, play_rounds, random_step, refusal_of, resume, sit


def in_memory(context, session):
    store = MemoryStore("main", session)
    return store, TableService(store, Settings(), context.strategy, context.clock)


@settings(max_examples=20)
@given(any_rules(), st.integers(0, 10**6))
def test_a_game_written_and_read_back_at_every_step_goes_on_identically(rules, seed):
    context = new_context()
    options = SessionOptions(rules=tuple(rules), seed=seed, buy_in=6000)
    first = new_state(context.preferences, options)
    (_, unbroken), (store, broken) = in_memory(context, first), in_memory(context, first)
    one, other = Random(seed), Random(seed)
    for _ in range(40):
        assert random_step(broken, other) == random_step(unbroken, one)
        text = store.state.session.model_dump_json()
        store, broken = in_memory(context, Session.model_validate_json(text))
        assert broken.view == unbroken.view


def test_a_game_saved_and_loaded_at_every_step_goes_on_identically():
    context, rules = new_context(), [("side_bets", "all"), ("penetration", "10%")]
    options = SessionOptions(rules=rules, seed=1, buy_in=250_00, computers=1)
    _, unbroken = in_memory(context, new_state(context.preferences, options))
    broken, one, other = Sessions(context).open("main", options), Random(1), Random(1)
    for _ in range(40):
        assert random_step(broken, other) == random_step(unbroken, one)
        broken = resume()
        assert broken.view == unbroken.view


def test_an_unseeded_shoe_comes_back_in_the_same_order():
    context = new_context()
    Sessions(context).open()
    top = parse_cards(context.saves.find("main").state.shoe)[:3]
    position = resume().deal()[-1].position
    assert (position.hands[0].cards, position.dealer[0]) == (top[::2], top[1])


def test_a_pending_insurance_choice_and_the_hole_card_come_back():
    perform(sit(cards="T A 9 Kd"), "20 deal")
    table = resume()
    assert table.view.position.actions == ("insure", "decline")
    assert "rank='K'" not in repr(table.view)
    assert str(perform(table, "insure").view.position.dealer[1]) == "Kd"


def test_the_ledger_holds_through_rebuys_and_computer_players():
    context = new_context()
    table = play_rounds(sit(context=context, buy_in=5000, computers=4), 60)
    saved = context.saves.find("main")
    history = list(context.saves.history(saved))
    rebuys = sum(round.people[0].rebuy_at is not None for round in history)
    net = sum(round.share().net_cents for round in history)
    assert [round.number for round in history] == list(range(1, 61))
    assert rebuys == saved.state.player.rebuys > 0
    assert table.view.position.bankroll == 5000 * (1 + rebuys) + net
    assert table.view.result == net


def test_computer_players_play_the_chart_and_resume_with_the_game():
    # The first has 11 against a 6 and doubles; the last has 8 8 and splits.
    table = perform(sit(cards="6 T 8 6 5 T 8 T 9 T T 7", computers=2), "10 deal")
    assert [len(hand.cards) for hand in table.view.position.hands] == [3, 2, 2]
    position = perform(resume(), "stand").view.position
    assert [hand.total.points for hand in position.hands] == [20, 20, 18, 18]
    assert (position.net, position.bankroll) == (1000, 101_000)


def test_the_last_bet_is_lowered_and_then_a_rebuy_is_offered():
    table = perform(sit(cards="T T 7 9 T T 7 9", buy_in=3000), "20 deal stand")
    assert (table.view.circles, table.view.bet_lowered) == ((0, 1000, 0), True)
    assert refusal_of(table.rebuy).reason == "rebuy_not_needed"
    perform(table, "deal stand")
    assert refusal_of(table.deal).reason == "rebuy_needed"
    assert (table.rebuy()[0].position.bankroll, table.view.result) == (3000, -3000)


def test_with_no_name_the_last_played_is_resumed_and_wishes_start_a_new_one():
    context = new_context()
    assert Sessions(context).open().view.session == "main"
    assert Sessions(context).open(None, SessionOptions(seed=1)).view.session == "game"
    assert Sessions(context).open(None, SessionOptions(seed=1)).view.session == "game-2"
    Sessions(context).open("game")
    assert Sessions(context).open().view.session == "game"


@pytest.mark.parametrize(
    ("options", "option"),
    [
        (SessionOptions(table="european"), "--table"),
        (SessionOptions(rules=[("decks", "2")]), "--rule decks"),
        (SessionOptions(buy_in=500), "--bankroll"),
        (SessionOptions(seed=0), "--seed"),
        (SessionOptions(cards=parse_cards("K")), "--cards"),
        (SessionOptions(computers=1), "--computers"),
    ],
)
def test_options_must_agree_with_an_existing_session(options, option):
    first = sit(cards="5")
    assert refusal_of(Sessions(new_context()).open, "main", options).details["option"] == option
    assert first.deal()  # the failed login took nothing over


def test_a_session_keeps_its_rules_when_its_table_goes():
    context = new_context()
    context.preferences.save_table("mine", context.preferences.table(None, [("decks", 2)])[1])
    sit(context=context, table="mine")
    context.preferences.remove_table("mine")
    assert (
        Sessions(new_context()).open("main", SessionOptions(table="mine")).view.position.rules.decks
        == 2
    )


@pytest.mark.parametrize(
    "name", ["my game", "año", "牌桌", "🩷", "[/]", "../x", "=1+1", "'; DROP --"]
)
def test_a_name_is_kept_as_typed(name, home):
    sit(name)
    assert new_context().saves.names() == {name}
    assert [path.name for path in home.parent.iterdir()] == ["home"]


@pytest.mark.parametrize(
    "name", ["", " ", "a\nb", "\x1b[2J", "x" * 41, "a\u202eb", "\udcff", "\u200b"]
)
def test_other_names_are_refused(name):
    assert refusal_of(sit, name).reason == "bad_name"


def test_the_newest_login_wins_and_the_older_never_writes_again():
    old = perform(sit(cards="2 9 3 T 4 5"), "deal")
    new = resume()
    assert refusal_of(perform, old, "hit").reason == "session_taken"
    assert perform(new, "hit").view.position.hand.total.points == 9
    assert refusal_of(perform, old, "stand").reason == "session_taken"
    assert resume().view == new.view


def test_different_sessions_play_side_by_side():
    tables = [sit("one"), sit("two")]
    for table in tables * 3:
        play_rounds(table, 1)
    assert [saved.state.rounds for saved in new_context().saves.sessions()] == [3, 3]


def test_a_session_renamed_elsewhere_plays_on():
    table = sit()
    Sessions(new_context()).rename("main", "other")
    assert play_rounds(table, 1).view.session == "other"
    assert new_context().saves.names() == {"other"}


def test_a_session_deleted_elsewhere_never_writes_into_its_successor():
    table = sit()
    Sessions(new_context()).delete("main")
    sit()
    assert refusal_of(table.deal).reason == "session_deleted"
    assert resume().view.round == 0
