"""What a counter does at the table."""

import pytest

from tests.support.context import new_context
from tests.support.pilot import at_table, run_async
from tests.support.tables import perform, sit

WONGING = {"coach": True, "standard": "hi-lo", "bet_ramp": "0 1:2"}
LOW_ROUND = "5 6 6 4 5 2 5"  # 11 doubles to 16, and the dealer draws to 17: seven cards, +7


@run_async
async def test_a_stand_in_is_dealt_a_watched_round_and_the_count_goes_on():
    async with at_table("T T T 9", settings=WONGING | {"count": True}) as player:
        await player.press("left")
        assert player.read("#note").startswith("Your ramp says to sit out. Press W")
        await player.click("#note")
        assert "20 Win Stand-in" in player.read("#seat-0")
        assert player.read("#prompt") == "Dealer has 19. You sat this round out."
        assert "Running -3" in player.read("#count-line")
        assert player.read("#bankroll") == "Bankroll $1,000"


@run_async
async def test_computer_players_need_no_stand_in():
    async with at_table("T T T 9", computers=1) as player:
        await player.press("w")
        assert "20 Win" in player.read("#players")
        assert "Stand-in" not in player.text


@run_async
async def test_watching_goes_on_until_the_ramp_calls_for_a_bet():
    async with at_table(f"9 9 9 8 {LOW_ROUND}", settings=WONGING) as player:
        await player.press("f")
        await player.wait(60)
        assert player.view.round == 2
        assert player.read("#note").startswith("Your ramp calls for $10.")


@run_async
async def test_with_no_ramp_it_goes_on_until_the_shuffle():
    rules = [("decks", 1), ("penetration", 0.25)]
    async with at_table("T T T T J J J J Q Q Q Q K K K K", rules=rules) as player:
        await player.press("k f")
        await player.wait(60)
        assert player.view.round == 4
        assert player.read("#note").count("shuffled") == 1


@run_async
async def test_any_key_stops_the_watching_and_plays_nothing():
    async with at_table("T T T 9", settings={"count": True}) as player:
        player.send("f")
        await player.see("Press any key to stop.")
        assert "You sat this round out." in player.text
        await player.press("enter")
        await player.wait(60)
        assert (player.view.round, player.view.position.is_watched) == (1, True)
        assert "Press any key to stop." not in player.text


@run_async
async def test_only_a_counter_is_offered_a_fresh_shoe():
    async with at_table("T T T 9") as player:
        await player.press("enter s f m")
        assert "fresh shoe" not in player.text
        assert "Watch" not in player.text
        await player.press("escape k")
        await player.open("leave")
        assert "Running 0" in player.read("#count-line")
        assert "Place your bet" in player.read("#prompt")
        assert (player.view.round, player.view.position.bankroll) == (1, 100_500)


@pytest.mark.parametrize(
    ("keys", "verdicts"),
    [("- 6 enter 2", ("Right!", "Not quite.")), ("2 enter - 1", ("Not quite.", "Right!"))],
)
@run_async
async def test_a_count_check_asks_both_counts_beside_the_tray_and_is_kept(keys, verdicts):
    checks = {"count_checks": True}  # its first is due
    async with at_table("T T T T K K", settings=checks, computers=1, size=(120, 36)) as player:
        await player.press("enter s enter")
        assert "Discards" in player.text
        assert not player.find("#dialog").region.overlaps(
            player.app.table_screen.query_one("#tray").region
        )
        running, true = keys.split(" enter ")
        await player.press(f"{running} enter")
        assert f"{verdicts[0]} The running count is -6." in player.text
        await player.press(f"{true} enter")
        assert player.read("#note") == f"{verdicts[1]} The true count is -1.1."  # -6 x 52 / 306
    kept = new_context().saves.find("main").state.players[0].checks
    assert [check.asked for check in kept] == ["running", "true"]


@run_async
async def test_a_bet_off_the_ramp_is_pointed_out_with_the_count_that_it_goes_by():
    perform(sit(cards="7 7 7 T T T 9 8"), "deal stand")
    settings = {"coach": True, "standard": "hi-lo", "count_system": "zen"}
    async with at_table(settings=settings) as player:
        assert "Your ramp calls for $5. It uses Hi-Lo." in player.read("#note")
        await player.press("3 enter s")
        assert player.read("#note").startswith("Your ramp called for a bet of $5. It uses Hi-Lo.")


@run_async
async def test_a_move_off_the_index_that_the_cards_favour_is_no_mistake():
    """The count is below 0 only by an ace, and a five that a hit would want has gone too."""
    settings = {"coach": True, "coach_mode": "correction", "standard": "hi-lo"}
    async with at_table("T T 5 9 A", settings=settings, rules=[("surrender", "none")]) as player:
        await player.press("enter h s")
        assert "against your index" in player.read("#note")
        assert "on average" not in player.read("#note")


@run_async
async def test_a_gauge_stands_for_a_tray_that_has_no_room():
    options = {"computers": 1, "rules": [("decks", 1)], "settings": {"standard": "hi-lo"}}
    async with at_table("T T 9 T T 9", **options) as player:
        await player.press("enter s left")
        assert player.read("#count-line") == f"Discards {'·' * 21}"  # 6 of 52 cards fill 3 of 24
        await player.resize(120, 36)
        await player.settle()
        assert "Discards" not in player.read("#count-line")
