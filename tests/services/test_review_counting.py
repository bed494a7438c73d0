"""Did counting pay? And rounds that were only watched."""

import csv
from collections import defaultdict
from functools import cache

import numpy as np
import pytest

from bj_tui.game.cards import full_counts, parse_cards, without
from bj_tui.game.rules import NAMED_TABLES, Rules
from bj_tui.services.expectation import timing_gain
from bj_tui.services.results import broken_records, visit_summary
from bj_tui.services.review import CountingGains, Overview, Reviews, costliest
from bj_tui.training import removal
from bj_tui.training.bests import Bests
from bj_tui.training.counting import HI_LO
from bj_tui.training.exposure import exposure
from bj_tui.training.removal import edge_by_chart
from bj_tui.training.tallies import Totals
from bj_tui.wording.results import farewell
from bj_tui.wording.review import details, parts, remarks
from tests.services.test_review import GRIFFINS_RULES, reviewed
from tests.support.context import new_context, own_settings
from tests.support.tables import change_settings, perform, sit

# Peter Griffin's effects of removal for one deck, in percent: A, 2 to 9, T.
GRIFFIN = (-0.61, 0.38, 0.44, 0.55, 0.69, 0.46, 0.28, 0.00, -0.18, -0.51)
ONE_DECK = Rules(**dict(GRIFFINS_RULES))
RICH_AFTER = "2 3 4 5 6 2 3 4 5"  # one round of nine low cards, with two hits


def counter(cards, ramp="1 1:4"):
    context = new_context()
    change_settings(context, standard="hi-lo", bet_ramp=ramp)
    return sit(cards=cards, context=context, rules=GRIFFINS_RULES)


@cache
def rich_edge():
    return edge_by_chart(ONE_DECK, without(full_counts(1), parse_cards(RICH_AFTER)))


def test_effects_of_removal_are_griffins():
    effects = [-100 * worth / 51 for worth in removal.worth_of_traits(ONE_DECK)[:10]]
    assert effects == pytest.approx(GRIFFIN, abs=0.04)


