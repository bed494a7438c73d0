import asyncio
import gc

import pytest

from bj_tui.refusal import Reason, Refusal
from bj_tui.storage.claim import Claim
from bj_tui.ui.widgets.middle import Banner
from tests.support.context import new_context
from tests.support.loop import Gate
from tests.support.pilot import at_table, run_async
from tests.support.tables import perform, resume, sit

SPLIT = "8 6 8 T 3 T 9 7"  # split, double to 21, stand on 17; the dealer busts


def moves_played():
    return new_context().saves.find("main").state.round.moves


@run_async
async def test_a_split_and_a_double_by_key():
    async with at_table(SPLIT) as player:
        await player.press("3 enter P d")
        assert player.read("#prompt") == "Hand 2 of 2: 17 against a six."
        assert "21 doubled $50" in player.read("#seat-0")
        await player.press("s")
        assert "21 Win +$50" in player.read("#seat-0")
        assert player.read("#prompt") == "Dealer busts with 23. You win $75."
        assert player.read("#bankroll") == "Bankroll $1,075 +$75"


@run_async
async def test_the_same_by_click():
    async with at_table(SPLIT) as player:
        for id in ("chip_25", "chip_1", "undo", "deal", "split", "double", "stand"):
            await player.click(f"#{id}")
        assert player.view.position.net == 7500


@run_async
async def test_tab_reaches_the_open_moves_and_the_focus_never_outlasts_the_hand():
    async with at_table("T 9 6 T T 9 6 T") as player:
        await player.press("enter tab tab")
        assert player.app.focused.id == "stand"
        await player.press("tab tab")
        assert player.app.focused.id == "surrender"  # past Split, which is not open
        await player.press("enter enter enter")
        assert (player.view.round, player.view.position.hand.total.points) == (2, 16)


@run_async
async def test_insurance_is_shown_apart():
    async with at_table("T A 9 7") as player:
        await player.press("2 enter")
        await player.click("#insure")
        assert "the insurance loses" in player.read("#note")
        await player.press("s")
        assert "Win +$10 Insurance -$5" in player.read("#seat-0")
        assert "You win $5." in player.read("#prompt")


