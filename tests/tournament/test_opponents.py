"""Each opponent's style, and that none of them sees a hidden card."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bj_tui.game.bets import check_bets
from bj_tui.game.cards import full_counts
from bj_tui.game.position import Action, Position
from bj_tui.game.rules import Rules
from bj_tui.game.tournament import Opponent, Scoreboard
from bj_tui.tournament.opponents import choose_bet, choose_move
from bj_tui.tournament.play_out import play_out
from tests.support.games import chart_for
from tests.support.last_round import betting_turn, dealt, scoreboard_of

BULL, MAGPIE, TORTOISE, FOX, OWL, SHARK = Opponent


def bet(opponent, chips, bets=(), rounds_left=10, seed=0):
    """Return an opponent's bet in dollars, in a tournament that began with 1,000 each."""
    turn = betting_turn(chips, bets)
    # A whole turn of the table brings the first bet back to the left.
    history = (*[(100_000,) * len(chips)] * len(chips), turn.scoreboard.chips)
    board = Scoreboard(Rules(), len(chips) + rounds_left, history)
    turn = turn._replace(scoreboard=board)
    return choose_bet(opponent, turn, chart_for(Rules()), Random(seed)) / 100


def test_bull_bets_a_tenth_to_a_quarter_of_its_chips_at_random():
    bets = [bet(BULL, [800, 1000], seed=seed) for seed in range(100)]
    assert (min(bets), max(bets)) == (80, 200)
    assert bets == [bet(BULL, [800, 3000], seed=seed) for seed in range(100)]


@pytest.mark.parametrize(
    ("opponent", "chips", "bets", "rounds_left", "expected"),
    [
        (MAGPIE, [1000, 1000, 1000], [200, 35], 10, 35),
        (MAGPIE, [1000, 1000, 1000], [], 10, 5),
        (MAGPIE, [1000, 60.5], [200], 10, 60),
        (TORTOISE, [2000, 1000], [500], 1, 5),
        (OWL, [1200, 1000], [100], 4, 5),
        (OWL, [1200, 1000], [100], 3, 301),
        (OWL, [800, 1000], [100], 3, 5),
        (FOX, [1000, 1000], [], 10, 20),  # level, so it waits
        (FOX, [1100, 1000], [300], 10, 20),
        (FOX, [1150, 1000], [30], 10, 181),  # too far behind, so it passes the leader at once
        (FOX, [1600, 900], [100], 10, 300),  # with a third of its chips at most
        (FOX, [950, 500, 1000], [120, 400], 10, 120),  # it matches only a chaser who can pass it
        (FOX, [1060, 1000], [100], 1, 161),
        (FOX, [1000, 900], [], 1, 401),  # the other may yet bet the maximum
        (FOX, [1100, 1000], [500], 1, 5),  # it cannot win more, so it keeps more
        (FOX, [1600, 1000], [100], 1, 500),
        (SHARK, [1150, 1000], [30], 10, 181),
    ],
)
def test_a_style_of_betting(opponent, chips, bets, rounds_left, expected):
    assert bet(opponent, chips, bets, rounds_left) == expected


def test_shark_keeps_more_where_fox_bets_more():
    # The reference gives 0.519 for a small bet here, and 0.482 for a large one.
    assert bet(SHARK, [1000, 1000], [100], 1) < 100 < bet(FOX, [1000, 1000], [100], 1)


@pytest.mark.parametrize(
    ("opponent", "hand", "up", "rounds", "expected"),
    [
        (TORTOISE, "T 2", "9", 1, Action.STAND),
        (TORTOISE, "6 5", "9", 1, Action.DOUBLE),
        (TORTOISE, "A 6", "9", 1, Action.HIT),
        (BULL, "T 2", "9", 1, Action.HIT),
        (SHARK, "T 3", "4", 1, Action.SURRENDER),
        (SHARK, "T 3", "4", 2, Action.STAND),
        (FOX, "T 3", "4", 1, Action.STAND),
    ],
)
def test_a_style_of_play(opponent, hand, up, rounds, expected):
    position = dealt(["T 3", hand], up, [100, 100], moves="stand").position
    board = Scoreboard(Rules(), rounds, scoreboard_of(position).history)
    assert choose_move(opponent, position, board, chart_for(Rules())) is expected


@settings(max_examples=15, deadline=None)
@given(st.lists(st.integers(1500, 10**11), min_size=2, max_size=5), st.integers(1, 5), st.data())
def test_every_bet_may_be_dealt(chips, rounds, data):
    bets = data.draw(st.lists(st.just(15), max_size=len(chips) - 1))
    turn = betting_turn([each / 100 for each in chips], bets, rounds, min_bet=15, max_bet=10**6)
    rules = turn.scoreboard.rules
    position = Position(rules, turn.scoreboard.chips, full_counts(6), viewer=turn.entrant)
    for opponent in Opponent:
        amount = choose_bet(opponent, turn, chart_for(rules), Random(0))
        assert type(amount) is int
        check_bets(position, [amount])


def test_one_seed_plays_out_one_way():
    board, opponents = Scoreboard(Rules(), 4, ((100_000,) * 3,)), [BULL, MAGPIE, SHARK]
    first, again, other = (play_out(board, opponents, chart_for(Rules()), s) for s in (1, 1, 2))
    assert first.is_over
    assert first == again != other
