"""The app: it owns the open table, opens screens, and passes input to them."""

import asyncio
import gc
import signal
import sys
from functools import partial
from random import Random
from typing import Any

from rich.console import RenderableType
from textual import events, work
from textual.binding import Binding
from textual.driver import Driver
from textual.screen import Screen

from bj_tui.refusal import Reason, Refusal
from bj_tui.services import lesson
from bj_tui.services.context import Context
from bj_tui.services.sessions import Sessions
from bj_tui.services.table import TableService
from bj_tui.ui.appearance import apply_appearance, apply_theme, theme_warning
from bj_tui.ui.compat import PatchedApp
from bj_tui.ui.destinations import Destination
from bj_tui.ui.dialogs import InfoDialog, TooSmall
from bj_tui.ui.input.keys import command, keymap_of, label_of, name_of, playing_keys
from bj_tui.ui.input.queue import InputQueue
from bj_tui.ui.messages import Refused, SettingsChanged, TableChosen, ThemePreviewed
from bj_tui.ui.named_tables import felt_of
from bj_tui.ui.routes import screen_for
from bj_tui.ui.screen import BaseScreen
from bj_tui.ui.table.screen import TableScreen
from bj_tui.ui.themes import STYLES
from bj_tui.ui.widgets.picture import is_too_small
from bj_tui.wording.language import N_, other_language
from bj_tui.wording.refusals import explain
from bj_tui.wording.repairs import guessed_encoding, repair_report

_COLLECT_EVERY = 700  # objects; Python's own threshold
_ANSWER_SECONDS = 0.05  # for which collections are put off, so that none delays the paint of a key
_EXIT_SECONDS = 3


