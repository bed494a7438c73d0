"""One round at every shoe in lock-step: each step works on the seats that still draw."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bj_tui.game.cards import ACE, TEN
from bj_tui.odds.drawing import Flags, Ints
from bj_tui.simulation.results import TENTHS
from bj_tui.simulation.shoes import EVERY, Cards, Shoes
from bj_tui.simulation.tables import NO_CARDS, Table, Tables


class Rounds(NamedTuple):
    """One round at each of these shoes."""

    shoes: Ints
    true_counts: Table  # before the deal
    nets: Ints  # in tenths of the bet


def play_to_cut_card(shoes: Shoes, tables: Tables) -> Iterator[Rounds]:
    while len(shoes.in_play):
        yield Rounds(shoes.in_play, shoes.true_counts(EVERY), _play_round(shoes, tables))
        shoes.begin_round()


def _play_round(shoes: Shoes, tables: Tables) -> Ints:
    first, up, second = shoes.draw(EVERY), shoes.draw(EVERY), shoes.draw(EVERY)
    one_card = tables.taking[NO_CARDS]
    dealt, dealer = _taking(tables, one_card.take(first), second), one_card.take(up)
    if tables.rules.hole_card:
        dealer = _taking(tables, dealer, shoes.draw_face_down())
    insured = _insured(shoes, tables, up)

    peeked_blackjack = tables.is_blackjack.take(dealer)
    finished = [(seats := _where(peeked_blackjack), dealt.take(seats))]
    finished += _play_hands(shoes, tables, _where(~peeked_blackjack), dealt, first, up)
    seats, hands = map(np.concatenate, zip(*finished, strict=True))

    if not tables.rules.hole_card:
        dealer = _taking(tables, dealer, shoes.draw(EVERY))
    contested = np.zeros(len(dealer), dtype=bool)
    contested[seats.compress(tables.is_standing.take(hands))] = True
    drawing = _where(contested & tables.dealer_draws.take(dealer))
    while len(drawing):
        dealer[drawing] = drawn = _taking(tables, dealer.take(drawing), shoes.draw(drawing))
        drawing = drawing.compress(tables.dealer_draws.take(drawn))

    results = tables.net.take(hands.astype(np.intp) * len(tables.net) + dealer.take(seats))
    nets = np.bincount(seats, results).astype(np.intp)
    nets[insured] += np.where(tables.is_blackjack.take(dealer[insured]), TENTHS, -TENTHS // 2)
    return nets


def _insured(shoes: Shoes, tables: Tables, up: Cards) -> Ints:
    if tables.insure_from is None:
        return np.arange(0)
    offered = _where(up == ACE - 1)
    return offered.compress(shoes.true_counts(offered) >= tables.insure_from)


def _play_hands(
    shoes: Shoes, tables: Tables, seats: Ints, dealt: Table, first: Cards, up: Cards
) -> Iterator[tuple[Ints, Table]]:
    """Yields hands as they are finished, with their seats. A seat that splits comes up again."""
    counts = tables.counts
    per_count, per_split, per_up, _ = np.array(tables.decided.strides) // tables.decided.itemsize
    offsets = up.astype(np.intp) * per_up  # into tables.decided
    waiting = np.zeros(len(dealt), dtype=np.int8)  # split hands that have one card
    hands = dealt.take(seats)
    while len(seats):
        places = offsets.take(seats) + hands
        if len(counts) > 1:
            places += (shoes.true_counts(seats).clip(counts[0], counts[-1]) - counts[0]) * per_count
        hands = tables.decided.take(places)

        splitting = seats.compress((hands >= 0) & (hands < NO_CARDS))
        waiting[splitting] += 1
        offsets[splitting] += per_split

        over = _where(hands < 0)
        over_seats = seats.take(over)
        yield over_seats, ~hands.take(over)
        next_up = over.compress(waiting.take(over_seats) > 0)
        waiting[seats[next_up]] -= 1
        hands[next_up] = first[seats[next_up]]

        drawing = _where(hands >= 0)
        seats = seats.take(drawing)
        hands = _taking(tables, hands.take(drawing), shoes.draw(seats))


def _taking(tables: Tables, hands: Table, cards: Cards) -> Table:
    return tables.taking.take(hands * TEN + cards)


def _where(flags: Flags) -> Ints:
    return flags.nonzero()[0]  # np.flatnonzero costs more to call than most of these take
