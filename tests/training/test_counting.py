from random import Random

import pytest

from bj_tui.game.events import Kind
from bj_tui.game.rules import Rules
from bj_tui.training.counting import HI_LO, SYSTEMS
from bj_tui.training.ramp import Ramp
from tests.support.games import play
from tests.support.tables import random_step, refusal_of, resume, sit

PUBLISHED_TAGS = {
    "hi-lo": {"23456": 1, "TJQKA": -1},
    "ko": {"234567": 1, "TJQKA": -1},
    "hi-opt-2": {"2367": 1, "45": 2, "TJQK": -2},
    "omega-2": {"237": 1, "456": 2, "9": -1, "TJQK": -2},
    "zen": {"237": 1, "456": 2, "TJQK": -2, "A": -1},
}


def card_shown(view):
    """Return the card that the view's event turned face up, if any."""
    event, position = view.event, view.position
    if event and event.kind is Kind.CARD:
        return position.hands[event.hand].cards[-1]
    return position.dealer[-1] if event and event.kind in (Kind.DEALER_CARD, Kind.REVEAL) else None


def test_each_card_counts_as_it_is_shown_and_a_shuffle_resets():
    table, rng = sit(rules=[("decks", 2)], computers=1), Random(2)
    views = [view for _ in range(150) for view in random_step(table, rng)]
    assert any(view.event and view.event.kind is Kind.SHUFFLE for view in views)
    resumed = resume().view.position
    for name, system in SYSTEMS.items():
        tags = {rank: tag for ranks, tag in PUBLISHED_TAGS[name].items() for rank in ranks}
        start = running = 4 - 4 * 2 if name == "ko" else 0
        for view in views:
            if card := card_shown(view):
                running += tags.get(card.rank, 0)
            elif view.event and view.event.kind is Kind.SHUFFLE:
                running = start
            assert system.count(view.position).running == running, name
        assert system.count(resumed).running == running, name


def test_the_true_count_has_the_hole_card_among_the_unseen():
    position = play("T K 6 5").position
    assert HI_LO.count(position) == (-1, -52 / 309, 309 / 52)
    assert SYSTEMS["ko"].count(position).true is None


def test_a_ramp_is_in_minimum_bets_up_to_the_maximum():
    ramp = Ramp.parse("0, +4 : 200, -1:1, 2=4")
    bets = [ramp.bet(count, Rules()) // 100 for count in (-2, -1, 1, 2, 3, 9)]
    assert (bets, str(ramp)) == ([0, 5, 5, 20, 20, 500], "0 -1:1 2:4 4:200")


@pytest.mark.parametrize("text", ["", "0", "x", "1 2", "1:2 1:3", "1:-2", "1:1.5"])
def test_what_is_no_ramp(text):
    assert refusal_of(Ramp.parse, text).reason == "bad_ramp"
