"""The opponents and the last-round coach, through the table service."""

from random import Random

import pytest

from bj_tui.game.cards import DECK, format_cards
from bj_tui.game.events import Kind
from bj_tui.game.position import Action
from bj_tui.game.tournament import Level
from bj_tui.services.coaching import is_last_round_turn
from tests.support.tournaments import enter

HOLE = 9  # its place in the shoe, at a table of four


def decisions(level, shoe, rounds):
    """Return the first round's bets and moves, and how many cards were shown before the hole."""
    table = enter(level, rounds, format_cards(shoe))
    table.bet([10_000])
    views = table.deal()
    while (position := table.view.position).is_own_turn:
        views += table.act(Action.STAND if Action.STAND in position.actions else Action.DECLINE)
    events = [view.event for view in views if view.event]
    bets = [hand.bet for hand in events[0].position.hands]
    moves = [(event.hand, event.action) for event in events if event.kind is Kind.MOVE]
    return bets, moves, 1 + sum(event.kind is Kind.CARD for event in events)


@pytest.mark.parametrize("rounds", [1, 15])
@pytest.mark.parametrize("level", Level)
def test_no_decision_depends_on_the_hole_card_or_the_order_of_the_shoe(level, rounds):
    random, moves_seen = Random(f"{level}{rounds}"), set()
    for up in "4579":
        shoe = random.sample(DECK, len(DECK))
        shoe.insert(4, shoe.pop(next(at for at, card in enumerate(shoe) if card.rank == up)))
        bets, moves, shown = decisions(level, shoe, rounds)
        hidden = [shoe[HOLE], *shoe[shown + 1 :]]
        while hidden[0].value == shoe[HOLE].value:
            random.shuffle(hidden)
        other = [*shoe[:HOLE], hidden[0], *shoe[HOLE + 1 : shown + 1], *hidden[1:]]
        assert decisions(level, other, rounds) == (bets, moves, shown)
        moves_seen |= {action for _hand, action in moves}
    assert {Action.HIT, Action.STAND} <= moves_seen


def test_only_the_last_round_has_its_own_advice():
    table, turns = enter(Level.OPEN, 2, "T T T T 9 T T T T T " * 2), []
    for step in (table.deal, lambda: table.act(Action.STAND)) * 2:
        turns.append(is_last_round_turn(table.view))
        step()
    assert [*turns, is_last_round_turn(table.view)] == [False, False, True, True, False]


def test_the_advice_on_a_bet_follows_the_chips_in_the_circle():
    table = enter(Level.OPEN, 1)
    table.bet([5000])
    first = table.coaching.advise_last_round(table.view)
    table.bet([first.best])
    second = table.coaching.advise_last_round(table.view)
    assert (first.current, second.current) == (5000, first.best)
    assert first.current_chance < first.best_chance == pytest.approx(second.current_chance)


@pytest.mark.parametrize(("rounds", "is_mistake"), [(1, False), (2, True)])
def test_splitting_tens_is_no_mistake_when_a_single_bet_cannot_win(rounds, is_mistake):
    table = enter(Level.OPEN, rounds, "T T T T 6 T T T T")
    table.bet([9900])  # less than Bull ever bets, and everyone is dealt 20
    table.deal()
    view = table.view
    grade = table.coaching.grade(view.position, Action.SPLIT, view.tournament)
    assert (grade.mistake is not None) == is_mistake
    assert table.coaching.grade(view.position, Action.HIT, view.tournament).mistake
