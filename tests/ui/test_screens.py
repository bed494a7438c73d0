import pytest
from textual import events

from bj_tui.game.rules import Rules
from bj_tui.refusal import Reason, Refusal
from bj_tui.services.strategy import Strategy
from bj_tui.simulation import runner
from bj_tui.ui.destinations import offered
from tests.support.context import new_context
from tests.support.loop import Gate, threads_in_background
from tests.support.pilot import at_table, run_async
from tests.support.tables import perform, play_rounds, resume, sit


def screen_name(player):
    return type(player.app.screen).__name__


@run_async
async def test_escape_leads_back_from_everywhere_to_the_untouched_hand():
    async with at_table("T 9 6 T") as player:
        await player.press("enter")
        before = player.text
        places = offered(is_counting=False, is_shared=False, is_guest=False)
        for name in sorted(set(places) - {"menu", "daily"}):  # that one is another session
            await player.open(name)
            assert screen_name(player) not in ("TableScreen", "MenuScreen")
            await player.press("escape escape")
            assert player.text == before


@pytest.mark.parametrize(
    ("language", "words", "screen"),
    [
        ("en", "new", "NewGameScreen"),
        ("en", "stats", "ReviewScreen"),
        ("en", "plan", "SimulateScreen"),
        ("en", "ajustes", "SettingsScreen"),
        ("es", "estadisticas", "ReviewScreen"),
        ("es", "settings", "SettingsScreen"),
    ],
)
@run_async
async def test_the_palette_finds_a_screen_in_either_language(language, words, screen):
    async with at_table(settings={"language": language}) as player:
        await player.press(f"ctrl+p {' '.join(words)} enter")
        assert screen_name(player) == screen


@pytest.mark.parametrize(
    ("words", "key", "value"),
    [
        ("light", "theme", "light"),
        ("spanish", "language", "es"),
        ("oscuro", "theme", "dark"),
        ("animation space off", "dealing_speed", "none"),
    ],
)
@run_async
async def test_the_palette_changes_a_setting(words, key, value):
    keys = " ".join(word if word == "space" else " ".join(word) for word in words.split())
    async with at_table() as player:
        await player.press(f"ctrl+p {keys} enter")
    assert getattr(new_context().preferences.settings, key) == value


@run_async
async def test_the_palette_runs_the_tables_commands_and_says_when_nothing_matches():
    async with at_table(settings={"language": "es"}) as player:
        await player.press("ctrl+p m a x i enter ctrl+p z z z")
        assert player.view.circles == (0, 50_000, 0)
        assert "No hay coincidencias" in player.text


@run_async
async def test_sessions_are_started_switched_renamed_and_deleted():
    perform(sit("[/] 牌", "T 9 6 T"), "deal")
    async with at_table() as player:
        await player.open("sessions")
        assert "mid-hand" in player.read("#sessions")
        await player.click_words("[/] 牌")
        await player.press("enter")
        assert player.read("#prompt") == "16 against a nine."
        await player.open("sessions")
        await player.press("r x enter escape escape")
        await player.see("bj-tui  x  Classic")
        await player.open("new_game")
        await player.click("#table .name")
        await player.press("right")
        await player.type("#buy_in", "250")
        await player.click("#start")
        view = player.view
        assert (view.session, view.table, view.buy_in) == ("game", "vegas-strip", 25_000)
        await player.open("sessions")
        await player.click_words("Delete")
        await player.click("#accept")
        assert (new_context().saves.names(), player.view.session) == (
            {"main", "x", "game-2"},
            "game-2",
        )


@pytest.mark.parametrize(
    ("keys", "is_deleted"),
    [("enter", False), ("left enter", False), ("right left enter", False), ("tab enter", True)],
)
@run_async
async def test_in_a_question_the_safe_answer_has_the_focus(keys, is_deleted):
    async with at_table() as player:
        await player.open("sessions")
        await player.press(f"d {keys}")
        assert screen_name(player) == "SessionsScreen"
    assert ("main" not in new_context().saves.names()) is is_deleted


@run_async
async def test_a_name_is_typed_by_mouse_alone():
    async with at_table() as player:
        for words in ("Menu", "New game"):
            await player.click_words(words)
        await player.click("#name .keypad")
        await player.click_keys("↑año x⌫1")
        await player.click("#accept")
        await player.click("#start")
        assert player.view.session == "Año 1"


@run_async
async def test_a_field_that_cannot_be_read_is_unfolded_and_starts_nothing():
    async with at_table() as player:
        await player.open("new_game")
        await player.click("#advanced CollapsibleTitle")
        await player.type("#cards", "8 X")
        await player.click("#advanced CollapsibleTitle")
        await player.click("#start")
        await player.see("“X” is not a card")
        assert player.read("#cards #entry") == "8 X"
    assert new_context().saves.names() == {"main"}


