"""Which day's challenge is dealt, and what makes a streak, in several time zones."""

import shutil
import time
from datetime import UTC, date, datetime, timedelta, timezone
from pathlib import Path

import pytest

from bj_tui.clock import Clock
from bj_tui.services.daily import Daily, Today
from bj_tui.services.sessions import Sessions
from bj_tui.services.streaks import Streaks
from bj_tui.wording.numbers import hours_and_minutes
from tests.support.context import new_context
from tests.support.daily import play_daily

LOS_ANGELES, TOKYO = timezone(timedelta(hours=-8)), timezone(timedelta(hours=9))  # in winter
HOUR = 3600
WHOLE_GAME = "decline\nstand\ndeal\n" * 21
RELEASE_2 = Path(__file__).parents[1] / "formats" / "2-dailies"
"""Release 2 played and scored the challenges of 1, 2 and 3 January 2026, each at 23:00 UTC."""


@pytest.fixture
def at(clock):
    def set_local_time(day, hour, minute=0, zone=None):
        clock.zone = zone or clock.zone
        clock.set(datetime(2026, 1, day, hour, minute, tzinfo=clock.zone))

    return set_local_time


def today():
    return Daily(new_context()).today()


def finish():
    return Daily(new_context()).score(play_daily().view.session)


def test_the_local_date_picks_the_shoe(cli, at):
    results = []
    for day, hour in [(4, 9), (5, 17), (6, 9)]:  # the last two have the same date in UTC
        at(day, hour, zone=LOS_ANGELES)
        results.append(cli("daily", "--json", input=WHOLE_GAME).last["daily"])
    assert [(each["day"], each["streak"], each["seconds_to_next"]) for each in results] == [
        ("2026-01-04", 1, 15 * HOUR),
        ("2026-01-05", 2, 7 * HOUR),
        ("2026-01-06", 3, 15 * HOUR),
    ]
    at(8, 18, 48)
    assert "The next challenge starts in 5 h 12 min." in cli("daily", input=WHOLE_GAME).out
    last = cli("daily", "--json").last["daily"]
    assert (last["streak"], last["best_streak"]) == (1, 3)


def test_yesterdays_is_finished_first_and_counts(cli, at):
    at(3, 12, zone=LOS_ANGELES)
    finish()
    at(4, 23, 58)
    play_daily(17).deal()
    at(5, 0, 1)
    assert today() == Today(17, None, 1, is_yesterdays=True)
    said = cli("daily", input=WHOLE_GAME).out
    assert "2026-01-04. Type help for the commands.\nThis is yesterday's challenge." in said
    assert "Streak: 2 days." in said
    assert "Today's challenge is waiting." in said
    assert today() == Today(0, None, 2)
    assert (finish().day, today().streak) == (date(2026, 1, 5), 3)


@pytest.mark.parametrize(
    ("is_dealt", "next_visit", "opened"), [(True, 5, 4), (False, 5, 5), (True, 6, 6)]
)
def test_only_a_challenge_that_was_begun_yesterday_comes_first(at, is_dealt, next_visit, opened):
    at(4, 22)
    table = play_daily(0)
    if is_dealt:
        table.deal()
    at(next_visit, 8)
    assert play_daily(0).view.day == date(2026, 1, opened)


def test_an_older_challenge_that_is_resumed_says_whose_it_is(cli, at):
    at(4, 22)
    play_daily(1)
    at(9, 8)
    assert "This is the challenge of 4 January. Today's is waiting." in cli().out


@pytest.mark.parametrize(
    ("zone", "day", "hour"),
    [(UTC, 4, 23), (TOKYO, 5, 8), (TOKYO, 4, 20), (LOS_ANGELES, 4, 15)],
    ids=["utc", "tokyo", "tokyo the same day", "los angeles"],
)
def test_a_streak_from_release_2_goes_on(home, at, zone, day, hour):
    """In Tokyo those three games were on the mornings of the 2nd, 3rd and 4th."""
    shutil.copytree(RELEASE_2, home)
    Sessions(new_context()).delete("daily-2026-01-02")  # which leaves only its score
    at(day, hour, zone=zone)
    assert today() == Today(0, None, 3)
    score = finish()
    assert (score.day.day, score.streak, score.best_streak) == (day, 4, 4)
    assert sorted(each.day for each in score.calendar) == [1, 2, 3, day]
    at(day + 1, hour)
    assert today().streak == 4


@pytest.mark.parametrize(("zone", "day"), [(UTC, 5), (LOS_ANGELES, 5), (TOKYO, 6)])
def test_a_day_that_was_really_missed_ends_a_streak_from_release_2(home, at, zone, day):
    shutil.copytree(RELEASE_2, home)
    at(day, 8, zone=zone)
    assert today().streak == 0


def test_a_day_that_was_played_early_is_not_dealt_again(home, at):
    shutil.copytree(RELEASE_2, home)
    at(2, 20, zone=LOS_ANGELES)  # which is the 3rd in UTC
    assert (today().streak, today().seconds_to_next, finish().streak) == (3, 28 * HOUR, 3)


def test_no_day_is_excused_for_a_player_who_began_with_local_dates(at):
    at(4, 8, zone=TOKYO)
    finish()
    at(6, 8)
    assert today().streak == 0


def test_the_best_streak_is_the_longest_run_of_days():
    played = {date(2026, 1, day) for day in (1, 2, 4, 5, 6, 9)}
    assert [Streaks(played, each).best for each in (None, date(2026, 1, 3))] == [3, 5]
    assert Streaks(set()).best == 0


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be changed here")
def test_the_real_clock_follows_the_systems_zone_through_a_change_of_hour(monkeypatch):
    clock, sunday = Clock(), date(2026, 3, 8)
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "PST8PDT,M3.2.0,M11.1.0")
        patch.setattr(clock, "time", datetime(2026, 3, 9, 6, 59, tzinfo=UTC).timestamp)
        time.tzset()
        day, start, end = clock.today(), *map(clock.start_of, (sunday, date(2026, 3, 9)))
    time.tzset()
    assert (day, end - start) == (sunday, 23 * HOUR)


@pytest.mark.parametrize(
    ("seconds", "words"), [(1, "1 min"), (3541, "1 h"), (3601, "1 h 1 min"), (24 * HOUR, "24 h")]
)
def test_a_wait_is_rounded_up_to_the_minute(seconds, words):
    assert hours_and_minutes(seconds) == words
