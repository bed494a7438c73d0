"""The last round's chances, against the figures of a separate program."""

import pytest

from bj_tui.game.rules import Rules
from bj_tui.tournament.bets import BetOdds
from bj_tui.tournament.moves import advise_move
from tests.support.games import chart_for, reference
from tests.support.last_round import betting_turn, dealt


@pytest.mark.parametrize("case", reference("last-round"))
def test_each_move(case):
    hands, bets = [case["first_hand"], case["hand"]], [case["first_bet"], case["bet"]]
    advice = advise_move(dealt(hands, case["up"], bets, moves="stand").position, chart_for(Rules()))
    expected = case["win_chance"]
    assert advice.win_chance == pytest.approx(expected, abs=0.001)
    assert expected[advice.best] == max(expected.values())


@pytest.mark.parametrize("case", reference("last-round", "bets"))
def test_each_bet(case):
    turn = betting_turn([1000, 1000 - case["behind"]], [case["first_bet"]])
    advice = BetOdds(turn, chart_for(Rules())).advice(100 * case["bet"])
    assert advice.current_chance == pytest.approx(case["win_chance"], abs=0.003)
    assert advice.best_chance >= advice.current_chance
