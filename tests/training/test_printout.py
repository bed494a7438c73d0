"""What a printed chart says about its rules, and what it leaves out."""

from bj_tui.game.position import Action
from bj_tui.game.rules import Rules
from bj_tui.odds.chart import Cell
from bj_tui.training.indices import IndexPlay
from bj_tui.training.printout import worth_printing
from bj_tui.wording.advice import printed_row_mark
from tests.support.games import chart_for


def labels(section, rules, plays=()):
    rows = worth_printing(chart_for(rules), plays).rows[section]
    return " ".join(printed_row_mark(section, row) for row in rows)


def test_rows_that_say_the_same_become_one():
    assert labels("hard", Rules()) == "5-8 9 10 11 12 13 14 15 16 17+"
    assert labels("soft", Rules()) == "A,2 A,3 A,4 A,5 A,6 A,7 A,8+"
    # If the dealer hits soft 17, hard 17 surrenders against an ace, and A,8 doubles against a 6.
    assert labels("hard", Rules(dealer_hits_soft_17=True)).endswith("16 17 18+")
    assert labels("soft", Rules(dealer_hits_soft_17=True)).endswith("A,7 A,8 A,9")


def test_an_index_keeps_its_row_unless_it_gains_next_to_nothing():
    plays = [
        IndexPlay(Cell("hard", "8", "6"), Action.DOUBLE, 2, 8e-5),
        IndexPlay(Cell("hard", "17", "A"), Action.SURRENDER, 2),  # the player's own
        IndexPlay(Cell("hard", "7", "5"), Action.DOUBLE, 10, 1e-6),
    ]
    assert worth_printing(chart_for(Rules()), plays).plays == tuple(plays[:2])
    assert labels("hard", Rules(), plays) == "5-7 8 9 10 11 12 13 14 15 16 17 18+"


def test_a_printed_chart_states_its_rules_and_the_words_for_split_aces(cli):
    printed = " ".join(cli("chart").out.split())
    assert "6 decks, shuffled once 75% is dealt." in printed
    assert "Split aces may be hit and resplit (to change that: --rule nhsa nrsa)." in printed
    assert "The chart assumes a full shoe" in printed


def test_json_keeps_the_indices_that_print_leaves_out(cli):
    plays = cli("chart", "--all-indices", "--json").last["indices"]
    printed = cli("chart", "--all-indices").out
    slight = sum(play["gain"] < 1e-5 for play in plays)
    assert f"{slight} more plays gain less than 0.10 each" in printed
    assert printed.count(" v ") == len(plays) - slight - 1  # insurance has no "v"
