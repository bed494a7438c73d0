from bj_tui.training.grading import Judge
from bj_tui.ui.messages import SettingsChanged
from tests.support.context import new_context
from tests.support.loop import Gate
from tests.support.pilot import at_table, run_async

CORRECTING = {"coach": True, "coach_mode": "correction"}


@run_async
async def test_a_hint_is_for_one_decision_and_switches_nothing_on():
    async with at_table("8 T 7 9 2") as player:
        await player.press("enter a")
        assert player.read("#note") == "Surrender: it's usually best with this hand."
        await player.press("h")
        assert player.read("#note") == ""
        await player.press("s")
    moves = new_context().saves.find("main").state.round.moves
    assert [move.hinted for move in moves] == [True, False]
    assert not new_context().preferences.settings.coach


@run_async
async def test_the_figures_are_for_those_who_ask():
    async with at_table("T T 6 9") as player:
        await player.press("4 enter e")
        assert "▶ Surrender -$50 " in player.read("#figures")
        assert "Dealer ends on" in player.read("#figures")


@run_async
async def test_the_coach_advises_corrects_and_is_remembered():
    async with at_table("T T 6 9 T T T 8") as player:
        await player.press("4 - enter")
        assert player.read("#note") == ""
        await player.press("c")
        assert player.read("#note").startswith("Surrender:")
        assert player.find("#surrender").has_class("-suggested")
        await player.press("s")
        said = "Surrendering 16 against a 10 was better, by about $4 on average."
        assert player.read("#note") == said
        await player.press("2")
        assert "Surrendering 16" in player.read("#note")  # it stays to be read
    context = new_context()
    assert context.preferences.settings.coach
    assert next(context.saves.history(context.saves.find("main"))).moves[0].hinted


@run_async
async def test_a_key_never_waits_for_the_coach_and_late_advice_is_dropped(monkeypatch):
    gates, advise = {5: Gate(), 15: Gate()}, Judge.advise

    def held_up(judge, position):
        assert gates[position.hand.total.points].wait()
        return advise(judge, position)

    monkeypatch.setattr(Judge, "advise", held_up)
    async with at_table("2 T 3 9 T") as player:
        await player.press("enter")
        await player.see("5 against a ten")
        await player.press("c h")
        await player.see("15 against a ten")
        gates[15].open()
        await player.see("Hit:")
        advice = player.read("#note")
        gates[5].open()
        await player.settle()
        assert player.read("#note") == advice
        assert player.find("#coach").advice.position == player.view.position


@run_async
async def test_a_coach_that_only_corrects_gives_no_advice():
    async with at_table("T T 6 9", settings=CORRECTING) as player:
        await player.press("enter")
        assert player.read("#note") == ""
        await player.press("s")
        assert "Surrendering 16" in player.read("#note")


@run_async
async def test_the_panel_keeps_its_figures_and_its_tally_through_a_change_of_language():
    async with at_table("T T 6 9 T T 6 9", size=(120, 36), settings={"coach": True}) as player:
        await player.press("enter r enter")
        player.app.post_message(SettingsChanged({"language": "es"}))
        await player.settle()
        assert "-2,50 $" in player.read("#coach-panel")
        assert "1 de 1" in player.read("#coach-panel")
        assert "Rendirse" in player.read("#surrender")


@run_async
async def test_a_correction_does_not_stand_over_the_next_round():
    async with at_table("T 6 9 T K 4 T 2 7") as player:
        await player.press("c enter h")
        assert "Standing on 19" in player.read("#note")
        await player.press("enter")
        assert "Standing on 19" not in player.text
        assert player.read("#note").startswith("Hit:")


@run_async
async def test_a_correction_names_its_hand_when_there_are_several():
    async with at_table("8 6 8 T 3 T 9 7", settings=CORRECTING) as player:
        await player.press("enter p s")
        assert player.read("#note").startswith("Hand 1 of 2: Doubling")


@run_async
async def test_switching_the_coach_on_is_announced_over_an_earlier_reply():
    async with at_table() as player:
        await player.press("a c")
        assert player.read("#note").startswith("Coach on.")
