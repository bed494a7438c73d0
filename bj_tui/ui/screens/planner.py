"""The planner of a counter's bets. It answers each change at once, from the rounds so far."""

from collections.abc import Sequence
from dataclasses import replace

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Center, Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Button, OptionList, Static
from textual.worker import Worker

from bj_tui.game.rules import Rules
from bj_tui.refusal import Refusal
from bj_tui.services.simulation import GameResults, Scenario, SimulatedGame, Simulator
from bj_tui.simulation.betting import nudged
from bj_tui.simulation.results import rounds_in
from bj_tui.training.counting import SYSTEMS
from bj_tui.training.ramp import Ramp
from bj_tui.ui.form import Field
from bj_tui.ui.input.keys import letter
from bj_tui.ui.messages import SettingsChanged
from bj_tui.ui.plan_form import PlanForm
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.themes import STYLES
from bj_tui.ui.widgets.plan_figures import Outlook, PlanFigures, RampTable
from bj_tui.ui.widgets.plots import BandPlot
from bj_tui.wording.language import N_, _
from bj_tui.wording.numbers import percent
from bj_tui.wording.refusals import explain
from bj_tui.wording.sessions import rounds
from bj_tui.wording.simulation import remarks

_SMALLEST_WINDOW = Size(80, 24)
_MOST_PINNED = 4
_STEADY_ROUNDS = 20_000_000  # after which a ramp seldom changes
_DELAY = 0.2  # seconds, so that a game that is only passed through is not simulated


