"""The table screen among friends, who play through the service."""

import pytest

from bj_tui.refusal import Cause
from bj_tui.services.sessions import Sessions
from bj_tui.ui.destinations import DESTINATIONS
from bj_tui.ui.messages import SettingsChanged
from bj_tui.ui.widgets.arc import seat_players
from bj_tui.ui.widgets.others import others_in
from tests.support.context import new_context
from tests.support.friends import drop, join, stored
from tests.support.pilot import among_friends, at_table, run_async
from tests.support.tables import perform, sit


@run_async
async def test_a_round_with_a_friend_by_key_and_mouse():
    ana = join("[/]Ana", "Ts Th 6d 4c 8d Tc 5s 3s")
    async with among_friends("Ben") as player:
        assert "Rigged shoe" in player.lines[0]
        await player.click_words("Ready $5")
        assert "Waiting for [/]Ana to bet." in player.read("#prompt")
        perform(ana, "25 deal")
        await player.see("▶ [/]Ana")
        await player.press("s a")
        assert stored().round.moves == ()
        perform(ana, "hit")
        await player.see("[/]Ana hits.")
        assert "19 $25" in player.read("#players")
        perform(ana, "stand")
        await player.see("Your turn. 18 against a six.")
        await player.click("#stand")
        await player.see("$0 · 50% right")
        assert player.read("#players").endswith("You -$5 · 100% right")


@run_async
async def test_seats_follow_those_who_come_and_go():
    ana = join("Ana")
    async with among_friends("Ben") as player:
        cy = join("Cy")
        await player.see("Cy sits down.")
        perform(cy, "25 deal")
        await player.see("Cy bets $25.")
        assert player.read("#players") == "Ana $1,000 Bet $5 Cy ready $1,000 Bet $25"
        drop(cy)
        await player.see("Cy is away.")
        ana.give_up_seat()
        await player.see("Ana has left the table.")
        assert player.read("#players") == "Cy away $1,000"


@pytest.mark.parametrize(
    ("names", "me", "seats"),
    [("ABCDE", "C", "ABDE"), ("ABCDE", "A", "DEBC"), ("ABCDE", "E", "CDAB"), ("AB", "A", "..B.")],
)
def test_in_the_arc_the_player_sits_in_the_middle_and_the_order_goes_round(names, me, seats):
    tables = {name: join(name) for name in names}
    tables[me].sync()
    seated = seat_players(*others_in(tables[me].view, {}))
    assert "".join(each.name if each else "." for each in seated) == seats


@run_async
async def test_the_clock_shows_as_it_runs_low_and_the_house_is_named():
    ana = join("Ana", "Ts 9h 6d 9c 9d Tc")
    async with among_friends("Ben") as player:
        await player.press("enter")
        perform(ana, "deal")
        await player.see("▶ Ana")
        await player.settle()
        assert "left" not in player.read("#prompt")
        await player.see("Waiting for Ana to play. 7 seconds left.")
        await player.see("The house played for Ana")
        assert player.read("#players").startswith("Ana timed out")


@run_async
async def test_a_key_meant_for_a_hand_that_timed_out_does_not_play_the_next(clock):
    join("Ben", "8s 6d 8c Tc Ts 2c 9d").close()
    async with among_friends("Ben") as player:
        await player.press("enter p")
        playback = player.app.table_screen.playback
        async with playback.lock:  # as while another request is slow
            playback.poll()
            await player.press("h")
            clock.run(30)
        await player.settle()
        assert [hand.total.points for hand in player.view.position.hands] == [18, 10]
        assert "not played" in player.read("#note")


@run_async
async def test_a_guest_reaches_nothing_of_the_hosts(home, monkeypatch):
    sit("secret")
    join("Ana")
    async with among_friends("Ben", is_guest=True) as player:
        monkeypatch.setattr(player.app, "action_suspend_process", lambda: pytest.fail("suspended"))
        opened = set()
        for destination in DESTINATIONS.keys() - {"give_up_seat"}:
            await player.app.run_action(f"open('{destination}')")
            await player.settle()
            opened.add(type(player.app.screen).__name__.removesuffix("Screen"))
            assert "secret" not in player.text
            await player.app.run_action("table")
        assert opened == {
            *("Table", "Settings", "Chart", "Review", "Help", "Lobby", "TalkDialog", "Proposal"),
        }
        await player.press("ctrl+z c m")
        assert "Sessions" not in player.text
    assert stored().member(1).settings == {"coach": True}
    assert new_context().saves.names() == {"secret", "friday"}
    assert not (home / "config.toml").exists()


@run_async
async def test_the_menu_opens_a_shared_table_and_leaves_it():
    async with at_table() as player:
        await player.open("friends")
        await player.type("#player", "Ana")
        assert "bj-tui invite NAME KEY.pub --to friends" in player.text
        await player.click("#start")
        assert (player.view.session, player.view.me.name) == ("friends", "Ana")
        ben = join("Ben", table="friends")
        await player.see("Ben sits down.")
        await player.open("friends")
        await player.type("#player", "Ana")
        await player.click("#start")  # the same seat again, which must not end the game
        await player.open("sessions")
        await player.press("down enter")
        ben.sync()
        assert [each.is_present for each in ben.view.shared.players] == [False, True]
        assert (player.view.session, player.app.is_running) == ("main", True)


@run_async
async def test_giving_up_the_seat_quits():
    async with among_friends("Ben") as player:
        await player.open("give_up_seat")
        assert player.app.return_code == 0
    assert stored().seated == []


@run_async
async def test_a_removed_player_is_shown_the_door():
    async with among_friends("Ben") as player:
        Sessions(new_context()).hosting("friday").remove("Ben")
        await player.until(lambda: player.app.return_value)
    assert player.app.return_value.cause is Cause.REMOVED


@run_async
async def test_settings_chosen_at_a_shared_table_stay_there():
    perform(sit(cards="T 9 6 T"), "deal")
    async with among_friends("Ben") as player:
        player.app.post_message(SettingsChanged({"theme": "light"}))
        await player.press("c")
        await player.open("sessions")
        await player.press("down enter")
        assert (player.view.session, player.app.theme, player.read("#note")) == (
            "main",
            "felt",
            "Welcome back.",
        )
        await player.press("s")
        assert not new_context().saves.find("main").state.round.moves[0].hinted
        await player.open("sessions")
        await player.press("down enter")
        assert (player.view.me.name, player.app.theme) == ("Ben", "light")
    assert stored().names == ["Ben"]


@run_async
async def test_a_count_check_is_judged_on_the_cards_at_which_it_was_asked():
    ana = join("Ana", "T T T T K K 2 3 4 5")
    async with among_friends("Ben", settings={"count_checks": True}) as player:
        await player.press("enter")
        perform(ana, "deal stand")
        await player.see("Your turn")
        await player.press("s enter")
        assert "Count check" in player.text
        perform(ana, "deal")
        await player.until(lambda: player.view.round == 2)
        await player.press("- 6 enter")
        assert "Right! The running count is -6." in player.text


@run_async
async def test_the_chart_does_not_mark_a_friends_hand():
    ana = join("Ana", "Ts 9h 6d 9c 9d Tc")
    async with among_friends("Ben") as player:
        await player.press("enter")
        perform(ana, "deal")
        await player.see("▶ Ana")
        await player.press("g")
        assert "Hard" in player.text
        assert not {"▶", "◀"} & set(player.text)
