"""The lobby, and every screen and dialog that it leads to, at every size and in both languages."""

import pytest

from bj_tui.game.rules import MAX_BET, Rules
from bj_tui.ui.dialogs import InfoDialog
from bj_tui.ui.screens import sessions
from tests.support.context import new_context
from tests.support.friends import join
from tests.support.layout import LONG_NAME, SIZES
from tests.support.pilot import among_friends, at_table, run_async
from tests.support.tables import perform, sit

AWKWARD_NAME = "山田太郎さん 👩‍👩‍👧 שלום"
RICH = 100_000_000_000  # cents
EVERY_RULE = Rules(
    blackjack_pays="6:5",
    dealer_hits_soft_17=True,
    double_on="9-11",
    surrender="early-vs-ten",
    charlie=7,
    side_bets=("21+3", "perfect-pairs", "lucky-ladies"),
    min_bet=MAX_BET // 2,
    max_bet=MAX_BET,
)


@pytest.mark.parametrize("language", ["en", "es"])
@run_async
async def test_the_lobby_and_its_screens(tour, snapshot, language, quick_edges, monkeypatch):
    # The real one would bring the machine's time zone into the pictures.
    monkeypatch.setattr(sessions, "date_and_time", lambda *_: "2026-01-02 20:30")
    new_context().preferences.save_table(LONG_NAME, EVERY_RULE)
    join(LONG_NAME, table=AWKWARD_NAME).close()
    table = sit(LONG_NAME, "T 9 T 8 T 9 6 T", table=LONG_NAME, buy_in=RICH)
    perform(table, "deal stand deal").close()
    settings = {"language": language, "count": True}  # a counter has the most buttons
    async with at_table(size=SIZES[0], name=LONG_NAME, settings=settings) as player:
        for label, steps in [
            ("lobby", "m"),
            ("tables", "n"),
            ("options", "#more"),
            ("house rules", "escape e"),
            ("saved games", "escape escape #to-sessions"),
            ("letters", "#rename"),
            ("confirmation", "#cancel #delete"),
            ("friends", "escape escape #to-friends"),
            ("settings", "escape #to-settings #advanced>CollapsibleTitle"),
            ("help", "escape ?"),
            ("palette", "ctrl+p"),
            ("amount, refused", "escape escape escape s b 9 enter"),
        ]:
            for step in steps.split():
                await (player.click(step) if step.startswith("#") else player.press(step))
            await tour.visit(player, label)
        await player.press("escape m")
        player.app.screen.show_message("A long message, as a refusal can be. " * 4)
        await player.settle()
        await tour.visit(player, "toast", [SIZES[0]])
        player.app.clear_notifications()
        player.app.push_screen(InfoDialog(*["A long notice, as after a repair. " * 5] * 6))
        await player.settle()
        await tour.visit(player, "notice", SIZES[:3])
    tour.check(snapshot if language == "en" else None)


@run_async
async def test_a_guests_lobby_and_help(tour):
    join("Ana")
    async with among_friends(LONG_NAME, SIZES[0], {"language": "es"}, is_guest=True) as player:
        for key in "m?":
            await player.press(key)
            await tour.visit(player, key, [SIZES[0], SIZES[2]])
    tour.check()
