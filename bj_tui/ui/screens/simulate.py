"""What a way of betting earns and, for a counter, the best plan for a bankroll."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from textual import on
from textual.app import ComposeResult
from textual.binding import ActiveBinding
from textual.containers import Container, VerticalGroup
from textual.widget import Widget
from textual.widgets import ContentSwitcher, OptionList, Static
from textual.worker import Worker

from bj_tui.game.rules import Rules
from bj_tui.refusal import Refusal
from bj_tui.services.planning import Outlook
from bj_tui.services.simulation import GameResults, Scenario, Simulator, first_scenario
from bj_tui.services.trip_card import save_card
from bj_tui.services.view import View
from bj_tui.services.workbench import Job, Workbench
from bj_tui.settings import Settings
from bj_tui.simulation.betting import nudged
from bj_tui.simulation.pairing import PairedResults
from bj_tui.training.counting import SYSTEMS
from bj_tui.training.ramp import Ramp
from bj_tui.ui.dialogs import InfoDialog, Prompt
from bj_tui.ui.form import Field, Form
from bj_tui.ui.input.keys import letter
from bj_tui.ui.messages import SettingsChanged
from bj_tui.ui.plan_form import PlanFields
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.themes import STYLES
from bj_tui.ui.widgets.plan_figures import PlanFigures, RampTable
from bj_tui.ui.widgets.plan_text import AnswerText, GroundsText
from bj_tui.ui.widgets.plots import BandPlot
from bj_tui.wording.language import N_, _
from bj_tui.wording.numbers import percent
from bj_tui.wording.refusals import explain
from bj_tui.wording.sessions import rounds
from bj_tui.wording.simulation import warnings
from bj_tui.wording.trip_card import card_saved, trip_card

_MOST_PINNED = 4
_STEADY_ROUNDS = 15_000_000  # after which a ramp seldom changes
_DELAY = 0.2  # seconds, so that a game that is only passed through is not simulated
_LISTED_WITH_DETAILS = ("edit", "compare", "refine")  # though their keys always work


class SimulateScreen(TitledScreen):
    """Shows the answer over its main fields. Under them are its grounds, or else more detail.

    It answers each change at once, from the rounds so far.
    """

    CSS_PATH = [*TitledScreen.CSS_PATH, STYLES / "planner.tcss"]
    AUTO_FOCUS = ""  # it depends on the window's size
    BINDINGS = [
        replace(binding, priority=True)  # over the fields, which have no use for these letters
        for binding in (
            letter("d", "toggle_pane('details')", N_("Details")),
            letter("o", "toggle_pane('more')", N_("Options")),
            letter("u", "use", N_("Use ramp")),
            letter("p", "card", N_("Trip card")),
            letter("e", "edit", N_("Edit")),
            letter("c", "compare", N_("Compare")),
            letter("x", "clear", N_("Clear")),
            letter("s", "refine", N_("Refine")),
        )
    ]

    def __init__(
        self, simulator: Simulator, tables: Mapping[str, Rules], view: View, settings: Settings
    ) -> None:
        super().__init__()
        self._simulator, self._bench = simulator, Workbench(simulator)
        self._is_counting, rules = settings.is_counting, view.position.rules
        self._new_fields = partial(
            PlanFields,
            list(dict.fromkeys([*tables.items(), (view.table, rules)])),
            view.table,
            first_scenario(rules, view.buy_in, settings),
        )
        self._plan: tuple[str, Scenario] | None = None  # None while the fields disagree
        self._pinned: list[tuple[str, Scenario]] = []
        self._outlook: Outlook | None = None  # of the plan, once its game has some rounds
        self._pane = "grounds"
        self._job: Job | None = None  # running, or about to
        self._worker: Worker[None] | None = None

    def heading(self) -> tuple[str, str]:
        title = _("Plan") if self._is_counting else _("Simulate")
        if not self._outlook:
            return title, ""
        if (done := self._bench.indices_done[self._outlook.scenario.game]) is not None:
            return title, _("Working out index plays: {share}").format(share=percent(done))
        status = _("{rounds} so far") if self._job else "{rounds}"
        return title, status.format(rounds=rounds(self._outlook.forecast.rounds))

    def body(self) -> ComposeResult:
        self._fields = self._new_fields()
        with Form(id="planner", classes="" if self._is_counting else "-flat"):
            yield AnswerText()
            yield Container(*self._fields.main, classes="fields")
            with ContentSwitcher(initial=self._pane):
                yield VerticalGroup(GroundsText(), BandPlot(), id="grounds")
                yield Container(*self._fields.more, id="more", classes="fields")
                yield VerticalGroup(PlanFigures(), BandPlot(), id="details")
                yield RampTable(id="counts")
        yield Static(id="hint")

    def on_mount(self) -> None:
        self._delay = self.set_timer(_DELAY, pause=True)
        self._read_the_form()
        self._start_job()
        # In a small window, the focus on a field would scroll the answer away.
        is_roomy = self.app.size.width >= 80
        self.query_one("#bankroll TextInput" if is_roomy else "AnswerText").focus()

    async def recompose(self) -> None:
        await super().recompose()
        self._read_the_form()

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        unlisted = () if self._pane in ("details", "counts") else _LISTED_WITH_DETAILS
        return {
            key: active._replace(binding=replace(active.binding, show=False))
            if active.binding.action in unlisted
            else active
            for key, active in super().active_bindings.items()
        }

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        offered = {
            "toggle_pane": self._is_counting,
            "use": self._is_counting,
            "card": self._is_counting,
            "edit": self._is_counting and not isinstance(self.focused, RampTable),
            "compare": self._is_counting,
            "clear": bool(self._pinned),
            "refine": not self._job,
        }
        is_searching_a_list = isinstance(self.focused, OptionList)
        return offered.get(action, True) and not is_searching_a_list

    def action_toggle_pane(self, pane: str) -> None:
        self._open("grounds" if self._pane == pane else pane)
        if self._pane == "more":
            self._go_to(self.query_one("#more TextInput"))
        elif self._pane == "details":
            self._go_to(self.query_one(PlanFigures))

    def _go_to(self, widget: Widget) -> None:
        widget.focus(scroll_visible=False)
        self.call_after_refresh(widget.scroll_visible, animate=False)  # once it has been laid out

    def _open(self, pane: str) -> None:
        switcher = self.query_one(ContentSwitcher)
        if pane != self._pane and switcher.has_focus_within:
            self._fields["bankroll"].enter()
        self._pane = switcher.current = pane
        self.refresh_bindings()

    def action_use(self) -> None:
        if not self._outlook:
            return
        plan = self._outlook.chosen
        with self.show_refusals():
            ramp, game = Ramp.parse(str(plan.forecast.ramp)), plan.scenario.game
            changes = {"bet_ramp": str(ramp), "count_system": game.system, "standard": "count"}
            if game.index_plays != "none":
                changes["index_set"] = game.index_plays
            self.post_message(SettingsChanged(changes))
            news = _("Your ramp is now {ramp}, by {system}.")
            if plan.forecast.risk_of_ruin > plan.scenario.risk:
                news += " " + _("It is too risky for this bankroll.")
            if plan.forecast.rounds < _STEADY_ROUNDS:
                news += " " + _("It is still a rough estimate. Use it again after more rounds.")
            if game.seating.leave is not None or game.seating.spots > 1:
                news += " " + _("You choose when to leave, and how many spots to play.")
            self.show_message(
                news.format(ramp=ramp, system=SYSTEMS[game.system].title), is_warning=False
            )

    def action_card(self) -> None:
        outlook = self._outlook
        if not outlook or (outlook.fit and not outlook.fit.is_checked):
            self.show_message(_("The plan is not checked yet. Try again in a few seconds."))
            return

        def write(typed: str) -> Path:
            page = trip_card(outlook, *self._simulator.strategy_of(outlook.scenario.game))
            return save_card(typed, page)

        def report(path: Path | None) -> None:
            if path:
                self.app.push_screen(InfoDialog(card_saved(path)))

        self.app.push_screen(Prompt(_("Save the trip card as"), write, _("trip-card.html")), report)

    def action_edit(self) -> None:
        self._open("counts")
        self._go_to(self.query_one(RampTable))

    def action_compare(self) -> None:
        if self._plan and self._plan not in self._pinned:
            self._pinned = [*self._pinned, self._plan][-_MOST_PINNED:]
        self._open("details")
        self._read_the_form()
        self._fields["table"].enter()
        self.refresh_bindings()
        advice = _("Now change the table, or anything else, to see both.")
        self.show_message(advice, is_warning=False)

    def action_clear(self) -> None:
        self._pinned = []
        self._read_the_form()
        self.refresh_bindings()

    def action_refine(self) -> None:
        self._bench.ask_for_more()
        self._show()

    def on_descendant_focus(self) -> None:
        hint = self.query_one("#hint", Static)
        if isinstance(self.focused, RampTable):
            hint.update(
                _("Choose a count, and raise or lower its bet. Type a spread to start again.")
            )

    def on_ramp_table_nudged(self, event: RampTable.Nudged) -> None:
        if self._outlook:
            ramp, rules = self._outlook.chosen.forecast.ramp, self._outlook.scenario.game.rules
            with self.show_refusals():  # it may have outgrown its field
                self._fields.fill("spread", str(nudged(ramp, rules, event.counts, event.direction)))
            self._read_the_form()

    @on(Field.Changed, "#table")
    def _take_the_tables_figures(self) -> None:
        self._fields.follow_the_table()

    @on(Field.Changed, "#typed_rules")
    def _take_the_typed_figures(self) -> None:
        self._fields.follow_the_typed_rules()

    @on(Field.Changed)
    def _read_the_form(self) -> None:
        try:
            self._plan = self._fields.plan()
        except Refusal as refusal:
            self._plan = None
            self.query_one(AnswerText).show_problem(explain(refusal))
        self._show()

    @property
    def _plans(self) -> list[tuple[str, Scenario]]:
        """The pinned plans, each with the money of the current plan, and then that plan."""
        if not self._plan:
            return []
        current = self._plan[1]
        pinned = [
            (table, replace(current, game=old.game, bets=old.bets, may_wait=old.may_wait))
            for table, old in self._pinned
            if current.bankroll >= old.game.rules.min_cents
        ]
        return [*(plan for plan in dict.fromkeys(pinned) if plan[1] != current), self._plan]

    def _show(self) -> None:
        """Show what is known of the plans, and simulate what is not."""
        plans = self._plans
        outlooks = [self._bench.evidence.outlook(*plan) for plan in plans]
        self._outlook = outlook = outlooks[-1] if plans else None
        if plans:  # or else a field is probably half typed
            scenario = plans[-1][1]
            is_by_chart = self._bench.indices_done.get(scenario.game) is not None
            notes = [_("So far this is without index plays.")] * is_by_chart + warnings(scenario)
            self.query_one(AnswerText).show(outlook, notes)
            self.query_one(GroundsText).show(scenario, outlook)
            scenarios = [each for _table, each in plans]
            self._schedule(self._bench.next_job(scenarios, outlooks, self._job))
        self.query_one(PlanFigures).show([each for each in outlooks if each])
        for widget in (self.query_one(RampTable), *self.query(BandPlot)):
            widget.plan = outlook and outlook.chosen
        self.show_heading()

    def _schedule(self, job: Job | None) -> None:
        if job != self._job:
            self.workers.cancel_group(self, "steps")  # the worker that `follow` started
            self._delay.stop()
            self._delay = self.set_timer(_DELAY, self._start_job)
            was_idle, self._job, self._worker = not self._job, job, None
            if was_idle or not job:
                self.refresh_bindings()

    def _start_job(self) -> None:
        self._delay.stop()
        if job := self._job:
            self._worker = self.follow(self._bench.steps(job), partial(self._take, job))

    def _take(self, job: Job, step: GameResults | PairedResults) -> None:
        self._bench.take(job, step)
        self._show()

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        if self._job and event.worker is self._worker and event.worker.is_finished:
            self._bench.finish(self._job)
            self._job = None
            self._show()
            self.refresh_bindings()
            self._start_job()  # the delay is only for typing
