"""On the full screen: the turn's banner, idling, and the host's controls."""

import pytest

from bj_tui.ui.messages import SettingsChanged
from tests.support.friends import drop, join, miss_two_deals, stored
from tests.support.pilot import among_friends, run_async
from tests.support.tables import perform

CARDS = "Ts 9h 6d 9c 9d Tc"
TENS = "T J Q K " * 4


@pytest.mark.parametrize("keys", ["g", "j", "b", "ctrl+p", "shrink"])
@run_async
async def test_the_turn_and_its_clock_show_on_whatever_is_open(keys):
    ana = join("Ana", CARDS, table_name="side-bets", clock=20)
    async with among_friends("Ben") as player:
        await player.press("enter")
        await (player.resize(20, 6) if keys == "shrink" else player.press(keys))
        assert player.app.screen is not player.app.table_screen
        perform(ana, "deal stand")
        for seconds in (19, 3):
            clock = f"0:{seconds:02}" if keys == "shrink" else f"{seconds} seconds left."
            await player.see(f"Your turn. {clock}")
            assert "Your turn." in player.lines[0]
        await player.until(lambda: "Your turn" not in player.text)


@run_async
async def test_the_banner_follows_to_a_new_screen_and_language_and_leads_back():
    perform(join("Ben", CARDS, clock=0), "deal").close()
    async with among_friends("Ben") as player:
        await player.open("settings")
        assert player.lines[0].strip() == "Your turn."
        player.app.post_message(SettingsChanged({"language": "es"}))
        await player.settle()
        player.app.screen.show_message("a toast")
        await player.settle()
        assert [line.strip() for line in player.lines[:2]] == ["Te toca.", "a toast"]
        await player.click_at(3, 0)
        assert player.app.screen is player.app.table_screen


@run_async
async def test_the_banner_calls_to_a_tournament_and_to_bet_in_it():
    ana = join("Ana", seed=1)
    async with among_friends("Ben") as player:
        await player.press("g")
        ana.propose_tournament(5)
        await player.see("Join the tournament? 14 seconds left.")
        player.app.table.propose_tournament(5)
        await player.see("Your turn to bet. 29 seconds left.")
        player.app.table.deal()
        await player.until(lambda: "Your turn" not in player.text)


@run_async
async def test_an_idle_player_is_called_then_skipped_and_any_key_brings_them_back(clock):
    ana = join("Ana", TENS)
    async with among_friends("Ben") as player:
        await player.press("m")
        ana.deal()
        await player.see("Bet now to play. 14 seconds left.")
        await player.press("escape")
        miss_two_deals(ana, clock)
        await player.see("The table has stopped waiting for you. Press any key.")
        await player.press("f5")
        assert not stored().member(1).is_idle
        assert "stopped waiting" not in player.text


@run_async
async def test_idle_and_broke_friends_are_marked_and_have_no_chips_down(clock):
    ana, _cy = join("Ana", f"T T 6 T {TENS}", buy_in=20_00), join("Cy")
    di = join("Di")
    perform(ana, "20 deal")
    clock.run(15)
    ana.poll()
    perform(ana, "stand")
    miss_two_deals(di, clock)
    async with among_friends("Ben") as player:
        assert player.read("#players").startswith("Ana no chips $0 -$20")
        assert "Cy idle $20 Di" in player.read("#players")
        await player.press("enter")
        assert "Waiting for Di to bet." in player.read("#prompt")


@run_async
async def test_a_bet_in_mid_round_leaves_the_cards_on_show():
    _ana = perform(join("Ana", CARDS), "deal")
    async with among_friends("Ben") as player:
        await player.press("3")
        assert player.read("#note") == "Your bet for the next round is $25."
        assert "Dealer 9" in player.text


@run_async
async def test_the_host_sets_a_clock_removes_a_player_and_reads_how_to_invite():
    ana, cy = join("[/]Ana", CARDS, clock=0), join("Cy")
    async with among_friends("Ben") as player:
        await player.open("host")
        assert "bj-tui invite" in player.text
        await player.press("right")
        assert stored().setup.clock_seconds == 10
        drop(cy)
        await player.see("Cy  away")
        await player.press("down enter enter")  # Cancel has the focus
        assert stored().seated == [0, 1, 2]
        await player.click(".remove")
        await player.click("#accept")
        await player.until(lambda: "Ana" not in player.text)
        assert stored().seated == [1, 2]
    ana.close()
