"""The app: holds the services, applies the settings, and opens screens."""

import asyncio
import gc
import signal
import sys
from collections.abc import Sequence
from random import Random
from typing import Any

from rich.console import RenderableType
from textual import work
from textual._context import active_message_pump
from textual.app import App
from textual.binding import Binding
from textual.css.query import NoMatches
from textual.driver import Driver
from textual.filter import LineFilter, NoColor
from textual.screen import Screen
from textual.worker import WorkerFailed, get_current_worker

from bj_tui.refusal import Refusal
from bj_tui.services import tutorial
from bj_tui.services.casino import Casino
from bj_tui.services.table import TableService
from bj_tui.ui.environment import is_remote
from bj_tui.ui.guarded import GuardedApp
from bj_tui.ui.keys import command, keymap_of, label_of, name_of, playing_keys
from bj_tui.ui.messages import SettingsChanged, TableChosen, ThemePreviewed
from bj_tui.ui.routes import screen_for
from bj_tui.ui.screens.play import PlayScreen
from bj_tui.ui.screens.table.screen import TableScreen
from bj_tui.ui.themes import NO_COLOUR, SIXTEEN_COLOURS, STYLES, theme_for
from bj_tui.ui.widgets.picture import is_too_small
from bj_tui.wording.destinations import Destination, is_open
from bj_tui.wording.language import N_, _, language, use_language
from bj_tui.wording.plain_text import wants_ascii
from bj_tui.wording.refusals import explain
from bj_tui.wording.repairs import guessed_encoding, repair_report

_COLLECT_EVERY = 700  # objects
_EXIT_SECONDS = 3


