"""A simulation as it runs: its figures, the edge by count, and the band of likely bankrolls."""

from textual.app import ComposeResult
from textual.containers import Container, HorizontalGroup, VerticalScroll
from textual.widgets import ProgressBar, Static
from textual.worker import Worker

from bj_tui.clock import Clock
from bj_tui.services.simulation import Scenario, SimulationRun, Simulator
from bj_tui.simulation.results import ResultsByCount
from bj_tui.ui.input.keys import letter
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.themes import STYLES
from bj_tui.ui.widgets.figures import FigureTable
from bj_tui.ui.widgets.plots import BandPlot, EdgePlot
from bj_tui.wording import simulation as words
from bj_tui.wording.language import N_, _
from bj_tui.wording.numbers import duration


class ForecastScreen(TitledScreen):
    """Runs one simulation, and shows its results so far."""

    CSS_PATH = [*TitledScreen.CSS_PATH, STYLES / "planner.tcss"]
    BINDINGS = [letter("s", "stop", N_("Stop"))]

    def __init__(
        self, simulator: Simulator, table: str, scenario: Scenario, run: SimulationRun, clock: Clock
    ) -> None:
        super().__init__()
        self._simulator, self._table, self._scenario = simulator, table, scenario
        self._run, self._clock, self._rounds = run, clock, 0
        self._began, self._can_stop = clock.monotonic(), True

    def heading(self) -> tuple[str, str]:
        return _("Simulate"), self._table

    def body(self) -> ComposeResult:
        with HorizontalGroup(id="progress"):
            yield Static(_("Simulating"), id="status")
            yield ProgressBar(total=self._run.rounds, show_percentage=False, show_eta=False)
        with VerticalScroll(id="results"):
            yield Static(words.way_of_betting(self._scenario), id="way-of-betting", markup=False)
            yield FigureTable("words", "words", id="forecast")
            with Container(id="plots"):
                yield EdgePlot(id="edges")
                yield BandPlot(self._scenario.rounds_per_hour)

    def on_mount(self) -> None:
        if notes := words.remarks(self._scenario):
            self.show_message(" ".join(notes), is_warning=False)
        tallies = self._simulator.tallies(self._scenario.game, self._run)
        self.follow(tallies, self._show)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "stop" or self._can_stop

    def action_stop(self) -> None:
        self.workers.cancel_node(self)

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        if event.worker.is_finished:
            self._can_stop = False
            is_short = self._rounds < self._run.rounds
            status = _("Stopped early. This is the result so far.") if is_short else ""
            self.query_one("#status", Static).update(status)
            self.query_one(ProgressBar).display = False
            self.query_one("#progress").display = is_short
            self.refresh_bindings()

    def _show(self, tally: ResultsByCount) -> None:
        forecast = self._scenario.forecast(tally)
        self._rounds = forecast.rounds
        elapsed = self._clock.monotonic() - self._began
        seconds = elapsed * (self._run.rounds / forecast.rounds - 1)
        self.query_one("#status", Static).update(_("{time} left").format(time=duration(seconds)))
        self.query_one(ProgressBar).progress = forecast.rounds
        self.query_one(FigureTable).rows = [
            [(label, "muted"), (figure, "bold foreground")]
            for label, figure in words.figures(forecast, self._scenario)
        ]
        self.query_one(EdgePlot).forecast = self.query_one(BandPlot).forecast = forecast
