"""Train: choose a drill, or the simulator."""

from functools import partial
from typing import Any, get_args

from textual import work
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from bj_tui.clock import Clock
from bj_tui.keymap import Keys
from bj_tui.odds.chart import SECTIONS
from bj_tui.services.drills import Drill, Drills, Topic
from bj_tui.services.view import View
from bj_tui.ui.form import ChoiceField, Form
from bj_tui.ui.screens.drill import DrillScreen
from bj_tui.ui.screens.drill_text import standing, topic_hint, topic_name
from bj_tui.ui.screens.drills import CountdownDrill, HandsDrill, TrayDrill
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.wording.advice import section_name
from bj_tui.wording.language import _, ngettext
from bj_tui.wording.rules import table_title

PACES = (90, 60, 45, 35, 25, 18)  # seconds a deck

_SCREENS: dict[Topic, type[DrillScreen[Any]]] = {
    "strategy": HandsDrill,
    "countdown": CountdownDrill,
    "true-count": TrayDrill,
    "indices": HandsDrill,
}


class TrainScreen(TitledScreen):
    def __init__(self, drills: Drills, view: View, keys: Keys, clock: Clock) -> None:
        super().__init__()
        self._drills, self._view, self._keys, self._clock = drills, view, keys, clock

    def heading(self) -> tuple[str, str]:
        table = table_title(self._view.table, self._view.position.rules)
        return _("Train"), f"{table} · {_('Drills cost no chips')}"

    def body(self) -> ComposeResult:
        drills = [Option(self._topic_entry(topic), id=topic) for topic in get_args(Topic)]
        simulate = _entry(_("Simulate"), _("What a table and a way of betting really earn."))
        hands = [(section_name(section), section) for section in SECTIONS]
        hands_ = [(_("All hands"), "mixed"), *hands, (_("My leaks"), "leaks")]
        groups = [
            (ngettext("{count} card at a time", "{count} cards at a time", n).format(count=n), n)
            for n in (1, 2, 3)
        ]
        paces = [(_("A deck in {seconds} s").format(seconds=pace), pace) for pace in PACES]
        paces.insert(0, (_("Against the clock"), 0))
        with Form():
            yield OptionList(*drills, Option(simulate, id="simulate"), id="drills")
            yield ChoiceField(
                "cards", _("Hands to practise"), "mixed", hands_, self._for("strategy")
            )
            yield ChoiceField("at_a_time", _("Cards to count"), 1, groups, self._for("countdown"))
            yield ChoiceField("deck_seconds", _("Pace"), 0, paces, self._for("countdown"))
        yield Static(id="hint")

    @work(exclusive=True)
    async def on_screen_resume(self) -> None:
        with self.show_refusals():
            for topic in get_args(Topic):
                progress = await self.wait_for_saves(partial(self._drills.progress, topic))
                entry = self._topic_entry(topic, standing(progress, self._clock.time()))
                self.query_one("#drills", OptionList).replace_option_prompt(topic, entry)

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option.id == "simulate":
            await self.run_action("app.open('simulate')")
            return
        topic, options = get_args(Topic)[event.option_index], self.query_one(Form).values()
        if topic != "countdown":
            options["deck_seconds"] = 0
        self.app.push_screen(
            _SCREENS[topic](self._drills, Drill(topic, **options), self._keys, self._clock)
        )

    def _topic_entry(self, topic: Topic, remark: str = "") -> Content:
        system = self._drills.system
        return _entry(topic_name(topic, system), topic_hint(topic, system), remark)

    def _for(self, topic: Topic) -> str:
        return _("For “{drill}”.").format(drill=topic_name(topic, self._drills.system))


def _entry(name: str, hint: str, remark: str = "") -> Content:
    return Content.assemble((f" {name:<26}", "bold"), f"{remark}\n   {hint}")
