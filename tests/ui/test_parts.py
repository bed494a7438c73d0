"""Each part of the table, alone: it is given views, and its messages are read."""

import asyncio
from contextlib import asynccontextmanager
from random import Random

from textual.app import App

from bj_tui.game import chips
from bj_tui.game.position import Action
from bj_tui.keymap import DEFAULT_KEYS
from bj_tui.services.table import TableService
from bj_tui.ui.table.bets import Bets
from bj_tui.ui.table.coach import Coach
from bj_tui.ui.table.counter import CardCounter
from bj_tui.ui.table.friends import Friends
from bj_tui.ui.table.notices import Lifetime, Notices
from bj_tui.ui.table.part import TableChange
from bj_tui.ui.table.records import Records, RecordSources
from bj_tui.ui.themes import theme_for
from tests.support.friends import join
from tests.support.loop import run_async
from tests.support.tables import perform, sit


class Host(App):
    """Stands in for the table screen: it makes a part's requests, and keeps its notices."""

    def __init__(self, table, part):
        super().__init__()
        self.table, self.part, self.notices, self.heard = table, part, Notices(table.view), []
        self.register_theme(theme_for("felt", four_colour_suits=False))
        self.theme = "felt"

    def compose(self):
        yield self.part

    def on_mount(self):
        self.part.view = self.table.view

    @property
    def line(self):
        note = self.notices.line
        return note and f"{note.heading} {note.body}".strip()

    async def show(self, request, *, is_own=True):
        if views := request(self.table):
            change = TableChange(self.part.view, views, self.table.view, is_own)
            await self.part.before_showing(change)
            self.notices.move_to(change.after)
            self.part.view = change.after
            self.part.after_showing(change)

    async def step(self, request):
        await self.show(request)
        await asyncio.sleep(0.1)

    async def on_play_requested(self, message):
        await self.show(message.request)

    on_change_requested = on_play_requested

    async def on_friends_poll_wanted(self):
        await self.show(TableService.poll, is_own=False)

    def on_notice_posted(self, message):
        self.notices.post(message.notice)
        self.heard.append(message.notice)

    def on_coach_advice_shown(self, message):
        self.heard.append(message)

    on_friends_turn_started = on_coach_advice_shown


@asynccontextmanager
async def hosting(table, part):
    async with Host(table, part).run_test() as pilot:
        await asyncio.sleep(0.1)
        yield pilot.app


def stand(table):
    return table.act(Action.STAND)


@run_async
async def test_bets_follow_the_chosen_circle_and_give_way_to_the_cards():
    table = sit(cards="T T 9 T T T")
    async with hosting(table, bets := Bets(table.view, DEFAULT_KEYS)) as host:
        bets.step(-1)
        bets.change(chips.add_chip(2500))
        bets.change(chips.add_chip(100))
        bets.undo()
        await asyncio.sleep(0.1)
        assert (table.view.circles, bets.shown_circle) == ((2500, 500, 0), 0)
        for request in (TableService.deal, stand, stand):
            await host.step(request)
            assert bets.shown_circle is None


@run_async
async def test_the_coach_reports_its_advice_and_corrects_for_one_round():
    table = sit(cards="T 6 9 T K")
    table.change_settings({"coach": True})
    async with hosting(table, coach := Coach(table.coaching)) as host:
        await host.step(TableService.deal)
        assert (coach.advice.best, host.heard[1].position) == ("stand", table.view.position)
        await host.step(lambda table: table.act(Action.HIT))
        assert (coach.advice, coach.panel.tally) == (None, (0, 1))
        assert "Standing on 19" in host.line
        assert Lifetime.ROUND in [getattr(heard, "lifetime", None) for heard in host.heard[-2:]]


@run_async
async def test_the_counter_watches_until_the_ramp_rises():
    table = sit(cards="9 9 9 8 5 6 6 4 5 2 5")
    table.change_settings({"standard": "hi-lo", "bet_ramp": "0 1:2"})
    counter = CardCounter(table.view, table.coaching, DEFAULT_KEYS, Random(1))
    async with hosting(table, counter) as host:
        counter.start_watching()
        await asyncio.sleep(60)
        assert (table.view.round, host.line) == (2, "Your ramp calls for $10.")


@run_async
async def test_friends_tell_the_news_and_count_the_clock_down(clock):
    ana, ben = join("Ana", "Ts 9h 6d 9c 9d Tc"), join("Ben")
    friends = Friends(clock, ben.may_have_news, lambda view: {0: 0.5})
    async with hosting(ben, friends) as host:
        perform(ana, "deal")
        await host.show(TableService.poll, is_own=False)
        await asyncio.sleep(3.5)
        assert (host.line, friends.seconds_left) == ("Ana bets $5.", 12)
        await asyncio.sleep(12)
        assert ben.view.position.active == 0
        assert friends.accuracies == {0: 0.5}


@run_async
async def test_a_record_is_looked_up_only_in_a_pause():
    table, asked = sit(cards="A 9 K 8 A 9 K 8"), []
    records = Records(
        RecordSources(lambda view: asked.append(view.round) or {"best_win": 750}, None, None)
    )
    async with hosting(table, records) as host:
        await host.step(TableService.deal)
        await host.step(TableService.deal)
        await asyncio.sleep(5)
        assert (asked, host.line) == ([2], "A new record: your best win, $7.50.")