def test_the_estimated_edge_at_each_count_is_the_simulators():
    """Its percentages are from 240 million rounds by the chart, with errors of 0.12 at most."""
    simulated = {-5: -2.87, -3: -1.62, 0: -0.19, 2: 0.85, 4: 1.66, 6: 2.43, 7: 3.07}
    rules, cache = NAMED_TABLES["vegas-strip"].but(surrender="none"), new_context().cache
    chance, shoes = np.random.default_rng(1), defaultdict(list)
    for left in range(79, 313):
        sample = chance.multivariate_hypergeometric(full_counts(6), left, size=150)
        for shoe, count in zip(sample.tolist(), -(sample @ HI_LO.tags) * 52 // left, strict=True):
            if count in simulated:
                shoes[count].append(exposure(1, shoe, 6))
    house_edge = new_context().strategy.chart(rules).house_edge
    estimated = {
        count: 100 * (timing_gain(cache, rules, np.mean(shoes[count], axis=0)) - house_edge)
        for count in simulated
    }
    assert estimated == pytest.approx(simulated, abs=0.25)


def test_a_raised_bet_on_a_rich_deck_is_not_put_down_to_luck(cli):
    table = perform(counter(f"{RICH_AFTER} T T 9 8"), "deal hit hit stand 100 deal stand")
    stats, overview = cli("stats", "--json").last, reviewed().overview()
    gain = rich_edge() - edge_by_chart(ONE_DECK, full_counts(1))
    assert stats["counting_cents"] == pytest.approx(10_000 * gain, rel=0.06)
    assert stats["off_ramp_cents"] == pytest.approx(8_000 * gain, rel=0.06)  # the ramp said $20
    assert stats["edge_cents"] + stats["mistakes_cents"] + stats["luck_cents"] == stats["net_cents"]
    shown = {part.label: part.cents for part in parts(overview)}
    assert sum(shown.values()) == stats["net_cents"] == table.view.result
    assert shown["Timing your bets"] == pytest.approx(stats["counting_cents"], rel=0.1)


@pytest.mark.parametrize(
    ("cents", "said"),
    [(61_66, "about $60"), (-147_20, "about -$150"), (4_38, "about $4"), (0, "$0")],
)
def test_the_timing_of_bets_is_shown_as_the_estimate_that_it_is(cents, said):
    overview = Overview(Totals(net=500), 0, [], CountingGains(cents, 0, 0), 0, Bests())
    figures = {part.label: part.figure for part in parts(overview)}
    assert figures["Timing your bets"] == said
    assert sum(part.cents for part in parts(overview)) == 500


def test_review_shows_a_counters_rounds_before_it_values_their_counting(monkeypatch):
    perform(counter(f"{RICH_AFTER} T T 9 8"), "deal hit hit stand 100 deal stand")
    derived, derive = [], removal.worth_of_traits
    monkeypatch.setattr(
        removal, "worth_of_traits", lambda rules: derived.append(1) or derive(rules)
    )

    def shown():
        findings = filter(None, Reviews(new_context(), own_settings()).findings("main"))
        return [
            (each.overview.totals.rounds, bool(each.overview.counting), len(derived))
            for each in findings
        ]

    assert shown() == [(2, False, 0), (2, True, 1)]
    assert shown() == [(2, True, 1)]


def test_a_bet_below_the_ramp_has_a_cost(cli):
    perform(counter(f"{RICH_AFTER} T T 9 8"), "deal hit hit stand deal stand")
    cost = -cli("stats", "--json").last["off_ramp_cents"]
    assert cost == pytest.approx(1500 * rich_edge(), rel=0.06)  # $5, where the ramp said $20
    assert f"lost you about $0.{round(cost, -1)}, on average." in cli("stats").out


@pytest.mark.parametrize("answer", ["insure", "decline"])
def test_an_index_play_earns_what_it_gains_over_the_chart_and_missing_it_is_a_mistake(cli, answer):
    """15 tens among the 40 cards unseen: insurance makes 12.5% of its $10."""
    table = perform(counter(f"{RICH_AFTER} T A 9 7"), "deal hit hit stand")
    before = cli("stats", "--json").last
    perform(table, f"20 deal {answer} stand")
    after = cli("stats", "--json").last
    assert after["index_plays_cents"] - before["index_plays_cents"] == pytest.approx(125, abs=1)
    assert before["mistakes_cents"] - after["mistakes_cents"] == (answer == "decline") * 125


@pytest.mark.parametrize(("answer", "credited"), [("insure", 125), ("decline", 0)])
def test_the_screen_credits_only_the_index_plays_that_were_made(answer, credited):
    def shown():
        return defaultdict(int, (part[:2] for part in parts(reviewed().overview())))

    table = perform(counter(f"{RICH_AFTER} T A 9 7"), "deal hit hit stand")
    before = shown()
    perform(table, f"20 deal {answer} stand")
    assert shown()["Index plays"] - before["Index plays"] == pytest.approx(credited, abs=1)
    assert shown()["Your mistakes"] == pytest.approx(before["Your mistakes"], abs=1)
    said = " ".join(details(reviewed().overview()))
    assert ("you missed would have earned about $1.30 more" in said) == (not credited)


@pytest.mark.parametrize(("dollars", "is_off"), [(5, False), (20, False), (10, True)])
def test_a_bet_by_decks_judged_to_a_half_is_on_the_ramp(cli, dollars, is_off):
    """+9 with 43 cards left is 10.9, but 9 for someone who takes them for one deck."""
    table = perform(counter(f"{RICH_AFTER} T T 9 8", "1 10:4"), "deal hit hit stand")
    table.change_settings({"coach": True})
    missed = table.coaching.missed_bet(table.view.position, [dollars * 100])
    assert missed == (20_00 if is_off else None)
    perform(table, f"{dollars} deal stand")
    stats = cli("stats", "--json").last
    assert (stats["bets_off_ramp"], stats["off_ramp_cents"] < 0) == (is_off, is_off)


def test_history_marks_and_filters_bets_off_the_ramp_and_failed_checks(cli):
    table = perform(counter("T J 9 8 " * 4, "1"), "deal stand 10 deal stand 5")
    for answer in (-4, 3):  # each round takes 2 off the count
        table.record_check(table.coaching.check_count("running", answer, table.view.position))
        perform(table, "deal stand")
    count, listed = reviewed().listing("counting", 0, 9)
    marks = {each.played.round.number: remarks(*each) for each in listed}
    assert (count, marks) == (2, {4: ["✗ count check"], 2: ["✗ off ramp"]})
    assert cli("history").out.count("✗") == 2


def test_checks_count_whether_or_not_a_round_has_followed(cli):
    table = perform(counter(f"{RICH_AFTER} T T 9 8"), "deal hit hit stand")

    def answer(asked, count):
        table.record_check(table.coaching.check_count(asked, count, table.view.position))

    answer("running", 9)
    answer("true", 10)  # it is 10.9
    perform(table, "deal stand")
    answer("running", 0)
    said = "Count checks right: running 1 of 2, true 1 of 1."
    assert said in cli("stats").out
    assert said in farewell(visit_summary(new_context(), own_settings(), "main", since=0))


def test_history_gives_the_bet_and_the_count_that_was_gone_by(cli):
    table = perform(counter(f"{RICH_AFTER} T T 9 8 7 7 T T"), "deal hit hit stand 20 deal stand")
    table.change_settings({"standard": "count", "count_system": "ko"})
    perform(table, "deal stand")
    text = cli("history", "--csv").out
    assert text.startswith(
        "session,round,ended_at,hands,dealer,actions,outcomes,"
        "wagered_cents,net_cents,bankroll_cents,rebuy_cents,"
    )
    keys = ("bet_cents", "count_system", "running_count", "true_count")
    assert [[row[key] for key in keys] for row in csv.DictReader(text.splitlines())] == [
        ["500", "hi-lo", "0", "0.0"],
        ["2000", "hi-lo", "9", "10.88"],
        ["2000", "ko", "7", ""],
    ]
    assert [line["true_count"] for line in cli("history", "--json").lines] == [0, 10.88, None]
    assert "bet $20 at Hi-Lo +10.8" in cli("history").out


def test_someone_who_does_not_count_is_told_nothing_of_it(cli, monkeypatch):
    perform(sit(cards=f"{RICH_AFTER} T T 9 8"), "deal hit hit stand 100 deal stand")
    with monkeypatch.context() as patch:
        patch.setattr(removal, "worth_of_traits", lambda _rules: pytest.fail("It would be slow."))
        said = cli("stats").out + cli("history").out
    assert [word for word in ("Timing", "ramp", "Hi-Lo", "Count") if word in said] == []
    assert cli("stats", "--json").last["counting_cents"] > 0  # a bot may count for itself


def test_watched_rounds_are_in_history_and_are_no_bets(cli):
    table = perform(counter("J J J 9  Q 9 Q Q  T T 9 8"), "watch watch")
    assert farewell(visit_summary(new_context(), own_settings(), "main", since=0)) == [
        "You watched 2 rounds. Your game is saved."
    ]
    assert "Rounds watched" in cli("stats").out
    perform(table, "deal stand")
    stats, review = cli("stats", "--json").last, reviewed()
    keys = ("rounds", "rounds_watched", "hands", "decisions", "bets_checked", "first_bets_cents")
    assert [stats[key] for key in keys] == [1, 2, 1, 1, 1, 500]
    assert review.timeline().points == [100_000, 100_000, 100_000, 100_500]
    assert review.listing("swings", 0, 9)[0] == 0
    first = cli("history", "--json").lines[0]
    assert (first["hands"], first["actions"], first["bet_cents"]) == ([], [], 0)
    assert "watched" in cli("history").out.splitlines()[0]
    steps = review.replay(review.listing("all", 0, 9)[1][-1])
    assert steps[-1].view.position.is_watched
    assert not any(step.chosen for step in steps)


def test_watching_does_not_bring_the_first_records_nearer():
    table = perform(sit(cards="T J Q K " * 11 + "A 7 K 7"), "watch " * 11)
    assert perform(table, "deal").view.result > 0
    assert broken_records(new_context(), own_settings(), "main") == {}


def test_a_move_that_the_real_cards_favour_is_off_the_index_and_no_mistake():
    """With the 7s, 8s and 9s gone the count is negative, yet 15 of the 37 cards left are tens."""
    table = counter("7 8 8 9  7 8 9 9  7 8 7 9  T A 2 6")
    perform(table, "deal stand " * 3 + "deal insure")
    perform(table, "stand")
    review = reviewed()
    step = review.replay(review.listing("all", 0, 1)[1][0])[0]
    assert (step.mistake, step.off_index.action, step.counted_by) == (None, "insure", "hi-lo")
    assert None not in [record.cell for record in costliest(review.cells())]
