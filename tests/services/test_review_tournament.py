"""What review makes of a tournament: its decisions count, and its chips do not."""

import pytest

from bj_tui.services.highlights import load_highlights
from bj_tui.services.review import Review
from tests.support.context import new_context
from tests.support.friends import join
from tests.support.tables import perform, sit
from tests.support.tournaments import enter, play_to_the_end

MONEY = ("net", "wagered", "first_bets", "edge", "mistakes", "luck", "best_win", "peak_bankroll")


def review_of(table):
    saved = new_context().saves.find(table.view.session)._replace(player_id=table.view.player_id)
    review = Review(new_context(), table.settings, [saved])
    sum(review.grade_backlog())
    return review


@pytest.mark.parametrize(
    ("rounds", "move", "mistakes"), [(1, "surrender", 0), (1, "stand", 0), (2, "surrender", 1)]
)
def test_a_last_round_move_that_raises_the_chance_of_winning_is_no_mistake(rounds, move, mistakes):
    # With equal bets, 13 against a four and the other standing on 13, surrender wins 60% to 50%.
    ana, ben = join("Ana", "T T 4 3 3 T T", table_name="classic"), join("Ben")
    ana.propose_tournament(rounds), ben.propose_tournament()
    perform(ana, "100 deal"), perform(ben, "100 deal"), ana.poll()
    perform(ana, "stand"), ben.poll(), perform(ben, move)
    review = review_of(ben)
    totals = review.overview().totals
    assert (totals.decisions, totals.mistakes, totals.cost) == (1, mistakes, 0)
    _count, [listed] = review.listing("all", 0, 10)
    [step] = [step for step in review.replay(listed) if step.chosen]
    assert (bool(step.mistake), step.is_for_the_win) == (
        mistakes,
        (rounds, move) == (1, "surrender"),
    )
    assert review.timeline().points == [1000_00]
    assert load_highlights(new_context(), "friday", ben.view.player_id).last_rounds == ()


def test_the_stats_of_a_tournament_give_its_decisions_and_no_amount(cli):
    perform(enter(rounds=1, cards="2 T T T 9 3 K K K T"), "deal stand")  # on 5
    printed = cli("stats").out
    assert "1 tournament round, with 1 mistake.\nUnaided: 0 of 1 decisions right" in printed
    assert "$" not in printed


def test_chips_stay_out_of_the_money_in_stats_and_history(cli):
    perform(sit(cards="T 9 T 9"), "25 deal stand")
    before, history = cli("stats", "--all", "--json").last, cli("history", "--all", "--json").lines
    table = play_to_the_end(enter(rounds=5))
    after = cli("stats", "--all", "--json").last
    assert [after[f"{key}_cents"] for key in MONEY] == [before[f"{key}_cents"] for key in MONEY]
    assert (after["rounds"], after["tournament_rounds"]) == (1, table.view.round)
    assert after["mistakes"] > before["mistakes"]
    assert cli("history", "--all", "--json").lines == history
    assert len(cli("history", "--json").lines) == table.view.round
