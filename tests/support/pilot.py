"""Drives the app headless, by key and by click, and reads the screen. Time is virtual."""

import asyncio
import re
from contextlib import asynccontextmanager, nullcontext
from itertools import product
from math import inf
from unittest.mock import patch

from textual import events
from textual._compositor import Compositor
from textual._context import visible_screen_stack
from textual.binding import Binding
from textual.content import Content
from textual.css.parse import parse
from textual.geometry import Size

from bj_tui.game.cards import parse_cards
from bj_tui.services.sessions import SessionOptions, Sessions
from bj_tui.services.tournaments import Tournaments
from bj_tui.ui.app import BlackjackApp
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.input import timing
from bj_tui.ui.widgets.picture import Picture
from tests.support.clock import CLOCK
from tests.support.context import new_context
from tests.support.loop import run_async as run_async

FRAMES = 0.2  # seconds in which the effects of a key reach the screen, and the guard lets go of it
PATIENCE = 120  # seconds
_PARSED = {}  # style sheets, which every app of this process can share


class Player:
    draws_every_frame = False

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self._last_key, self._clicked_at = None, -inf

    @property
    def view(self):
        return self.app.table.view

    @property
    def strips(self):
        """What the terminal would show. Textual has no public way to it but an SVG."""
        visible_screen_stack.set(self.app._background_screens)  # which show through a dialog
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text.rstrip() for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    def find(self, selector):
        return self.app.screen.query_one(selector)

    def read(self, selector):
        """The words that are shown where this widget is, without the pictures among them."""
        area = self.find(selector).region
        rows = (strip.crop(area.x, area.right).text for strip in self.strips[area.y : area.bottom])
        return " ".join(re.sub("[▀▄█]", " ", " ".join(rows)).split())

    def send(self, key):
        """Press a key, without waiting for what comes of it."""
        self._last_key = key
        character = {"space": " "}.get(key, key if len(key) == 1 else None)
        self.app.post_message(events.Key(_key_name(key), character))

    async def press(self, keys):
        """Press each key as a person would, and wait for what comes of it."""
        for key in keys.split():
            if self._last_key == "escape":  # or it might be Alt and this key, cut in two
                await self.wait(timing.LONGEST_CUT)
            self.send(key)
            await self.settle()

    async def type(self, selector, text):
        """Replaces what a field holds."""
        await self.click(f"{selector} #entry")
        await self.press("end ctrl+u")
        for character in text:
            self.send("space" if character == " " else character)
        await self.press("enter")

    def send_click(self, x, y):
        """As the driver would send it, for Pilot.click goes round the app."""
        self._clicked_at = CLOCK.monotonic()
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))

    async def click(self, selector):
        self.find(selector).scroll_visible(animate=False, immediate=True)
        await self.settle()
        area = self.find(selector).region
        assert area, f"{selector} is not on show in\n{self.text}"
        await self.click_at(area.x + area.width // 2, area.y + area.height // 2)

    async def click_at(self, x, y):
        """Click on purpose: long enough after the last click not to be taken for its echo."""
        await self.wait(self._clicked_at + timing.IMPATIENT_CLICK + FRAMES - CLOCK.monotonic())
        self.send_click(x, y)
        await self.settle()

    async def click_words(self, words):
        """For a row of a list, or a key in the footer, which have no id of their own."""
        await self.see(words)
        y = max(y for y, line in enumerate(self.lines) if words in line)
        before = self.lines[y][: self.lines[y].rindex(words)]
        await self.click_at(Content(before).cell_length + len(words) // 2, y)

    async def click_keys(self, text):
        """On the keypad."""
        for character in text:
            area = next(k for k in self.app.screen.query("KeypadKey") if k.name == character).region
            await self.click_at(area.x + 1, area.y)

    async def open(self, name):
        """Go to a destination by way of the lobby."""
        await self.press("m")
        self.app.screen.set_focus(self.find(f"#to-{name}"))
        await self.press("enter")

    async def choose(self, selector, id):
        """Select the option with this id in a list."""
        options = self.find(selector)
        options.highlighted = options.get_option_index(id)
        options.focus()
        await self.settle()
        await self.press("enter")

    def squeeze(self):
        """Draws every picture at sizes too small for it, as happens while a window is resized."""
        sizes = product((1, 4, 9, 20, 30, 45, 60), (1, 2, 3, 5, 8))
        for size, picture in product(sizes, self.app.screen.query(Picture)):
            picture.draw(Canvas(*size, "felt", plain=picture.is_plain))

    async def resize(self, width, height):
        size = Size(width, height)
        self.app._driver._size = size
        self.app.post_message(events.Resize(size, size))
        await self.settle()

    async def wait(self, seconds):
        """Let this much time pass, and all that it brings."""
        await asyncio.sleep(max(seconds, 0))

    async def until(self, condition, what="the condition"):
        """Let time pass until the condition holds. Fail if it never does."""
        end = CLOCK.monotonic() + PATIENCE
        while not condition():
            assert CLOCK.monotonic() < end, f"{what} never came:\n{self.text}"
            await asyncio.sleep(FRAMES / 2)

    async def see(self, text):
        await self.until(lambda: text in self.text, repr(text))

    async def settle(self):
        """Wait for the screen to show the result of the last input, the dealer's cards included."""
        await self.wait(FRAMES)
        await self.until(self._is_at_rest, "a screen at rest")

    def _is_at_rest(self):
        if self.app.return_code is not None:
            return True
        view = getattr(self.app.screen, "view", None)
        return self.app.is_settled and not (view and view.event)


def _key_name(key):
    return "comma" if key == "," else next(iter(Binding.make_bindings([(key, "")]))).key


@asynccontextmanager
async def at_table(cards="", size=(80, 24), name="main", settings=(), **options):
    """Play the session of this name, starting it with these cards and options if it is new."""
    context = new_context(flags={"dealing_speed": "none", **dict(settings)})
    if not context.saves.find(name):
        options = {"seed": 1, "cards": parse_cards(cards), **options}
    sessions = Sessions(context)
    table = sessions.open(name, SessionOptions(**options))
    async with playing(context, sessions, table, size) as player:
        yield player


@asynccontextmanager
async def in_tournament(level, rounds, cards="", size=(80, 24), settings=(), seed=1, **options):
    """Start a tournament against the computer. With the seed 1, the player is first to bet."""
    context = new_context(flags={"dealing_speed": "none", **dict(settings)})
    options = SessionOptions(seed=seed, cards=parse_cards(cards), **options)
    table = Tournaments(context).start(level, rounds, options)
    async with playing(context, Sessions(context), table, size) as player:
        yield player


@asynccontextmanager
async def among_friends(name, size=(80, 24), settings=(), is_guest=False):
    """Sit under this name at the shared table that `friends.join` opens."""
    context = new_context(flags={"dealing_speed": "none", **dict(settings)}, is_guest=is_guest)
    sessions = Sessions(context)
    async with playing(context, sessions, sessions.join("friday", name), size) as player:
        yield player


@asynccontextmanager
async def playing(context, sessions, table, size):
    app = BlackjackApp(context, sessions, table)
    app.chance.seed(1)
    # The app tunes the garbage collector for a process that runs only one app.
    with patch("bj_tui.ui.app.gc"), patch("textual.css.stylesheet.parse", _parse_once):
        async with _frames(), app.run_test(size=size, notifications=True) as pilot:
            player = Player(pilot)
            await player.settle()
            yield player


@asynccontextmanager
async def _frames():
    """Nobody sees the frames of a headless app, so only the ones that a test reads are drawn."""
    with (
        nullcontext()
        if Player.draws_every_frame
        else patch.object(Compositor, "render_update", _no_frame)
    ):
        yield


def _no_frame(compositor, *_arguments, **_options):
    compositor._dirty_regions.clear()


def _parse_once(scope, css, read_from, *, variable_tokens, **options):
    variables = tuple(token.value for tokens in variable_tokens.values() for token in tokens)
    key = scope, css, read_from, variables, *options.values()
    if key not in _PARSED:
        _PARSED[key] = list(
            parse(scope, css, read_from, variable_tokens=variable_tokens, **options)
        )
    return _PARSED[key]
