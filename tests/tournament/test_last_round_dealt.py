"""The last round's chances, against the engine: every deal of a simple shoe, and random deals."""

from dataclasses import replace
from functools import cache, partial
from itertools import product

import pytest
from hypothesis import given, settings

from bj_tui.game.cards import VALUE_NAMES, Card, count_values, parse_cards
from bj_tui.game.hand import Hand
from bj_tui.game.position import Action, Phase, Position
from bj_tui.game.round import Game, act
from bj_tui.game.rules import NAMED_TABLES, Rules
from bj_tui.game.shoe import Shoe
from bj_tui.tournament.bets import BetOdds
from bj_tui.tournament.hands import CARDS, moves_on_two_cards
from bj_tui.tournament.moves import advise_move
from tests.support.games import any_rules, chart_for
from tests.support.last_round import (
    betting_turn,
    dealt,
    dealt_chance_of_bet,
    dealt_chance_of_move,
    may_be_hole,
    scoreboard_of,
    share_of_the_win,
)

EUROPEAN, ORIGINAL_BETS, STRIP, CHARLIE = (
    NAMED_TABLES[name].model_dump()
    for name in ("european", "original-bets", "vegas-strip", "charlie")
)
ENDLESS = 10**12  # so many cards that drawing one changes no frequency
FILLER = (Card("T"),) * 30


def enumerated_chances(position, cards, chart):
    """Return each move's chance, by having the engine deal every sequence of these cards."""
    board, player = scoreboard_of(position), position.hand.owner

    @cache
    def chance_at(position):
        if position.active is None:
            return share_of_the_win(board.after_round(position.bankrolls), player)
        moves = position.actions if position.hand.owner == player else [chart.play(position)]
        return max(chance_after(position, move) for move in moves)

    def chance_after(position, move):
        holes = list(filter(may_be_hole(position), cards)) if position.hole_down else [None]
        return sum(dealing(position, move, hole, ()) for hole in holes) / len(holes)

    def dealing(position, move, hole, top):
        game = act(Game(position, Shoe(lambda *_: (), top + FILLER), hole), move).game
        if len(game.drawn) <= len(top):
            return chance_at(game.position)
        return sum(dealing(position, move, hole, (*top, card)) for card in cards) / len(cards)

    return {move: chance_after(position, move) for move in position.actions}


def case(name, hands, up, bets, shoe, then="7 T T", **options):
    """The hands, separated by commas, and the values of which the rest of the shoe is made."""
    deal = partial(dealt, hands.split(", "), up, bets, then=then, **options)
    return pytest.param(deal, parse_cards(shoe), id=name)


@pytest.mark.parametrize(
    ("deal", "cards"),
    [
        case("ties of five", "T 9, T 9, T 9, T 9, T 3", "9", [50] * 5, "68T", moves="stand " * 4),
        case("rivals to play", "T 5, 6 5, T 6, A T", "T", [100, 60, 90, 20], "5T"),
        case("a rival cannot double", "T 7, 6 5", "6", [100, 60], "9T", chips=[100, 110]),
        case("a rival resplits", "T 9, 8 8", "7", [100, 60], "8T", chips=[1000, 930], max_hands=3),
        case("resplit tens", "T T, T T", "9", [100, 40], "9T", moves="stand", max_hands=3),
        case("money for one double", "9 9, T 9", "7", [40, 10], "2T", chips=[120, 235]),
        case("a rival has one double", "T 9, 9 9", "6", [10, 40], "2T", chips=[245, 120]),
        case("insure or double", "6 5, T T", "A", [100, 10], "8T", chips=[200, 330]),
        case("mid-split", "T T, 9 9", "8", [100, 60], "9T", moves="stand split stand", max_hands=3),
        case("split aces", "T T, A A", "9", [100, 70], "A9T", moves="stand", **STRIP),
        case("insurance", "T 9, T T, A T", "A", [100, 80, 10], "8T", chips=[1000, 980, 940]),
        case("even money", "A T, T T", "A", [100, 80], "8T", chips=[1000, 1050]),
        case("a rival insured", "T 9, T 8", "A", [100, 80], "3T", moves="insure decline stand"),
        case("early surrender", "T 6, T 6", "A", [100, 80], "7T", surrender="early"),
        case("no hole card", "T 9, 6 5", "T", [100, 60], "A9T", moves="stand", **EUROPEAN),
        case("original bets", "9 9, T 9", "T", [60, 100], "AT", **ORIGINAL_BETS),
        case("Charlie", "T T, 2 2", "T", [90, 99], "4T", "2 3 2", moves="stand hit hit", **CHARLIE),
    ],
)
def test_every_deal_of_a_simple_shoe(deal, cards):
    unseen = tuple(ENDLESS * count for count in count_values(cards))
    position = replace(deal().position, unseen=unseen)
    chart = chart_for(position.rules.but(max_hands=4))
    expected = enumerated_chances(position, cards, chart)
    assert len({round(chance, 9) for chance in expected.values()}) > 1, "the move should matter"
    assert advise_move(position, chart).win_chance == pytest.approx(expected)


@pytest.mark.parametrize(
    ("hands", "up", "moves", "action"),
    [
        (["T 9", "8 8", "T 2"], "T", "stand", Action.SPLIT),
        (["T 8", "9 7", "A 7", "T T", "5 6"], "A", "", Action.INSURE),
    ],
)
def test_random_deals_after_a_move(hands, up, moves, action):
    bets, chart = [100, 120, 40, 75, 60][: len(hands)], chart_for(Rules())
    game = dealt(hands, up, bets, then="5", moves=moves, max_hands=2)
    seen, error = dealt_chance_of_move(game, action, chart, rounds=400)
    assert advise_move(game.position, chart).win_chance[action] == pytest.approx(
        seen, abs=3 * error
    )


def test_random_deals_after_a_bet():
    turn, chart = betting_turn([1000, 1100, 950, 880], [150]), chart_for(Rules())
    advice = BetOdds(turn, chart).advice(0)
    seen, error = dealt_chance_of_bet(turn, advice.best, chart, rounds=400)
    assert advice.best_chance == pytest.approx(seen, abs=3 * error)


@settings(max_examples=10)
@given(any_rules())
def test_the_moves_on_cards_yet_to_be_dealt_are_the_games(rules):
    for first, second, hands, can_stake in product((1, 5, 10), CARDS, (1, 2, 4), (False, True)):
        cards = (Card(VALUE_NAMES[first - 1]), Card(VALUE_NAMES[second - 1]))
        hand = Hand(0, 100, cards, from_split=hands > 1)
        if hand.is_blackjack:
            continue
        position = Position(
            rules, (100 * can_stake,), (), Phase.PLAYING, (hand,) * hands, (Card("5"),), active=0
        )
        legal = [Action.STAND] if hand.stands_by_itself(rules) else position.actions
        moves = moves_on_two_cards(rules, first, second, hands_in_seat=hands, can_stake=can_stake)
        assert set(moves) == set(legal) - {Action.SURRENDER}
