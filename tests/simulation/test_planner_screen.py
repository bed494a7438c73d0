"""The simulator's screen, for a counter and for anyone else."""

import pytest

from bj_tui.refusal import Reason, Refusal
from bj_tui.services.simulation import Simulator
from bj_tui.simulation import runner
from bj_tui.ui.messages import SettingsChanged
from tests.support.context import new_context
from tests.support.loop import Gate
from tests.support.pilot import at_table, run_async
from tests.support.simulations import shorten_simulations, tally_of

COUNTER = {"count": True}


@pytest.fixture(autouse=True)
def _short_visits(monkeypatch):
    shorten_simulations(monkeypatch)


@pytest.fixture
def _a_known_game(monkeypatch):
    """Every run gives 50 million rounds of the made-up game at once."""
    monkeypatch.setattr(runner, "simulate", lambda *_: (tally_of(n) for n in [50_000_000]))


async def open_planner(player):
    await player.open("simulate")
    await player.until(lambda: "rounds" in player.lines[0] and "so far" not in player.lines[0])


@pytest.mark.usefixtures("_a_known_game")
@run_async
async def test_from_a_bankroll_that_is_too_small_to_a_trip_card(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with at_table(settings=COUNTER) as player:
        await open_planner(player)
        await player.type("#min_bet", "$100")
        await player.see("No plan fits $1,000 at 5% risk.")
        assert "or a minimum bet of $" in player.read("AnswerText")
        await player.type("#bankroll", "20k")
        await player.see("Checked on")
        assert player.read("AnswerText").startswith("The best plan for $20,000 at 5% risk")
        for words in ("Split aces", "Bets from $100", "100 rounds an hour", "join in mid-shoe"):
            assert words in player.read("GroundsText")
        await player.click_words("Trip card")
        await player.click("#accept")
        await player.see("Open it in a browser")
    assert "The best plan for $20,000" in (tmp_path / "trip-card.html").read_text("utf-8")


@pytest.mark.usefixtures("_a_known_game")
@run_async
async def test_a_casinos_rules_are_typed_as_a_survey_writes_them():
    async with at_table(settings=COUNTER, size=(80, 40)) as player:
        await open_planner(player)
        await player.type("#min_bet", "$25")
        await player.press("o")
        await player.type("#typed_rules", "2d nhsa cut=1")  # d, s, c and u are no commands here
        assert "$25" in player.read("#min_bet")
        assert "50%" in player.read("#penetration")
        await player.type("#typed_rules", "h18")
        await player.see("h17")
        await player.type("#typed_rules", "2d nhsa $1000-$5000")
        await player.click("#risk #entry")
        await player.press("o")
        for words in ("2 decks", "75%", "get one card each", "from $1,000 to $5,000"):
            assert words in player.read("GroundsText")


@run_async
async def test_a_ramp_is_changed_and_made_the_players_own(cli):
    async with at_table(settings=COUNTER, size=(80, 40)) as player:
        await open_planner(player)
        await player.type("#spread", "$10 2:$40")
        await player.press("e")
        await player.click_words(" +2 ")
        await player.click_words("More")
        assert "$10 2:$45" in player.read("#spread")
        await player.click("#risk #entry")
        await player.press("u")
        assert "too risky" in player.read("Toast")
        assert "5%" in player.read("#risk").split()
    settings = new_context().preferences.settings
    assert (settings.bet_ramp, settings.judging_system) == ("$10 2:$45", "hi-lo")
    later = cli("simulate", "--ramp", "--kept", "--json").last
    assert [later[key] for key in ("bet_ramp", "rounds", "kept_rounds")] == [
        *("$10 2:$45", 300_000, 300_000)
    ]


@pytest.mark.usefixtures("_a_known_game")
@run_async
async def test_plans_side_by_side_and_fields_that_disagree():
    async with at_table(settings=COUNTER, size=(80, 50)) as player:
        await open_planner(player)
        player.squeeze()
        await player.press("c o")
        await player.type("#penetration", "85")
        await player.click("#hours #entry")
        await player.press("end ctrl+u 3 space h o u r s enter d")  # o, u and s are no commands
        await player.see("Ruin in 3 h")
        assert player.read("PlanFigures").startswith("Classic Classic 85% SCORE")
        assert player.read("#details BandPlot").endswith("0 3 h")
        player.squeeze()
        await player.press("o")
        await player.type("#leave", "2")
        assert "leave it at once" in player.read("AnswerText")
        await player.press("u x")
        await player.type("#leave", "")
        await player.press("d")
        assert player.read("PlanFigures").startswith("The plan that fits")
        player.app.post_message(SettingsChanged({"language": "es"}))
        await player.see("El plan viable")
    assert new_context().preferences.settings.standard == "basic"


@pytest.mark.usefixtures("_a_known_game")
@run_async
async def test_keys_reach_the_whole_page_in_the_smallest_window():
    async with at_table(settings=COUNTER, size=(40, 18)) as player:
        await open_planner(player)
        assert player.lines[1].startswith(" The best plan")
        seen = ""
        for _ in range(16):
            await player.press("down")
            seen += player.text
        assert [each in seen for each in ("Judging", "Rules: 6", "standard error")] == [True] * 3
        for key, words in (("d", "SCORE"), ("e", "Edge"), ("o", "Hours")):
            await player.press(key)
            assert words in player.text


@run_async
async def test_the_page_says_something_at_once_and_prints_no_unchecked_plan(monkeypatch):
    def held(_simulator, game, _run):
        (check if game.is_check else first).wait()
        yield tally_of(50_000_000)

    first, check = Gate(), Gate()
    monkeypatch.setattr(Simulator, "tallies", held)
    async with at_table(settings=COUNTER) as player:
        try:
            await player.open("simulate")
            assert ("first rounds" in player.text, "6 decks" in player.text) == (True, True)
            first.open()
            await player.see("Not yet checked")
            await player.press("p")
            await player.see("Try again")
        finally:
            first.open()
            check.open()


@run_async
async def test_nothing_more_is_simulated_while_the_fields_disagree(monkeypatch):
    def held(_simulator, game, _run):
        games.append(game)
        assert len(games) == 1
        gate.wait()
        yield tally_of(50_000_000)

    games, gate = [], Gate()
    monkeypatch.setattr(Simulator, "tallies", held)
    async with at_table(settings=COUNTER) as player:
        await player.open("simulate")
        try:
            await player.press("end ctrl+u 1")
        finally:
            gate.open()
        await player.wait(5)
        assert (len(games), "plan" in player.read("AnswerText")) == (1, False)


@run_async
async def test_one_who_does_not_count_sees_nothing_of_counting():
    async with at_table() as player:
        await open_planner(player)
        await player.press("tab d o u p e c")
        assert "Betting $5 a hand" in player.read("AnswerText")
        assert "Split aces" in player.read("GroundsText")
        shown = player.text.lower()
        assert [word for word in ("ramp", "count", "score", "trip card") if word in shown] == []
    assert new_context().preferences.settings.standard == "basic"


@run_async
async def test_a_simulation_says_why_it_failed(monkeypatch):
    def lose_a_worker(*_):
        raise Refusal(Reason.WORKER_LOST)

    monkeypatch.setattr(runner, "simulate", lose_a_worker)
    async with at_table() as player:
        await player.open("simulate")
        await player.see("processes was stopped")
