"""Whole journeys through the screens that open over the table."""

import re

from textual import events

from bj_tui.game.rules import Rules
from bj_tui.services import lesson
from bj_tui.services.daily import Daily
from bj_tui.services.strategy import Strategy
from bj_tui.ui.messages import LessonFinished
from tests.support.context import new_context
from tests.support.friends import join
from tests.support.loop import Gate
from tests.support.pilot import among_friends, at_table, run_async
from tests.support.simulations import shorten_simulations
from tests.support.tables import perform, play_rounds, resume, sit

PHONE = (40, 18)


def screen_name(player):
    return type(player.app.screen).__name__


def lobby_entries(player):
    return [each.id.removeprefix("to-") for each in player.app.screen.focus_chain]


def saved_settings():
    return new_context().preferences.settings


@run_async
async def test_the_lobby_leads_everywhere_and_escape_leads_back(quick_edges, monkeypatch):
    shorten_simulations(monkeypatch)
    async with at_table("T 9 6 T") as player:
        await player.press("enter")
        before = player.view
        await player.press("m")
        assert "Classic Back to your hand" in player.read("#to-table")
        assert "Ready to play" in player.read("#to-daily")
        for keys, name in [("down", "tables"), ("right down", "sessions"), ("up up", "daily")]:
            await player.press(keys)
            assert player.app.focused.id == f"to-{name}"
        for name in sorted(set(lobby_entries(player)) - {"table", "daily", "coach", "quit"}):
            await player.click(f"#to-{name}")
            assert screen_name(player) not in ("TableScreen", "LobbyScreen")
            await player.press("escape")
            assert screen_name(player) == "LobbyScreen"
        await player.click("#to-table")
        assert (screen_name(player), player.view) == ("TableScreen", before)


@run_async
async def test_by_thumb_the_lobby_switches_the_coach_visits_the_daily_and_quits():
    async with at_table(size=PHONE) as player:
        await player.click_words("Menu")
        await player.click("#to-coach")
        assert (player.read("#to-coach"), saved_settings().coach) == ("Coach: on", True)
        await player.click("#to-daily")
        assert (player.view.day is not None, player.app.theme) == (True, "felt/teal")
        await player.click_words("Menu")
        assert "Daily challenge" in player.read("#to-table")
        assert not {"coach", "daily"} & set(lobby_entries(player))
        await player.click("#to-own")
        assert (player.view.session, player.app.theme) == ("main", "felt")
        await player.click_words("Menu")
        await player.click("#to-quit")
    assert player.app.return_code == 0


@run_async
async def test_a_guest_is_shown_and_offered_nothing_of_the_hosts(monkeypatch):
    join("Ana"), join("Ana", table="private")
    read = []
    monkeypatch.setattr(Daily, "today", read.append)
    async with among_friends("Ben", is_guest=True) as player:
        await player.press("m n t l")
        assert lobby_entries(player) == [
            *("table", "tournament", "review", "chart", "settings", "help", "coach", "watch"),
            *("give_up_seat", "language", "quit"),
        ]
        await player.press("?")
        assert "press Ready" in player.text
        await player.press("escape escape ctrl+p c h e c k")
        assert "Count checks" in player.text
        assert not re.search("(every|the) spot", player.text, re.IGNORECASE)
        await player.resize(30, 18)
        assert "ssh -T" in player.read("Static")
    assert not read  # the lobby did not so much as look at the host's games


@run_async
async def test_the_palette_finds_screens_settings_and_moves_in_either_language():
    async with at_table() as player:
        for words, screen in [("ajustes", "SettingsScreen"), ("stats", "ReviewScreen")]:
            await search_for(player, words)
            assert screen_name(player) == screen
        for words in ("oscuro", "animation fast", "spanish", "maxi"):
            await search_for(player, words)
        settings = saved_settings()
        assert (settings.theme, settings.dealing_speed, settings.language) == ("dark", "fast", "es")
        assert player.view.circles == (0, 50_000, 0)
        await player.press("ctrl+p z z")
        assert "No hay coincidencias" in player.text


