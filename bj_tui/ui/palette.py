"""Textual's command palette, set up to find commands and settings in either language."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from textual import actions, events
from textual.app import App
from textual.binding import Binding
from textual.command import (
    CommandInput,
    DiscoveryHit,
    Hit,
    Hits,
    Provider,
)
from textual.content import Content
from textual.screen import Screen

from bj_tui.parsing.fields import choices
from bj_tui.settings import Settings
from bj_tui.ui.compat import PatchedPalette
from bj_tui.ui.destinations import DESTINATIONS, QUIT, Destination
from bj_tui.ui.messages import SettingsChanged
from bj_tui.ui.option_text import option_hint, option_name, option_words, value_name, value_words
from bj_tui.ui.screen import BaseScreen
from bj_tui.ui.themes import STYLES
from bj_tui.wording.language import LANGUAGES, _, using_language
from bj_tui.wording.plain_text import to_ascii

_FOR_EVERY_SPOT = ("insure_all", "decline_all")


class _Command(NamedTuple):
    """An entry of the palette, and what choosing it runs."""

    title: str
    help: str
    other_words: str
    run: Callable[[], Any]
    is_listed: bool = False  # before anything is typed


class Palette(PatchedPalette, BaseScreen[None]):
    """Searches the destinations on offer, the actions of the screen below, and the settings."""

    CSS_PATH = STYLES / "dialogs.tcss"

    def __init__(
        self, settings: Settings, destinations: Sequence[Destination], *, has_one_spot: bool
    ) -> None:
        super().__init__([Commands], placeholder=_("Type a command"))
        self.settings, self.destinations = settings, destinations
        self.useless_commands = _FOR_EVERY_SPOT if has_one_spot else ()

    def on_mount(self, event: events.Mount) -> None:
        for entry in self.query(CommandInput):
            entry.cursor_blink = False


class Commands(Provider):
    """Gives the palette its entries."""

    async def startup(self) -> None:
        palette = self.app.screen
        assert isinstance(palette, Palette)
        commands = partial(_commands, self.app, self.screen, palette)
        self._commands = list(commands())
        self._words: list[set[str]] = [set() for _command in self._commands]
        for language in LANGUAGES:
            with using_language(language):
                for words, each in zip(self._words, commands(), strict=True):
                    words.update(_words(f"{each.title} {each.other_words}"))

    async def discover(self) -> Hits:
        for each in self._commands:
            if each.is_listed:
                yield DiscoveryHit(Content(each.title), each.run, each.title, each.help)

    async def search(self, query: str) -> Hits:
        """Yield the commands that have a word beginning with each typed one, titles first."""
        typed, is_found = _words(query), False
        for each, words in zip(self._commands, self._words, strict=True):
            sources = (set(_words(each.title)), words, words | set(_words(each.help)))
            if score := sum(_covers(source, typed) for source in sources):
                is_found = True
                closeness = 1 if each.is_listed else 1 / len(each.title)
                yield Hit(
                    (score + closeness) / 4, Content(each.title), each.run, each.title, each.help
                )
        if not is_found:  # Textual's own words for this cannot be translated
            yield Hit(0, _("Nothing matches"), lambda: None)


def _commands(app: App[Any], screen: Screen[Any], palette: Palette) -> Iterator[_Command]:
    async def go(action: str) -> None:
        await app.run_action("table")
        await app.run_action(action)

    async def change(key: str, value: object) -> None:
        await app.run_action("table")  # the one screen that follows every setting
        app.post_message(SettingsChanged({key: value}))

    for destination in palette.destinations:
        title, help, words, _short_title = DESTINATIONS[destination]
        yield _Command(
            _(title), _(help), _(words), partial(go, f"open('{destination}')"), is_listed=True
        )
    quitting = partial(app.run_action, "quit")
    yield _Command(_(QUIT.title), _(QUIT.purpose), _(QUIT.search_words), quitting, is_listed=True)
    yield _Command(_("Repaint"), "", _("redraw refresh screen"), partial(app.run_action, "repaint"))
    own = (each for kind in type(screen).__mro__ for each in vars(kind).get("BINDINGS", ()))
    for binding in own:
        assert isinstance(binding, Binding)
        is_own = binding.description and not binding.action.startswith(("app.", "screen.", "back"))
        _namespace, action, parameters = actions.parse(binding.action)
        if (
            is_own
            and binding.id not in palette.useless_commands
            and screen.check_action(action, parameters)
        ):
            yield _Command(
                _(binding.description), "", "", partial(screen.run_action, binding.action)
            )
    for key, current in palette.settings:
        name, hint, words = option_name(key), option_hint(key), option_words(key)
        if not (values := choices(Settings, key)) or key == "mouse":  # that one asks first
            yield _Command(name, hint, words, partial(go, "open('settings')"))
            continue
        for value in values:
            title = f"{name}: {value_name(value, key)}{' ✓' if value == current else ''}"
            hint = option_hint(key, value)
            yield _Command(
                title, hint, f"{words} {value_words(value)}", partial(change, key, value)
            )


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", to_ascii(text).lower())


def _covers(words: set[str], typed: list[str]) -> bool:
    return all(any(word.startswith(start) for word in words) for start in typed)
