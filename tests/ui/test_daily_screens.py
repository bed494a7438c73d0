"""The daily challenge in the app: its marks, its result, and the change of day."""

from datetime import date, datetime, timedelta, timezone

from bj_tui.keymap import DEFAULT_KEYS
from bj_tui.services.daily import Daily
from bj_tui.services.grader import Grader
from bj_tui.wording.play import action_name
from tests.support.context import new_context
from tests.support.daily import by_the_chart, play_daily
from tests.support.pilot import at_table, run_async

PHONE = (40, 18)
LOS_ANGELES = timezone(timedelta(hours=-8))


async def play_out_the_round(player):
    while (position := player.view.position).active is not None:
        await player.press(DEFAULT_KEYS[by_the_chart(position)][0])


@run_async
async def test_from_the_lobby_through_the_last_round_to_the_score_and_back():
    play_daily(19, wrong=[2], looked_up=[4])
    async with at_table(settings={"coach": True}) as player:
        await player.open("daily")
        await player.see("● ✗ ● ? " + "● " * 15 + "○")
        assert [circle.id for circle in player.app.screen.query("BettingCircle")] == ["circle-1"]
        await player.press("enter a")
        assert player.read("#note") == "The daily challenge has no hints."
        assert player.read("#marks").endswith("● ◆")
        assert "Coach" not in player.text
        assert not new_context().saves.latest().state.player.hinted
        await play_out_the_round(player)
        await player.see("● ✗ ● ? " + "● " * 15 + "●")
        await player.press("enter")
        await player.see("2 hands to remember")
        assert player.read("#top").endswith("Daily challenge 2 January Next in 3 h 30 min")
        assert "1 day in a row Best: 1" in player.read("#result")
        assert "29 Dec · · · · 18" in player.read("#result")  # 2 January is a Friday
        await player.wait(60)
        assert player.read("#next") == "Next in 3 h 29 min"
        await player.press("c")
        assert player.app.clipboard == "bj-tui 2026-01-02 18/20 ●×●?" + "●" * 16
        await player.press("enter")
        assert player.view.session == "main"
        assert "Coach" in player.text


@run_async
async def test_by_thumb_a_miss_is_explained_and_exactly_the_misses_are_drilled():
    session = play_daily(wrong=[3, 10]).view.session
    missed = [miss.advice.position for miss in Daily(new_context()).score(session).misses]
    async with at_table(size=PHONE, name=session) as player:
        await player.see("2 hands to remember")
        assert f"{action_name(by_the_chart(missed[0]))} Round 3" in player.read("MissRow")
        await player.click_words("Round 10")
        await player.see("✗ Splitting twos against a 7")
        assert "Round 10" in player.read("#title")
        await player.click_words("Back")
        await player.click("#drill")
        asked = []
        while question := player.app.screen.question:
            asked.append(question.position)
            await player.click(f"#{by_the_chart(question.position)}")
        assert asked in (missed, missed[::-1])
        await player.see("2 of 2 right")
        await player.click_words("Back")
        await player.click("#done")
        assert player.view.session == "main"


@run_async
async def test_yesterdays_is_finished_first_and_leads_to_todays(clock):
    clock.zone = LOS_ANGELES
    clock.set(datetime(2026, 1, 4, 23, 58, tzinfo=LOS_ANGELES))
    play_daily(19).deal()
    clock.run(180)
    async with at_table() as player:
        await player.press("m")
        assert "Finish yesterday's" in player.read("#to-daily")
        await player.click("#to-daily")
        assert player.read("#note").startswith("This is yesterday's challenge.")
        await play_out_the_round(player)
        await player.press("enter")
        await player.see("Perfect!")
        assert player.read("#top").endswith("4 January Today's is waiting")
        await player.press("t enter")  # there is nothing to drill
        assert (player.view.day, player.read("#marks")) == (date(2026, 1, 5), " ".join("○" * 20))
        assert "yesterday" not in player.text


@run_async
async def test_a_finished_challenge_opens_on_its_score_and_is_graded_once(monkeypatch):
    session, graded, mistakes = play_daily().view.session, [], Grader.mistakes

    def counted(grader, round):
        graded.append(round.number)
        return mistakes(grader, round)

    monkeypatch.setattr(Grader, "mistakes", counted)
    async with at_table(name=session) as player:
        await player.see("Perfect!")
    assert graded == list(range(1, 21))


@run_async
async def test_at_midnight_the_score_offers_the_next_and_no_title_shows_an_internal_name(clock):
    session = play_daily(wrong=[1]).view.session
    async with at_table(name=session) as player:
        await player.see("Done")
        for keys, title in [
            ("v", "Review Challenge of 2 January"),
            ("down enter", "Challenge of 2 January"),
        ]:
            await player.press(keys)
            assert player.read("#title").endswith(title)
            await player.press("escape")
        clock.jump(4 * 3600)
        await player.click_words("Play today's")
        assert player.view.day == date(2026, 1, 3)
        await player.press("t")
        assert "Train Daily challenge" in player.read("#title")
