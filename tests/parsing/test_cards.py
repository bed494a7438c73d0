import pytest

from bj_tui.game.cards import format_cards, parse_cards, total_of
from bj_tui.parsing.hands import cards_for_total


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        *[(typed, "8 8") for typed in ("88", "8-8", "8/8", "8+8")],
        ("AK", "A K"),
        ("T6", "T 6"),
        ("106", "T 6"),
        ("AK5T", "A K 5 T"),
        ("10h6♦as", "Th 6d As"),
    ],
)
def test_cards_together_or_apart(typed, cards):
    assert format_cards(parse_cards(typed)) == cards


def test_the_shoe_is_stacked_with_cards_typed_together(cli):
    state = cli("--json", "--cards", "AK5T", input="deal").last
    assert [card[0] for card in state["hands"][0]["cards"]] == ["A", "5"]


@pytest.mark.parametrize(("kind", "lowest"), [("hard", 4), ("soft", 12)])
def test_the_cards_assumed_make_the_total(kind, lowest):
    for points in range(lowest, 21):
        cards = cards_for_total(f"{kind} {points}")
        assert total_of(cards) == (points, kind == "soft")
        assert cards[0] != cards[1] or points in (lowest, 20)


@pytest.mark.parametrize(
    ("typed", "cards", "assumed"),
    [
        ("88", "8 8", False),
        ("22", "2 2", False),
        ("10 6", "T 6", False),
        ("16", "T 6", True),
        ("11", "6 5", True),
        *[(typed, "A 7", True) for typed in ("soft 18", "S18", "18 blando")],
    ],
)
def test_odds_of_a_hand_or_a_total(cli, typed, cards, assumed):
    expected = cli("odds", cards, "--vs", "A", "--json").last
    expected["assumed"] = cards.split() if assumed else None
    assert cli("odds", *typed.split(), "--vs", "11", "--json").last == expected
    assert (f"Assuming the cards {cards}." in cli("odds", typed, "--vs", "A").out) == assumed


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("8", "“hard 8”"),
        ("10", "“hard 8”"),
        ("soft 11", "start at"),
        ("hard 3", "start at"),
        ("21", "always stands"),
        ("AK", "always stands"),
        ("hard 22", "bust"),
        ("16 5", "“16” is not a card"),
    ],
)
def test_a_hand_with_no_odds_is_told_why(cli, typed, said):
    result = cli("odds", typed, "--vs", "T")
    assert (result.status, said in result.err) == (2, True), result.err
