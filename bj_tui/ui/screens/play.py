"""Playing rounds, at the player's table or in the lesson.

key or click -> action -> service, in a thread -> views -> `view` -> the widgets bound to it
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from math import inf

from textual import events, work
from textual.reactive import var
from textual.worker import Worker

from bj_tui.game.events import Kind
from bj_tui.game.position import Action, Phase, Position
from bj_tui.keymap import Keys
from bj_tui.services.table import TableService
from bj_tui.services.view import EMPTY_VIEW, View
from bj_tui.settings import Settings
from bj_tui.ui import guard
from bj_tui.ui.keys import command, key_for, name_of, playing_keys
from bj_tui.ui.pace import SPEEDS, frames
from bj_tui.ui.screen import BaseScreen
from bj_tui.ui.widgets.buttons import MOVE_BINDINGS, ActionBar, Answers, DealChosen, MoveChosen
from bj_tui.ui.widgets.table import Table
from bj_tui.ui.widgets.text import Bankroll, Note, TopBar
from bj_tui.wording import play
from bj_tui.wording.language import N_, _
from bj_tui.wording.refusals import paths_are_private
from bj_tui.wording.rules import decks, table_title

_PAYING_STEPS, _PAYING_SECONDS = 5, 0.4


class PlayScreen(BaseScreen[None]):
    AUTO_FOCUS = ""
    BINDINGS = [command("deal", "deal", N_("Deal")), *MOVE_BINDINGS]

    view: var[View] = var(EMPTY_VIEW, init=False)
    heading: var[tuple[str, str]] = var(("", ""), init=False)
    note: var[Note | None] = var(None, init=False)
    suggested: var[tuple[Action, ...]] = var((), init=False)
    spot: var[int | None] = var(None, init=False)  # the chosen circle, while the circles show
    paid: var[float] = var(1.0, init=False)

    def __init__(self, table: TableService, keys: Keys, settings: Settings) -> None:
        super().__init__()
        self._keys, self._settings = keys, settings
        self._playing_keys = playing_keys(keys)
        self.turn = asyncio.Lock()  # one request at a time, in the order of their keys
        self._skip = asyncio.Event()
        self._shown_at: float | None = None  # when the decision in view was painted
        self._escaped_at = -inf
        self._last_click: tuple[object, float] = None, 0.0
        self.disable_messages(Worker.StateChanged)  # each could set off a paint of half a move
        self.sit_down(table)

    def sit_down(self, table: TableService) -> None:
        """Start afresh at this table. The widgets are composed afterwards."""
        self._table, self.latest_view = table, table.view  # which `view` trails as cards are dealt
        self._is_playing = False  # a move is on its way, or its cards are
        self.news = ""  # of the last action, where the cards do not tell it
        self.set_reactive(PlayScreen.view, self.latest_view)
        self.set_reactive(PlayScreen.paid, 1.0)
        self.set_reactive(PlayScreen.suggested, ())

    def top_bar(self) -> TopBar:
        self._show_heading()
        bankroll = Bankroll(id="bankroll").data_bind(PlayScreen.view, PlayScreen.paid)
        return TopBar(*self.heading, bankroll).data_bind(PlayScreen.heading)

    def table(self, *, one_spot: bool) -> Table:
        answers = Answers(self._keys).data_bind(PlayScreen.view, PlayScreen.suggested)
        table = Table(self.view, answers, one_spot=one_spot)
        table.set_class(self.spot is not None, "-betting", update=False)  # spares a restyling
        return table.data_bind(PlayScreen.view, PlayScreen.spot, PlayScreen.note, PlayScreen.paid)

    def action_bar(self) -> ActionBar:
        return ActionBar(self._keys).data_bind(PlayScreen.view, PlayScreen.suggested)

    def standing_note(self) -> Note | None:
        """What the rail says when there is nothing more pressing."""
        return None

    def say(self, text: str, *, is_warning: bool = True) -> None:
        self.note = Note(body=text, is_warning=is_warning)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # they are kept current, and that would take a frame's time
        self._await_paint()

    def on_key(self, event: events.Key) -> None:
        was_dealing, name = self.view.event is not None, name_of(event.key)
        escaped_at, self._escaped_at = self._escaped_at, -inf
        self.hurry()
        if name == "escape":
            self.set_focus(None)
            self._escaped_at = event.time
        elif name in self._playing_keys and event.time - escaped_at < guard.LONGEST_CUT:
            event.stop()  # Escape had nothing to close, so this may be Alt and a key, cut in two
            self._set_aside()
        elif name in self._playing_keys and not self._was_shown(event.time):
            event.stop()
            if not was_dealing:
                self._set_aside()
        elif event.is_printable and not any(name in keys for keys in self._keys.values()):
            sentence = _("“{key}” does nothing here. To give it a use, see [keys] in config.toml.")
            if paths_are_private():  # a guest has no such file
                sentence = _("“{key}” does nothing here.")
            self.say(sentence.format(key=event.character), is_warning=False)

    def on_mouse_down(self) -> None:
        self.hurry()

    def on_paste(self) -> None:
        self.say(_("Input that was pasted, or cut by the link, was ignored."), is_warning=False)

    def on_move_chosen(self, message: MoveChosen) -> None:
        if self._is_meant(message.time):
            self.action_move(message.action, message.for_every_spot)

    def on_deal_chosen(self, message: DealChosen) -> None:
        if self._is_meant(message.time):
            self.action_deal()

    def action_move(self, name: str, for_every_spot: bool = False) -> None:
        action, position = Action(name), self.view.position
        if position.phase is Phase.BETTING:
            sentence = _("There is no hand in play. {key} deals.")
            self.say(sentence.format(key=key_for("deal", self._keys)), is_warning=False)
            return
        if for_every_spot:
            action = position.as_answer(action)
        request = self._table.answer_for_all if for_every_spot else self._table.act
        self.play(partial(request, action))

    def action_deal(self) -> None:
        self.play(self._table.deal)

    def play(self, request: Callable[[], list[View]]) -> None:
        self._start(partial(self.grant, request, _hand_of(self.view)))

    async def grant(self, request: Callable[[], list[View]], meant_for: object = None) -> None:
        """Make the request, unless friends have moved the game on since its key was pressed."""
        async with self.turn:
            if meant_for not in (None, _hand_of(self.view)):
                self._set_aside()
                return
            self._skip.clear()
            await self.show_granted(await self.wait_for_saves(request))

    async def show_granted(self, views: Sequence[View]) -> None:
        before, self.latest_view, self.news = self.latest_view, self._table.view, ""
        self.played(before, views)
        if _hand_of(before) != _hand_of(self.latest_view):
            self.set_focus(None)
        await self.get_ready(self.latest_view.position)
        await self._deal_out(views)

    def played(self, before: View, views: Sequence[View]) -> None:
        """A request was granted, and is about to be shown."""

    async def get_ready(self, position: Position) -> None:
        """For the position that it led to."""

    def show_latest(self) -> None:
        self.view = self.latest_view = self._table.view
        self._show_heading()
        self.note = self.standing_note()

    def _start(self, playing: Callable[[], Awaitable[None]]) -> None:
        """Only on a decision that has been painted."""
        if self._was_shown(guard.now()):
            self._is_playing, self._shown_at = True, None
            self._play(playing)
        else:
            self._set_aside()

    @work(group="table")
    async def _play(self, playing: Callable[[], Awaitable[None]]) -> None:
        with self.explaining():
            await playing()
        self._is_playing = False
        self._await_paint()

    async def _deal_out(self, views: Sequence[View]) -> None:
        speed = SPEEDS[self._settings.dealing_speed]
        for view, seconds in frames(views) if speed else ():
            if self._skip.is_set():
                break
            self.view, self.note = view, self.standing_note()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._skip.wait(), seconds * speed)
        kinds = [view.event.kind for view in views if view.event]
        if speed and Kind.SETTLE in kinds and not self._skip.is_set():
            self.paid = 0.0
            self._pay(speed)
        self.news = play.news(self.latest_view, kinds)
        self.show_latest()

    @work(group="table")
    async def _pay(self, speed: float) -> None:
        """The result is up already, so nothing waits on this."""
        for step in range(1, _PAYING_STEPS + 1):
            await asyncio.sleep(speed * _PAYING_SECONDS / _PAYING_STEPS)
            if self.paid == 1:
                return
            self.paid = step / _PAYING_STEPS

    def hurry(self) -> None:
        self._skip.set()
        self.paid = 1.0

    def note_paint(self) -> None:
        if self._shown_at is None and not self._is_playing and not self.view.event:
            self._shown_at = guard.now()

    async def run_chosen(self, action: str) -> None:
        """It was chosen by name on another screen, so it need not wait for a paint of this one."""
        self.note_paint()
        await self.run_action(action)

    def _await_paint(self) -> None:
        self._shown_at = None
        self.call_after_refresh(self.note_paint)  # in case there is nothing new to paint

    def _was_shown(self, time: float) -> bool:
        return self._shown_at is not None and time >= self._shown_at

    def _is_meant(self, time: float) -> bool:
        """A click only hurries the dealer, and half of a double click never plays the next hand."""
        if self.view.event:
            self.hurry()
            return False
        hand, (earlier_hand, earlier_time) = _hand_of(self.view), self._last_click
        if hand != earlier_hand and time - earlier_time < guard.DOUBLE_CLICK:
            self.say(_("A repeated click was ignored."), is_warning=False)
            return False
        self._last_click = hand, time
        return True

    def _set_aside(self) -> None:
        self.say(_("That came too soon to be played. Press it again."), is_warning=False)

    def _show_heading(self) -> None:
        view, rules = self.view, self.view.position.rules
        title = f"{table_title(view.table, rules)} · {decks(rules.decks)}"
        if view.company and view.company.is_rigged:
            title = f"{_('Rigged shoe')} · {title}"
        self.heading = (
            (_("The day's shoe"), play.round_of_the_day(view))
            if view.day
            else (view.session, title)
        )


def _hand_of(view: View) -> tuple[object, ...]:
    """Changes whenever the turn passes to another hand, question or round."""
    position = view.position
    return view.round, position.phase, position.active, len(position.hands)
