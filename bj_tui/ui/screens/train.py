"""Train: choose a drill, or the simulator."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, get_args

from bj_tui.odds.chart import SECTIONS
from bj_tui.services.drills import Cards, Drill, Topic, progress_of
from bj_tui.training.schedule import Progress
from bj_tui.ui.art.controls import Control
from bj_tui.ui.screens.drills.countdown import CountdownDrill
from bj_tui.ui.screens.drills.hands import HandsDrill
from bj_tui.ui.screens.drills.tray import TrayDrill
from bj_tui.ui.screens.forms import Field, FormPage, turned
from bj_tui.ui.screens.page import Page
from bj_tui.ui.screens.simulate import SimulateScreen
from bj_tui.wording.advice import section_name
from bj_tui.wording.drills import standing, topic_hint, topic_name
from bj_tui.wording.language import _, ngettext
from bj_tui.wording.rules import table_title

_PACES = (0, 90, 60, 45, 35, 25, 18)  # seconds a deck
_SCREENS: dict[Topic, Callable[[Drill], Page]] = {
    "countdown": CountdownDrill,
    "true-count": TrayDrill,
}


class TrainScreen(FormPage):
    def __init__(self) -> None:
        super().__init__()
        self._drill = Drill("strategy")
        self._progress: dict[Topic, Progress] = {}

    def heading(self) -> tuple[str, str]:
        view = self.app.table.view
        return _(
            "Train"
        ), f"{table_title(view.table, view.position.rules)} · {_('Drills cost no chips')}"

    def controls(self) -> list[Control]:
        return [Control("choose", "enter", _("Start"))]

    def on_screen_resume(self) -> None:
        rules = self.app.table.view.position.rules
        with self.app.refusals():
            self._progress = {s: progress_of(self.app.casino, rules, s) for s in get_args(Topic)}

    def fields(self) -> list[Field]:
        drill = self._drill
        cards: dict[str, str] = {section: section_name(section) for section in SECTIONS}
        cards |= {"mixed": _("All hands"), "leaks": _("My leaks")}
        at_a_time = ngettext("{count} card at a time", "{count} cards at a time", drill.at_a_time)
        pace = _("A deck in {seconds} s") if drill.deck_seconds else _("Against the clock")
        return [
            self._field("strategy", cards[drill.cards], "cards", get_args(Cards)),
            self._field(
                "countdown", at_a_time.format(count=drill.at_a_time), "at_a_time", (1, 2, 3)
            ),
            self._field(
                "countdown", pace.format(seconds=drill.deck_seconds), "deck_seconds", _PACES
            )._replace(label=f"  {_('Pace')}"),
            self._field("true-count"),
            self._field("indices"),
            Field(
                _("Simulate"),
                hint=_("What a table and a way of betting really earn."),
                enter=lambda: self.app.push_screen(SimulateScreen()),
            ),
        ]

    def _field(
        self, topic: Topic, value: str = "", option: str = "", values: tuple[Any, ...] = ()
    ) -> Field:
        def turn(step: int) -> None:
            changed = turned(values, getattr(self._drill, option), step)
            self._drill = replace(self._drill, **{option: changed})

        def start() -> None:
            pace = self._drill.deck_seconds if topic == "countdown" else 0
            screen = _SCREENS.get(topic, HandsDrill)
            self.app.push_screen(screen(replace(self._drill, topic=topic, deck_seconds=pace)))

        hint = f"{topic_hint(topic)} {standing(self._progress.get(topic, Progress()), time.time())}"
        return Field(topic_name(topic), value, hint, turn if option else None, start)
