import pytest

from bj_tui.game.position import Action
from bj_tui.game.rules import NAMED_TABLES, Rules
from bj_tui.odds.chart import Cell, Chart
from bj_tui.training.index_sets import is_published, published_indices
from bj_tui.training.indices import IndexPlay, counted_play, first_play_for
from tests.support.games import chart_for, play, reference

CLASSIC = next(case for case in reference("charts") if not case["rules"])
CHART = Chart(0.0, CLASSIC["hard"], CLASSIC["soft"], CLASSIC["pair"])
INDICES = published_indices(Rules())
NO_SURRENDER = {"surrender": "none"}
COUNTS = range(-12, 13)


def position(hand, up, actions="", **options):
    first, second, *drawn = hand.split()
    if up == "A":
        actions = f"decline {actions}"
    return play(" ".join([first, up, second, "7", *drawn]), actions, **options).position


def assert_turns_at(position, index, at_or_above, below):
    for count in COUNTS:
        expected = at_or_above if count >= index else below
        assert counted_play(position, CHART, INDICES, count) == expected, count
    first = first_play_for(position, CHART, INDICES)
    assert (first.action, first.index) == (at_or_above, index)


@pytest.mark.parametrize(
    ("hand", "up", "rules", "index", "at_or_above", "below"),
    [
        ("T 6", "T", NO_SURRENDER, 0, "stand", "hit"),
        ("T 5", "T", NO_SURRENDER, 4, "stand", "hit"),
        ("9 7", "9", NO_SURRENDER, 5, "stand", "hit"),
        ("T 3", "2", {}, -1, "stand", "hit"),
        ("8 5", "3", {}, -2, "stand", "hit"),
        ("T 2", "2", {}, 3, "stand", "hit"),
        ("9 3", "3", {}, 2, "stand", "hit"),
        ("8 4", "4", {}, 0, "stand", "hit"),
        ("7 5", "5", {}, -2, "stand", "hit"),
        ("T 2", "6", {}, -1, "stand", "hit"),
        ("6 5", "A", {}, 1, "double", "hit"),
        ("6 4", "T", {}, 4, "double", "hit"),
        ("7 3", "A", {}, 4, "double", "hit"),
        ("5 4", "2", {}, 1, "double", "hit"),
        ("6 3", "7", {}, 3, "double", "hit"),
        ("K Q", "5", {}, 5, "split", "stand"),
        ("T T", "6", {}, 4, "split", "stand"),
        ("T 4", "T", {}, 3, "surrender", "hit"),
        ("T 5", "T", {}, 0, "surrender", "hit"),
        ("9 6", "9", {}, 2, "surrender", "hit"),
        ("T 5", "A", {}, 1, "surrender", "hit"),
        # Pairs that are not split go by their total.
        ("5 5", "T", {}, 4, "double", "hit"),
        ("7 7", "T", {}, 3, "surrender", "hit"),
        ("8 8", "T", NO_SURRENDER | {"bankroll": 10}, 0, "stand", "hit"),
    ],
)
def test_both_sides_of_every_index(hand, up, rules, index, at_or_above, below):
    assert_turns_at(position(hand, up, **rules), index, at_or_above, below)


def test_insurance():
    assert_turns_at(play("T A 6 7").position, 3, "insure", "decline")


@pytest.mark.parametrize(
    ("hand", "actions", "index"),
    [("T 2 4", "hit", 0), ("T 2 3", "hit", 4), ("A 5 T", "hit", 0), ("9 9 7", "split", 0)],
)
def test_standing_takes_over_once_it_is_too_late_to_surrender(hand, actions, index):
    assert_turns_at(position(hand, "T", actions), index, "stand", "hit")


