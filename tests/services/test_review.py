from collections import Counter
from random import Random
from statistics import correlation

import pytest

from bj_tui.game.position import Phase
from bj_tui.game.round import act, deal
from bj_tui.game.rules import Rules
from bj_tui.services.casino import Casino
from bj_tui.services.grader import HANDS_CORRELATION
from bj_tui.services.review import Review, costliest
from bj_tui.wording.review import luck
from tests.support.games import new_game, seats
from tests.support.tables import change_settings, perform, random_step, resume, sit

# 10,6 against a ten off six decks, from tests/reference/hands.json.
STAND_16, SURRENDER = -0.5409544390, -0.5
CLASSIC_EDGE = 0.0008403814


def reviewed(*names):
    casino = Casino()
    review = Review(casino, [casino.saves.find(name) for name in names or ["main"]])
    sum(review.grade_backlog())
    return review


def paper_game():
    """A blackjack (+150), 16 stood against a ten (-100), and a hinted double that wins (+200)."""
    table = perform(sit(cards="A 7 K 9  T T 6 9  6 5 5 T 9 8"), "100 deal deal stand deal")
    table.note_hint(table.view.position)
    return perform(table, "double")


def test_a_game_worked_out_on_paper():
    paper_game()
    overview = reviewed().overview()
    totals = overview.totals
    assert (overview.rounds, totals.wins, totals.losses, totals.blackjacks) == (3, 2, 1, 1)
    assert (totals.net, totals.first_bets, totals.wagered) == (25_000, 30_000, 40_000)
    assert (totals.decisions, totals.mistakes, totals.hinted, totals.hinted_mistakes) == (
        2,
        1,
        1,
        0,
    )
    assert totals.cost == round(10_000 * (SURRENDER - STAND_16)) == 410
    assert overview.edge == -round(30_000 * CLASSIC_EDGE) == -25
    assert overview.luck == 25_000 + 410 + 25
    assert "Too few" in luck(overview)


def test_leaks_history_and_replay_of_that_game():
    paper_game()
    review = reviewed()
    assert [(leak.cell, leak.cost) for leak in costliest(review.cells())] == [
        (("hard", "16", "T"), 410)
    ]
    assert review.timeline().points == [100_000, 115_000, 105_000, 125_000]
    numbers = {
        only: [listed.played.round.number for listed in review.listing(only, 0, 10)[1]]
        for only in ("all", "mistakes", "splits", "swings")
    }
    assert numbers == {"all": [3, 2, 1], "mistakes": [2], "splits": [], "swings": [3]}
    steps = review.replay(review.listing("mistakes", 0, 1)[1][0])
    assert steps[0].mistake.advice.best == "surrender"
    assert steps[0].view.position.hole_down
    assert steps[-1].view.position.net == -10_000


@pytest.mark.parametrize("computers", [0, 3])
def test_statistics_agree_with_the_ledger_under_random_play(computers):
    table, chance, seen = sit(buy_in=20_000, computers=computers), Random(5), Counter()
    while table.view.round < 120 or table.view.position.phase is not Phase.BETTING:
        seen["decisions"] += table.view.position.phase is not Phase.BETTING
        last = random_step(table, chance)[-1]
        if last.event and last.position.net is not None:
            for hand in last.position.own_hands:
                seen.update({hand.outcome: 1, "wagered": hand.bet + hand.insurance})
        if table.view.round == 50:
            reviewed()  # grading in two sittings must come to the same
    overview = reviewed().overview()
    totals = overview.totals
    assert totals.net == table.view.position.bankroll - 20_000 * (1 + overview.rebuys)
    assert overview.edge - totals.cost + overview.luck == totals.net
    assert (totals.decisions, totals.wagered) == (seen["decisions"], seen["wagered"])
    assert (totals.wins, totals.pushes) == (seen["win"] + seen["blackjack"], seen["push"])
    assert totals.losses == seen["lose"] + seen["bust"] + seen["surrender"]
    assert sum(record.cost for record in reviewed().cells()) == totals.cost
    assert len(reviewed().timeline().rebuys) == overview.rebuys > 0


def test_several_sessions_add_up():
    paper_game()
    perform(sit("other", "T T 9 8"), "10 deal stand")
    review = reviewed("main", "other")
    assert (review.overview().rounds, review.overview().totals.net) == (4, 26_000)
    assert review.timeline().points[-1] == 26_000


def test_a_decision_is_judged_by_the_standard_of_its_time():
    casino = Casino()
    change_settings(casino, standard="hi-lo", bet_ramp="1 1:4")
    # Nine low cards make a true count of +10, where 20 is the ramp's bet and insurance is right.
    table = sit(cards="2 3 4 5 6 2 3 4 5  T A 9 7", casino=casino, rules=[("decks", 1)])
    perform(table, "deal hit hit stand")
    assert table.ramp_bet(table.view.position) == 2000
    before = reviewed().overview().totals.mistakes
    perform(table, "deal decline")
    change_settings(Casino(), standard="basic")
    perform(resume(), "stand")
    totals = reviewed().overview().totals
    assert (totals.mistakes - before, totals.bets_checked, totals.bets_off_ramp) == (1, 2, 1)


@pytest.mark.parametrize("content", [b"", b"not a database" * 100])
def test_a_damaged_cache_is_rebuilt(home, content):
    paper_game()
    expected = reviewed().overview()
    (home / "cache.db").write_bytes(content)
    assert reviewed().overview() == expected


def test_two_hands_against_one_dealer_are_as_correlated_as_assumed():
    chart, game, results = Casino().strategy.chart(Rules()), new_game(bankroll=10**6), []
    for _ in range(4000):
        game = deal(game, seats(500, 500)).game
        while game.position.phase is not Phase.BETTING:
            game = act(game, chart.play(game.position)).game
        results.append([sum(h.net for h in game.position.hands if h.seat == s) for s in (0, 1)])
    assert correlation(*zip(*results, strict=True)) == pytest.approx(HANDS_CORRELATION, abs=0.04)
