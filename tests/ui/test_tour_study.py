"""Review, the chart, the drills and the simulator fit every window, in both languages."""

import pytest

from bj_tui.game.money import DOLLAR, MAX_DOLLARS
from bj_tui.keymap import DEFAULT_KEYS
from bj_tui.services import drills
from bj_tui.ui.widgets import history
from tests.support.context import new_context
from tests.support.layout import LONG_NAME
from tests.support.pilot import at_table, run_async
from tests.support.simulations import shorten_simulations
from tests.support.tables import change_settings, perform, play_rounds, sit

pytestmark = pytest.mark.parametrize("language", ["en", "es"])

PHONE = (40, 18)
HIGH_STAKES = {"rules": [("max_bet", "1000000")], "buy_in": MAX_DOLLARS * DOLLAR}


@run_async
async def test_review(tour, language, monkeypatch):
    monkeypatch.setattr(history, "PAGE", 10)
    change_settings(new_context(), language=language, standard="hi-lo", count=True)
    table = play_rounds(sit(LONG_NAME, "", **HIGH_STAKES), 14)
    table.bet([999_999 * DOLLAR] * 3)
    position = table.deal()[-1].position
    while position.active is not None:
        position = table.act(position.actions[-1])[-1].position
    perform(sit("other", "T T 6 9"), "deal stand")
    async with at_table(size=PHONE, name=LONG_NAME) as player:
        for keys, label in [
            ("v", "overview"),
            ("2", "leaks"),
            ("a 3 f", "history of all games"),
            ("down enter", "replay"),
        ]:
            await player.press(keys)
            await tour.visit(player, label)
    tour.check()


@run_async
async def test_the_chart(tour, language):
    settings = {"language": language, "standard": "hi-lo"}
    async with at_table("T T 6 9", PHONE, LONG_NAME, settings) as player:
        for keys, label in [
            ("v", "nothing to review"),
            ("escape enter g", "chart"),
            ("i", "indices"),
        ]:
            await player.press(keys)
            await tour.visit(player, label)
    charlie = [("charlie", "5")]
    async with at_table(
        "2 4 3 9 4", PHONE, "five", {"language": language}, rules=charlie
    ) as player:
        await player.press("enter h g")
        await tour.visit(player, "more cards")
    tour.check()


@run_async
async def test_the_drills(tour, language, monkeypatch):
    monkeypatch.setattr(drills, "HANDS_A_RUN", 1)
    async with at_table(size=PHONE, settings={"language": language}) as player:
        await player.press("t")
        await player.choose("#drills", "indices")
        await tour.visit(player, "index play")
        question = player.app.screen.question
        wrong = next(move for move in question.position.actions if move != question.answer)
        await player.press(DEFAULT_KEYS[wrong][0])
        await tour.visit(player, "missed index play")
        await player.press(f"enter {DEFAULT_KEYS[question.answer][0]}")
        await tour.visit(player, "summary")
        await player.press("escape")
        await tour.visit(player, "train")
        await player.choose("#drills", "countdown")
        await tour.visit(player, "countdown")
        await player.press("escape")
        await player.choose("#drills", "true-count")
        await tour.visit(player, "decks left")
        await player.press("9 enter enter")
        await tour.visit(player, "true count")
    async with at_table(size=PHONE, settings={"language": language, "count": True}) as player:
        await player.press("t")
        await player.choose("#drills", "bets")
        await tour.visit(player, "bet")
        await player.press("7 enter")
        await tour.visit(player, "missed bet")
        await player.press("escape")
        await tour.visit(player, "a counter's drills")
    tour.check()


@run_async
async def test_the_simulator(tour, language, monkeypatch):
    shorten_simulations(monkeypatch)
    settings = {"language": language, "count": True}
    async with at_table("", PHONE, LONG_NAME, settings, **HIGH_STAKES) as player:
        await player.app.run_action("open('simulate')")
        await player.settle()
        await tour.visit(player, "planner")
        for keys, label in [("o", "options"), ("e", "ramp"), ("c right", "plans compared")]:
            await player.press(keys)
            await tour.visit(player, label)
    async with at_table(size=PHONE, name="flat", settings={"language": language}) as player:
        await player.app.run_action("open('simulate')")
        await player.settle()
        await tour.visit(player, "simulate")
    tour.check()
