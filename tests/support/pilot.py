"""Drives the app headless, by key and by click, and reads the screen as text."""

import asyncio
import functools
import threading
from contextlib import asynccontextmanager

from rich.cells import cell_len

from bj_tui.game.cards import parse_cards
from bj_tui.services.casino import Casino
from bj_tui.services.sessions import Wishes, open_table
from bj_tui.ui.app import BlackjackApp


def run_async(test):
    @functools.wraps(test)
    def run(*arguments, **options):
        asyncio.run(test(*arguments, **options))

    return run


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def view(self):
        return self.app.table.view

    @property
    def lines(self):
        return [strip.text.rstrip() for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    async def press(self, keys):
        for key in keys.split():
            await self.pilot.press(key)
            await self.settle()

    async def click(self, label):
        """On the last place where this text is shown."""
        await self.see(label)
        y, line = next((y, line) for y, line in reversed([*enumerate(self.lines)]) if label in line)
        await self.pilot.click(offset=(cell_len(line[: line.rindex(label)]) + len(label) // 2, y))
        await self.settle()

    async def see(self, text):
        for _ in range(1500):
            if text in self.text:
                return
            await asyncio.sleep(0.02)
        raise AssertionError(f"{text!r} is not in\n{self.text}")

    async def settle(self):
        await self.pilot.pause(0)

    async def odds_done(self):
        await asyncio.wrap_future(self.app.background.work_out(lambda: None, lambda _: None))
        await self.settle()
        await self.settle()

    async def long_work_done(self):
        meeting = threading.Barrier(2)  # both of its threads are free once they can meet
        for future in [self.app.background.long_work.submit(meeting.wait) for _ in range(2)]:
            await asyncio.wrap_future(future)
        await self.settle()
        await self.settle()


@asynccontextmanager
async def at_table(cards="", size=(80, 24), name="main", settings=(), pause=0, **wishes):
    casino = Casino(flags={"dealing_speed": "none", **dict(settings)})
    if not casino.saves.find(name):
        wishes = {"seed": 1, "cards": parse_cards(cards), **wishes}
    app = BlackjackApp(casino, open_table(casino, name, Wishes(**wishes)))
    app.repeats.pause = pause
    app.chance.seed(1)
    async with app.run_test(size=size) as pilot:
        player = Player(pilot)
        await player.settle()
        yield player
    assert app.failure is None or app.failure.ends_the_game
