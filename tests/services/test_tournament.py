"""A tournament against the computer: its rules, its saves and the player's record."""

import json
from itertools import pairwise
from random import Random

import pytest

from bj_tui.game.events import Kind
from bj_tui.game.position import Action
from bj_tui.game.tournament import Level
from bj_tui.refusal import Reason
from bj_tui.services import transfer
from bj_tui.services.sessions import SessionOptions, Sessions
from bj_tui.services.tournaments import LevelRecord, Tournaments, Unfinished
from bj_tui.storage.session_records import Session
from tests.support.context import new_context
from tests.support.tables import change_settings, perform, refusal_of, resume, sit
from tests.support.tournaments import check_against_the_rules, enter, play_to_the_end, random_turn

GAMES = [
    (Level.OPEN, 15, {}),
    (Level.MASTERS, 6, {"table": "side-bets"}),
    (Level.OPEN, 50, {"table": "single-deck", "rules": [("es", "yes")], "buy_in": 60_00}),
    (Level.FINAL, 4, {"table": "original-bets"}),
    (Level.MASTERS, 30, {"buy_in": 20_00}),
]


def facts(table, home=None):
    saves = new_context(home).saves
    saved = saves.find(table.view.session)
    return saved.state, list(saves.history(saved))


@pytest.mark.parametrize("seed", range(len(GAMES)))
def test_a_tournament_that_is_killed_at_random_keeps_the_rules_and_equals_an_unbroken_one(
    tmp_path, seed
):
    (level, rounds, options), twin_home, kills = GAMES[seed], tmp_path / "twin", Random(seed)
    table = enter(level, rounds, seed=seed, **options)
    twin = enter(level, rounds, seed=seed, home=twin_home, **options)
    chance, twin_chance = Random(seed), Random(seed)
    while not twin.view.is_over:
        assert random_turn(table, chance) == random_turn(twin, twin_chance)
        if kills.random() < 0.5:
            table = resume(table.view.session)
        assert table.view == twin.view
    state, history = facts(table)
    assert (state, history) == facts(twin, twin_home)
    check_against_the_rules(table.view.tournament, history)
    assert (state.player.bankroll_cents, state.player.net_cents) == (state.setup.buy_in_cents, 0)
    transfer.export_session(new_context(), table.view.session, tmp_path / "t", lambda all, _: all)
    transfer.import_file(new_context(), tmp_path / "t", "copy", lambda all, _: all)
    assert resume("copy").view.tournament == table.view.tournament


def test_each_bet_is_shown_in_its_turn_and_no_result_before_its_cards():
    table, chance = enter(rounds=6), Random(1)
    views = [table.view]
    while not table.view.is_over:
        views += random_turn(table, chance, bold=0)
    for before, view in pairwise(views):
        was, now = before.tournament, view.tournament
        if view.event and view.event.kind is Kind.SETTLE:
            assert now.scoreboard.played == was.scoreboard.played + 1
            assert now.scoreboard.chips == view.position.bankrolls
        else:
            assert now.scoreboard == was.scoreboard
            new = [each.entrant for each in now.standings if each.bet]
            new = [number for number in new if not was.standings[number].bet]
            assert new in ([], [was.to_bet])
    assert views[-1].tournament == table.view.tournament


def test_the_players_seat_is_drawn_by_lot():
    assert {enter(seed=seed).view.tournament.own_entrant for seed in range(16)} == {0, 1, 2, 3}


def test_when_the_player_is_out_the_rest_is_played_at_once():
    table = enter(cards="T T T T T 7 7 7 7 T", buy_in=500_00)
    perform(table, "500 deal")
    views = table.act(Action.STAND)
    tournament = views[-1].tournament
    assert views[-1] == table.view
    assert (table.view.is_over, table.view.round, tournament.own.out_in_round) == (True, 1, 1)
    assert tournament.scoreboard.played > 1
    assert tournament.own.place == 4


