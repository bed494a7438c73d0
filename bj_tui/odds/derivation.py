"""Deriving a table's strategy chart and house edge from the values of every first deal."""

from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from bj_tui.game.cards import VALUE_NAMES, Card, Counts, Total, full_counts, total_of, without
from bj_tui.game.money import DOLLAR
from bj_tui.game.position import Action
from bj_tui.game.rules import Rules
from bj_tui.odds.chart import LETTERS, TOTALS, Chart, Grid, TotalSection
from bj_tui.odds.dealer import BlackjackEffect, DealerOdds
from bj_tui.odds.drawing import ORDERS, chance_in_order
from bj_tui.odds.hands import START, HandValues
from bj_tui.odds.limits import resplits_allowed
from bj_tui.odds.splits import SplitValues
from bj_tui.odds.values import best_of

_CARDS = tuple(map(Card, VALUE_NAMES))
_LETTER_OF = {action: letter for letter, action in LETTERS.items()}

# The estimate in `_split_may_pay` leaves the pair's other card in the shoe. That is wrong by up to
# 0.05 of a bet with one deck, and by proportionally less with more decks.
_SPLIT_MARGIN = 0.15


class Deal(NamedTuple):
    """The values of one two-card hand against a given up card."""

    total: Total
    pair: str | None  # the rank, if the cards are a pair
    chance: float  # of these two cards, given the up card
    paybacks: dict[Action, float]  # of the moves that the rules allow
    share: float  # the chance times the mean result with the best play


def derive_chart(rules: Rules) -> Chart:
    """Compute the basic strategy and the house edge for these rules."""
    hard: Grid = {str(points): {} for points in range(4, 22)}
    soft: Grid = {str(points): {} for points in range(12, 22)}
    pair: Grid = {name: {} for name in VALUE_NAMES}
    by_cards: dict[int, dict[TotalSection, Grid]] = {
        cards: {section: {} for section in TOTALS} for cards in range(3, rules.charlie)
    }
    result = 0.0
    for up, count in zip(_CARDS, full_counts(rules.decks), strict=True):
        hands = hands_against(rules, up, full_counts(rules.decks))
        dealt = list(deals(rules, hands))
        result += count / rules.shoe_size * sum(deal.share for deal in dealt)
        for grid, is_soft in ((hard, False), (soft, True)):
            for points, row in grid.items():
                row[up.rank] = _letters_for_total(Total(int(points), is_soft), dealt)
        for deal in dealt:
            if deal.pair:
                pair[deal.pair][up.rank] = _letters(deal.paybacks)
        for cards, grids in by_cards.items():
            for total, letters in _letters_for_many_cards(hands, cards):
                grid = grids["soft" if total.soft else "hard"]
                grid.setdefault(str(total.points), {})[up.rank] = letters
    return Chart(-result, hard, soft, pair, by_cards)


def hands_against(rules: Rules, up: Card, shoe: Counts) -> HandValues:
    """Value every hand that this shoe can deal after the up card."""
    takes_one_bet = rules.hole_card or rules.original_bets_only
    blackjack = BlackjackEffect.TAKES_ONE_BET if takes_one_bet else BlackjackEffect.TAKES_ALL
    dealer = DealerOdds(up.value, rules.dealer_hits_soft_17, blackjack)
    return HandValues(dealer, [], without(shoe, [up]), rules.charlie)


def deals(rules: Rules, hands: HandValues) -> Iterator[Deal]:
    """Yield the values of each two-card hand against the up card of `hands`."""
    for first, second in combinations_with_replacement(_CARDS, 2):
        single = hands.after[START, first.value - 1]
        hand = hands.after[single, second.value - 1]
        total, weight = total_of((first, second)), float(hands.weight[hand])
        orders = 1 if first == second else 2
        chance = orders * float(chance_in_order(hands.drawn[hand], hands.shoes[START]))
        paybacks = hands.paybacks(hand)
        if not rules.may_double_on(total.points):
            del paybacks[Action.DOUBLE]
        if rules.allows_surrender_against(hands.dealer.up):
            paybacks[Action.SURRENDER] = weight / 2 if rules.surrender == "late" else 1 / 2
        best = max(paybacks.values())
        if first == second and _split_may_pay(rules, hands, single, paybacks):
            split = SplitValues(rules, hands, single, first.value)
            resplits = resplits_allowed(rules, first.value, 2)
            paybacks[Action.SPLIT] = weight + split.best_result(2, resplits)
            # Published house edges assume a resplit whenever one is allowed.
            best = max(best, weight + split.result(2, resplits))
        result = best - 1
        if total.points == 21:
            unmatched = float(hands.dealer.no_blackjack(hands.shoes[[hand]])[0])
            result = unmatched * rules.blackjack_win(DOLLAR) / DOLLAR
        pair = first.rank if first == second else None
        yield Deal(total, pair, chance, paybacks, chance * result)


def _split_may_pay(
    rules: Rules, hands: HandValues, single: int, paybacks: dict[Action, float]
) -> bool:
    """Estimate generously whether a split could be the best move.

    This saves computing the slowest splits, which are those that nobody would make.
    """
    seconds, shoe = hands.after[single], hands.shoes[single]
    best = np.max([hands.stand[seconds], hands.hit[seconds], hands.double[seconds]], axis=0)
    two_hands = float(2 * np.average(best, weights=shoe) - hands.weight[single])
    return two_hands + _SPLIT_MARGIN / rules.decks > max(
        paybacks[Action.HIT], paybacks[Action.STAND]
    )


def _letters_for_total(total: Total, dealt: Iterable[Deal]) -> str:
    """Rank the moves by their mean payback over the two-card hands of this total.

    A pair is included only if no other hand makes the total.
    """
    if total.points == 21:
        return _LETTER_OF[Action.STAND]
    matching = [deal for deal in dealt if deal.total == total]
    hands = [deal for deal in matching if not deal.pair] or matching
    moves = hands[0].paybacks.keys() - {Action.SPLIT}
    chance = sum(hand.chance for hand in hands)
    return _letters(
        {move: sum(hand.chance * hand.paybacks[move] for hand in hands) / chance for move in moves}
    )


def _letters_for_many_cards(hands: HandValues, cards: int) -> Iterator[tuple[Total, str]]:
    """Yield "H" or "S" for each total of this many cards, by the mean over its hands."""
    these = hands.lengths[cards]
    drawn, points, soft = hands.drawn[these], hands.points[these], hands.soft[these]
    orders = ORDERS[cards, cards] / ORDERS[drawn, drawn].prod(axis=1)
    chances = orders * chance_in_order(drawn, hands.shoes[START])
    gains = chances * (hands.hit[these] - hands.stand[these])
    for total in sorted(set(map(Total, points.tolist(), soft.tolist()))):
        # A total that needs more low cards than the shoe has is hit, like its neighbours.
        stands = gains[(points == total.points) & (soft == total.soft)].sum() < 0
        yield total, _LETTER_OF[Action.STAND if stands else Action.HIT]


def _letters(ev: dict[Action, float]) -> str:
    """Return the letters of the moves from the best down, ending at hit or stand."""
    best = best_of(ev)
    if best in (Action.HIT, Action.STAND):
        return _LETTER_OF[best]
    return _LETTER_OF[best] + _letters({move: ev[move] for move in ev if move is not best})
