"""Planning a counter's bets. Every change answers at once, from all that is known of the game."""

from collections.abc import Sequence
from dataclasses import replace

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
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

_MOST_PINNED = 4
_STEADY_ROUNDS = 20_000_000  # after which a ramp seldom changes
_SETTLING = 0.2  # seconds, so that a game that is only passed through is not simulated


class PlannerScreen(TitledScreen):
    CSS_PATH = [*TitledScreen.CSS_PATH, STYLES / "planner.tcss"]
    AUTO_FOCUS = "#bets TextInput"
    BINDINGS = [
        replace(binding, priority=True)  # over the fields, which have no use for these letters
        for binding in (
            letter("u", "use", N_("Use ramp")),
            letter("e", "edit", N_("Edit")),
            letter("c", "compare", N_("Compare")),
            letter("x", "clear", N_("Clear")),
            letter("s", "sharpen", N_("Sharpen")),
        )
    ]

    def __init__(
        self, simulator: Simulator, tables: Sequence[tuple[str, Rules]], table: str, start: Scenario
    ) -> None:
        super().__init__()
        self._simulator, self._choices = simulator, (tables, table, start)
        self._plan: tuple[str, Scenario] | None = None  # while the fields agree
        self._pinned: list[tuple[str, Scenario]] = []
        self._learnt: dict[SimulatedGame, GameResults] = {}
        self._sharpened: set[SimulatedGame] = set()
        self._wanted: list[SimulatedGame] = []  # the others that are on show
        self._worker: Worker[None] | None = None  # which is at those

    def heading(self) -> tuple[str, str]:
        learnt = self._plan and self._learnt.get(self._plan[1].game)
        if not learnt:
            return _("Plan"), _("Simulating") if self._plan else ""
        if learnt.indices_done is not None:
            status = _("Without index plays, until they are worked out: {share}")
            return _("Plan"), status.format(share=percent(learnt.indices_done))
        status = _("{rounds}, and sharpening…") if learnt.game in self._wanted else "{rounds}"
        return _("Plan"), status.format(rounds=rounds(rounds_in(learnt.tally)))

    def body(self) -> ComposeResult:
        yield Horizontal(PlanForm(*self._choices), RampTable(), id="plan")
        yield PlanFigures()
        yield BandPlot(rounds_per_hour=1)
        yield Vertical(Static(id="remark"), Static(id="hint"), id="small-print")

    def on_mount(self) -> None:
        self._settling = self.set_timer(_SETTLING, pause=True)
        self._read_the_form()
        self._sharpen()

    async def recompose(self) -> None:
        await super().recompose()
        self._read_the_form()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        offered = {
            "edit": not isinstance(self.focused, RampTable),
            "clear": bool(self._pinned),
            "sharpen": not self._wanted,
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
                    news += " " + _("It is still rough: use it again once it has sharpened.")
                if game.seating.leave is not None or game.seating.spots > 1:
                    news += " " + _("When to leave, and how many spots to play, are left to you.")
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

    def action_sharpen(self) -> None:
        self._sharpened.clear()
        self._read_the_form()

    def on_descendant_focus(self) -> None:
        if isinstance(self.focused, RampTable):
            hint = _("Choose a count, and raise or lower its bet. A spread starts afresh.")
            self.query_one("#hint", Static).update(hint, layout=False)

    def on_ramp_table_nudged(self, event: RampTable.Nudged) -> None:
        if self._plan and (learnt := self._learnt.get((scenario := self._plan[1]).game)):
            ramp = nudged(
                scenario.ramp(learnt.tally), learnt.game.rules, event.counts, event.direction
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
            self._choose_what_to_sharpen()
        self._show()

    def _choose_what_to_sharpen(self) -> None:
        games = dict.fromkeys(scenario.game for _table, scenario in reversed(self._plans))
        if (wanted := [game for game in games if game not in self._sharpened]) != self._wanted:
            self.workers.cancel_group(self, "steps")
            self._settling.stop()
            self._settling = self.set_timer(_SETTLING, self._sharpen)
            self._wanted, self._worker = wanted, None
            self.refresh_bindings()

    def _sharpen(self) -> None:
        self._settling.stop()
        self._worker = self.follow(self._simulator.sharpen(tuple(self._wanted)), self._learn)

    def _learn(self, learnt: GameResults) -> None:
        if learnt.tally:
            self._learnt[learnt.game] = learnt
            self._show()

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        if event.worker is self._worker and event.worker.is_finished:
            self._sharpened.update(self._wanted)
            self._wanted = []
            self.show_heading()
            self.refresh_bindings()

    @property
    def _plans(self) -> list[tuple[str, Scenario]]:
        """Those that are pinned keep their game and bets, and follow the money of the last."""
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
            learnt = self._learnt.get(scenario.game)
            forecast = scenario.forecast(learnt.tally) if learnt else None
            outlooks.append(Outlook(table, scenario, forecast))
        self.query_one(PlanFigures).outlooks = outlooks
        self.query_one(RampTable).outlook = last = outlooks[-1] if outlooks else None
        hourly = last and last.forecast and last.forecast.by_the_hour(last.scenario.rounds_per_hour)
        self.query_one(BandPlot).forecast = hourly
        self.set_class(len(outlooks) < 2, "-alone")
        self.show_heading()
