"""The app: holds the services, applies the settings, and hands each key to the screen in view."""

import asyncio
import gc
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.filter import LineFilter, NoColor

from bj_tui.refusal import Refusal
from bj_tui.services.casino import Casino
from bj_tui.services.table import TableService
from bj_tui.ui.background import Background
from bj_tui.ui.keys import RepeatGuard
from bj_tui.ui.screens.page import Page
from bj_tui.ui.screens.table import TableScreen
from bj_tui.ui.themes import textual_theme
from bj_tui.wording.language import use_language
from bj_tui.wording.plain_text import wants_ascii
from bj_tui.wording.refusals import explain
from bj_tui.wording.repairs import repair_report

_PACKAGE = Path(__file__).parents[1]
_STYLES = _PACKAGE / "styles" if (_PACKAGE / "styles").is_dir() else _PACKAGE.parent / "styles"
_COLLECT_EVERY = 700  # objects
_WATCH_SECONDS = 1
_EXIT_SECONDS = 3


class BlackjackApp(App[None]):
    CSS_PATH: ClassVar = sorted(_STYLES.glob("*.tcss"))
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(
        self, casino: Casino, table: TableService, driver: type[Driver] | None = None
    ) -> None:
        super().__init__(driver_class=driver)
        self.casino, self.table = casino, table
        self.repeats = RepeatGuard()
        self.chance = Random()  # for drills and spot checks, never for a shoe
        self.failure: Exception | None = None  # why the app ended, unless the player left
        self.animation_level = "none"
        self.background = Background(self)
        self._event_loop: asyncio.AbstractEventLoop | None = None
        self._dress()

    def get_default_screen(self) -> TableScreen:
        self.table_screen = TableScreen(self.table)
        return self.table_screen

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Textual's own would turn the terminal's colours into fixed ones, or into greys."""
        return [NoColor()] if self.no_color else []

    def on_load(self) -> None:
        self._event_loop = asyncio.get_running_loop()

    def on_mount(self) -> None:
        self._fit_terminal()
        self.set_interval(_WATCH_SECONDS, self._watch_session)

    def on_ready(self) -> None:
        gc.freeze()  # so that no collection during play has to walk all that was loaded
        gc.set_threshold(_COLLECT_EVERY)  # start-up had put collections off
        self.report_repairs()

    def on_unmount(self) -> None:
        self.background.close()

    async def on_event(self, event: events.Event) -> None:
        # Keys are taken here, in order, so each reaches the screen that the one before left open.
        if isinstance(event, events.Key) and not event.is_forwarded:
            screen = self.screen
            if isinstance(screen, Page) and screen.take_key(event):
                return
        await super().on_event(event)

    def action_command_palette(self) -> None:
        from bj_tui.ui.screens.palette import PaletteScreen

        if not isinstance(self.screen, PaletteScreen):
            self.push_screen(PaletteScreen())

    def change_settings(self, **changes: object) -> None:
        try:
            self.casino.change_settings(**changes)
        finally:
            self._dress()
            self._fit_terminal()
            self.table_screen.settings_changed()

    def sit_at(self, table: TableService) -> None:
        self.table.back_up(now=True)
        self.table = table
        self.table_screen.sit_at(table)

    def back_to_table(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()

    @contextmanager
    def refusals(self, tell: Callable[[str], None] | None = None) -> Iterator[None]:
        """Says why, by `tell` or in a dialog, if the block is refused."""
        try:
            yield
        except Refusal as refusal:
            if refusal.ends_the_game:
                self.leave(refusal)
            else:
                (tell or self.say)(explain(refusal))
        self.report_repairs()

    def say(self, *paragraphs: str) -> None:
        from bj_tui.ui.screens.dialogs import Notice

        self.push_screen(Notice(paragraphs))

    def report_repairs(self) -> None:
        for repair in self.casino.take_repairs():
            self.say(*repair_report(repair))

    def leave(self, failure: Exception | None = None, status: int = 0) -> None:
        self.failure = self.failure or failure
        self._set_deadline()
        self.exit(return_code=status)

    def leave_on_signal(self, number: int) -> None:
        self._set_deadline()
        if self._event_loop is None or self._event_loop.is_closed():
            raise SystemExit(128 + number)
        self._event_loop.call_soon_threadsafe(self.leave, None, 128 + number)

    def _set_deadline(self) -> None:
        """Behind a dead link the output stalls, and a tidy exit would never end."""
        if hasattr(signal, "alarm") and not self.is_headless:
            signal.alarm(_EXIT_SECONDS)

    def _watch_session(self) -> None:
        with self.refusals():
            self.table.verify()
            self.table.back_up()

    def _dress(self) -> None:
        settings = self.casino.settings
        use_language(settings.language)
        few_colours = self.console.color_system in ("standard", "windows")
        palette = "no-colour" if self.no_color else "terminal" if few_colours else settings.theme
        self.register_theme(textual_theme(palette))
        self.theme = palette
        self.set_class(wants_ascii(settings.ascii), "-ascii", update=False)

    def _fit_terminal(self) -> None:
        settings = self.casino.settings
        if adapt := getattr(self._driver, "adapt", None):
            adapt(mouse=settings.mouse, ascii_only=self.has_class("-ascii"))

    def _print_error_renderables(self) -> None:
        """Textual would print every local variable of a crash, the hole card among them."""
        self.failure = self.failure or self._exception
