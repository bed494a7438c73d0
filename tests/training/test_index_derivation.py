import numpy as np
import pytest

from bj_tui.game.position import Action
from bj_tui.game.rules import NAMED_TABLES, Rules
from bj_tui.odds.chart import Cell
from bj_tui.training import index_derivation
from bj_tui.training.counting import SYSTEMS
from bj_tui.training.index_sets import published_indices, short_set
from bj_tui.training.indices import PUBLISHED
from tests.support.games import chart_for
from tests.support.sampled_indices import sampled_index

STRIP, H17 = NAMED_TABLES["vegas-strip"], Rules(dealer_hits_soft_17=True)
ONE_DECK, TWO_DECKS = NAMED_TABLES["single-deck"], NAMED_TABLES["downtown"]

# Blackjack Apprenticeship's shoe charts, as transcribed elsewhere.
ANY_SHOE = {
    "hard 8 6 double": 2,
    "soft 19 4 double": 3,
    "soft 19 5 double": 1,
    "soft 17 2 double": 1,
    "pair T 4 split": 6,
    "hard 16 8 surrender": 4,
    "hard 16 9 surrender": 0,
}
STANDS_SOFT_17 = {"soft 19 6 double": 1}
HITS_SOFT_17 = {
    "hard 16 A stand": 3,
    "hard 15 A stand": 5,
    "hard 10 A double": 3,
    "soft 19 6 double": 0,
    "hard 15 A surrender": -1,
}


def sheet(rules, system="hi-lo"):
    """Return a derived sheet. conftest.py keeps it for the other tests of the same table."""
    # H17 is derived as the game does it. None of the indices that it is given is checked here.
    given = published_indices(rules, system) if rules == H17 else ()
    *_, derived = index_derivation.derive_indices(rules, chart_for(rules), SYSTEMS[system], given)
    return derived


def name(play):
    return " ".join([*(play.cell or ()), play.action])


def indices(rules, system="hi-lo"):
    return {name(play): play.index for play in sheet(rules, system).plays}


@pytest.mark.parametrize(
    ("rules", "published"),
    [
        (STRIP, {name(play): play.index for play in PUBLISHED} | ANY_SHOE | STANDS_SOFT_17),
        (H17, ANY_SHOE | HITS_SOFT_17),
    ],
)
def test_hi_lo_comes_within_one_of_the_published(rules, published):
    derived = indices(rules)
    assert rules != H17 or not published.keys() & set(map(name, published_indices(H17)))
    assert {play: n for play, n in published.items() if abs(derived[play] - n) > 1} == {}


def test_soft_17_changes_nothing_against_7_to_10():
    def against_7_to_10(plays):
        return {name(p): p.index for p in plays if not p.cell or p.cell.up in "789T"}

    stands = TWO_DECKS.but(dealer_hits_soft_17=False)
    full = [sheet(rules).plays for rules in (stands, TWO_DECKS)]
    short = [short_set(sheet(rules).plays, rules, "hi-lo") for rules in (stands, TWO_DECKS)]
    assert against_7_to_10(full[0]) == against_7_to_10(full[1])
    assert against_7_to_10(short[0]) == against_7_to_10(short[1])
    assert indices(stands)["hard 16 A stand"] > indices(TWO_DECKS)["hard 16 A stand"] + 2


def test_insurance_has_a_decimal_at_one_and_two_decks():
    assert [indices(rules)["insure"] for rules in (ONE_DECK, TWO_DECKS, STRIP)] == [1.4, 2.4, 3]
    assert all(type(play.index) is int for play in sheet(ONE_DECK).plays if play.cell)


@pytest.mark.parametrize(
    ("rules", "key_count"), [(ONE_DECK, 2), (TWO_DECKS, 1), (STRIP.but(surrender="none"), -4)]
)
def test_ko_has_its_published_key_count_and_insurance(rules, key_count):
    assert (sheet(rules, "ko").key_count, SYSTEMS["ko"].pivot) == (key_count, 4)
    assert abs(indices(rules, "ko")["insure"] - 3) <= 1


@pytest.mark.parametrize(
    ("rules", "system", "cell", "action"),
    [
        (ONE_DECK, "hi-lo", Cell("hard", "15", "T"), Action.STAND),
        (ONE_DECK, "hi-lo", Cell("hard", "9", "7"), Action.DOUBLE),
        (TWO_DECKS, "hi-lo", Cell("hard", "16", "T"), Action.STAND),
        (TWO_DECKS, "hi-lo", Cell("hard", "12", "3"), Action.STAND),
        (TWO_DECKS, "ko", Cell("hard", "15", "T"), Action.STAND),
        (ONE_DECK, "zen", Cell("hard", "16", "T"), Action.STAND),
    ],
)
def test_dealt_hands_valued_one_by_one_agree(rules, system, cell, action):
    play = next(play for play in sheet(rules, system).plays if play.key == (cell, action))
    found, error = sampled_index(rules, chart_for(rules), SYSTEMS[system], play, 400)
    assert error < 0.3 * max(SYSTEMS[system].tags) + 0.1
    assert abs(round(found) - play.index) <= 1


def test_what_insurance_gains_agrees_with_dealt_shoes():
    rng, shoes = np.random.default_rng(1), 20_000
    behind_an_ace = ([*range(1, 10), 10, 10, 10, 10] * 8)[1:]
    cards = rng.permuted(np.tile(behind_an_ace, (shoes, 1)), axis=1)
    is_unseen = np.arange(len(behind_an_ace)) >= rng.integers(
        TWO_DECKS.cut_card + 1, size=(shoes, 1)
    )

    def share_of(*values):
        return np.isin(cards, values).mean(axis=1, where=is_unseen)

    true = 52 * (share_of(1, 10) - share_of(2, 3, 4, 5, 6))
    bet = (2 * (true - 1.5)).clip(1, 8)
    gains = (true >= 2.4) * bet * (3 * share_of(10) - 1) / 2 / 13
    [insurance] = [play for play in sheet(TWO_DECKS).plays if play.cell is None]
    assert insurance.gain == pytest.approx(gains.mean(), rel=0.1)


def test_the_short_set_is_of_those_that_gain_most():
    full = sheet(ONE_DECK).plays
    short = short_set(full, ONE_DECK, "hi-lo")
    assert (len(short), short[:15]) == (20, full[:15])
    assert [play.gain for play in full] == sorted((play.gain for play in full), reverse=True)
    assert {play.cell.section for play in full if play.cell} == {"hard", "soft", "pair"}


def test_with_no_hole_card_only_a_high_count_doubles_into_a_possible_blackjack():
    european = NAMED_TABLES["european"]
    assert all(play.is_allowed(european) for play in sheet(european).plays)
    assert indices(european)["hard 11 T double"] > 0
    assert not {"hard 11 A double", "hard 10 A double"} & indices(european).keys()


def test_original_bets_only_plays_as_a_peek_does():
    spared, peeking = indices(NAMED_TABLES["original-bets"]), indices(STRIP)
    for play in ("hard 11 A double", "hard 10 T double", "hard 10 A double"):
        assert spared[play] == peeking[play]


def test_early_surrender_comes_sooner_against_a_ten_alone():
    early, late = indices(NAMED_TABLES["early-surrender"]), indices(STRIP)
    assert early["hard 14 T surrender"] <= 0 < late["hard 14 T surrender"]
    assert early["hard 15 9 surrender"] == late["hard 15 9 surrender"]
    assert not [play for play in early if play.endswith("A surrender")]
