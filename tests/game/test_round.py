from collections import Counter
from dataclasses import replace

import pytest

from bj_tui.game.cards import DECK, format_cards, parse_cards
from bj_tui.game.events import Kind
from bj_tui.game.position import Action, Phase
from bj_tui.game.round import act, deal
from bj_tui.game.rules import NAMED_TABLES, Rules
from bj_tui.game.shoe import Shoe
from bj_tui.refusal import Refusal
from tests.support.games import new_game, play, reference, seats, start_game

EUROPEAN = {"hole_card": False, "surrender": "none"}


@pytest.mark.parametrize("case", reference("rounds"), ids=lambda case: case["name"])
def test_reference_round(case):
    moves = " ".join(case["actions"])
    game = play(case["cards"], moves, case["bets"], bankroll=case["bankroll"], **case["rules"])
    assert game.position.net == case["net_cents"]
    assert game.position.bankroll == case["bankroll"] * 100 + case["net_cents"]
    assert [card.rank for card in game.drawn] == case["cards"].split()


@pytest.mark.parametrize(
    ("cards", "moves", "options", "action", "reason"),
    [
        ("T 6 6 T", "", {}, "split", "not_a_pair"),
        ("T 6 6 T", "", {}, "insure", "insurance_not_offered"),
        ("T A 6 9", "", {}, "hit", "insurance_pending"),
        ("A 6 K 9", "", {}, "hit", "no_hand_in_play"),
        ("2 6 3 T 4", "hit", {}, "double", "double_needs_two_cards"),
        ("2 6 3 T 4", "hit", {}, "surrender", "surrender_too_late"),
        ("8 6 8 T 3", "split", {}, "surrender", "surrender_too_late"),
        ("T 6 6 T", "", {"surrender": "none"}, "surrender", "no_surrender"),
        ("8 6 8 T 3", "split", {"double_after_split": False}, "double", "no_double_after_split"),
        ("A 6 8 T", "", {"double_on": "9-11"}, "double", "double_total_not_allowed"),
        ("5 6 4 T", "", {"double_on": "10-11"}, "double", "double_total_not_allowed"),
        ("4 6 4 T 5", "split", {"double_on": "10-11"}, "double", "double_total_not_allowed"),
        ("8 6 8 T 8", "split", {"max_hands": 2}, "split", "too_many_hands"),
        ("A 6 A T A", "split", {"resplit_aces": False}, "split", "no_resplit_of_aces"),
        ("A 6 A T A", "split", {"hit_split_aces": False}, "hit", "split_aces_take_one_card"),
        ("A 6 A T A", "split", {"hit_split_aces": False}, "double", "split_aces_take_one_card"),
        ("8 6 8 T", "", {"bankroll": 19}, "split", "cannot_afford"),
        ("8 6 3 T", "", {"bankroll": 19}, "double", "cannot_afford"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(cards, moves, options, action, reason):
    game = play(cards, moves, **options)
    assert action not in game.position.actions
    with pytest.raises(Refusal) as refused:
        act(game, Action(action))
    assert refused.value.reason == reason


def test_cards_leave_the_shoe_in_casino_order():
    position = play("2s 3s 4s 5s 6s 7s", bets=(10, 10)).position
    assert [format_cards(hand.cards) for hand in position.hands] == ["2s 5s", "3s 6s"]
    assert format_cards(position.dealer) == "4s"


def test_aces_that_take_one_card_may_still_be_resplit():
    assert play("A 6 A T A", "split", hit_split_aces=False).position.actions == ("stand", "split")


def test_the_limit_on_hands_is_for_each_spot():
    game = play("8 9 6 8 9 T T T", "split stand stand", bets=(10, 10), max_hands=2)
    assert "split" in game.position.actions


def test_each_spot_is_asked_about_insurance_while_the_bankroll_covers_it():
    game = play("T T T A 9 9 9 K", "insure", bets=(20, 20, 10), bankroll=65)
    assert (game.position.phase, game.position.active) == (Phase.INSURANCE, 2)
    hands = act(game, Action.INSURE).game.position.hands
    assert [hand.insurance_net for hand in hands] == [2000, 0, 1000]


@pytest.mark.parametrize(("pays", "offered"), [("3:2", True), ("6:5", False)])
def test_even_money_is_only_at_three_to_two(pays, offered):
    assert play("A A K 6", blackjack_pays=pays).position.offers_even_money is offered


@pytest.mark.parametrize(
    ("cards", "moves", "net"),
    [
        ("T A 6 K K", "insure hit", 0),  # insurance is paid at the end, even on a bust hand
        ("8 A 8 T T K", "decline split stand stand", -2000),
        ("5 T 6 T A", "hit", -1000),  # a drawn 21 loses to a blackjack
        ("A 5 K 9", "", 1500),  # the dealer takes a second card and no more
    ],
)
def test_no_hole_card(cards, moves, net):
    game = play(cards, moves, **EUROPEAN)
    assert (game.position.net, len(game.drawn)) == (net, len(cards.split()))


def test_a_computer_player_is_not_asked_to_insure_and_moves_no_money():
    game = deal(new_game("5 T A 6 9 7 T"), seats(0, 1000)).game
    assert game.position.active == 1
    for action in (Action.DECLINE, Action.DOUBLE, Action.STAND):
        game = act(game, action).game
    assert game.position.bankroll == 101_000


@pytest.mark.parametrize(("penetration", "left"), [(0.0, 52), (4 / 52, 52), (5 / 52, 48)])
def test_the_shoe_is_shuffled_once_the_cut_card_is_reached(penetration, left):
    assert len(play("T T 9 9", "stand", decks=1, penetration=penetration).shoe.cards) == left


def test_the_cut_card_ignores_float_noise():
    assert Rules(decks=5, penetration=0.55).cut_card == 143


def test_an_empty_shoe_is_refilled_with_the_discards_alone():
    game = new_game("2s 9s 3s", decks=1)
    short = start_game(game.position.rules, 1000, replace(game.shoe, cards=game.shoe.cards[:3]))
    game, events = deal(short, seats(1000))
    assert Kind.DISCARDS_SHUFFLED in [event.kind for event in events]
    assert Counter(game.drawn + game.shoe.cards) == Counter(DECK)
    assert len(act(game, Action.STAND).game.shoe.cards) == 52


def test_with_no_discards_a_fresh_deck_is_opened():
    rules = Rules(decks=1, **EUROPEAN)
    shoe = Shoe(lambda pile, _: tuple(pile), parse_cards("2s 9s 3s"))
    game = deal(start_game(rules, 1000, shoe), seats(1000)).game
    game, events = act(replace(game, drawn=DECK), Action.HIT)  # as if all were on the table
    assert Kind.FRESH_DECK in [event.kind for event in events]
    assert sum(game.position.unseen) == 51


def test_the_named_tables_differ_from_classic_as_documented():
    aces = {"resplit_aces": False, "hit_split_aces": False}
    tight = aces | {"dealer_hits_soft_17": True, "surrender": "none"}
    changes = {
        name: {key: value for key, value in rules if value != getattr(Rules(), key)}
        for name, rules in NAMED_TABLES.items()
    }
    assert changes == {
        "classic": {},
        "vegas-strip": aces,
        "downtown": tight | {"decks": 2, "penetration": 0.65},
        "atlantic-city": aces | {"decks": 8},
        "single-deck": tight | {"decks": 1, "double_after_split": False, "penetration": 0.6},
        "european": aces | EUROPEAN | {"double_on": "9-11", "max_hands": 2},
        "six-five": tight | {"decks": 8, "blackjack_pays": "6:5"},
        "h17-shoe": {
            "hit_split_aces": False,
            "dealer_hits_soft_17": True,
            "min_bet": 15,
            "max_bet": 2000,
        },
        "side-bets": aces
        | {"dealer_hits_soft_17": True, "side_bets": ("21+3", "perfect-pairs", "lucky-ladies")},
        "early-surrender": aces | {"hole_card": False, "surrender": "early-vs-ten"},
        "original-bets": aces | EUROPEAN | {"original_bets_only": True},
        "charlie": aces | {"charlie": 6, "surrender": "none"},
    }