class BlackjackApp(PatchedApp[Refusal], inherit_bindings=False):
    """The full-screen game. Its result is the refusal that ended it, if one did."""

    CSS_PATH = [STYLES / f"{sheet}.tcss" for sheet in ("base", "table", "moves")]
    ALLOW_SELECT = False
    BINDINGS = [
        command("quit", "quit", N_("Quit"), show=True),
        command("say", "open('say')"),
        command("repaint", "repaint", N_("Repaint"), priority=True),
        Binding("ctrl+c", "quit", show=False, priority=True),
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
    ]

    def __init__(
        self,
        context: Context,
        sessions: Sessions,
        table: TableService,
        driver: type[Driver] | None = None,
    ) -> None:
        super().__init__(driver_class=driver)
        self.context, self._sessions, self.table = context, sessions, table
        self.chance = Random()  # for drills and count checks, never for a shoe
        self.animation_level = "none"
        self._event_loop: asyncio.AbstractEventLoop | None = None
        self._offers_lesson = lesson.is_due(context.saves, table.view)
        guarded_keys = playing_keys(context.preferences.config.keys) | {"enter", "space"}
        self._input = InputQueue(
            self, context.clock, guarded_keys, self._deliver, self._show_message
        )
        self._apply_settings()

    def get_default_screen(self) -> TableScreen:
        self.table_screen = TableScreen(
            self.context, self.table, self.chance, offers_lesson=self._offers_lesson
        )
        return self.table_screen

    def get_key_display(self, binding: Binding) -> str:
        return label_of(name_of(binding.key))

    # Starting and ending

    def on_load(self) -> None:
        self._event_loop = asyncio.get_running_loop()
        self.set_keymap(keymap_of(self.context.preferences.config.keys))

    def on_mount(self) -> None:
        self._apply_settings()  # again, now that there is a terminal
        self.set_interval(1, self._report_repairs)

    def on_ready(self) -> None:
        gc.freeze()  # so that no collection during play has to walk all that was loaded
        gc.set_threshold(_COLLECT_EVERY)  # start-up had put collections off
        self._input.start()
        self._report_repairs()
        self._check_size()
        self.screen_change_signal.subscribe(self, lambda _screen: self._check_size())
        if name := self.context.preferences.config.doubtful_name:
            self._show_message(guessed_encoding(name))
        if self.table.settings.theme != "felt":
            self._warn_about_theme()

    def exit(
        self,
        result: Refusal | None = None,
        return_code: int = 0,
        message: RenderableType | None = None,
    ) -> None:
        self._set_exit_deadline()
        self._input.close(then=partial(super().exit, result, return_code, message))

    def exit_on_signal(self, number: int) -> None:
        """Exit from a signal handler, with the status that a shell expects."""
        self._set_exit_deadline()
        if self._event_loop is None or self._event_loop.is_closed():
            raise SystemExit(128 + number)
        self._event_loop.call_soon_threadsafe(self.exit, None, 128 + number)

    def _set_exit_deadline(self) -> None:
        # Behind a dead link the output stalls, and a tidy exit would never end.
        if sys.platform != "win32" and not self.is_headless:
            signal.alarm(_EXIT_SECONDS)

    # Input and output

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            await self._input.put(event)
        else:
            await super().on_event(event)

    async def _deliver(self, event: events.Event) -> bool:
        if isinstance(self.screen, BaseScreen) and not self.screen.accepts(event):
            return False
        gc.disable()
        asyncio.get_running_loop().call_later(_ANSWER_SECONDS, gc.enable)
        await super().on_event(event)
        return True

    def post_display_hook(self) -> None:
        if self.screen_stack and isinstance(self.screen, BaseScreen):
            self.screen.note_paint()

    def on_refused(self, message: Refused) -> None:
        if message.refusal.ends_the_game:
            self.exit(message.refusal)
        else:
            self._show_message(
                explain(message.refusal, for_guest=self.context.is_guest), is_warning=True
            )

    def _show_message(self, text: str, *, is_warning: bool = False) -> None:
        """Show a message on the topmost screen that has room for one."""
        screens = [screen for screen in self.screen_stack if isinstance(screen, BaseScreen)]
        screens[-1].call_later(screens[-1].show_message, text, is_warning=is_warning)

    def _report_repairs(self) -> None:
        for repair in self.context.take_repairs():
            self.push_screen(InfoDialog(*repair_report(repair)))

    def on_resize(self) -> None:
        self.call_later(self._check_size)

    def _check_size(self) -> None:
        is_covered = isinstance(self.screen, TooSmall)
        if is_too_small(self.size) and not is_covered:
            self.push_screen(TooSmall(is_guest=self.context.is_guest))
        elif is_covered and not is_too_small(self.size):
            self.pop_screen()

    # Screens

    def check_action(self, action: str, parameters: tuple[Any, ...]) -> bool:
        if action == "open":
            return self.context.allows("destination", parameters[0])
        return self.context.allows("action", action)

    def push_screen(self, screen: Screen[Any] | str, *arguments: Any, **options: Any) -> Any:
        """Open a screen, unless the player is a guest who may not see it."""
        if not self.context.allows("screen", type(screen).__name__):
            return super().push_screen(InfoDialog(explain(Refusal(Reason.HOST_ONLY))))
        return super().push_screen(screen, *arguments, **options)

    def action_open(self, destination: Destination) -> None:
        """Go to a destination: a screen over this one, another table, or a move at the table."""
        table_screen, view = self.table_screen, self.table_screen.playback.latest
        match destination:
            case "daily":
                from bj_tui.services.daily import Daily  # noqa: PLC0415 - for a quick start

                self.action_table()
                self.post_message(TableChosen(table_screen, Daily(self.context).open))
            case "watch" | "watch_on" | "leave" | "give_up_seat":  # DESTINATIONS says what each is
                self.action_table()
                table_screen.call_later(table_screen.run_action, destination)
            case "tournament" if view.proposal or (view.shared and view.running_tournament):
                self.action_table()
                table_screen.propose_tournament()  # which joins, or says that it is too late
            case "say":  # at once, before another key can reach any other screen
                table_screen.action_say()
            case _:
                screen = screen_for(
                    destination, self.context, self._sessions, table_screen, self.chance
                )
                self.push_screen(screen)

    def action_command_palette(self) -> None:
        if not self.screen.is_modal:
            self.action_open("palette")

    def action_table(self) -> None:
        """Close every screen that is open over the table."""
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def action_repaint(self) -> None:
        self.refresh()

    @work
    async def on_table_chosen(self, message: TableChosen) -> None:
        if self.context.is_guest:  # who was invited to one table
            self.post_message(Refused(Refusal(Reason.HOST_ONLY)))
            return
        table_screen = self.table_screen
        # The old table must not poll meanwhile, or it would take this for another login.
        async with table_screen.playback.lock:
            if message.screen.is_active:  # a second press finds it closed
                with table_screen.show_refusals():
                    old, self.table = self.table, await table_screen.wait_for_saves(message.open)
                    self.run_worker(old.close, thread=True)
                    self._apply_settings()
                    table_screen.sit_at(self.table)
                    (message.then or self.action_table)()

    def on_chips_shown(self) -> None:
        self._input.note_chips_shown()

    def on_lesson_finished(self) -> None:
        self.table_screen.withdraw_lesson_offer()
        self.run_worker(partial(lesson.finish, self.context.saves), thread=True)

    # Settings

    def on_theme_previewed(self, message: ThemePreviewed) -> None:
        apply_theme(self, self.table.settings, message.theme, felt_of(self.table.view))

    def on_settings_changed(self, message: SettingsChanged) -> None:
        if not all(self.context.allows("setting", key) for key in message.changes):
            self.post_message(Refused(Refusal(Reason.HOST_ONLY)))
            return
        self.table.change_settings(message.changes)
        self._apply_settings()
        self.table_screen.apply_settings()
        self.table_screen.playback.submit(lambda table: table.save_settings(message.changes))
        if message.changes.keys() & {"language", "ascii"}:
            for screen in self.screen_stack:
                if isinstance(screen, BaseScreen):
                    screen.retranslate()
        if "theme" in message.changes:
            self._warn_about_theme()

    def action_switch_language(self) -> None:
        self.post_message(SettingsChanged({"language": other_language()}))

    def _apply_settings(self) -> None:
        apply_appearance(self, self.table.settings, felt_of(self.table.view))
        self._input.use_key_repeat(is_slow=self.table.settings.key_repeat == "slow")

    def _warn_about_theme(self) -> None:
        if warning := theme_warning(self, self.table.settings):
            self._show_message(warning)
