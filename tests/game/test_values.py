"""Cards, bets and shuffles."""

from collections import Counter

import pytest

from bj_tui.game.bets import affordable_circles, check_bets
from bj_tui.game.cards import DECK, format_cards, parse_cards
from bj_tui.game.shoe import shuffler
from tests.support.games import new_game
from tests.support.tables import refusal_of


def test_cards_are_read_as_people_type_them():
    assert format_cards(parse_cards(" a, 10H k  tD,5♠ ")) == "A Th K Td 5s"


@pytest.mark.parametrize("text", ["1", "11", "Ax", "AKx", "h", "10hh", "５"])
def test_other_words_are_no_cards(text):
    assert refusal_of(parse_cards, text).reason == "unknown_card"


def test_a_card_with_no_suit_leaves_a_named_one_alone():
    top = new_game("A A A As", decks=1).shoe.cards[:4]
    assert top[3].suit == "s"
    assert {card.suit for card in top} == set("shdc")


@pytest.mark.parametrize("cards", ["As As", "A A A A A"])
def test_cards_that_the_shoe_lacks_are_refused(cards):
    assert refusal_of(new_game, cards, decks=1).reason == "card_not_in_shoe"


@pytest.mark.parametrize(
    ("bets", "reason"),
    [
        ([], "no_bet"),
        ([400], "bet_below_minimum"),
        ([50_100], "bet_above_maximum"),
        ([50_000, 50_000, 500], "bet_above_bankroll"),
        ([500] * 4, "too_many_spots"),
        ([550], "bad_amount"),
    ],
)
def test_bad_bets(bets, reason):
    assert refusal_of(check_bets, new_game().position, bets).reason == reason


@pytest.mark.parametrize(
    ("bankroll", "kept"),
    [(100, (2500, 0, 2500)), (32, (2500, 0, 700)), (29, (2500, 0, 0)), (2, (500, 0, 0))],
)
def test_the_last_bet_is_lowered_to_what_the_bankroll_covers(bankroll, kept):
    assert affordable_circles((2500, 0, 2500), new_game(bankroll=bankroll).position) == kept


def chi_square(counts, cells):
    expected = counts.total() / cells
    assert len(counts) == cells
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_every_order_is_as_likely_as_any_other():
    orders = Counter(shuffler(1)(DECK[:4], number) for number in range(12_000))
    assert chi_square(orders, 24) < 49.7  # the 99.9th percentile at 23 degrees of freedom


def test_every_card_is_as_likely_in_every_place():
    places = Counter(pair for seed in range(2000) for pair in enumerate(shuffler(seed)(DECK, 0)))
    assert 2430 < chi_square(places, 52 * 52) < 2880  # three deviations about 52 * 51


def test_without_a_seed_the_operating_system_shuffles(monkeypatch):
    falling = iter(range(52, 0, -1))
    monkeypatch.setattr("random.SystemRandom.random", lambda _: next(falling) / 53)
    assert shuffler(None)(DECK, 0) == DECK[::-1]