@run_async
async def test_a_table_is_edited_explained_kept_and_renamed(home):
    async with at_table() as player:
        await player.open("tables")
        await player.press("e")
        assert player.read("#verdict") == "House edge 0.08%"
        await player.click("#hole_card Switch")
        assert "Late surrender needs a hole card" in player.read("#verdict")
        await player.click("#save")
        assert new_context().preferences.config.own_tables == {}
        await player.click("#hole_card Switch")
        await player.click("#decks .name")
        await player.press("enter home enter")
        assert player.read("#verdict") == "Player's edge 0.37%"  # in tests/reference/edges.json
        await player.click("#save")
        assert new_context().preferences.config.own_tables == {"My table": Rules(decks=1)}
        await player.press("e")
        await player.type("#name", "Pitch")
        await player.click("#save")
        assert new_context().preferences.config.own_tables == {"Pitch": Rules(decks=1)}
        await player.press("enter enter")
        assert player.view.position.rules.decks == 1


@run_async
async def test_settings_apply_at_once_and_are_kept():
    async with at_table("A 9 6 T") as player:
        await player.press("enter")
        await player.open("settings")
        await player.press("left")
        assert (player.read("#language .name"), player.read("Footer")[:10]) == (
            "Idioma",
            "Esc Volver",
        )
        await player.click("#show_totals Switch")
        await player.press("escape escape")
        assert "Quedarse" in player.read("#stand")
        assert "Salir" in player.read("Footer")
        assert "17" not in player.read("#seat-0")
    assert (
        new_context().preferences.settings.language,
        new_context().preferences.settings.show_totals,
    ) == ("es", False)


@run_async
async def test_a_theme_is_previewed_and_kept_only_if_chosen():
    async with at_table() as player:
        await player.open("settings")
        await player.click("#theme Choice")
        await player.press("down down")
        assert player.app.theme == "light"
        await player.press("escape")
        assert (player.app.theme, new_context().preferences.settings.theme) == ("felt", "felt")
        await player.press("enter down enter")
        assert (player.app.theme, new_context().preferences.settings.theme) == ("dark", "dark")


@run_async
async def test_a_ramp_is_typed_by_mouse():
    async with at_table() as player:
        await player.open("settings")
        await player.click("#advanced CollapsibleTitle")
        await player.click("#bet_ramp .keypad")
        await player.click_keys("1 3:x⌫9")
        await player.click("#accept")
    assert new_context().preferences.settings.bet_ramp == "1 3:9"


@run_async
async def test_the_lesson_is_played_through_leaves_the_session_alone_and_is_offered_no_more():
    async with at_table() as player:
        before = player.view
        await player.click("#note")
        await player.press("enter s")
        assert "For now, press H." in player.read("#note")
        await player.press("h s enter enter d enter p s s enter i enter r")
        assert player.read("#bankroll") == "Bankroll $1,060 +$60"  # +10, +15, +20, +20, 0, -5
        await player.press("enter")
        assert "Place your bet" in player.read("#prompt")
        assert "lesson" not in player.text
    assert (new_context().saves.names(), resume().view) == ({"main"}, before)
    async with at_table() as player:
        assert "lesson" not in player.text


@run_async
async def test_help_has_a_scrollbar_and_answers_the_wheel():
    async with at_table() as player:
        await player.press("?")
        assert player.find("#help").show_vertical_scrollbar
        assert "Quit; all is saved" not in player.text
        for _ in range(10):
            wheel = events.MouseScrollDown(None, 40, 10, 0, 0, 0, False, False, False, 40, 10)
            player.app.post_message(wheel)
        await player.see("Quit; all is saved")


@run_async
async def test_the_chart_marks_the_hand_in_play_and_keeps_its_cells_apart():
    async with at_table("T T 6 9") as player:
        await player.press("enter g")
        assert player.read("#answer") == "▶ Hard 16 v 10: Surrender"
        assert "16 S S S S S H H R R◀R" in player.read("#hard")
        assert "A7 S Ds Ds Ds Ds S S H H H" in player.read("#soft")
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
        assert "Surrender was right, not Stand" in player.read("#note")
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
    monkeypatch.setattr("bj_tui.ui.widgets.review.PAGE", 10)
    play_rounds(sit(), 23)
    async with at_table() as player:
        await player.press("v 3")
        await player.click("#older")
        assert player.read("#range") == "11 to 20 of 23"
        await player.press("< <")
        assert player.read("#range") == "21 to 23 of 23"


@run_async
async def test_the_simulator_plots_and_can_be_stopped():
    async with at_table() as player:
        await player.open("simulate")
        await player.click("#advanced CollapsibleTitle")
        await player.type("#rounds", "900M")
        with threads_in_background():
            await player.click("#start")
            await player.see("Likely bankroll")
            await player.click_words("Stop")
            await player.see("Stopped early")
        player.squeeze()


@run_async
async def test_a_failed_simulation_says_why_and_shows_no_more_progress(monkeypatch):
    def lose_a_worker(*_):
        raise Refusal(Reason.WORKER_LOST)

    monkeypatch.setattr(runner, "simulate", lose_a_worker)
    async with at_table() as player:
        await player.open("simulate")
        await player.press("enter")
        await player.see("processes was stopped")
        assert "Stopped early" in player.read("#progress")
        assert "Stop " not in player.read("Footer")


@run_async
async def test_a_first_click_chooses_a_table_and_a_second_opens_it():
    async with at_table() as player:
        await player.open("tables")
        await player.click_words("Downtown")
        assert "2 decks" in player.read("#description")
        await player.click_words("0.38%")
        assert screen_name(player) == "NewGameScreen"
