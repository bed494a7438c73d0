"""The end of the daily challenge: the score, the calendar, the misses, and what to do next."""

from asyncio import to_thread
from collections.abc import Iterator
from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Static

from bj_tui.clock import Clock
from bj_tui.keymap import Keys
from bj_tui.services.daily import Daily, Score
from bj_tui.services.drills import Drill, Drills
from bj_tui.services.sessions import Sessions
from bj_tui.services.table import TableService
from bj_tui.ui.input.keys import command, key_for
from bj_tui.ui.messages import TableChosen
from bj_tui.ui.screens.drills import HandsDrill
from bj_tui.ui.screens.replay import ReplayScreen
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.themes import STYLES
from bj_tui.ui.widgets.daily import DailyResult, MissRow
from bj_tui.wording import daily as words
from bj_tui.wording.game_titles import game_title
from bj_tui.wording.language import N_, _, ngettext
from bj_tui.wording.numbers import day_and_month

_TICK_SECONDS = 1


class ScoreScreen(TitledScreen):
    """Shows the result of a finished daily challenge. Leaving it opens the player's own game."""

    CSS_PATH = [*TitledScreen.CSS_PATH, STYLES / "score.tcss"]
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("escape", "leave", N_("Your game")),
        Binding("c,C", "copy", show=False),
        command("train", "drill"),
        command("review", "app.open('review')", N_("Review"), show=True),
        Binding("up,left", "app.focus_previous", show=False),
        Binding("down,right", "app.focus_next", show=False),
    ]

    def __init__(
        self,
        table: TableService,
        daily: Daily,
        sessions: Sessions,
        drills: Drills,
        keys: Keys,
        clock: Clock,
    ) -> None:
        super().__init__()
        self._table, self._daily, self._sessions, self._drills = table, daily, sessions, drills
        self._keys, self._clock = keys, clock
        self._score: Score | None = None
        self._wait_shown = ""

    def heading(self) -> tuple[str, str]:
        day = self._table.view.day
        return _("Daily challenge"), day_and_month(day) if day else ""

    def top_right(self) -> list[Widget]:
        self._wait_shown = self._wait_in_words()
        return [Static(Content(self._wait_shown), id="next")]

    def body(self) -> ComposeResult:
        if not (score := self._score):
            yield Static(_("Grading your play"), id="grading")
            return
        yield DailyResult(score, self._clock.today())
        with _Misses(id="misses"):
            yield Static(Content(_introduction(score)), id="introduction")
            hands = [miss.advice.position.hand for miss in score.misses]
            most_cards = max((len(hand.cards) for hand in hands), default=0)
            yield from (MissRow(miss, most_cards) for miss in score.misses)
        yield HorizontalGroup(*self._buttons(score), classes="main-buttons")

    def on_mount(self) -> None:
        self._load_score()
        self.set_interval(_TICK_SECONDS, self._count_down)

    async def recompose(self) -> None:
        await super().recompose()
        for button in self.query("#done"):
            self.set_focus(button)

    def action_copy(self) -> None:
        if self._score:
            self.app.copy_to_clipboard(line := words.share_line(self._score))
            copied = _("Copied, if your terminal allows it. It is also printed if you quit now.")
            self.show_message(f"{line}\n{copied}", is_warning=False)

    def action_drill(self) -> None:
        if self._score and self._score.misses:
            hands = tuple(miss.advice.position for miss in self._score.misses)
            drill = Drill("strategy", hands=hands)
            self.app.push_screen(HandsDrill(self._drills, drill, self._keys, self._clock))

    def action_leave(self) -> None:
        self.post_message(TableChosen(self, partial(self._sessions.open, contests_too=False)))

    def action_play_next(self) -> None:
        self.post_message(TableChosen(self, self._daily.open))

    @work(exclusive=True, group="replay")
    async def on_miss_row_pressed(self, message: MissRow.Pressed) -> None:
        with self.show_refusals():
            replay = partial(self._daily.replay, self._table.view.session, message.miss)
            steps, index = await self.wait_for_saves(replay)
            if self.is_active:
                settings, game = self._table.coaching.settings, game_title(self._table.view)
                self.app.push_screen(ReplayScreen(steps, settings, game, index))

    @work
    async def _load_score(self) -> None:
        with self.show_refusals():
            self._score = await to_thread(self._daily.score, self._table.view.session)
            self.refresh(recompose=True)

    def _buttons(self, score: Score) -> Iterator[Button]:
        yield _ScoreButton("copy", "C", _("Copy to share"), _("Share"))
        if score.misses:
            yield _ScoreButton("drill", key_for("train", self._keys), _("Drill these"), _("Drill"))
        if score.next_at <= self._clock.time():
            yield _ScoreButton("play_next", "", _("Play today's"), _("Today's"), id="done")
        else:
            yield _ScoreButton("leave", "", _("Done"), _("Done"), id="done")

    def _wait_in_words(self) -> str:
        return words.time_to_next(self._score.next_at - self._clock.time()) if self._score else ""

    def _count_down(self) -> None:
        if self._score and (wait := self._wait_in_words()) != self._wait_shown:
            self._wait_shown = wait
            if self._score.next_at <= self._clock.time():  # so the main button changes too
                self.refresh(recompose=True)
            else:
                self.query_one("#next", Static).update(Content(wait))


class _Misses(VerticalScroll, can_focus=False, inherit_bindings=False):
    """Follows the focus, and leaves the arrow keys to the screen."""


class _ScoreButton(Button):
    """A button that runs an action of the screen. On a phone it has a short title, and no key."""

    def __init__(self, action: str, key: str, title: str, short: str, id: str = "") -> None:
        super().__init__(Content(short), id=id or action, action=f"screen.{action}")
        self._key, self._title, self._short = key, title, short

    def render(self) -> Content:
        if self.screen.has_class("-phone"):
            return Content(self._short)
        key = self._key or ("⏎" if self.has_focus and not self.app.has_class("-ascii") else "")
        style = "" if self.has_focus else "bold $button-key"
        return Content.assemble((f"{key} " if key else "", style), self._title)


def _introduction(score: Score) -> str:
    count = len(score.misses)
    sentence = ngettext("{count} hand to remember", "{count} hands to remember", count)
    sentence = sentence.format(count=count) if count else _("Perfect! Every move was right.")
    return sentence if score.right == score.counted else f"{words.first_try(score)}\n{sentence}"
