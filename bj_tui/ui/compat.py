"""Every private name, patch and workaround for Textual 8.2 or Rich, each with its reason.

tests/ui/test_compat.py has a test for each. Start here when you upgrade either library.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from io import TextIOWrapper
from threading import Thread
from typing import TYPE_CHECKING, Any, TypeVar

from rich import _wrap
from rich.cells import chop_cells
from rich.console import Console
from rich.text import Text
from textual import constants, events, message_pump, on
from textual._compositor import ChopsUpdate, Compositor, ReflowResult
from textual._xterm_parser import XTermParser
from textual.app import App, ComposeResult
from textual.cache import LRUCache
from textual.command import CommandList, CommandPalette
from textual.css.model import RuleSet
from textual.css.styles import RulesMap
from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode
from textual.driver import Driver
from textual.filter import LineFilter, NoColor
from textual.geometry import Region, Size
from textual.keys import key_to_character
from textual.message import Message
from textual.message_pump import MessagePump
from textual.reactive import var
from textual.screen import Screen
from textual.strip import Strip
from textual.theme import Theme
from textual.timer import Timer
from textual.types import CallbackType
from textual.widget import Widget
from textual.widgets import Footer
from textual.widgets._footer import FooterKey as FooterKey  # it has no public name
from textual.worker import WorkerFailed

if TYPE_CHECKING:  # it is slow to load, and the table has no use for it
    from textual.widgets import DataTable

Result = TypeVar("Result")

_LOOKS_KEPT = 6

# Textual wraps by Rich's pattern, which would break at a no-break space, and in "75 %" or "5 $".
_wrap.re_word = re.compile(r"\s*\S+(?: [%$](?!\d)\S*)?\s*", re.ASCII)
# Rich raises if it must wrap to a width of 0, as Textual asks while a window is tiny.
_wrap.chop_cells = lambda text, width, unicode_version="auto": chop_cells(text, max(width, 1))  # type: ignore[attr-defined]

# Textual hashes every rule each time that it styles a widget, and does so in Python.
RuleSet.__hash__ = object.__hash__  # type: ignore[method-assign]

OUTLIVES_RECOMPOSE = "-textual-system"
"""The private CSS class of a widget that stays when the screen around it is built again."""

# Textual gives these keys a name that it cannot turn back into the character.
_PUNCTUATION = {
    "plus": "+",
    "minus": "-",
    "slash": "/",
    "at": "@",
    "backslash": "\\",
    "underscore": "_",
}


def character_of(key: str) -> str | None:
    """Return the character that a key types, given Textual's name for the key."""
    return _PUNCTUATION.get(key) or key_to_character(key)


def parse_input(text: str) -> list[Message]:
    """Return Textual's events for whole keys and reports. What it does not know gives none."""
    try:
        return list(XTermParser().feed(text))
    except (ValueError, OverflowError):  # it fails on a malformed mouse report
        return []


class _LateTimer(Timer):
    """A timer that, if it is set to fire once, does so however late it is.

    Textual's skips a tick that is overdue, even its only one. Given a negative delay, as by a
    notification that expires while it is being shown on a new screen, it skips for ever.
    """

    def _start(self) -> None:
        self._skip &= self._repeat != 0
        super()._start()


message_pump.Timer = _LateTimer  # type: ignore[attr-defined]


class _ThriftyStylesheet(Stylesheet):
    """Skips work that Textual repeats for nothing. Styling is most of the cost of a screen."""

    def reparse(self) -> None:
        # Textual would parse every sheet again when a screen adds its own.
        self.parse()

    def apply(self, node: DOMNode, *, animate: bool = False, cache: Any = None) -> None:
        # Textual keeps what it has matched for the length of one update only.
        super().apply(node, cache=node.style_cache() if isinstance(node, FewLooks) else cache)

    @classmethod
    def replace_rules(cls, node: DOMNode, rules: RulesMap, animate: bool = False) -> None:
        # Textual sets every rule anew, and each of those asks for a repaint or a layout.
        old = node.styles.base._rules
        for key in old.keys() | rules.keys():
            if (value := rules.get(key)) != old.get(key):
                setattr(node.styles.base, key, value)
        node.notify_style_update()


class _ExactUpdate(ChopsUpdate):
    """Sends only the cells that changed. Textual's starts each row at the widget's left edge."""

    def render_segments(self, console: Console) -> str:
        sent = []
        for y, start, end in self.spans:
            for x, strip in self.chops[y].items():
                if strip and start - strip.cell_length < x < end:
                    # Half of a wide character cannot be sent.
                    skip = max(start - x, 0) if len(strip.text) == strip.cell_length else 0
                    cells = strip.crop(skip, end - x).render(console)
                    sent.append(f"\x1b[{y + 1};{x + skip + 1}H{cells}")
        return "".join(sent)


