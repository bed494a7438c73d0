"""The forecast's clock, and the planner in a window that is too small for it."""

from bj_tui.game.rules import Rules
from bj_tui.services.simulation import Scenario, SimulatedGame, SimulationRun, Simulator
from bj_tui.ui.screens.forecast import ForecastScreen
from tests.support.context import new_context
from tests.support.loop import Gate
from tests.support.pilot import at_table, run_async


@run_async
async def test_the_time_left_goes_by_the_games_clock(monkeypatch, clock):
    context, game, first, second = new_context(), SimulatedGame(Rules()), Gate(), Gate()
    simulator = Simulator(context.cache, context.strategy)
    *_, quarter = simulator.tallies(game, SimulationRun(100, seed=1, jobs=1))

    def tallies(*_):
        first.wait()
        yield quarter
        second.wait()

    monkeypatch.setattr(simulator, "tallies", tallies)
    async with at_table() as player:
        scenario = Scenario(game, 100_000, None, 100)
        await player.app.push_screen(
            ForecastScreen(simulator, "Classic", scenario, SimulationRun(400), clock)
        )
        await player.wait(20)
        first.open()
        try:
            await player.see("1:00 left")
        finally:
            second.open()


@run_async
async def test_the_planner_asks_for_room_and_keeps_its_plan(monkeypatch):
    monkeypatch.setattr(Simulator, "sharpen", lambda *_: (results for results in ()))
    async with at_table(settings={"count": True}) as player:
        await player.app.run_action("open('simulate')")
        await player.settle()
        await player.click("#start")
        await player.click("#bankroll #entry")
        await player.press("end ctrl+u 2 5")
        for size in ((79, 24), (80, 23)):
            await player.resize(*size)
            assert ("80 by 24" in player.text, "Compare" in player.text) == (True, False)
            await player.press("9 c")
        await player.resize(80, 24)
        await player.press("0 0")
        assert ("2500" in player.read("#bankroll"), "Clear" in player.text) == (True, False)

        await player.resize(40, 18)
        await player.click("#back")
        await player.click("#start")
        assert "80 by 24" in player.read("#needs-room")
        await player.press("escape")
        assert player.app.screen.query("#start")