@pytest.mark.parametrize(
    ("hand", "up", "actions", "options", "always"),
    [
        ("T 6", "T", "", {}, "surrender"),
        ("T 6", "9", "", {}, "surrender"),
        ("8 8", "T", "", {}, "split"),
        ("8 8", "T", "", {"bankroll": 10}, "surrender"),
        ("6 6", "2", "", {}, "split"),
        ("A 5", "T", "", {}, "hit"),
        ("A 4", "T", "", NO_SURRENDER, "hit"),
        ("A 2", "2", "", {}, "hit"),
        ("A A", "4", "", {"bankroll": 10}, "hit"),
        ("A 2 3", "9", "hit", {}, "hit"),
        ("2 3 5", "T", "hit", {}, "hit"),
        ("T 2 2", "T", "hit", {}, "hit"),
        ("6 4", "T", "", {"bankroll": 10}, "hit"),
        ("5 4", "2", "", {"double_on": "10-11"}, "hit"),
        ("T T", "6", "", {"bankroll": 10}, "stand"),
        ("T T T", "6", "split", {"max_hands": 2}, "stand"),
    ],
)
def test_hands_that_no_count_changes(hand, up, actions, options, always):
    here = position(hand, up, actions, **options)
    assert first_play_for(here, CHART, INDICES) is None
    assert {counted_play(here, CHART, INDICES, count) for count in COUNTS} == {always}


def test_published_indices_are_only_for_their_own_tables():
    have = {name for name, rules in NAMED_TABLES.items() if is_published(rules, "hi-lo")}
    assert have == {"classic", "vegas-strip", "atlantic-city"}
    assert published_indices(Rules(decks=4))
    assert not published_indices(Rules(decks=3))
    assert not published_indices(Rules(), "zen")


def test_published_plays_that_the_rules_forbid_are_left_out():
    plays = published_indices(Rules(surrender="none", double_on="10-11"))
    assert len(plays) == 18 - 2
    assert not any(play.cell and play.cell.row in ("9", "14") for play in plays)


def index(section, row, up, action, count):
    return IndexPlay(Cell(section, row, up), Action(action), count)


def moves(position, plays, counts, chart=CHART):
    return [counted_play(position, chart, plays, count) for count in counts]


def test_a_count_is_not_rounded_up_to_an_index():
    assert moves(position("T 2", "4"), INDICES, (-0.01, 0)) == ["hit", "stand"]
    tenths = [IndexPlay(None, Action.INSURE, 2.4)]
    assert moves(play("T A 6 7").position, tenths, (2.39, 2.4)) == ["decline", "insure"]


def test_a_soft_hand_that_is_not_doubled_goes_by_the_chart():
    plays = [index("soft", "18", "3", "double", -2), index("soft", "17", "2", "double", 1)]
    assert moves(position("A 7", "3"), plays, (-3, -2)) == ["stand", "double"]
    assert moves(position("A 6", "2"), plays, (0, 1)) == ["hit", "double"]


def test_a_pair_has_its_own_index_before_its_totals():
    plays = [index("pair", "8", "T", "surrender", 2), index("hard", "16", "T", "surrender", -3)]
    assert moves(position("8 8", "T"), plays, (-4, 1, 2)) == ["split", "split", "surrender"]
    plays = [index("pair", "6", "4", "split", -5), index("hard", "12", "4", "stand", -7)]
    assert moves(position("6 6", "4"), plays, (-8, -6, -5)) == ["hit", "stand", "split"]


def test_early_surrender_is_answered_by_its_index_and_not_offered_again():
    early = {"surrender": "early"}
    chart = chart_for(Rules(**early))
    plays = [index("hard", "13", "T", "surrender", 3), index("hard", "16", "T", "stand", 0)]
    asked = position("T 3", "T", **early)
    assert moves(asked, plays, (2, 3), chart) == ["decline", "surrender"]
    assert moves(position("T 3", "T", "decline", **early), plays, (3,), chart) == ["hit"]
    assert first_play_for(position("T 6", "T", **early), chart, plays) is None
    declined = position("T 6", "T", "decline", **early)
    assert moves(declined, plays, (-1, 0), chart) == ["hit", "stand"]


def test_near_a_charlie_the_cards_decide_and_not_the_count():
    rules = {"charlie": 6, "surrender": "none"}
    chart = chart_for(Rules(**rules))
    assert moves(position("T 2 4", "T", "hit", **rules), INDICES, (5,), chart) == ["stand"]
    five_cards = position("2 3 2 4 5", "T", "hit hit hit", **rules)
    assert moves(five_cards, INDICES, (5,), chart) == ["hit"]
