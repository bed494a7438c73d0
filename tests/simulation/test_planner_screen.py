"""The simulator and the planner, on their screens."""

from dataclasses import replace

import pytest

from bj_tui.services import simulation
from bj_tui.services.simulation import Simulator
from bj_tui.ui.messages import SettingsChanged
from tests.support.context import new_context
from tests.support.pilot import at_table, run_async


@pytest.fixture
def _short_visits(monkeypatch):
    """Make the planner's simulation short and seeded, with no workers."""
    tallies = Simulator.tallies

    def seeded(simulator, game, run):
        return tallies(simulator, game, replace(run, seed=1, jobs=1))

    monkeypatch.setattr(simulation, "_HANDS_IN_EACH_PASS", (300_000,))
    monkeypatch.setattr(Simulator, "tallies", seeded)


async def open_planner(player):
    await player.open("simulate")
    await player.click("#start")
    await player.see("300,000 rounds")
    await player.settle()


@pytest.mark.usefixtures("_short_visits")
@run_async
async def test_a_ramp_is_found_changed_and_made_the_players_own(cli):
    async with at_table(settings={"count": True}) as player:
        await open_planner(player)
        await player.type("#bets", "$10 2:$40")
        await player.type("#bankroll", "20k")
        await player.see("Bets that $20,000 allows")
        await player.click_words(" +2 ")
        await player.click_words("More")
        assert "$10 2:$45" in player.read("#bets")
        assert "300,000 rounds" in player.text  # all from the one simulation
        await player.click("#risk #entry")
        await player.press("u")
        assert "5%" in player.read("#risk").split()
    settings = new_context().preferences.settings
    assert (settings.bet_ramp, settings.judging_system) == ("$10 2:$45", "hi-lo")
    later = cli("simulate", "--ramp", "--kept", "--json").last
    assert (later["bet_ramp"], later["rounds"], later["kept_rounds"]) == (
        "$10 2:$45",
        300_000,
        300_000,
    )


@pytest.mark.usefixtures("_short_visits")
@run_async
async def test_plans_side_by_side_and_fields_that_disagree():
    async with at_table(settings={"count": True}) as player:
        await open_planner(player)
        player.squeeze()
        await player.press("c")
        await player.type("#penetration", "85")
        player.squeeze()
        assert player.read("PlanFigures").startswith("Classic Classic 85% SCORE")
        await player.click("#hours #entry")
        await player.press("end ctrl+u 3 space h o u r enter")  # with a u that is no command
        await player.see("Ruin in 3 h")
        await player.type("#leave", "2")
        assert (player.read("PlanFigures"), "leave it at once" in player.text) == ("", True)
        await player.press("u x")
        await player.type("#leave", "")
        assert player.read("PlanFigures").startswith("SCORE")
        player.app.post_message(SettingsChanged({"language": "es"}))
        await player.see("75%")
        await player.see("SCORE")
    assert new_context().preferences.settings.standard == "basic"


@run_async
async def test_one_who_does_not_count_is_offered_the_plain_simulation():
    async with at_table() as player:
        await player.open("simulate")
        assert ("Flat" in player.text, "ramp" in player.text) == (True, False)
