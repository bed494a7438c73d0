import asyncio
import threading

import pytest

from bj_tui.services.casino import Casino
from bj_tui.training.grading import Judge
from bj_tui.ui.keys import RepeatGuard
from tests.support.pilot import at_table, run_async
from tests.support.tables import resume

SPLIT = "8 6 8 T 3 T 9 7"  # split, double to 21, stand on 17; the dealer busts


@run_async
async def test_a_split_and_a_double_by_key():
    async with at_table(SPLIT) as player:
        await player.press("3 minus enter P d")
        assert "Hand 2 of 2: 17 against a six." in player.text
        assert "21 doubled" in player.text
        await player.press("s")
        assert "+$50" in player.text
        assert "You win $75." in player.text
        assert "Bankroll $1,075" in player.text


@run_async
async def test_the_same_by_click():
    async with at_table(SPLIT) as player:
        for label in ("Clear", "$25", "More", "Less", "Deal $25", "Split", "Double", "Stand"):
            await player.click(label)
        assert player.view.position.net == 7500


@run_async
async def test_insurance_is_shown_apart():
    async with at_table("T A 9 7") as player:
        await player.press("2 enter")
        await player.click("I Insure")
        assert "the insurance is lost" in player.text
        await player.press("s")
        assert all(part in player.text for part in ("Insurance -$5", "+$10", "You win $5."))


@run_async
async def test_an_illegal_move_says_why_and_enter_never_plays():
    async with at_table("T 9 6 T") as player:
        await player.press("enter")
        before = player.view
        await player.click("Split")
        assert "two cards of equal value" in player.text
        await player.press("enter space 3")
        assert "Finish this round first." in player.text
        assert player.view == before


@run_async
async def test_the_last_round_stays_until_the_player_bets():
    async with at_table("T 9 T T") as player:
        await player.press("enter s")
        assert "Dealer 19" in player.text
        await player.press("up")
        assert "Dealer 19" not in player.text
        assert "▶ $10 ◀" in player.text


@run_async
async def test_three_spots_and_a_typed_bet():
    async with at_table() as player:
        await player.press("left b 2 full_stop 5 enter")
        assert "“2.5” is not an amount" in player.text
        await player.press("backspace backspace space 5 enter")
        assert "“2 5” is not an amount" in player.text
        await player.press("backspace backspace")
        await player.click(" 7 ")
        await player.click("OK")
        await player.pilot.click(offset=(66, 10))
        await player.settle()
        assert resume().view.circles == (2700, 500, 500)


@run_async
async def test_when_broke_enter_offers_the_rebuy():
    async with at_table("T T 7 9", buy_in=500) as player:
        await player.press("enter s enter")
        assert "Buy in again for $5?" in player.text
        await player.press("enter")
        assert (player.view.position.bankroll, player.view.round) == (500, 1)


@run_async
async def test_cards_land_one_at_a_time_and_a_key_only_finishes_the_dealing():
    async with at_table("2s 3s 4s 5s", settings={"dealing_speed": "slow"}) as player:
        screen, shown = player.app.screen, []
        screen.watch(screen, "scene", lambda scene: shown.append(scene.view.position), init=False)
        await player.press("enter")
        await player.see("6 against a three")
        counts = [len(p.hands[0].cards) + len(p.dealer) + p.hole_down for p in shown if p.hands]
        assert list(dict.fromkeys(counts)) == [0, 1, 2, 3, 4]
        await player.press("s")
        assert screen.scene.dealing
        await player.press("enter")
        assert (screen.scene.dealing, player.view.round) == (False, 1)


@run_async
async def test_a_doubled_key_does_not_spill_into_the_next_hand():
    async with at_table("8 6 8 T T 2 3", pause=60) as player:
        await player.press("enter p s s s")
        assert player.view.position.active == 1
        await player.press("h")
        assert player.view.position.hand.total.points == 13


def test_a_slow_double_click_is_ignored_but_a_click_elsewhere_is_not():
    for second, admitted in (("click 70 21", False), ("click 10 21", True)):
        guard = RepeatGuard()
        guard.admits("click 70 21", 0)
        guard.block()
        assert guard.admits(second, 0.4) is admitted


