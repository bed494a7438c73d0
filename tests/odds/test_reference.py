"""The odds against figures from Eric Farmer's and MGP's analysers, and the Wizard of Odds."""

from dataclasses import replace

import pytest

from bj_tui.game.cards import Card, full_counts, parse_cards, without
from bj_tui.game.position import Action, Phase
from bj_tui.game.rules import NAMED_TABLES, Rules
from bj_tui.odds.chart import SECTIONS
from bj_tui.odds.dealer import DealerOdds
from bj_tui.odds.situations import situation
from bj_tui.odds.valuation import evaluate
from tests.support.dealer_cache import cached_standing
from tests.support.games import chart_for, reference


@pytest.fixture(autouse=True)
def _dealer_cache(monkeypatch):
    monkeypatch.setattr(DealerOdds, "standing", cached_standing)


def position_of(case, **changes):
    removed = [Card(rank) for rank, count in case["removed"].items() for _ in range(count)]
    rules = Rules(**case["rules"] | changes)
    return situation(rules, parse_cards(case["hand"]), Card(case["up"]), removed)


def test_every_hand():
    for case in reference("hands"):
        assert evaluate(position_of(case)).ev == pytest.approx(case["ev"], abs=1e-9), case


def test_a_split_is_worth_the_best_of_the_caps_that_the_table_allows():
    for case in reference("hands"):
        by_cap = case.get("split_by_cap", {})
        for cap in list(by_cap)[:-1]:
            ev = evaluate(position_of(case, max_hands=int(cap))).ev[Action.SPLIT]
            best = max(value for hands, value in by_cap.items() if hands <= cap)
            assert ev == pytest.approx(best, abs=1e-9), (case, cap)


def test_every_dealer_outcome():
    for case in reference("dealer"):
        rules = Rules(decks=case["decks"], dealer_hits_soft_17=case["dealer_hits_soft_17"])
        up = Card(case["up"])
        peeked = situation(rules, parse_cards("T 9"), up)
        peeked = replace(peeked, unseen=without(full_counts(rules.decks), [up]))
        expected = case["no_blackjack"] | {"blackjack": 0}
        assert evaluate(peeked).dealer == pytest.approx(expected, abs=1e-9), case
        unpeeked = replace(peeked, phase=Phase.INSURANCE)
        assert evaluate(unpeeked).dealer == pytest.approx(case["before_peek"], abs=1e-9), case


@pytest.mark.parametrize(
    "case", reference("edges") + reference("variant-edges"), ids=lambda case: str(case["rules"])
)
def test_house_edge(case):
    assert chart_for(Rules(**case["rules"])).house_edge == pytest.approx(-case["ev"], abs=1e-9)


@pytest.mark.parametrize("case", reference("charts"), ids=lambda case: str(case["rules"]))
def test_chart(case):
    chart = chart_for(Rules(**case["rules"]))
    for section in SECTIONS:
        assert chart.grid(section) == case[section]


def test_published_edge_with_no_hole_card():
    rules = NAMED_TABLES["vegas-strip"].but(
        hole_card=False, dealer_hits_soft_17=True, surrender="none"
    )
    assert 100 * chart_for(rules).house_edge == pytest.approx(0.72705, abs=0.001)
