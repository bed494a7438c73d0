"""Which bet or move the last round's advice names, and the reason that it gives."""

from dataclasses import replace

import pytest

from bj_tui.game.position import Action
from bj_tui.game.rules import Rules
from bj_tui.game.tournament import Scoreboard
from bj_tui.tournament.bets import BetOdds
from bj_tui.tournament.moves import advise_move, raises_win_chance
from bj_tui.wording import last_round
from bj_tui.wording.language import using_language
from tests.support.games import chart_for
from tests.support.last_round import betting_turn, dealt, scoreboard_of


def move_advice(hands, up, bets, chips=None, moves="stand"):
    position = dealt(hands.split(", "), up, bets, chips, then="5", moves=moves).position
    return advise_move(position, chart_for(Rules()))


def bet_advice(chips, bets, current=0):
    return BetOdds(betting_turn(chips, bets), chart_for(Rules())).advice(100 * current)


@pytest.mark.parametrize(
    ("situation", "sentence"),
    [
        (("T T, T 8", "6", [100, 150]), "Stand: beat the dealer, and you finish first."),
        (("T T, T 8", "6", [100, 100]), "Stand: a card risks more than it gains."),
        (("T 9, A 7", "7", [100, 80]), "Double: winning one bet may not be enough."),
        (("T T, T T", "6", [250, 99]), "Split: winning one bet may not be enough."),
        (("T 7, 8 8", "7", [5, 100]), "Split: losing two bets is no worse than losing one."),
        (("T 6, 6 5", "8", [50, 100]), "Hit: 11 is unlikely to be enough."),
        (("T 7, T 6", "9", [200, 50]), "Hit: a card gains more than it risks."),
        (("T 3, T 3", "4", [100, 100]), "Surrender: the half that you keep may be enough."),
        (("T T, 8 8", "6", [5, 5], [500, 1000]), "Split: no move changes your chance."),
        (("T T, 6 5", "6", [5, 5], [1000, 500]), "Double: no move changes your chance."),
        (
            ("T T, T T", "A", [100, 100], [1000, 990], "decline"),
            "Insure: it covers you if the dealer has blackjack.",
        ),
        (
            ("T T, T T", "A", [100, 100], [1000, 1010], "decline"),
            "No insurance: insurance would not help you finish first.",
        ),
    ],
)
def test_the_reason_for_a_move(situation, sentence):
    assert last_round.recommendation(move_advice(*situation)) == sentence


@pytest.mark.parametrize(
    ("chips", "bets", "reason"),
    [
        ([3000, 500], [5], "no bet is likely to catch the leader."),
        ([500, 3000], [5], "your lead should hold, even if you lose."),
        ([1000, 1060], [100], "you finish first if you all win, or all lose."),
        ([1000, 850], [10], "if you all win, you finish first."),
        ([1000, 1000], [100], "if you all lose, you finish first."),
        ([1000, 450], [200], "you finish first if you win and the others lose."),
        ([1000, 450], [5], "it will take a double, a split or a blackjack."),
    ],
)
def test_the_reason_for_a_bet(chips, bets, reason):
    assert last_round.reason(bet_advice(chips, bets)) == reason


def test_a_lead_that_cannot_be_lost_is_certain_and_bets_the_minimum():
    advice = bet_advice([500, 1500], [5], current=500)
    assert (advice.best, advice.best_chance) == (500, pytest.approx(1))
    assert last_round.chances(advice) == "Chance of winning: 100% with $5, 99% with $500."


def test_a_bet_of_every_chip_cannot_be_doubled():
    blackjack = 2 * (1 / 13) * (4 / 13)  # nothing else takes 450 past 1,000
    advice = bet_advice([1000, 450], [5], current=450)
    assert advice.current_chance == pytest.approx(blackjack * (1 - blackjack))


@pytest.mark.parametrize("amount", [0, 4, 501])
def test_an_amount_that_may_not_be_bet_has_no_chance(amount):
    assert bet_advice([1000, 1000], [100], amount).current_chance is None


@pytest.mark.parametrize("bets", [[], [140], [140, 55, 230]])
def test_no_other_amount_is_much_better(bets):
    odds = BetOdds(betting_turn([1000, 1130, 870.5, 940], bets), chart_for(Rules()))
    assert odds.advice(0).best_chance > odds.win_chances(range(500, 50_001, 100)).max() - 0.001


@pytest.mark.parametrize("chips", [850, 940, 1000, 1060])
def test_no_amount_is_given_a_higher_chance_than_the_best(chips):
    odds = BetOdds(betting_turn([1000, chips], [10]), chart_for(Rules()))
    for advice in map(odds.advice, range(500, 50_001, 500)):
        assert advice.current_chance <= advice.best_chance


def test_the_chances_of_all_the_players_add_up_to_one():
    chips, bets, chart = [1000, 1000, 940, 1100, 1000], [100, 100, 160, 5, 50], chart_for(Rules())
    turn = betting_turn(chips, bets)
    chances = [
        BetOdds(turn._replace(entrant=each), chart).win_chances([100 * bets[each]])[0]
        for each in range(5)
    ]
    assert sum(chances) == pytest.approx(1)


def test_an_empty_shoe_is_taken_to_be_refilled():
    position = dealt(["T T", "T 8"], "6", [100, 150], moves="stand").position
    advice = advise_move(replace(position, unseen=(0,) * 9 + (1,)), chart_for(Rules()))
    assert advice.win_chance[Action.STAND] == pytest.approx(0.58544, abs=0.03)


def test_only_a_better_move_in_the_last_round_raises_the_chance():
    # By the reference: stand 0.153 (the chart's move), hit 0.182, double 0.526, surrender 0.153.
    position = dealt(["T 9", "A 7"], "7", [100, 80], moves="stand").position
    last, chart = scoreboard_of(position), chart_for(Rules())
    raising = {move for move in position.actions if raises_win_chance(position, last, move, chart)}
    assert raising == {Action.HIT, Action.DOUBLE}
    earlier = Scoreboard(Rules(), 2, last.history)
    assert not raises_win_chance(position, earlier, Action.DOUBLE, chart)


def test_the_advice_in_spanish():
    advice = move_advice("T 3, T 3", "4", [100, 100])
    with using_language("es"):
        assert last_round.recommendation(advice) == "Ríndete: la mitad que conservas puede bastar."
