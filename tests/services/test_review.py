import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import replace
from random import Random
from statistics import correlation

import pytest

from bj_tui.game.position import Phase
from bj_tui.game.round import act, deal
from bj_tui.game.rules import Rules
from bj_tui.odds.side_bets import mean_and_variance
from bj_tui.services.grader import HANDS_CORRELATION
from bj_tui.services.review import Review, Reviews, costliest, merged
from bj_tui.wording.review import luck, parts
from tests.support.context import new_context, own_settings
from tests.support.games import new_game, seats
from tests.support.tables import change_settings, perform, random_step, resume, sit

# 10,6 against a ten off six decks, from tests/reference/hands.json.
STAND_16, SURRENDER = -0.5409544390, -0.5
CLASSIC_EDGE = 0.0008403814
# The counting tests all play one table, because each table's figures take seconds to derive.
GRIFFINS_RULES = (
    ("decks", 1),
    ("surrender", "none"),
    ("double_after_split", False),
    ("resplit_aces", False),
    ("hit_split_aces", False),
)


def reviewed(*names):
    context = new_context()
    review = Review(
        context,
        context.preferences.settings,
        [context.saves.find(name) for name in names or ["main"]],
    )
    sum(review.grade_backlog())
    return review


def paper_game():
    """A blackjack (+150), 16 stood against a ten (-100), and a hinted double that wins (+200)."""
    table = perform(sit(cards="A 7 K 9  T T 6 9  6 5 5 T 9 8"), "100 deal deal stand deal")
    table.record_hint(table.view.position)
    return perform(table, "double")


def test_a_game_worked_out_on_paper():
    paper_game()
    overview = reviewed().overview()
    totals = overview.totals
    assert (totals.rounds, totals.wins, totals.losses, totals.blackjacks) == (3, 2, 1, 1)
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
    assert (review.overview().totals.rounds, review.overview().totals.net) == (4, 26_000)
    assert review.timeline().points[-1] == 26_000


def test_a_decision_is_judged_by_the_standard_of_its_time():
    context = new_context()
    change_settings(context, standard="hi-lo", bet_ramp="1 1:4")
    # Nine low cards make a true count of +10, where 20 is the ramp's bet and insurance is right.
    table = sit(cards="2 3 4 5 6 2 3 4 5  T A 9 7", context=context, rules=GRIFFINS_RULES)
    perform(table, "deal hit hit stand")
    assert table.coaching.ramp_bet(table.view.position) == 2000
    before = reviewed().overview().totals.mistakes
    perform(table, "deal decline")
    change_settings(new_context(), standard="basic")
    perform(resume(), "stand")
    totals = reviewed().overview().totals
    assert (totals.mistakes - before, totals.bets_checked, totals.bets_off_ramp) == (1, 2, 1)


@pytest.mark.parametrize("content", [b"", b"not a database" * 100])
def test_a_damaged_cache_is_rebuilt(home, content):
    paper_game()
    expected = reviewed().overview()
    (home / "cache.db").write_bytes(content)
    assert reviewed().overview() == expected


@pytest.mark.parametrize(
    "change",
    [
        "tallies SET tally = replace(tally, '410', '411')",
        *(
            f"rounds SET {column} = {column} + 1 WHERE number = 3"
            for column in ("number", "bankroll", "rebuy", "net", "mistakes", "splits")
        ),
    ],
)
def test_a_changed_figure_in_the_cache_is_noticed(home, change):
    def findings():
        *_, found = Reviews(new_context(), own_settings()).findings("main")
        lists = [found.review.listing(only, 0, 9) for only in ("all", "mistakes", "splits")]
        return found[1:], lists

    paper_game()
    expected = findings()
    with closing(sqlite3.connect(home / "cache.db")) as database, database:
        assert database.execute(f"UPDATE {change}").rowcount == 1
    assert findings() == expected
    with closing(sqlite3.connect(home / "cache.db")) as database:
        assert database.execute("SELECT sum(net) FROM rounds").fetchone() == (25_000,)