class _ThriftyCompositor(Compositor):
    """Renders only what will be sent. Textual's renders every widget, however little changed."""

    _changes: Iterable[Region] = ()

    def reflow(self, parent: Widget, size: Size) -> ReflowResult:
        result = super().reflow(parent, size)
        self._full_map_invalidated = False  # or Textual arranges everything again straight away
        return result

    def render_partial_update(self) -> ChopsUpdate | None:
        self._changes = list(self._dirty_regions)
        update = super().render_partial_update()
        return update and _ExactUpdate(update.chops, update.spans, update.chop_ends)

    def _get_renders(
        self, crop: Region | None = None
    ) -> Iterator[tuple[Region, Region, list[Strip]]]:
        changes, self._changes = self._changes or [self.size.region], ()
        unpainted = defaultdict[int, int](int)  # for each row, a bit for each column
        for change in changes:
            for y in change.line_range:
                unpainted[y] |= _bits(*change.column_span)
        for widget, (region, clip) in self.visible_widgets.items():  # from front to back
            area = region.intersection(clip)
            columns = _bits(*area.column_span)
            if rows := [y for y in area.line_range if unpainted[y] & columns]:
                area = Region(area.x, rows[0], area.width, rows[-1] + 1 - rows[0])
                strips = widget.render_lines(area.translate(-region.offset))
                for y, strip in zip(area.line_range, strips, strict=False):
                    unpainted[y] &= ~_bits(area.x, area.x + strip.cell_length)
                yield area, area, strips


def _bits(start: int, end: int) -> int:
    return (1 << max(end, 0)) - (1 << max(start, 0))


class PatchedApp(App[Result]):
    """Textual's app, with what the game needs of its insides."""

    crash: BaseException | None = None
    """The error that ended the app, if one did."""

    def __init__(self, driver_class: type[Driver] | None = None) -> None:
        super().__init__(driver_class)
        self.stylesheet = _ThriftyStylesheet(variables=self.get_css_variables())

    @property
    def driver(self) -> Driver | None:
        return self._driver

    @property
    def is_settled(self) -> bool:
        """Whether every screen is built, and the top one is laid out and has no messages to handle.

        Textual delivers input whenever it arrives, and has no public way to ask this.
        """
        screens = self.screen_stack
        if not screens or self._batch_count or self.message_queue_size:
            return False
        top = screens[-1]
        if top._layout_required or not all(screen.is_mounted for screen in screens):
            return False
        return all(
            node.is_mounted
            and not (node.message_queue_size or node._next_callbacks or node._recompose_required)
            for node in top.walk_children(Widget, with_self=True)
        )

    def update_styles(self, node: DOMNode, animate: bool = True) -> None:
        # Textual styles a widget whose classes change before it is mounted, and again as it is.
        if node.is_attached:
            super().update_styles(node, animate)

    async def on_event(self, event: events.Event) -> None:
        # Textual may leave the focus on a widget that has been removed. No key would then reach
        # any binding, not even Quit.
        if isinstance(event, events.Key) and self.focused and not self.focused.is_attached:
            self.screen.set_focus(None)
        await super().on_event(event)

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Textual's own would turn the terminal's colours into fixed ones, or into greys.
        return [NoColor()] if self.no_color else []

    def use_theme(self, theme: Theme) -> None:
        """Register a theme and switch to it."""
        self.register_theme(theme)
        if self.is_running:
            self.theme = theme.name
        else:  # the watcher would style everything a second time before the first frame
            self.set_reactive(App.theme, theme.name)
            self.stylesheet.set_variables(self.get_css_variables())

    def _end_batch(self) -> None:
        # A screen puts off its layout during any batch, and Textual leaves it to the next input to
        # wake it. Here input waits for that layout, so both would wait for ever.
        super()._end_batch()
        if not self._batch_count:
            for screen in self.screen_stack:
                screen.check_idle()

    async def _replace_screen(self, screen: Screen[Any]) -> Screen[Any]:
        # A screen that is removed before it is built gets no widgets, and then its Mount event.
        await screen._mounted_event.wait()
        return await super()._replace_screen(screen)

    def _print_error_renderables(self) -> None:
        # Textual would print every local variable of a crash, the hole card among them.
        error = self._exception
        self.crash = error.error if isinstance(error, WorkerFailed) else error


