import threading

from bj_tui.services.casino import Casino
from bj_tui.training.grading import Judge
from bj_tui.ui.messages import SettingsChanged
from tests.support.pilot import at_table, run_async


@run_async
async def test_a_hint_is_for_one_decision_and_switches_nothing_on():
    async with at_table("8 T 7 9 2") as player:
        await player.press("enter a")
        assert player.read("#coach").startswith("Surrender: it costs $2.50; playing on costs $2.5")
        await player.press("h")
        assert player.read("#coach") == ""
        await player.press("s")
    moves = Casino().saves.find("main").state.round.moves
    assert [move.hinted for move in moves] == [True, False]
    assert not Casino().settings.coach


@run_async
async def test_the_figures_are_for_those_who_ask():
    async with at_table("T T 6 9") as player:
        await player.press("4 - enter e")
        assert "▶ Surrender -$50 " in player.read("#figures")
        assert "Dealer ends on" in player.read("#figures")


@run_async
async def test_the_coach_advises_corrects_and_is_remembered():
    async with at_table("T T 6 9 T T T 8") as player:
        await player.press("4 - - enter")
        assert player.read("#coach") == ""
        await player.press("c")
        assert player.read("#coach").startswith("Surrender:")
        assert player.find("#surrender").has_class("-suggested")
        await player.press("s")
        assert "Surrender was right, not Stand. Cost: $3.89." in player.read("#note")
        await player.press("enter")
        assert "Surrender was right" in player.read("#note")  # it stays to be read
    casino = Casino()
    assert casino.settings.coach
    assert next(casino.saves.history(casino.saves.find("main"))).moves[0].hinted


@run_async
async def test_a_key_never_waits_for_the_coach_and_late_advice_is_dropped(monkeypatch):
    gates, advise = {5: threading.Event(), 15: threading.Event()}, Judge.advise

    def held_up(judge, position):
        assert gates[position.hand.total.points].wait(20)
        return advise(judge, position)

    monkeypatch.setattr(Judge, "advise", held_up)
    async with at_table("2 T 3 9 T") as player:
        player.patience = 25
        await player.press("enter")
        await player.see("5 against a ten")
        await player.press("c h")
        await player.see("15 against a ten")
        gates[15].set()
        await player.see("Hit: standing wins only if the dealer busts")
        gates[5].set()
        player.patience = 10_000
        await player.settle()
        assert player.read("#coach").startswith("Hit: standing wins only if the dealer busts")


@run_async
async def test_a_coach_that_only_corrects_gives_no_advice():
    async with at_table("T T 6 9", settings={"coach": True, "coach_mode": "correction"}) as player:
        await player.press("enter")
        assert player.read("#coach") == ""
        await player.press("s")
        assert "Surrender was right" in player.read("#note")


@run_async
async def test_the_panel_keeps_its_figures_through_a_change_of_language():
    async with at_table("T T 6 9", size=(120, 36), settings={"coach": True}) as player:
        await player.press("enter")
        player.app.screen.post_message(SettingsChanged({"language": "es"}))
        await player.settle()
        assert "-2,50 $" in player.read("#coach-panel")
