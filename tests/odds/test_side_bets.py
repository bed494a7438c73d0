"""The edges are by an enumeration made apart from this program.

The Wizard of Odds publishes the same for Perfect Pairs at two and eight decks, and 21+3's counts.
"""

from collections import Counter
from itertools import combinations_with_replacement
from math import comb, prod

import pytest

from bj_tui.game.cards import DECK
from bj_tui.game.side_bets import SIDE_BETS
from bj_tui.odds.side_bets import side_bet_edge


@pytest.mark.parametrize(
    ("name", "percents"),
    [
        ("21+3", [18.2081, 11.1672, 6.3902, 4.6210, 3.7039]),
        ("perfect-pairs", [47.0588, 22.3301, 10.1449, 6.1093, 4.0964]),
        ("lucky-ladies", [36.0483, 24.9389, 19.4560, 17.6391, 16.7326]),
    ],
)
def test_house_edges(name, percents):
    assert [round(100 * side_bet_edge(name, decks), 4) for decks in (1, 2, 4, 6, 8)] == percents


@pytest.mark.parametrize(
    ("name", "percents"),
    [
        ("21+3-flat", [13.3032, 7.2618, 3.2386, 2.7360]),
        ("lucky-ladies-125", [38.1599, 30.0454, 24.7089, 24.0460]),
    ],
)
def test_house_edges_of_the_other_pay_tables(name, percents):
    assert [round(100 * side_bet_edge(name, decks), 4) for decks in (1, 2, 6, 8)] == percents


@pytest.mark.parametrize(
    ("name", "typed", "cards", "odds"),
    [
        ("21+3-flat", "21+3-flat", "7s 8s 9s T", 9),
        ("21+3-flat", "21+3", "2s 8s 9s T", 9),
        ("lucky-ladies-125", "Lucky Ladies 125", "Qh 7d Qh T", 125),
        ("lucky-ladies-125", "ll", "Ks 7d Ks T", 19),
    ],
)
def test_another_pay_table_pays_its_own_odds(cli, name, typed, cards, odds):
    script = f"side {typed} 2\ndeal\nstand\n"
    state = cli("--json", "--rule", f"side_bets={name}", "--cards", cards, input=script).last
    [wager] = state["hands"][0]["side_bets"]
    assert (wager["name"], wager["net_cents"]) == (name, 200 * odds)


def test_the_lines_of_21_plus_3_at_six_decks():
    counts = Counter()
    for cards in combinations_with_replacement(DECK, 3):
        ways = prod(comb(6, alike) for alike in Counter(cards).values())
        counts[SIDE_BETS["21+3"].line_of(*cards)] += ways
    lines = ("flush", "straight", "three_of_a_kind", "straight_flush", "three_identical")
    assert [counts[line] for line in lines] == [292_896, 155_520, 25_272, 10_368, 1_040]
    assert counts.total() == 5_013_320
