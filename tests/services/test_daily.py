"""The daily challenge, records, and the summary that is printed on quitting."""

from datetime import UTC, datetime, timedelta

import pytest

from bj_tui.game.position import Action
from bj_tui.services.daily import Daily
from bj_tui.services.results import broken_records, visit_summary
from bj_tui.services.sessions import Sessions
from bj_tui.training.bests import Bests, RoundFigures
from bj_tui.wording.results import farewell
from tests.support.context import new_context, own_settings
from tests.support.daily import by_the_chart, hit_until_bust, play_daily, play_round
from tests.support.tables import perform, refusal_of, sit

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def on_day(clock):
    def move_to(days):
        clock.set(NOON + timedelta(days))

    move_to(0)
    return move_to


def last_choice(position):
    return position.actions[-1]


def play(choose, rounds=20, context=None):
    """Returns the table, and each round's first cards."""
    table, openings = Daily(context or new_context()).open(), []
    for _ in range(rounds):
        position = play_round(table, choose)
        assert position.active is not None
        openings.append((position.hands[0].cards, position.dealer[0]))
    return table, openings


def score(table):
    return Daily(new_context()).score(table.view.session)


def test_all_get_the_same_twenty_decisions_whatever_they_decide(tmp_path, on_day):
    openings = play(by_the_chart)[1]
    elsewhere = new_context(tmp_path / "elsewhere")
    assert play(last_choice, 7, elsewhere)[1] + play(last_choice, 13, elsewhere)[1] == openings
    assert len({(a.value, b.value, up.value) for (a, b), up in openings}) == 20
    on_day(1)
    assert play(by_the_chart, 3)[1] != openings[:3]


def test_the_bet_is_flat_there_is_no_coach_and_it_ends(cli):
    refused = cli("daily", "--json", input="bet 10 10\ndeal\nhint\ncount\n").lines
    codes = [line["error"] and line["error"]["code"] for line in refused]
    assert codes == [None, "not_in_daily", None, "not_in_daily", "not_in_daily"]
    assert "Daily challenge, 2026-03-01" in cli("--plain").out
    assert cli("--json").last["session"] == "main"
    end = cli("daily", "--json", input="decline\nstand\ndeal\n" * 20).last
    assert (end["round"], end["actions"], end["error"]["code"]) == (20, [], "daily_over")
    assert end["daily"]["share"].startswith(f"bj-tui 2026-03-01 {end['daily']['right']}/20 ")
    assert "Session main" in cli("--plain").out


def test_it_counts_once_and_keeps_a_streak(on_day):
    table = play(last_choice)[0]
    first = score(table)
    assert first.counted == 20 - len({miss.round for miss in first.misses}) < 20
    assert refusal_of(table.deal).reason == "daily_over"
    Sessions(new_context()).delete(table.view.session)
    again = score(play(by_the_chart)[0])
    assert (again.marks, again.counted, again.streak) == (["right"] * 20, first.counted, 1)
    on_day(1)
    play(by_the_chart)  # and the link drops before the score
    on_day(2)
    assert score(play(by_the_chart)[0]).streak == 3
    on_day(4)
    assert score(play(by_the_chart)[0]).streak == 1


def test_each_round_gets_its_mark_and_each_miss_its_place_in_the_replay():
    table, daily = play_daily(4, wrong=[2], looked_up=[3]), Daily(new_context())
    table.deal()
    assert daily.marks(table.view.session) == ["right", "wrong", "looked_up", "right"]
    assert daily.marks(table.view.session, after=2) == ["looked_up", "right"]
    while (position := table.view.position).active is not None:
        table.act(by_the_chart(position))
    while not table.view.is_over:
        play_round(table, hit_until_bust)
    misses = score(table).misses
    assert [(miss.round, bool(miss.mistake)) for miss in misses[:2]] == [(2, True), (3, False)]
    assert any(len(miss.advice.position.hand.cards) > 2 for miss in misses)  # a later step
    for miss in misses:
        steps, index = daily.replay(table.view.session, miss)
        assert (steps[index].view.round, steps[index].chosen) == (miss.round, miss.chosen)
        assert steps[index].view.position.hand == miss.advice.position.hand


def test_a_run_is_news_once_as_it_passes_the_record():
    bests, news = Bests(), []
    for decisions, slips in [(2, 0), (1, 1), (2, 0), (1, 0), (1, 0)]:
        before, bests = bests, bests.after([RoundFigures(0, 0, decisions, slips)])
        news.append(bests.broken_since(before))
    assert news == [{}, {}, {}, {"longest_run": 3}, {}]
    assert bests.longest_run == 4


def test_records_are_noticed_as_they_fall(cli):
    table = perform(
        sit(cards="9 9 9 9 " * 5 + "T T T T " * 5 + "A 7 K 7 T T T T"), "deal stand " * 10
    )
    perform(table, "20 deal")
    assert broken_records(new_context(), own_settings(), "main") == {
        "best_win": 3000,
        "peak_bankroll": 103_000,
    }
    perform(table, "deal stand")
    assert broken_records(new_context(), own_settings(), "main") == {}
    stats = cli("stats", "--json").last
    assert (stats["best_win_cents"], stats["longest_run"]) == (3000, 6)  # the 9s were for splitting


def test_quitting_tells_of_this_sitting_alone():
    perform(sit(cards="T 6 T T 5 T 7 9 T T 6 T T 5"), "deal stand deal stand deal").act(Action.HIT)
    lines = farewell(visit_summary(new_context(), own_settings(), "main", since=1))
    assert lines[0].startswith("You played 2 rounds. Result: $0.")
    assert "1 of 2 decisions right" in lines[1]
    assert "Standing on 20 against a 6 was better" in lines[2]
    assert visit_summary(new_context(), own_settings(), "main", since=3) is None
