"""Train: choose a drill, or the simulator."""

from functools import partial
from typing import Any

from textual import on, work
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from bj_tui.clock import Clock
from bj_tui.game.cards import parse_cards
from bj_tui.keymap import Keys
from bj_tui.odds.chart import SECTIONS
from bj_tui.services.drills import Drill, Drills, Topic
from bj_tui.services.view import View
from bj_tui.ui.form import ChoiceField, Form
from bj_tui.ui.screens.drill import DrillScreen
from bj_tui.ui.screens.drill_text import card_values, progress_summary, topic_hint, topic_name
from bj_tui.ui.screens.drills import BetDrill, CountdownDrill, HandsDrill, TrayDrill
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.themes import STYLES
from bj_tui.ui.widgets.drills import LooseCards
from bj_tui.wording.advice import section_name
from bj_tui.wording.language import _, ngettext
from bj_tui.wording.rules import table_title

PACES = (90, 60, 45, 35, 25, 18)  # seconds a deck

_SCREENS: dict[Topic, type[DrillScreen[Any]]] = {
    "strategy": HandsDrill,
    "countdown": CountdownDrill,
    "true-count": TrayDrill,
    "bets": BetDrill,
    "indices": HandsDrill,
}


_SAMPLE_CARDS = {
    "strategy": "8s 8h",
    "countdown": "5h Ks 2d 9c",
    "true-count": "4c Qd",
    "bets": "Ah Kd",
    "indices": "Td 6c",
}


class TrainScreen(TitledScreen):
    """Lists the drills, with the player's progress in each, over their options."""

    CSS_PATH = [*TitledScreen.CSS_PATH, STYLES / "drills.tcss"]

    def __init__(self, drills: Drills, view: View, keys: Keys, clock: Clock) -> None:
        super().__init__()
        self._drills, self._view, self._keys, self._clock = drills, view, keys, clock

    def heading(self) -> tuple[str, str]:
        table = table_title(self._view.table, self._view.position.rules)
        return _("Train"), f"{table} · {_('Drills cost no chips')}"

    def body(self) -> ComposeResult:
        drills = [Option(self._topic_entry(topic), id=topic) for topic in self._drills.topics]
        simulate = _entry(_("Simulate"), _("See what a way of betting earns."))
        sections = [(section_name(section), section) for section in SECTIONS]
        hands = [(_("All hands"), "mixed"), *sections, (_("My leaks"), "leaks")]
        groups = [
            (ngettext("{count} card at a time", "{count} cards at a time", n).format(count=n), n)
            for n in (1, 2, 3)
        ]
        paces = [(_("A deck in {seconds} s").format(seconds=pace), pace) for pace in PACES]
        paces.insert(0, (_("My own pace"), 0))
        for_countdown = self._used_by("countdown")
        pace_hint = f"{for_countdown} {_('Professionals take 25 s.')}"
        yield LooseCards(id="sample")
        with Form():
            yield OptionList(*drills, Option(simulate, id="simulate"), id="drills")
            yield ChoiceField("cards", _("Hands"), "mixed", hands, self._used_by("strategy"))
            yield ChoiceField("at_a_time", _("Cards"), 1, groups, for_countdown)
            yield ChoiceField("deck_seconds", _("Pace"), 0, paces, pace_hint)
        yield Static(id="hint")

    @work(exclusive=True)
    async def on_screen_resume(self) -> None:
        with self.show_refusals():
            for topic in self._drills.topics:
                progress = await self.wait_for_saves(partial(self._drills.progress, topic))
                entry = self._topic_entry(topic, progress_summary(progress, self._clock.time()))
                self.query_one("#drills", OptionList).replace_option_prompt(topic, entry)

    @on(OptionList.OptionHighlighted, "#drills")
    def _show_sample(self, event: OptionList.OptionHighlighted) -> None:
        cards = parse_cards(_SAMPLE_CARDS.get(str(event.option.id), "As Js"))
        is_counting = event.option.id in ("countdown", "true-count")
        caption = card_values(self._drills.system) if is_counting else []
        self.query_one(LooseCards).showing = cards, caption

    @on(OptionList.OptionSelected, "#drills")
    async def _start(self, event: OptionList.OptionSelected) -> None:
        if event.option.id == "simulate":
            await self.run_action("app.open('simulate')")
            return
        topic, options = self._drills.topics[event.option_index], self.query_one(Form).values()
        if topic != "countdown":
            options["deck_seconds"] = 0
        self.app.push_screen(
            _SCREENS[topic](self._drills, Drill(topic, **options), self._keys, self._clock)
        )

    def _topic_entry(self, topic: Topic, progress: str = "") -> Content:
        system = self._drills.system
        return _entry(topic_name(topic, system), topic_hint(topic, system), progress)

    def _used_by(self, topic: Topic) -> str:
        return _("For “{drill}”.").format(drill=topic_name(topic, self._drills.system))


def _entry(name: str, hint: str, progress: str = "") -> Content:
    """Return a row of the list. The progress moves whole to a second line if it must."""
    return Content.assemble((name, "bold"), "   ", progress.replace(" ", "\xa0"), f"\n  {hint}")