async def search_for(player, words):
    await player.press("ctrl+p")
    player.app.post_message(events.Paste(words))
    await player.settle()
    await player.press("enter")


@run_async
async def test_saved_games_are_switched_renamed_and_deleted_and_hide_the_daily():
    Daily(new_context()).open().close()
    perform(sit("[/] 牌", "T 9 6 T"), "deal")
    async with at_table() as player:
        await player.open("sessions")
        assert "mid-hand" in player.read("#sessions")
        assert "daily" not in player.text
        await player.click_words("[/] 牌")
        await player.press("r x enter")
        for keys in ("enter", "left enter", "right left enter"):  # the safe answer has the focus
            await player.press(f"d {keys}")
        await player.click("#start")
        assert (player.view.session, player.view.position.hand.total.points) == ("x", 16)
        await player.open("sessions")
        await player.press("d tab enter escape")
        assert "Back to the game" in player.read("#to-table")
        assert player.view.session == "game"
    assert new_context().saves.names() == {"main", "game", "daily-2026-01-02"}


@run_async
async def test_a_game_is_set_up_by_thumb_and_a_resize_loses_nothing(quick_edges):
    async with at_table(size=PHONE) as player:
        await player.open("tables")
        await player.click_words("Single Deck")
        assert "No doubling after a split" in str(player.find("#rules").items)
        await player.click("#more")
        await player.click("#name .keypad")
        await player.click_keys("↑añ")
        await player.resize(80, 24)
        await player.click_keys("o x⌫1")
        await player.click("#accept")
        await player.type("#buy_in", "250")
        await player.type("#cards", "X")
        await player.click("#more")
        await player.click("#start")  # a field that cannot be read comes back into view
        await player.see("“X” is not a card")
        assert (player.read("#cards #entry"), player.app.focused.value) == ("X", "X")
        await player.press("backspace")
        for _ in range(2):  # the second press starts no second game
            player.find("#start").press()
        await player.settle()
        view = player.view
        assert (view.session, view.table, view.buy_in) == ("Año 1", "single-deck", 25_000)
        assert player.app.theme == "felt/plum"
    assert new_context().saves.names() == {"main", "Año 1"}


@run_async
async def test_a_table_is_made_explained_renamed_played_and_deleted(quick_edges):
    def own_tables():
        return new_context().preferences.config.own_tables

    async with at_table() as player:
        await player.open("tables")
        await player.press("end enter")
        assert player.read("#verdict") == "House edge 0.08%"
        await player.click("#hole_card Switch")
        assert "hole card" in player.read("#verdict")
        await player.click("#save")
        assert own_tables() == {}
        await player.click("#hole_card Switch")
        await player.click("#decks .name")
        await player.press("enter home enter")
        assert player.read("#verdict") == "Player's edge 0.37%"  # in tests/reference/edges.json
        await player.click("#save")
        assert own_tables() == {"My table": Rules(decks=1)}
        await player.press("e P enter")
        await player.click("#save")
        assert own_tables() == {"P": Rules(decks=1)}
        await player.press("d tab enter")
        assert own_tables() == {}
        await player.click_words("Downtown")  # the first click chooses, and the second sits down
        assert "2 decks" in player.read("#preview")
        await player.click_words("0.38%")
        assert (player.view.session, player.view.table) == ("game", "downtown")


@run_async
async def test_settings_are_previewed_applied_at_once_and_kept():
    async with at_table("A 9 6 T") as player:
        await player.press("enter")
        await player.open("settings")
        await player.click("#theme Choice")
        await player.press("down down")
        assert player.app.theme == "light"
        await player.press("escape")
        assert (player.app.theme, saved_settings().theme) == ("felt", "felt")
        await player.click("#show_totals Switch")
        assert "19" not in player.read("#preview")
        await player.click("#advanced CollapsibleTitle")
        await player.click("#bet_ramp .keypad")
        await player.click_keys("1 3:9")
        await player.click("#accept")
        await player.click("#language .name")
        await player.press("left")
        assert player.read("#language .name") == "Idioma"
        await player.press("escape")
        assert player.read("#to-settings") == "Ajustes"
        await player.press("escape")
        assert "Quedarse" in player.read("#stand")
        assert "7/17" not in player.text
    settings = saved_settings()
    assert (settings.language, settings.show_totals, settings.bet_ramp) == ("es", False, "1 3:9")