class PatchedScreen(Screen[Result]):
    """Textual's screen, made safe to open, rebuild and close."""

    def __init__(
        self, name: str | None = None, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(name, id, classes)
        self._compositor = _ThriftyCompositor()
        # Textual adds the classes of the breakpoints after the first frame, which would flash.
        both = self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS
        for length, breakpoints in zip(self.app.size, both, strict=True):
            reached = [name for least, name in breakpoints or () if length >= least]
            self.add_class(*reached[-1:], update=False)

    def on_compose(self) -> None:
        # Textual styles a screen before it reads that screen's own sheets.
        self.app.stylesheet.apply(self)

    def close(self, result: Result | None = None) -> None:
        """Close this screen if it is on top. `dismiss` would close whichever screen is."""
        if self.is_active:
            self.dismiss(result)

    def _on_screen_resume(self, event: events.ScreenResume) -> None:
        # Textual would style the whole screen again, though its styles are kept current.
        event.refresh_styles = False

    @on(events.Resize)
    def _drop_stale_size(self, event: events.Resize) -> None:
        # A screen sends itself a Resize whenever it takes a new size. With two sizes under way,
        # Textual would go from one to the other for ever.
        if event.size != self.app.size:
            event.prevent_default()
            event.stop()

    def _on_timer_update(self) -> None:
        # Textual would paint before it has read of the last change, and paint that a frame later.
        if self.message_queue_size:
            self._update_timer.pause()
            self.call_later(super()._on_timer_update)
        else:
            super()._on_timer_update()

    async def recompose(self) -> None:
        await super().recompose()
        self.refresh_bindings()  # a new footer stays empty until the bindings next change

    def _invoke_later(self, callback: CallbackType, sender: MessagePump) -> None:
        # Textual runs a `call_after_refresh` even if whoever asked for it has been closed since.
        def call_unless_closed() -> Any:
            return None if getattr(sender, "_pruning", False) else callback()

        super()._invoke_later(call_unless_closed, sender)

    async def _message_loop_exit(self) -> None:
        # Textual removes a screen's widgets first, and only then stops the code that uses them.
        for node in self.walk_children(with_self=True):
            self.workers.cancel_node(node)
        await super()._message_loop_exit()


class SteadyFooter(Footer):
    """A footer that is rebuilt only when its keys change. Textual's is at each change of focus."""

    _shown: object = None

    def compose(self) -> ComposeResult:
        # Textual's stays empty for the first frame, and is built again after it.
        self._bindings_ready, self._shown = True, _shown_keys(self.screen)
        return (key.add_class("-compact") for key in super().compose())  # saves styling it twice

    def bindings_changed(self, screen: Screen[Any]) -> None:
        if (shown := _shown_keys(screen)) != self._shown and self.app.app_focus:
            self._shown = shown
            super().bindings_changed(screen)


def _shown_keys(screen: Screen[Any]) -> object:
    active = screen.active_bindings.values()
    return [(each.binding, each.enabled) for each in active if each.binding.show]


class Unscrolled(Widget):
    """A widget that never scrolls. Textual would lay it out a second time at each new size."""

    virtual_size = var(Size())


class FewLooks(Unscrolled):
    """A widget that keeps going back to the same few looks, and remembers them.

    Textual would match its style rules and render it anew at every change of class.
    """

    _sheet_rules: list[RuleSet] | None = None

    @property
    def content_key(self) -> Hashable:
        """All that decides the widget's content, apart from its styles and its size."""
        raise NotImplementedError

    def style_cache(self) -> dict[Any, RulesMap]:
        """Return Textual's cache of matched rules, for the ancestors as they are now."""
        self._forget_if_sheets_changed()
        above = tuple((each.classes, each._pseudo_classes_cache_key) for each in self.ancestors)
        return self._matches[above]

    def render_lines(self, crop: Region) -> list[Strip]:
        if not (whole := self.region.reset_offset):  # Textual may paint it once it is removed
            return []
        self._forget_if_sheets_changed()
        look = self.content_key, frozenset(self.styles.get_rules().items()), whole
        if look not in self._renders:
            super()._set_dirty()
            self._renders[look] = super().render_lines(whole)
        return [
            strip.crop(*crop.column_span) for strip in self._renders[look][crop.y : crop.bottom]
        ]

    def _set_dirty(self, *regions: Region) -> None:
        # Textual would empty its own caches for each rule that changes. They serve only a new look.
        self._repaint_regions.add(self.outer_size.region)

    def _forget_if_sheets_changed(self) -> None:
        if self._sheet_rules is not (rules := self.app.stylesheet.rules):
            self._sheet_rules = rules
            self._matches = defaultdict[Hashable, dict[Any, RulesMap]](dict)
            self._renders = LRUCache[Hashable, list[Strip]](_LOOKS_KEPT)


class _PaletteResults(CommandList):
    """The command palette's list, which a worker fills while the player is using it."""

    def on_click(self, event: events.Click) -> None:
        # Textual fails if the option has gone since it was painted.
        if event.style.meta.get("option", 0) >= self.option_count:
            event.prevent_default()

    def _move_page(self, direction: Any) -> None:
        # Textual fails on a page key while the list is hidden, and so has not been laid out.
        if self.region:
            super()._move_page(direction)


class PatchedPalette(CommandPalette, PatchedScreen[None]):
    """Textual's command palette, which input may outrun."""

    def compose(self) -> ComposeResult:
        for widget in super().compose():
            yield _PaletteResults() if isinstance(widget, CommandList) else widget

    def on_mount(self, event: events.Mount) -> None:
        # Textual looks for the screen below it, and there is none if it has been closed already.
        if self not in self.app.screen_stack:
            event.prevent_default()


def fill_data_table(
    table: "DataTable[Text]", headings: Sequence[str], rows: Iterable[Sequence[Text]]
) -> None:
    """Replace a table's contents, with each column as wide as its widest cell.

    Textual would measure the columns once idle, and keeps any cell that it has cut short by then.
    """
    lines = [[*map(Text, headings)], *rows]
    table.clear(columns=True)
    for column in zip(*lines, strict=True):
        table.add_column(column[0], width=max(cell.cell_len for cell in column))
    table.add_rows(lines[1:])


def clicked_row(table: "DataTable[Text]", event: events.Click) -> int | None:
    """Return the row that a click is on. Any other click is kept from Textual's own handler.

    That fails on the headings of a table which has not been filled yet.
    """
    row: int = event.style.meta.get("row", -1)
    if table.is_valid_row_index(row):
        return row
    event.prevent_default()
    return None


def _utf8_output() -> TextIOWrapper:
    # Textual draws on standard error, which may be a log file, or on Windows on `sys.stdout`,
    # which stays ASCII if the game was started so.
    return open(1, "w", encoding="utf-8", closefd=False)


if sys.platform == "win32":
    from textual.drivers import win32 as win32  # its declarations of the console's API
    from textual.drivers._writer_thread import WriterThread
    from textual.drivers.windows_driver import WindowsDriver

    class PatchedWindowsDriver(WindowsDriver):
        """Textual's Windows driver, with input left to `run_input_thread` as in its POSIX one."""

        def start_application_mode(self) -> None:
            # Textual's own starts a thread with its own parser, and the kitty keyboard protocol.
            self._restore_console = win32.enable_application_mode()
            self._writer_thread = WriterThread(_utf8_output())
            self._writer_thread.start()
            # The alternate screen, no cursor, reports of focus, and marked pastes.
            self.write("\x1b[?1049h\x1b[?25l\x1b[?1004h\x1b[?2004h")
            self._event_thread = Thread(target=self._read_or_exit, name="textual-input")
            self._event_thread.start()

        def run_input_thread(self) -> None:
            """Read input until `exit_event` is set. Raise OSError if there is no console."""
            raise NotImplementedError

        def _read_or_exit(self) -> None:
            # Textual's own thread ends in silence, and leaves an app that nobody can quit.
            try:
                self.run_input_thread()
            except OSError:
                self._loop.call_soon_threadsafe(self._app.exit, None, 1)

else:
    from textual.drivers.linux_driver import LinuxDriver

    class PatchedLinuxDriver(LinuxDriver):
        """Textual's POSIX driver, leaving as few modes as it can in a terminal whose link drops."""

        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options)
            self._file = _utf8_output()
            constants.DISABLE_KITTY_KEY = True  # type: ignore[misc]

        def _query_in_band_window_resize(self) -> None:
            """Do without it. SIGWINCH serves as well, and leaves no mode switched on."""

        def _sigcont_application(self, *_signal: object) -> None:
            # After a bare SIGSTOP it is still in raw mode, which it would save as the original.
            if not (self._key_thread and self._key_thread.is_alive()):
                super()._sigcont_application()
            self._loop.call_soon_threadsafe(self._app.refresh)