class PlannerScreen(TitledScreen):
    """Finds or checks a ramp, and compares plans. In a small window it only asks for more room."""

    CSS_PATH = [*TitledScreen.CSS_PATH, STYLES / "planner.tcss"]
    AUTO_FOCUS = "#bets TextInput"
    BINDINGS = [
        replace(binding, priority=True)  # over the fields, which have no use for these letters
        for binding in (
            letter("u", "use", N_("Use ramp")),
            letter("e", "edit", N_("Edit")),
            letter("c", "compare", N_("Compare")),
            letter("x", "clear", N_("Clear")),
            letter("s", "refine", N_("Refine")),
        )
    ]

    def __init__(
        self, simulator: Simulator, tables: Sequence[tuple[str, Rules]], table: str, start: Scenario
    ) -> None:
        super().__init__()
        self._simulator, self._form_arguments = simulator, (tables, table, start)
        self._plan: tuple[str, Scenario] | None = None  # None while the fields disagree
        self._pinned: list[tuple[str, Scenario]] = []
        self._results: dict[SimulatedGame, GameResults] = {}
        self._finished: set[SimulatedGame] = set()
        self._unfinished: list[SimulatedGame] = []  # on show, and not yet simulated in full
        self._worker: Worker[None] | None = None  # simulates those
        self._focus_to_restore: Widget | None = None  # while the window is too small

    def heading(self) -> tuple[str, str]:
        results = self._plan and self._results.get(self._plan[1].game)
        if not results:
            return _("Plan"), _("Simulating") if self._plan else ""
        if results.indices_done is not None:
            status = _("Without index plays, until they are worked out: {share}")
            return _("Plan"), status.format(share=percent(results.indices_done))
        status = _("{rounds} so far…") if results.game in self._unfinished else "{rounds}"
        return _("Plan"), status.format(rounds=rounds(rounds_in(results.tally)))

    def body(self) -> ComposeResult:
        with Vertical(id="planner"):
            yield Horizontal(PlanForm(*self._form_arguments), RampTable(), id="plan")
            yield PlanFigures()
            yield BandPlot(rounds_per_hour=1)
            yield Vertical(Static(id="remark"), Static(id="hint"), id="small-print")
        notice = _("The planner needs a window of {columns} by {rows}. Your plan will wait here.")
        with Vertical(id="needs-room"):
            yield Static(
                notice.format(columns=_SMALLEST_WINDOW.width, rows=_SMALLEST_WINDOW.height)
            )
            yield Center(Button(_("Back"), id="back", action="screen.back"))

    def on_mount(self) -> None:
        self._delay = self.set_timer(_DELAY, pause=True)
        self._read_the_form()
        self._simulate()

    async def recompose(self) -> None:
        await super().recompose()
        self._read_the_form()

    def on_resize(self, event: events.Resize) -> None:
        is_too_small = not event.size.region.contains_region(_SMALLEST_WINDOW.region)
        if is_too_small == self.has_class("-needs-room"):
            return
        self.set_class(is_too_small, "-needs-room")
        if is_too_small:
            self._focus_to_restore = self.focused
            self.set_focus(self.query_one("#back"))
        else:
            # As when the terminal regains the focus, or a field would select what was typed.
            focus = self._focus_to_restore or self.query_one(self.AUTO_FOCUS)
            self.set_focus(focus, from_app_focus=True)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if self.has_class("-needs-room"):
            return action == "back"
        offered = {
            "edit": not isinstance(self.focused, RampTable),
            "clear": bool(self._pinned),
            "refine": not self._unfinished,
        }
        is_searching_a_list = isinstance(self.focused, OptionList)
        return offered.get(action, True) and not is_searching_a_list

    def action_use(self) -> None:
        if (outlook := self._outlook) and outlook.forecast:
            with self.show_refusals():
                ramp, game = Ramp.parse(str(outlook.forecast.ramp)), outlook.scenario.game
                changes = {"bet_ramp": str(ramp), "count_system": game.system, "standard": "count"}
                if game.index_plays != "none":
                    changes["index_set"] = game.index_plays
                self.post_message(SettingsChanged(changes))
                news = _("Your ramp is now {ramp}, by {system}.")
                if outlook.forecast.rounds < _STEADY_ROUNDS:
                    news += " " + _("It is still a rough estimate. Use it again after more rounds.")
                if game.seating.leave is not None or game.seating.spots > 1:
                    news += " " + _("You choose when to leave, and how many spots to play.")
                self.show_message(
                    news.format(ramp=ramp, system=SYSTEMS[game.system].title), is_warning=False
                )

    def action_edit(self) -> None:
        self.query_one(RampTable).focus()

    def action_compare(self) -> None:
        if self._plan and self._plan not in self._pinned:
            self._pinned = [*self._pinned, self._plan][-_MOST_PINNED:]
            self._read_the_form()
            self.refresh_bindings()
        self.query_one("#table", Field).enter()

    def action_clear(self) -> None:
        self._pinned = []
        self._read_the_form()
        self.refresh_bindings()

    def action_refine(self) -> None:
        self._finished.clear()
        self._read_the_form()

    def on_descendant_focus(self) -> None:
        if isinstance(self.focused, RampTable):
            hint = _("Choose a count, and raise or lower its bet. Type a spread to start again.")
            self.query_one("#hint", Static).update(hint, layout=False)

    def on_ramp_table_nudged(self, event: RampTable.Nudged) -> None:
        if self._plan and (results := self._results.get((scenario := self._plan[1]).game)):
            ramp = nudged(
                scenario.ramp(results.tally), results.game.rules, event.counts, event.direction
            )
            with self.show_refusals():  # it may have outgrown its field
                self.query_one(PlanForm).fill("bets", str(ramp))
            self._read_the_form()

    @on(Field.Changed)
    def _read_the_form(self) -> None:
        try:
            self._plan = self.query_one(PlanForm).plan()
            notes = Content(" ".join(remarks(self._plan[1])))
            if self._pinned == [self._plan]:
                notes = Content(_("Now change the table, or anything else, to see both."))
        except Refusal as refusal:
            self._plan, notes = None, Content.styled(explain(refusal), "bold $error")
        if notes.plain != str((remark := self.query_one("#remark", Static)).content):
            remark.update(notes)
        remark.display = bool(notes)

        if self._plan:  # else it is probably half typed
            self._choose_what_to_simulate()
        self._show()

    def _choose_what_to_simulate(self) -> None:
        games = dict.fromkeys(scenario.game for _table, scenario in reversed(self._plans))
        if (
            unfinished := [game for game in games if game not in self._finished]
        ) != self._unfinished:
            self.workers.cancel_group(self, "steps")  # the workers that `follow` started
            self._delay.stop()
            self._delay = self.set_timer(_DELAY, self._simulate)
            self._unfinished, self._worker = unfinished, None
            self.refresh_bindings()

    def _simulate(self) -> None:
        self._delay.stop()
        self._worker = self.follow(
            self._simulator.sharpen(tuple(self._unfinished)), self._take_results
        )

    def _take_results(self, results: GameResults) -> None:
        if results.tally:
            self._results[results.game] = results
            self._show()

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        if event.worker is self._worker and event.worker.is_finished:
            self._finished.update(self._unfinished)
            self._unfinished = []
            self.show_heading()
            self.refresh_bindings()

    @property
    def _plans(self) -> list[tuple[str, Scenario]]:
        """The pinned plans, each with the money of the current plan, and then that plan."""
        if not self._plan:
            return []
        current = self._plan[1]
        pinned = [
            (table, replace(current, game=old.game, bets=old.bets))
            for table, old in self._pinned
            if current.bankroll >= old.game.rules.min_cents
        ]
        return [*(plan for plan in dict.fromkeys(pinned) if plan[1] != current), self._plan]

    @property
    def _outlook(self) -> Outlook | None:
        return self.query_one(RampTable).outlook

    def _show(self) -> None:
        outlooks = []
        for table, scenario in self._plans:
            results = self._results.get(scenario.game)
            forecast = scenario.forecast(results.tally) if results else None
            outlooks.append(Outlook(table, scenario, forecast))
        self.query_one(PlanFigures).outlooks = outlooks
        self.query_one(RampTable).outlook = last = outlooks[-1] if outlooks else None
        hourly = last and last.forecast and last.forecast.by_the_hour(last.scenario.rounds_per_hour)
        self.query_one(BandPlot).forecast = hourly
        self.set_class(len(outlooks) < 2, "-alone")
        self.show_heading()