@run_async
async def test_help_answers_the_wheel_and_without_colour_the_focus_is_marked(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with at_table() as player:
        await player.press("m")
        assert ("║" in player.read("#to-table"), "║" in player.read("#to-daily")) == (True, False)
        await player.press("down")
        rows = player.strips[player.find("#places").region.y :]
        marked = [each.text for row in rows for each in row if each.style.reverse]
        assert "".join(marked).strip() == "N Other tables"
        await player.press("?")
        assert player.find("#help").show_vertical_scrollbar
        assert "Everything is saved" not in player.text
        for _ in range(20):
            wheel = events.MouseScrollDown(None, 40, 10, 0, 0, 0, False, False, False, 40, 10)
            player.app.post_message(wheel)
        await player.see("Everything is saved")


@run_async
async def test_a_finished_lesson_saves_no_game_and_is_offered_no_more():
    async with at_table() as player:
        await player.click_words("lesson")
        assert screen_name(player) == "LessonScreen"
        player.app.screen.post_message(LessonFinished())
        await player.press("escape")
        assert "lesson" not in player.text
    assert new_context().saves.names() == {"main"}
    assert not lesson.is_due(new_context().saves, resume().view)


@run_async
async def test_the_chart_marks_the_hand_in_play_and_keeps_its_cells_apart():
    async with at_table("T T 6 9") as player:
        await player.press("enter g")
        assert player.read("#answer") == "▶ Hard 16 v 10: Surrender"
        assert "16 S S S S S H H R R◀R" in player.read("#hard")
        assert "A,7 S Ds Ds Ds Ds S S H H H" in player.read("#soft")
    assert new_context().saves.find("main").state.player.hinted


@run_async
async def test_a_chart_that_is_closed_before_it_loads_is_no_hint(monkeypatch):
    gate, chart = Gate(), Strategy.chart
    monkeypatch.setattr(Strategy, "chart", lambda *both: gate.wait() and chart(*both))
    async with at_table("T T 6 9") as player:
        await player.press("enter")
        await player.press("g escape")
        gate.open()
        await player.press("s")
    assert not new_context().saves.find("main").state.round.moves[0].hinted


@run_async
async def test_review_is_helpful_when_empty_and_replays_a_mistake():
    async with at_table("T T 6 9 T T T 8") as player:
        await player.press("v")
        assert "Nothing to review yet" in player.read("#nothing")
        await player.press("escape enter s enter s v")
        assert "1 of 2 decisions right" in player.read("#parts")
        await player.click_words("Leaks")
        assert "Hard 16 v 10" in player.read("#costliest")
        await player.press("3 f")
        assert player.read("#range") == "1 to 1 of 1"
        await player.press("enter")
        assert "Surrendering 16 against a 10 was better" in player.read("#note")
        assert "Surrender -$2.50" in player.read("#values")
        await player.press("end")
        assert "You lose $5." in player.read("#prompt")


@run_async
async def test_review_tells_hands_from_rounds():
    table = sit(cards="T T 9 T 9 8")
    table.bet([500, 500])
    perform(table, "deal stand stand")
    async with at_table() as player:
        await player.press("v")
        assert "Rounds 1 Hands 2 Hands won 2" in player.read("#figures")


@run_async
async def test_the_oldest_round_is_one_page_away(monkeypatch):
    monkeypatch.setattr("bj_tui.ui.widgets.history.PAGE", 10)
    play_rounds(sit(), 23)
    async with at_table() as player:
        await player.press("v 3")
        await player.click("#older")
        assert player.read("#range") == "11 to 20 of 23"
        await player.press("< <")
        assert player.read("#range") == "21 to 23 of 23"
