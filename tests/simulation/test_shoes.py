import numpy as np

from bj_tui.game.cards import full_counts
from bj_tui.game.rules import Rules
from bj_tui.simulation.shoes import ALL_SHOES, Shoes
from bj_tui.training.counting import HI_LO


def test_the_shuffle_puts_any_card_anywhere():
    shoes = Shoes(Rules(decks=1), HI_LO, 13_000, np.random.default_rng(0))
    seen = np.array([np.bincount(shoes.draw(ALL_SHOES)) for _ in range(52)])
    expected = 13_000 / 52 * np.array(full_counts(1))
    freedom = 51 * 9
    assert abs(((seen - expected) ** 2 / expected).sum() - freedom) < 4 * (2 * freedom) ** 0.5


def test_once_the_discards_are_shuffled_only_the_table_is_counted():
    shoes = Shoes(Rules(decks=1, penetration=0.9), HI_LO, 50, np.random.default_rng(0))
    for _ in range(46):
        shoes.draw(ALL_SHOES)
    shoes.begin_round()
    shoes.draw_face_down()
    shown = [shoes.draw(ALL_SHOES) for _ in range(9)]
    running = np.array(HI_LO.tags)[shown].sum(axis=0)
    assert shoes.counts(ALL_SHOES).tolist() == (running * 52 // (52 - len(shown))).tolist()
