"""History, and review, for each of a round's people."""

import csv
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bj_tui.game.cards import format_cards
from bj_tui.game.position import Action
from bj_tui.game.round import act, deal
from bj_tui.game.seats import COMPUTER, Seat
from bj_tui.services.history import as_played
from bj_tui.services.results import scoreboard, visit_summary
from bj_tui.services.review import Reviews
from bj_tui.services.sessions import first_state
from bj_tui.storage.records import Setup
from bj_tui.storage.round_records import HandResult, Move, Person, Result, Round, SeatFacts
from bj_tui.storage.rows import SavedSession
from tests.support.clock import CLOCK
from tests.support.context import new_context, own_settings
from tests.support.friends import drop, join
from tests.support.games import any_rules, new_game
from tests.support.tables import perform, sit


def recorded(number, game, people, seats, choose):
    """A whole round as it is stored, and its last position."""
    start = replace(game.position, bankrolls=tuple(each.bankroll_cents for each in people))
    game, moves = deal(replace(game, position=start), seats).game, []
    while game.position.active is not None:
        moves.append(
            choose(game.position).model_copy(update={"owner": game.position.hand.owner or 0})
        )
        game = act(game, moves[-1].action).game
    hands = [
        HandResult(owner=h.owner, outcome=h.outcome, bet_cents=h.bet, net_cents=h.net)
        for h in game.position.hands
        if not h.is_computer
    ]
    round = Round(
        number=number,
        people=people,
        seats=map(SeatFacts.of, seats),
        unseen=start.unseen,
        cards=format_cards(game.drawn),
        refills=game.refills,
        moves=moves,
        result=(
            Result.of(game.position, CLOCK.now())
            if number % 2
            else Result(hands=hands, ended_at=CLOCK.now())  # as format 1 had it
        ),
    )
    return round, game


@settings(max_examples=40)
@given(any_rules(), st.lists(st.booleans(), min_size=1, max_size=3), st.integers(0, 999))
def test_history_shows_the_cards_and_moves_as_the_game_dealt_them(rules, is_mine, seed):
    """The shoe starts with cards of a few values, which makes for splits and Charlies."""
    chance, mine = Random(seed), []
    ranks = [*chance.choice(["A2", "A8T", "23", "AT", "A23456789T"])] * 4

    def choose(position):
        keen = [Action.SPLIT] * 3 * (Action.SPLIT in position.actions)
        is_own = position.owns(position.hand)
        action = chance.choice([*position.actions, *keen])
        mine.extend([action] * is_own)
        return Move(action=action, standard="basic" if is_own else None)

    game = new_game(" ".join(chance.sample(ranks, len(ranks))), seed=seed, **rules.model_dump())
    seats = [Seat(0, 500) if each else COMPUTER for each in is_mine]
    saved = SavedSession(
        1, "main", "", 0, 0, first_state(Setup(table="t", rules=rules, buy_in_cents=500))
    )
    for number in (1, 2, 3):
        mine.clear()
        round, game = recorded(number, game, [Person(bankroll_cents=3000)], seats, choose)
        shown, end = as_played(saved, round, 0), game.position
        assert [(hand.spot, tuple(hand.cards)) for hand in shown.hands] == [
            (end.spot_of(hand), hand.cards) for hand in end.own_hands
        ]
        assert (tuple(shown.dealer), [move.action for move in shown.moves]) == (end.dealer, mine)


def test_a_later_spot_that_surrenders_early_leaves_the_next_card_to_the_first(cli):
    table = sit(cards="5 T T 4 6 9 K", rules=[("surrender", "early")])
    table.bet([500, 500])
    perform(table, "deal decline surrender hit stand")
    assert [hand["total"] for hand in cli("history", "--json").last["hands"]] == [19, 16]


def test_history_shows_side_bets(cli):
    table = sit(cards="8s Kd 8h 9c", table="side-bets")
    table.side_bet("perfect-pairs", 500)
    perform(table, "deal stand")
    [hand] = cli("history", "--json").last["hands"]
    assert hand["side_bets"] == [{"name": "perfect-pairs", "bet_cents": 500, "net_cents": 3000}]
    [row] = csv.DictReader(cli("history", "--csv").out.splitlines())
    assert (row["side_bets_cents"], row["side_bets_net_cents"]) == ("500", "3000")
    assert "side bets +$30" in cli("history").out


@pytest.fixture
def friday(clock):
    """Ana's 20 wins $5, and Bo stands on 12 against a 9 and loses $10. Then, with Ana gone,
    Bo's clock runs out, and the house stands on his 20 against an 8, for $10."""
    ana, bo = join("Ana", "T T 9 T 2 T  T 8 T T"), join("Bo")
    perform(bo, "10 deal")
    perform(ana, "deal stand")
    bo.poll()
    perform(bo, "stand")
    drop(ana)
    perform(bo, "deal")
    clock.run(30)
    bo.sync()


@pytest.mark.usefixtures("friday")
class TestASharedTable:
    def test_each_has_their_own_history_and_figures(self, cli):
        ana, bo = (("--session", "friday", "--as", name, "--json") for name in ("Ana", "Bo"))
        keys = ("round", "net_cents", "bankroll_cents", "actions", "house_actions")
        assert [[line[key] for key in keys] for line in cli("history", *bo).lines] == [
            [1, -1000, 99_000, ["stand"], []],
            [2, 1000, 100_000, ["stand"], ["stand"]],
        ]
        assert [line["net_cents"] for line in cli("history", *ana).lines] == [500]
        keys = ("rounds", "net_cents", "decisions", "mistakes")
        assert [cli("stats", *bo).last[key] for key in keys] == [2, 0, 1, 1]
        assert [cli("stats", *ana).last[key] for key in keys] == [1, 500, 1, 0]
        assert "timed out" in cli("history", *bo[:-1]).out.splitlines()[1]

    def test_the_scoreboard_and_the_last_words(self):
        assert scoreboard(new_context(), own_settings(), "friday", 0) == [(0, 1, 1), (1, 0, 1)]
        assert (
            visit_summary(
                new_context(), own_settings(), "friday", 0, player_id=1
            ).costliest.advice.best
            == "hit"
        )
        assert (
            visit_summary(new_context(), own_settings(), "friday", 0, player_id=0).costliest is None
        )
        assert visit_summary(new_context(), own_settings(), "friday", 1, player_id=0) is None

    def test_replay_is_from_ones_own_seat_and_does_not_grade_the_house(self):
        scoreboard(new_context(), own_settings(), "friday", 0)  # caches both players' rounds
        *_, found = Reviews(new_context(), own_settings()).findings("friday", 1)
        assert found.timeline.points == [100_000, 99_000, 100_000]
        second, first = map(found.review.replay, found.review.listing("all", 0, 9)[1])
        assert (first[0].view.position.hand.total.points, first[0].mistake.action) == (12, "stand")
        assert (first[-1].view.position.net, first[-1].view.me.name) == (-1000, "Bo")
        assert (second[0].by_house, second[0].chosen, second[0].advice) == (True, "stand", None)

    def test_it_is_nobodys_last_session_nor_among_all(self, cli):
        assert cli("stats", "--json").last["rounds"] == 0
        assert cli("history", "--all", "--json").lines == []
        *_, found = Reviews(new_context(), own_settings()).findings(None)
        assert found.overview.is_empty
        refused = cli("stats", "--as", "Ana")
        assert (refused.status, "--as needs --session" in refused.err) == (2, True)