def test_side_bets_have_their_share_of_the_edge_and_of_the_spread(cli):
    """Mixed eights pay 6 to 1 and are no poker hand with a king; then 10,9 loses both."""
    table = sit(cards="8s Kd 8h 9c  Ts 2d 9h Tc 6c", rules=[("side_bets", "all")])
    table.side_bet("perfect-pairs", 500)
    table.side_bet("21+3", 200)
    perform(table, "deal stand deal stand")
    stats = cli("stats", "--json").last
    assert stats["side_bets"] == [  # six-deck edges of 4.6210% and 6.1093%
        {"name": "21+3", "bet_cents": 400, "net_cents": -400, "edge_cents": -18},
        {"name": "perfect-pairs", "bet_cents": 1000, "net_cents": 2500, "edge_cents": -61},
    ]
    overview = reviewed().overview()
    assert stats["edge_cents"] == overview.table_edge - 18 - 61
    assert stats["edge_cents"] + stats["mistakes_cents"] + stats["luck_cents"] == 2100
    assert sum(part.cents for part in parts(overview)) == stats["net_cents"] == 2100
    assert "Perfect Pairs: $10 staked, result +$25, expected -$0.61." in cli("stats").out
    pairs = (5 * 25**2 + 6 * 12**2 + 12 * 6**2 + 288) / 311 - 0.061093**2  # by the second card
    assert overview.side_bets[1].variance == pytest.approx(2 * 500**2 * pairs)
    longer = replace(overview, totals=overview.totals._replace(rounds=30))
    variance = 2 * (1.14 * 500) ** 2 + sum(each.variance for each in overview.side_bets)
    assert longer.luck_deviations == pytest.approx(overview.luck / variance**0.5)


@pytest.mark.parametrize(
    ("name", "edge"), [("21+3", 4.6210), ("perfect-pairs", 6.1093), ("lucky-ladies", 17.6391)]
)
def test_a_side_bets_mean_is_its_six_deck_edge(name, edge):
    assert -100 * mean_and_variance(name, 6)[0] == pytest.approx(edge, abs=5e-5)


def test_early_surrender_is_graded_and_a_leak_counts_each_hand_once():
    """16 against a ten is played on and hit, which is wrong. Then 20 is played on and stood."""
    table = sit(cards="T T 6 9 T  T T T 9", rules=[("surrender", "early")])
    perform(table, "100 deal decline hit deal decline stand")
    review = reviewed()
    totals = review.overview().totals
    assert (totals.decisions, totals.mistakes) == (4, 1)
    assert totals.cost == pytest.approx(10_000 * (0.0777 * 1 + 0.9223 * 0.5347 - 0.5), abs=3)
    assert [(each.cell, each.decisions, each.mistakes) for each in merged(review.cells())] == [
        (("hard", "16", "T"), 2, 1),
        (("pair", "T", "T"), 1, 0),
    ]
    steps = review.replay(review.listing("mistakes", 0, 1)[1][0])
    assert [step.chosen for step in steps if step.chosen] == ["decline", "hit"]
    assert steps[0].mistake.advice.best == "surrender"


def test_a_charlie_is_a_win_and_a_returned_bet_a_push():
    perform(sit("five", "2 T 2 T 2 3 3", rules=[("charlie", 5)]), "deal hit hit hit")
    perform(sit("obo", "8 T 8 T T A", table="original-bets"), "deal split stand stand")
    review = reviewed("five", "obo")
    totals = review.overview().totals
    assert (totals.wins, totals.pushes, totals.losses, totals.net) == (1, 1, 1, 0)
    ends = [review.replay(each)[-1].view.position.net for each in review.listing("all", 0, 9)[1]]
    assert sorted(ends) == [-500, 500]


def test_two_hands_against_one_dealer_are_as_correlated_as_assumed():
    chart, game, results = new_context().strategy.chart(Rules()), new_game(bankroll=10**6), []
    for _ in range(4000):
        game = deal(game, seats(500, 500)).game
        while game.position.phase is not Phase.BETTING:
            game = act(game, chart.play(game.position)).game
        results.append([sum(h.net for h in game.position.hands if h.seat == s) for s in (0, 1)])
    assert correlation(*zip(*results, strict=True)) == pytest.approx(HANDS_CORRELATION, abs=0.04)