def test_a_held_key_is_ignored_until_it_pauses():
    guard = RepeatGuard()
    assert guard.admits("s", 0)
    guard.block()
    assert not any(guard.admits("s", tenth / 10) for tenth in range(1, 20))
    assert guard.admits("s", 2.2)


@run_async
async def test_a_move_applies_only_to_a_decision_that_has_been_painted():
    async with at_table("2 9 3 T 2 2 2") as player:
        await player.press("enter")
        for _ in range(3):
            player.app.screen.receive("hit", "h", asyncio.get_running_loop().time())
        assert len(player.view.position.hand.cards) == 3


@run_async
async def test_resizing_loses_nothing_and_too_small_says_so():
    async with at_table("T 9 6 T") as player:
        await player.press("enter")
        before = player.text
        await player.pilot.resize_terminal(60, 15)
        await player.see("60 by 15")
        await player.press("h")
        await player.pilot.resize_terminal(80, 24)
        await player.see("16 against a nine")
        assert player.text == before


@run_async
async def test_keys_can_be_remapped_and_ctrl_c_still_quits(home):
    home.mkdir()
    (home / "config.toml").write_text("[keys]\nhit = 'j'\nquit = 'x'")
    async with at_table("2 9 3 T 4") as player:
        await player.press("enter h q j")
        assert ("J Hit" in player.text, player.view.position.hand.total.points) == (True, 9)
        await player.pilot.press("ctrl+c")
    assert player.app.return_code == 0


@run_async
async def test_the_coach_advises_corrects_and_is_remembered():
    async with at_table("T T 6 9 T T T 8") as player:
        await player.press("4 minus enter")
        assert "best" not in player.text
        await player.press("c")
        await player.see("best -0.50")
        await player.press("s")
        await player.see("Surrender was right, not Stand. Cost: $4.10.")
        await player.press("enter")
        assert "Surrender was right" in player.text  # it blocks nothing, and stays to be read
    casino = Casino()
    assert casino.settings.coach
    assert next(casino.saves.history(casino.saves.find("main"))).moves[0].hinted


@run_async
async def test_a_key_never_waits_for_the_coach_and_late_advice_is_dropped(monkeypatch):
    gates, advise = threading.Semaphore(0), Judge.advise
    monkeypatch.setattr(Judge, "advise", lambda *args: gates.acquire(timeout=20) and advise(*args))
    async with at_table("2 T 3 9 T") as player:
        await player.press("enter c h")
        assert "15 against a ten" in player.text
        gates.release()
        await player.settle()
        assert "best" not in player.text
        gates.release()
        await player.see("best -0.50")
        assert player.app.screen.scene.advice.position == player.view.position


@run_async
async def test_a_coach_that_only_corrects_gives_no_advice():
    async with at_table("T T 6 9", settings={"coach": True, "coach_mode": "correction"}) as player:
        await player.press("enter")
        await player.odds_done()
        assert "best" not in player.text
        await player.press("s")
        await player.see("Surrender was right")


@run_async
async def test_the_count_leaves_out_the_hole_card_until_it_is_shown():
    async with at_table("T T T 5 2") as player:
        await player.press("k enter")
        assert "Running -3" in player.text
        await player.press("s")
        assert "Running -1" in player.text


@pytest.mark.parametrize(("keys", "verdict"), [("minus 4", "Right!"), ("2", "Not quite.")])
@run_async
async def test_a_spot_check_answers_at_once(keys, verdict):
    async with at_table("T T T T", settings={"count_checks": True}) as player:  # its first is due
        await player.press(f"enter s enter {keys} enter")
        assert verdict in player.text
        assert "The running count is -4." in player.text


@run_async
async def test_a_bet_off_the_ramp_is_pointed_out():
    async with at_table("T T 9 8", settings={"coach": True, "standard": "hi-lo"}) as player:
        assert "Your ramp calls for $5." in player.text
        await player.press("3 enter")
        assert "Your ramp called for a bet of $5." in player.text
