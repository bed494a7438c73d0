"""Drives the app headless, by key and by click, and reads the screen."""

import asyncio
import functools
import re
from contextlib import asynccontextmanager, nullcontext
from itertools import product
from unittest.mock import patch

from textual import events
from textual.binding import Binding
from textual.content import Content

from bj_tui.game.cards import parse_cards
from bj_tui.services.casino import Casino
from bj_tui.services.sessions import SessionOptions, Sessions
from bj_tui.ui import guard
from bj_tui.ui.app import BlackjackApp
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.widgets.picture import Picture

_BACKGROUND = ("company", "scoreboard")  # workers that wait on other players


def run_async(test):
    @functools.wraps(test)
    def run(*arguments, **options):
        asyncio.run(test(*arguments, **options))

    return run


class Player:
    patience = 10_000

    def __init__(self, pilot, messages):
        self.pilot, self.app, self._messages = pilot, pilot.app, messages

    @property
    def view(self):
        return self.app.table.view

    @property
    def strips(self):
        """What the terminal would show. Textual has no public way to it but an SVG."""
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
        """Without waiting for what comes of it."""
        character = {"space": " "}.get(key, key if len(key) == 1 else None)
        self.app.post_message(events.Key(_key_name(key), character))

    async def press(self, keys):
        for key in keys.split():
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
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))

    async def click(self, selector):
        self.find(selector).scroll_visible(animate=False, immediate=True)
        await self.settle()
        area = self.find(selector).region
        assert area, f"{selector} is not on show in\n{self.text}"
        await self.click_at(area.x + area.width // 2, area.y + area.height // 2)

    async def click_at(self, x, y):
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
        await self.press("m")
        await self.choose("#menu", name)

    async def choose(self, selector, id):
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

    async def see(self, text):
        for _ in range(1500):
            if text in self.text:
                return
            assert self.app.is_running
            await asyncio.sleep(0.02)
        raise AssertionError(f"{text!r} is not in\n{self.text}")

    async def settle(self):
        """Until nothing more happens. A worker that is held up on purpose is given `patience`."""
        quiet_turns = 0
        for _ in range(self.patience):
            heard = len(self._messages)
            await self.pilot.pause(0)
            if any(self._is_working(worker) for worker in self.app.workers):
                await asyncio.sleep(0.003)
                quiet_turns = 0
            else:
                quiet_turns = quiet_turns + 1 if len(self._messages) == heard else 0
            if quiet_turns == 3:
                return

    def _is_working(self, worker):
        waits_for_a_dialog = self.app.screen.is_modal and worker.node is not self.app.screen
        return not (worker.is_finished or waits_for_a_dialog or worker.group in _BACKGROUND)


def _key_name(key):
    return "comma" if key == "," else next(iter(Binding.make_bindings([(key, "")]))).key


@asynccontextmanager
async def at_table(cards="", size=(80, 24), name="main", settings=(), guarded=False, **options):
    """Unless it is `guarded`, input may come faster than a person's."""
    casino = Casino(flags={"dealing_speed": "none", **dict(settings)})
    if not casino.saves.find(name):
        options = {"seed": 1, "cards": parse_cards(cards), **options}
    table = Sessions(casino).open(name, SessionOptions(**options))
    async with playing(casino, table, size, guarded) as player:
        yield player


@asynccontextmanager
async def among_friends(name, size=(80, 24), settings=(), is_guest=False):
    """At the shared table that `friends.join` opens."""
    casino = Casino(flags={"dealing_speed": "none", **dict(settings)}, is_guest=is_guest)
    async with playing(casino, Sessions(casino).join("friday", name), size) as player:
        yield player


@asynccontextmanager
async def playing(casino, table, size, guarded=False):
    app = BlackjackApp(casino, table)
    app.chance.seed(1)
    messages = []

    def hear(message):
        if not isinstance(message, events.Callback | events.Idle | events.Timer):
            messages.append(type(message))

    no_waits = dict.fromkeys(
        ("LATEST_REPEAT", "DOUBLE_CLICK", "SECOND_THOUGHTS", "LONGEST_CUT"), -1
    )
    with nullcontext() if guarded else patch.multiple(guard, **no_waits):
        async with app.run_test(size=size, notifications=True, message_hook=hear) as pilot:
            player = Player(pilot, messages)
            await player.settle()
            yield player
