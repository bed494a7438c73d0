"""Early surrender, Charlie, original bets only and side bets, at the table."""

import pytest

from bj_tui.game.events import Kind
from bj_tui.game.hand import Outcome
from bj_tui.wording import side_bets
from tests.support.loop import Gate
from tests.support.pilot import at_table, run_async
from tests.support.tables import perform, resume, sit

EARLY = [("surrender", "early")]


@pytest.mark.parametrize(
    ("keys", "given_up"), [("y", [1, 1, 1]), ("o", [0, 0, 0]), ("r n r", [1, 0, 1])]
)
@run_async
async def test_early_surrender_for_all_spots_or_one_by_one(keys, given_up):
    async with at_table("T T T T 6 6 6 A", rules=EARLY) as player:
        await player.press(f"* enter {keys}")
        hands = player.view.position.hands
        assert [hand.outcome is Outcome.SURRENDER for hand in hands] == given_up
        assert [hand.net for hand in hands] == [-250 if each else -500 for each in given_up]


@run_async
async def test_surrender_is_asked_before_insurance_and_both_by_click():
    async with at_table("T A 6 7", rules=EARLY) as player:
        await player.press("enter")
        assert "Surrender now and keep $2.50?" in player.read("#prompt")
        assert "Hit" not in player.text
        await player.click_words("Play on")
        await player.click_words("No insurance")
        assert player.read("#prompt") == "16 against an ace."


@run_async
async def test_a_charlie_is_named():
    async with at_table("2 T 2 T 2 2 3 4", table="charlie") as player:
        assert "6 cards without a bust win" in player.read("#prompt")
        await player.press("enter h h h h")
        assert "15 Charlie +$5" in player.read("#seat-0")
        assert player.find("#prompt").saying.banner.text == "Charlie"


@run_async
async def test_a_soft_21_that_may_be_drawn_to_says_that_it_is_soft():
    async with at_table("A 7 4 T 6", table="charlie") as player:
        await player.press("enter h")
        assert player.read("#prompt") == "Soft 21 against a seven."
        assert "▶ 11/21" in player.read("#seat-0")


@run_async
async def test_a_blackjack_returns_what_was_added_to_the_original_bet():
    async with at_table("8 T 8 3 T 9 A", table="original-bets") as player:
        assert "Original bets only" in player.read("#prompt")
        await player.press("enter p d s")
        assert "Lose -$5 17 Returned" in player.read("#seat-0")
        assert "You lose $5. Extra bets returned: $10." in player.read("#prompt")


@run_async
async def test_a_side_bet_shows_its_price_first_and_its_result_at_once():
    async with at_table("8h 9d 8s 7c T", table="side-bets") as player:
        await player.click_words("Side bets")
        await player.press("left")
        assert "Any 20 4 to 1" in player.read("#pays")
        await player.press("left")
        # Of the other 311 cards, 5 win 25, 6 win 12, 12 win 6 and 288 lose: -19/311.
        assert player.read("#cost").startswith("House edge 6.11%")
        assert not player.view.side_bets
        await player.click("#chip_1")
        await player.press("j j 2 enter")
        assert "Deal $11" in player.read("#deal")
        await player.press("enter")
        assert "21+3 -$5 Perfect Pairs: Pair of mixed colours +$6" in player.read("#seat-0")
        assert player.read("#note").startswith("Perfect Pairs wins $6: Pair of mixed colours.")
        await player.press("s")
        assert "You win $6." in player.read("#prompt")
        await player.press("v 3 enter end")
        assert "Pair of mixed colours +$6" in player.read("#seat-0")
    assert resume().view.side_bets == {"21+3": 500, "perfect-pairs": 100}


@run_async
async def test_a_side_bet_that_is_too_large_changes_nothing_and_one_can_be_cleared():
    async with at_table(table="side-bets") as player:
        await player.press("j 2 1")
        assert "$6" in player.read("#error")
        assert player.view.side_bets == {"21+3": 500}
        await player.click("#clear")
        assert not player.view.side_bets
        await player.press("escape ?")
        assert "Straight flush, 40 to 1" in str(player.find("#side-bets").content)


@pytest.mark.parametrize(("keys", "staked"), [("j 1", {"21+3": 100}), ("j 1 escape", {})])
@run_async
async def test_a_chip_waits_for_the_edge_unless_the_dialog_is_closed(monkeypatch, keys, staked):
    gate, cost = Gate(), side_bets.side_bet_cost_in_money
    monkeypatch.setattr(
        side_bets, "side_bet_cost_in_money", lambda *bet: gate.wait() and cost(*bet)
    )
    async with at_table(table="side-bets") as player:
        await player.press(keys)
        assert not player.view.side_bets
        gate.open()
        await player.wait(1)
        assert player.app.is_running
        assert player.view.side_bets == staked


@run_async
async def test_a_table_without_side_bets_shows_none():
    async with at_table() as player:
        await player.press("j")
        assert not player.app.screen.query("SideBetBox")
        await player.press("?")
        assert not any(
            "Side bets" in str(each.content) for each in player.app.screen.query("Static")
        )


@run_async
async def test_a_click_on_a_side_bet_puts_a_chip_down_until_the_limit_and_then_clears_it():
    async with at_table(table="side-bets") as player:
        await player.press("2")
        staked = []
        for _ in range(3):
            await player.click("SideBetBox:even")
            staked.append(player.view.side_bets.get("perfect-pairs"))
        assert staked == [500, 1000, None]
        assert "6.11%" in player.read("#note")


@run_async
async def test_a_side_bet_at_long_odds_stops_the_deal_for_a_banner():
    perform(sit(cards="Qh 6c Qh 7c", table="side-bets"), "5").side_bet("lucky-ladies", 500)
    async with at_table(settings={"dealing_speed": "normal"}) as player:
        middle = player.find("#prompt")
        player.send("enter")
        await player.until(lambda: middle.saying.banner)
        await player.wait(1.5)
        assert (middle.saying.banner.text, player.app.screen.view.event.kind) == (
            "200:1",
            Kind.SIDE_BETS,
        )
