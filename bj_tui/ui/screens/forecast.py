"""A simulation as it runs: its figures, the edge by count, and the band of likely bankrolls."""

from time import monotonic

from textual.app import ComposeResult
from textual.containers import Center, Horizontal
from textual.content import Content
from textual.widgets import ProgressBar, Static
from textual.worker import Worker

from bj_tui.services.simulation import Scenario, SimulationRun, Simulator
from bj_tui.simulation.results import ResultsByCount
from bj_tui.ui.input.keys import letter
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.themes import STYLES
from bj_tui.ui.widgets.plots import BandPlot, EdgePlot
from bj_tui.wording import simulation as words
from bj_tui.wording.language import N_, _
from bj_tui.wording.numbers import duration


class ForecastScreen(TitledScreen):
    CSS_PATH = [*TitledScreen.CSS_PATH, STYLES / "review.tcss"]
    BINDINGS = [letter("s", "stop", N_("Stop"))]

    def __init__(
        self, simulator: Simulator, table: str, scenario: Scenario, run: SimulationRun
    ) -> None:
        super().__init__()
        self._simulator, self._table, self._scenario = simulator, table, scenario
        self._run, self._rounds = run, 0

    def heading(self) -> tuple[str, str]:
        return self._table, words.way_of_betting(self._scenario)

    def body(self) -> ComposeResult:
        with Center(id="progress"):
            yield Static(_("Simulating"), id="status")
            yield ProgressBar(total=self._run.rounds, show_eta=False)
        yield Static(id="forecast")
        yield Horizontal(EdgePlot(id="edges"), BandPlot(self._scenario.rounds_per_hour), id="plots")

    def on_mount(self) -> None:
        self._began = monotonic()
        if notes := words.remarks(self._scenario):
            self.show_message(" ".join(notes), is_warning=False)
        tallies = self._simulator.tallies(self._scenario.game, self._run)
        self._worker = self.follow(tallies, self._show)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "stop" or not self._worker.is_finished

    def action_stop(self) -> None:
        self._worker.cancel()

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        if event.worker.is_finished:
            is_short = self._rounds < self._run.rounds
            status = _("Stopped early. This is the result so far.") if is_short else ""
            self.query_one("#status", Static).update(status)
            self.query_one(ProgressBar).display = False
            self.refresh_bindings()

    def _show(self, tally: ResultsByCount) -> None:
        forecast = self._scenario.forecast(tally)
        self._rounds = forecast.rounds
        seconds = (monotonic() - self._began) * (self._run.rounds / forecast.rounds - 1)
        self.query_one("#status", Static).update(_("{time} left").format(time=duration(seconds)))
        self.query_one(ProgressBar).progress = forecast.rounds
        figures = (
            Content.assemble((f"{label:<32}", "$muted"), (value, "bold"))
            for label, value in words.figures(forecast, self._scenario)
        )
        self.query_one("#forecast", Static).update(Content("\n").join(figures))
        self.query_one(EdgePlot).forecast = self.query_one(BandPlot).forecast = forecast