@pytest.mark.parametrize(
    ("keys", "insured"),
    [("y", [1, 1, 1]), ("o", [0, 0, 0]), ("n y", [0, 1, 1]), ("i n i", [1, 0, 1])],
)
@run_async
async def test_insurance_for_all_spots_or_one_by_one(keys, insured):
    async with at_table("T T T A 9 9 9 7") as player:
        await player.press(f"* enter {keys}")
        position = player.view.position
        assert [hand.insurance // 250 for hand in position.hands] == insured
        assert (position.phase, position.active) == ("playing", 0)


@run_async
async def test_an_illegal_move_says_why_and_enter_never_plays():
    async with at_table("T 9 6 T") as player:
        await player.press("enter")
        before = player.view
        await player.click("#split")
        assert "two cards of equal value" in player.read("#note")
        await player.press("enter space 3")
        assert player.read("#note") == "Finish this round first."
        assert player.view == before


@run_async
async def test_the_result_stays_until_the_player_bets_even_after_one_key_too_many():
    async with at_table("T 9 T T") as player:
        await player.press("enter s s")
        assert player.read("#prompt") == "Dealer has 19. You win $5."
        await player.press("up")
        assert not player.find("#dealer").display
        assert "▶ $10 ◀" in player.read("#circle-1")


@run_async
async def test_coming_back_does_not_cheer_an_old_blackjack():
    async with at_table("A 9 K T") as player:
        await player.press("enter")
        assert player.find("#prompt").saying.banner == Banner("Blackjack", is_grand=True)
    async with at_table() as player:
        assert player.find("#prompt").saying.banner is None
        assert player.read("#prompt") == "You won $7.50 last hand."
        assert player.read("#note") == "Welcome back."


@pytest.mark.parametrize(
    ("cards", "bet", "banner"),
    [
        ("T 9 T T", "", Banner("+5", False)),
        ("T 9 T T", "4", Banner("+100", True)),
        ("T T 9 T", "4", None),
    ],
)
@run_async
async def test_the_result_is_shown_in_proportion(cards, bet, banner):
    async with at_table(cards) as player:
        await player.press(f"{bet} enter s")
        assert player.find("#prompt").saying.banner == banner


@run_async
async def test_cards_land_one_at_a_time_and_a_key_only_finishes_the_dealing():
    async with at_table("2s 3s 4s 5s", settings={"dealing_speed": "slow"}) as player:
        screen, shown = player.app.screen, []
        screen.watch(screen, "view", lambda view: shown.append(view.position), init=False)
        await player.press("enter")
        counts = [len(p.hands[0].cards) + len(p.dealer) + p.hole_down for p in shown if p.hands]
        assert list(dict.fromkeys(counts)) == [0, 1, 2, 3, 4]
        player.send("s")
        await player.until(lambda: screen.view.event)
        await player.press("enter")
        assert (screen.view.event, player.view.round) == (None, 1)


@run_async
async def test_the_bankroll_counts_up_to_its_new_figure():
    async with at_table("T 9 T T", settings={"dealing_speed": "fast"}) as player:
        await player.press("4 enter")
        bankroll, shown = player.find("#bankroll"), []
        bankroll.watch(bankroll, "choices", lambda choices: shown.append(choices[-1].plain))
        await player.press("s")
        await player.wait(1)
        assert {"$940", "$1,020"} < set(shown)
        assert shown[-1] == "$1,100"


@run_async
async def test_a_move_applies_only_to_a_decision_that_has_been_painted():
    async with at_table("2 9 3 T 2 2 2") as player:
        await player.press("enter")
        for key in "hsh":
            player.send(key)
        await player.settle()
        assert [move.action for move in moves_played()] == ["hit"]


@run_async
async def test_locked_saves_do_not_freeze_the_table(monkeypatch):
    async with at_table("2 9 3 T 2") as player:
        await player.press("enter")
        gate, save = Gate(), Claim.save
        monkeypatch.setattr(Claim, "save", lambda *both: gate.wait() and save(*both))
        player.send("h")
        await player.see("Saving…")
        player.send("k")
        await player.see("Hi-Lo")
        gate.open()
        await player.see("7 against a nine")


@run_async
async def test_the_spare_copy_follows_the_game_while_it_is_played(home):
    async with at_table("T 9 6 T") as player:
        await player.press("enter")
        await player.wait(4)
        (home / "saves.db").write_bytes(b"")
        assert resume().view.position.hand.total.points == 16


@run_async
async def test_resizing_loses_nothing_and_too_small_says_so():
    async with at_table("T 9 6 T") as player:
        await player.press("enter")
        before = player.text
        await player.resize(60, 15)
        await player.see("60 by 15")
        await player.press("h")
        await player.resize(80, 24)
        await player.see("16 against a nine")
        await player.settle()
        assert player.text == before


@run_async
async def test_keys_can_be_remapped_over_new_defaults_and_ctrl_c_still_quits(home):
    home.mkdir()
    (home / "config.toml").write_text(
        "[keys]\nhit = ['a', ',']\nquit = 'x'\nstand = 'ctrl+l'\nmenu = 'h'"
    )
    async with at_table("2 9 3 T 4 2") as player:
        await player.press("enter q A ,")
        assert player.view.position.hand.total.points == 11
        assert "A Hit" in player.read("#hit")
        await player.press("ctrl+l")
        assert player.view.position.net == -500
        await player.press("h")
        assert type(player.app.screen).__name__ == "LobbyScreen"
        player.send("ctrl+c")
        await player.settle()
    assert player.app.return_code == 0


@pytest.mark.parametrize("key", ["р", "é"])
@run_async
async def test_a_key_with_no_use_is_named(key):
    async with at_table("T 9 6 T") as player:
        await player.press(f"enter {key}")
        assert f"“{key}” does nothing here" in player.read("#note")
        assert "[keys]" in player.read("#note")


@run_async
async def test_the_count_leaves_out_the_hole_card_until_it_is_shown():
    async with at_table("T T T 5 2") as player:
        await player.press("k enter")
        assert "Running -3" in player.read("#count-line")
        await player.press("s")
        assert "Running -1" in player.read("#count-line")


@run_async
async def test_a_record_is_announced_in_a_pause():
    perform(
        sit(cards="T T T T " * 4 + "T T 9 9 " * 2 + "9 9 9 9 " * 4 + "A 7 K 7"), "deal stand " * 10
    )
    async with at_table() as player:
        await player.press("enter")
        await player.see("A new record: your best win, $7.50.")


@run_async
async def test_a_hand_is_resumed_and_finished_on_a_phone_by_taps_while_the_window_changes():
    perform(sit(cards=SPLIT), "25 deal")
    async with at_table(size=(44, 22)) as player:
        await player.click("#split")
        await player.resize(40, 18)  # the phone's keyboard opens
        await player.click("#double")
        await player.resize(44, 40)
        await player.click("#stand")
        assert player.view.position.net == 7500
        assert all(player.find(f"#{id}").region.height >= 2 for id in ("chip_5", "clear", "deal"))


@run_async
async def test_no_move_ever_lies_where_deal_does():
    async with at_table("T A 6 9") as player:
        await player.press("enter")
        for size in [(40, 18), (60, 20), (80, 24), (200, 50)]:
            await player.resize(*size)
            deal = player.find("#deal").region
            moves = [each for each in player.app.screen.query(".plays") if each.id != "deal"]
            assert len(moves) == 7
            assert not any(deal.overlaps(move.region) for move in moves)


@run_async
async def test_the_gold_button_lights_up_under_the_pointer():
    async with at_table() as player:
        deal = player.find("#deal")
        before = deal.styles.background
        await player.pilot.hover("#deal")
        await player.settle()
        assert deal.styles.background != before


@run_async
async def test_a_very_large_window_has_the_last_rounds_and_the_records_in_its_corners():
    perform(sit(cards="T T T 9  T T 9 T  A 9 K 7  T T T T"), "deal stand deal stand deal")
    async with at_table(size=(200, 50)) as player:
        await player.press("enter s")
        assert player.read("Corners") == "Last rounds Peak $1,007.50 ▲ ▼ ★ = Best win $7.50"


@run_async
async def test_on_a_phone_the_footer_marks_the_coach_and_keeps_quit_away_from_deal():
    async with at_table(size=(44, 22)) as player:
        assert "Quit" not in player.text
        assert "✓" not in player.text
        await player.click_words("C Coach")
        assert "C Coach ✓" in player.lines[-1]


@run_async
async def test_a_new_game_leads_back_to_the_hand_that_was_left():
    async with at_table("T T 6 9", size=(44, 22)) as player:
        await player.press("enter")
        await player.open("tables")
        await player.click("#start")
        assert player.read("#note").startswith("This is a new game.")
        await player.click("#note")
        await player.press("down enter")
        assert (player.view.session, player.view.position.hand.total.points) == ("main", 16)


@run_async
async def test_a_refusal_that_comes_after_quitting_prints_nothing(monkeypatch, caplog):
    def refuse(*_):
        gate.wait()
        raise Refusal(Reason.ROUND_IN_PLAY)

    gate = Gate()
    async with at_table() as player:
        monkeypatch.setattr(player.app.table, "change_bet", refuse)
        player.send("3")
        await player.wait(0.05)
    gate.open()
    await asyncio.sleep(1)
    gc.collect()
    assert "Task exception was never retrieved" not in caplog.text