def test_a_tournament_has_one_spot_and_no_side_bets_rebuys_or_sitting_out():
    table = enter(table="side-bets", rounds=1)
    assert refusal_of(table.bet, [5_00, 5_00]).reason is Reason.TOO_MANY_SPOTS
    requests = [table.rebuy, table.watch, table.change_shoe, lambda: table.side_bet("21+3", 5_00)]
    assert {refusal_of(each).reason for each in requests} == {Reason.NOT_IN_TOURNAMENT}
    play_to_the_end(table)
    requests += [table.deal, lambda: table.bet([5_00])]
    assert {refusal_of(each).reason for each in requests} == {Reason.TOURNAMENT_OVER}


def test_the_unfinished_one_is_resumed_unless_an_option_asks_for_another():
    name = enter(Level.MASTERS, 5).view.session
    tournaments = Tournaments(new_context())
    assert tournaments.open().view.session == name
    assert tournaments.open(Level.MASTERS, 5, SessionOptions(seed=1)).view.session == name
    asked = [(Level.OPEN, 5), (Level.MASTERS, 6), (Level.MASTERS, 5, SessionOptions(seed=2))]
    assert len({name, *(tournaments.open(*each).view.session for each in asked)}) == 4
    assert refusal_of(tournaments.open, Level.FINAL, name=name).reason is Reason.SESSION_DIFFERS
    sit("mine")
    assert refusal_of(tournaments.open, name="mine").reason is Reason.SESSION_EXISTS


def test_the_game_resumes_an_unfinished_tournament_but_does_not_list_it():
    sit("mine")
    table, sessions = enter(rounds=1), Sessions(new_context())
    assert [each.name for each in sessions.saved_games()] == ["mine"]
    table = sessions.open()
    assert table.view.tournament
    play_to_the_end(table)
    assert sessions.open().view.session == "mine"


def test_the_record_counts_cups_and_marks_those_won_with_help():
    def win(help):
        table = enter(rounds=1, cards="T T T T 6 T T T T T T", rules=[("max_bet", "1000")])
        perform(table, "1000")
        if help == "bet":
            table.record_hint(table.view.position)
        table.deal()
        if help == "move":
            table.record_hint(table.view.position)
        table.act(Action.STAND)
        assert (table.view.tournament.own.place, table.view.tournament.own.is_helped) == (
            1,
            bool(help),
        )

    for help in (None, "bet", "move"):
        win(help)
    change_settings(new_context(), coach=True)
    win("coach")
    perform(enter(rounds=1, cards="T T T T T 7 7 7 7 T", buy_in=500_00), "500 deal stand")
    enter(Level.FINAL, 9)
    record = Tournaments(new_context()).record()
    assert record.levels[Level.OPEN] == LevelRecord(played=5, cups=4, unaided_cups=1)
    assert record.levels[Level.FINAL] == LevelRecord()
    assert record.unfinished == Unfinished(Level.FINAL, 1, 9)


@pytest.mark.parametrize(
    "tamper",
    [
        lambda state: state["tournament"]["entrants"][0].update(chips_cents=1),
        lambda state: state["tournament"]["entrants"][0].update(bet_cents=10**9),
        lambda state: state["tournament"]["entrants"][0].update(player=7, opponent=None),
        lambda state: state["tournament"]["entrants"].pop(),
        lambda state: state["tournament"]["history"].pop(),
        lambda state: state["tournament"]["history"][0].pop(),
        lambda state: state["tournament"].update(level=None),
        lambda state: state["tournament"].update(rounds_before=5),
        lambda state: state["round"].update(is_tournament=False),
        lambda state: state.update(tournament=None),
        lambda state: state.update(proposal={"rounds": 1, "accepted": [0]}),
    ],
)
def test_a_stored_tournament_that_does_not_add_up_is_not_loaded(tamper):
    table, chance = enter(), Random(1)
    while table.view.tournament.scoreboard.played < 2:
        random_turn(table, chance, bold=0)
    state = json.loads(facts(table)[0].model_dump_json())
    tamper(state)
    with pytest.raises(ValueError, match=r"cents|players|people|tournament|proposal"):
        Session.model_validate_json(json.dumps(state)).game()
