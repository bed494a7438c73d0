"""The player's own table: play, with the coach, the count and the way to everything else."""

from dataclasses import replace

from bj_tui.game.bets import bets_in, check_bets
from bj_tui.game.position import Action
from bj_tui.services.table import TableService
from bj_tui.training.counting import SYSTEMS
from bj_tui.ui.art.controls import Control
from bj_tui.ui.coach import Coach
from bj_tui.ui.keys import key_label
from bj_tui.ui.scene import Note, Scene
from bj_tui.ui.screens.playing import PlayingPage
from bj_tui.wording.language import _
from bj_tui.wording.numbers import number, read_count
from bj_tui.wording.options import value_name

_SPOT_CHECK_CHANCE = 0.2


class TableScreen(PlayingPage):
    def __init__(self, table: TableService) -> None:
        super().__init__(table)
        self._welcome()

    def sit_at(self, table: TableService) -> None:
        self._dealing.finish()
        self._take_seat(table)
        self._welcome()
        self.redraw()
        self._warm_up()

    def _welcome(self) -> None:
        self._coach = Coach(self.app, self.redraw)
        self._checked_round = self.view.round
        self._check_result: Note | None = None
        self._is_newcomer = not self.view.round and len(self.app.casino.saves.names()) == 1
        if self.view.round:
            self.message = _("Welcome back.")

    def on_mount(self) -> None:
        self.set_timer(0.1, self._warm_up)  # so that NumPy loads after the first frame

    def _warm_up(self) -> None:
        self.decision_shown()
        self.app.background.work_out(self.table.prepare, lambda _nothing: None)

    def on_screen_resume(self) -> None:
        self.view = self.view if self._dealing else self.table.view  # it may have a new name
        self.app.repeats.block()

    def settings_changed(self) -> None:
        self.redraw()
        self.decision_shown()

    def decision_shown(self) -> None:
        self._coach.consider(self.table.view.position)

    def current_scene(self) -> Scene:
        scene, coach = super().current_scene(), self._coach
        scene = replace(scene, note=self._check_result)
        if self._is_newcomer and not self.view.round:
            offer = _("New to blackjack? Press {key} for a five-minute lesson.")
            scene = replace(
                scene, offer=offer.format(key=key_label(scene.keys["learn"][0]).upper())
            )
        if not scene.settings.coach:
            return scene
        return replace(
            scene,
            advice=None if scene.dealing else coach.advice_on(self.view.position),
            advice_due=coach.advises,
            examined=coach.latest,
            note=scene.note or coach.note,
            sitting=coach.sitting,
            ramp_bet=self.table.ramp_bet if coach.advises else None,
        )

    def footer(self) -> list[Control]:
        settings, keys = self.app.casino.settings, self.app.casino.config.keys
        labels = {
            "coach": _("Coach"),
            "count": _("Count"),
            "train": _("Train"),
            "review": _("Review"),
            "menu": _("Menu"),
            "help": _("Help"),
            "quit": _("Quit"),
        }
        on = {"coach": settings.coach, "count": settings.count}
        return [
            Control(command, keys[command][0], label, "chosen" if on.get(command) else "plain")
            for command, label in labels.items()
        ]

    def do_move(self, action: str) -> None:
        position, views = self.view.position, self.table.act(Action(action))
        self._coach.moved(position, Action(action))
        self.play_out(views)

    def do_deal(self) -> None:
        before, ramp_bet = self.view, self.table.ramp_bet
        if self._spot_check_is_due():
            self._ask_the_count()
            return
        super().do_deal()
        if self.table.view.round > before.round:
            self._check_result = None
            self._coach.dealt(before, ramp_bet)

    def do_coach(self) -> None:
        settings = self.app.casino.settings
        self.message = _("Coach off.")
        if not settings.coach:
            self.message = _("Coach on: {when}.").format(
                when=value_name(settings.coach_mode).lower()
            )
        self.app.change_settings(coach=not settings.coach)

    def do_count(self) -> None:
        self.app.change_settings(count=not self.app.casino.settings.count)

    def perform(self, command: str) -> None:
        self._coach.move_on()
        elsewhere = ("menu", "train", "review", "chart", "learn")
        super().perform(f"open {command}" if command in elsewhere else command)

    def _spot_check_is_due(self) -> bool:
        settings, view = self.app.casino.settings, self.view
        if not settings.count_checks or settings.count or view.shuffled or view.position.is_broke:
            return False
        check_bets(view.position, bets_in(view.circles))
        fresh, self._checked_round = view.round != self._checked_round, view.round
        return fresh and self.app.chance.random() < _SPOT_CHECK_CHANCE

    def _ask_the_count(self) -> None:
        from bj_tui.ui.screens.dialogs import NumberPrompt

        system = SYSTEMS[self.app.casino.settings.count_system]
        running = system.count(self.view.position).running

        def judge(text: str) -> None:
            verdict = _("Right!") if read_count(text) == running else _("Not quite.")
            truth = _("The running count is {count}.").format(count=number(running, signed=True))
            self._check_result = Note(verdict, truth)

        question = _("Spot check: what is the {system} running count?").format(system=system.title)
        self.app.push_screen(NumberPrompt(question, judge, signed=True))