class BlackjackApp(GuardedApp[Refusal], inherit_bindings=False):
    """It ends with a refusal if its session is taken or deleted elsewhere."""

    CSS_PATH = [STYLES / f"{sheet}.tcss" for sheet in ("base", "table", "wings", "moves")]
    ALLOW_SELECT = False
    BINDINGS = [
        command("quit", "quit", N_("Quit"), show=True),
        command("repaint", "repaint", N_("Repaint"), priority=True),
        Binding("ctrl+c", "quit", show=False, priority=True),
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
    ]

    def __init__(
        self, casino: Casino, table: TableService, driver: type[Driver] | None = None
    ) -> None:
        super().__init__(playing_keys(casino.config.keys) | {"enter", "space"}, driver)
        self._casino, self.table = casino, table
        self.chance = Random()  # for drills and spot checks, never for a shoe
        self.crash: BaseException | None = None
        self.animation_level = "none"
        self._event_loop: asyncio.AbstractEventLoop | None = None
        self._offers_lesson = tutorial.is_due(casino, table.view)
        self._use_settings()

    def get_default_screen(self) -> TableScreen:
        self.table_screen = TableScreen(self._casino, self.table, self.chance)
        self.table_screen.offers_lesson = self._offers_lesson
        return self.table_screen

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Textual's own would turn the terminal's colours into fixed ones, or into greys."""
        return [NoColor()] if self.no_color else []

    def get_key_display(self, binding: Binding) -> str:
        return label_of(name_of(binding.key))

    def on_load(self) -> None:
        self._event_loop = asyncio.get_running_loop()
        self.set_keymap(keymap_of(self._casino.config.keys))

    def on_mount(self) -> None:
        self._adapt_terminal()
        self.set_interval(1, self._report_repairs)

    def on_ready(self) -> None:
        gc.freeze()  # so that no collection during play has to walk all that was loaded
        gc.set_threshold(_COLLECT_EVERY)  # start-up had put collections off
        self._report_repairs()
        self._mind_size()
        self.screen_change_signal.subscribe(self, lambda _screen: self._mind_size())
        if name := self._casino.config.doubtful_name:
            self._tell(guessed_encoding(name))
        if self._casino.settings.theme != "felt":
            self._mind_colours()

    def on_resize(self) -> None:
        self.call_later(self._mind_size)

    def post_display_hook(self) -> None:
        if self.screen_stack and isinstance(self.screen, PlayScreen):
            self.screen.note_paint()

    def check_action(self, action: str, parameters: tuple[Any, ...]) -> bool:
        if action == "open":
            return is_open(parameters[0], is_guest=self._casino.is_guest)
        return not (action == "suspend_process" and self._casino.is_guest)

    def action_open(self, destination: Destination) -> None:
        table = self.table_screen
        match destination:
            case "daily":
                from bj_tui.services.daily import Daily

                self.action_table()
                self.post_message(TableChosen(table, Daily(self._casino).open))
            case "watch" | "watch_on" | "leave" | "give_up_seat":
                self.action_table()
                table.call_later(table.run_chosen, destination)
            case _:
                self.push_screen(screen_for(destination, self._casino, table, self.chance))

    def action_repaint(self) -> None:
        self.refresh()

    def action_command_palette(self) -> None:
        from bj_tui.ui.palette import Palette

        if not self.screen.is_modal:
            self.push_screen(Palette(self._casino.settings, self.table_screen.destinations))

    def action_table(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()

    @work
    async def on_table_chosen(self, message: TableChosen) -> None:
        async with self.table_screen.turn:  # or the old table would take this for another login
            if message.screen.is_active:  # a second press finds it closed
                with message.screen.explaining():
                    self._sit_at(await message.screen.wait_for_saves(message.open))
                    (message.then or self.action_table)()

    def _sit_at(self, table: TableService) -> None:
        if self.table.view.company:  # so that nobody waits there for this player
            self.run_worker(self.table.close, thread=True)
        self.table = table
        self._use_settings()  # a seat at a shared table has its own
        self.table_screen.sit_at(table)

    def on_lesson_finished(self) -> None:
        self.table_screen.offers_lesson = False
        self.run_worker(lambda: tutorial.finish(self._casino), thread=True)

    def on_theme_previewed(self, message: ThemePreviewed) -> None:
        self._use_theme(message.theme)

    def on_settings_changed(self, message: SettingsChanged) -> None:
        self._casino.use_settings(message.changes)
        self._use_settings()
        self._adapt_terminal()
        self.table_screen.use_settings(self.table.settings)
        if message.changes.keys() & {"language", "ascii"}:
            for screen in self.screen_stack:
                screen.refresh(recompose=not screen.is_modal)
        if "theme" in message.changes:
            self._mind_colours()
        self._save_settings(list(message.changes))

    def exit(
        self,
        result: Refusal | None = None,
        return_code: int = 0,
        message: RenderableType | None = None,
    ) -> None:
        self._set_deadline()
        super().exit(result, return_code, message)

    def exit_on_signal(self, number: int) -> None:
        self._set_deadline()
        if self._event_loop is None or self._event_loop.is_closed():
            raise SystemExit(128 + number)
        self._event_loop.call_soon_threadsafe(self.exit, None, 128 + number)

    def _set_deadline(self) -> None:
        """Behind a dead link the output stalls, and a tidy exit would never end."""
        if sys.platform != "win32" and not self.is_headless:
            signal.alarm(_EXIT_SECONDS)

    @work
    async def _save_settings(self, keys: list[str]) -> None:
        try:
            await asyncio.to_thread(self.table.save_settings, keys)
        except Refusal as refusal:
            self._tell(explain(refusal), is_warning=True)

    def _use_settings(self) -> None:
        settings = self._casino.settings
        use_language(settings.language)
        self.set_class(wants_ascii(settings.ascii), "-ascii", update=False)
        self.set_class(language() != "en", "-wordy", update=False)
        self._use_theme(settings.theme)

    def _use_theme(self, chosen: str) -> None:
        four_colours = self._casino.settings.four_colour_suits
        theme = theme_for(self._only_palette or chosen, four_colour_suits=four_colours)
        self.register_theme(theme)
        if self.is_running:
            self.theme = theme.name
        else:  # its watcher would parse the style sheets a second time before the first frame
            self.set_reactive(App.theme, theme.name)
            self.stylesheet.set_variables(self.get_css_variables())

    @property
    def _only_palette(self) -> str | None:
        if self.no_color:
            return NO_COLOUR
        return SIXTEEN_COLOURS if self.console.color_system in ("standard", "windows") else None

    def _mind_colours(self) -> None:
        if self.no_color:
            self._tell(_("NO_COLOR is set, so no theme can be shown."))
        elif self._only_palette not in (None, self._casino.settings.theme):
            self._tell(_("This terminal has only 16 colours, so it keeps its own."))

    def _adapt_terminal(self) -> None:
        settings = self._casino.settings
        # Hover needs every movement reported, which a dropped link would leave switched on.
        hover = settings.hover == "on" or (settings.hover == "auto" and not is_remote())
        if adapt := getattr(self._driver, "adapt", None):
            adapt(mouse=settings.mouse, hover=hover, ascii_only=self.has_class("-ascii"))

    def _mind_size(self) -> None:
        is_covered = self.screen.has_class("too-small")
        if is_too_small(self.size) and not is_covered:
            from bj_tui.ui.dialogs import TooSmall

            self.push_screen(TooSmall(classes="too-small"))
        elif is_covered and not is_too_small(self.size):
            self.pop_screen()

    def _report_repairs(self) -> None:
        for repair in self._casino.take_repairs():
            from bj_tui.ui.dialogs import Notice

            self.push_screen(Notice(*repair_report(repair)))

    def _handle_exception(self, error: Exception) -> None:
        """A closed screen loses its widgets a moment before its workers and handlers stop."""
        cause: BaseException = error
        node = active_message_pump.get(self)
        if isinstance(error, WorkerFailed) and isinstance(error.error, NoMatches):
            cause, node = error.error, get_current_worker().node
        is_closed = isinstance(node, Screen) and node not in self.screen_stack
        if not (isinstance(cause, NoMatches) and (is_closed or not self.is_running)):
            super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Textual would print every local variable of a crash, the hole card among them."""
        error = self._exception
        self.crash = error.error if isinstance(error, WorkerFailed) else error
