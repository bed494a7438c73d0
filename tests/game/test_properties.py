"""What must hold under any rules and any play."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random
from typing import NamedTuple

from hypothesis import given
from hypothesis import strategies as st

from bj_tui.game.cards import DECK, count_values
from bj_tui.game.position import Action, Phase, Position
from bj_tui.game.replay import replay
from bj_tui.game.round import Advance, act, deal
from bj_tui.game.seats import COMPUTER, Seat, Wager
from tests.support.games import any_rules, new_game

PEOPLE = (0, 1)
MOST_MOVES = 5 * 4 * 21  # seats, hands, cards


class Round(NamedTuple):
    start: Position  # before the deal
    seats: list[Seat]
    actions: list[Action]
    steps: list[Advance]  # the deal, and then one for each action

    def events(self, moves):
        return [event for step in self.steps[: moves + 1] for event in step.events]


def random_rounds(rules, rng, seed):
    """Yield up to twelve rounds from one shoe, in which every pair is split."""
    game = new_game(seed=seed, bankroll=400, **rules.model_dump())
    game = replace(game, position=replace(game.position, bankrolls=(40_000,) * len(PEOPLE)))
    for _ in range(12):
        sides = tuple(Wager(name, rng.randint(1, 5) * 100) for name in rules.side_bets)
        seats = [Seat(rng.choice(PEOPLE), rng.randint(5, 30) * 100, sides) for _ in range(3)]
        seats = seats[: rng.randint(1, 3)] + [COMPUTER] * rng.randint(0, 2)
        if sum(seat.stake for seat in seats) > min(game.position.bankrolls):
            return
        round = Round(game.position, seats, [], [deal(game, seats)])
        while (game := round.steps[-1].game).position.phase is not Phase.BETTING:
            legal = game.position.actions
            round.actions.append(Action.SPLIT if Action.SPLIT in legal else rng.choice(legal))
            assert len(round.actions) < MOST_MOVES
            round.steps.append(act(game, round.actions[-1]))
        yield round


def assert_money_is_conserved(round):
    for event, owner in product(round.events(len(round.actions)), PEOPLE):
        mine, before = event.position.seen_by(owner), round.start.bankrolls[owner]
        assert mine.bankroll >= 0
        assert mine.bankroll + mine.staked == before + (mine.net or 0)


def assert_cards_are_conserved(rules, games):
    full, tray = Counter(DECK * rules.decks), Counter()
    for game in games:
        position, hidden = game.position, (game.hole,) if game.hole else ()
        shown = [card for hand in position.hands for card in hand.cards] + list(position.dealer)
        assert Counter([*shown, *hidden]) == Counter(game.drawn)
        assert position.unseen == count_values(game.shoe.cards + hidden)
        if len(game.shoe.cards) == rules.shoe_size:
            assert Counter(game.shoe.cards) == full
            tray = Counter()
            continue
        tray = Counter() if game.refills else tray
        assert dict(tray + Counter(game.drawn + game.shoe.cards)) == full
        if position.phase is Phase.BETTING:
            tray += Counter(game.drawn)


def assert_a_replay_repeats(round, moves):
    game = round.steps[moves].game
    again = replay(round.start, round.seats, game.drawn, round.actions[:moves])
    assert again.events == round.events(moves)
    assert replace(again.game, shoe=game.shoe) == game


@given(any_rules(), st.integers(0, 10**6))
def test_money_and_cards_are_conserved_and_a_replay_repeats_every_event(rules, seed):
    """The three are checked on the same rounds, because dealing them is most of the work."""
    rng = Random(seed)
    rounds = list(random_rounds(rules, rng, seed))
    assert_cards_are_conserved(rules, (step.game for round in rounds for step in round.steps))
    for round in rounds:
        assert_money_is_conserved(round)
        assert_a_replay_repeats(round, len(round.actions))
        if round.actions:
            assert_a_replay_repeats(round, rng.randrange(len(round.actions)))


@given(any_rules(), st.integers(0, 10**6))
def test_nothing_shown_depends_on_a_hidden_card(rules, seed):
    """Trade the hole card for another unseen card, and deal again: the player sees no change."""
    game = new_game(seed=seed, **rules.but(hole_card=True, original_bets_only=False).model_dump())
    top, hidden = game.shoe.cards[:3], game.shoe.cards[3:]
    other = replace(game, shoe=replace(game.shoe, cards=top + hidden[::-1]))
    seat = Seat(0, 500, tuple(Wager(name, 100) for name in rules.side_bets))
    first, second = deal(game, [seat]), deal(other, [seat])
    if first.game.hole and second.game.hole:
        assert first.events == second.events
