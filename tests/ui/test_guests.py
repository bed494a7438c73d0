"""What is particular to a guest: their language, their name, and their share of the processor."""

import os
import sys

import pytest

from bj_tui.game.rules import Rules
from tests.support.context import new_context
from tests.support.friends import join, stored
from tests.support.pilot import among_friends, run_async
from tests.support.tables import perform


@run_async
async def test_a_new_guest_is_offered_the_other_language_and_the_lobby_always_has_it():
    join("Ana")
    async with among_friends("Ben", is_guest=True) as player:
        await player.click_words("¿Prefieres español?")
        await player.see("Haz tu apuesta")
        assert stored().member(1).settings == {"language": "es"}
        assert "Prefer" not in player.text
        await player.press("m")
        await player.click_words("English")
        await player.see("Back to the game")
    async with among_friends("Cy") as player:
        assert "Prefieres" not in player.text


@run_async
async def test_a_computer_player_gives_up_a_friends_name(cli):
    friends = [join(name, computers=2, seed=1) for name in ("lola", "Iris")]
    async with among_friends("Ben", size=(150, 42)) as player:
        shown = [player.text.lower().count(name) for name in ("lola", "iris", "omar", "hugo")]
        assert shown == [1, 1, 1, 1]
        player.app.table.give_up_seat()
    for friend in friends:
        perform(friend, "deal")
    said = cli("join", "friday", "--as", "Iris", input="look").out
    assert ("lola: " in said, "Omar (computer): " in said, "Lola" in said) == (True, True, False)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux: a priority for each thread")
@pytest.mark.parametrize("is_guest", [True, False])
def test_only_a_guests_index_plays_are_derived_at_low_priority(monkeypatch, is_guest):
    def report_niceness(*_arguments):
        yield os.nice(0)

    monkeypatch.setattr("bj_tui.training.index_derivation.derive_indices", report_niceness)
    usual, strategy = os.nice(0), new_context(is_guest=is_guest).strategy
    monkeypatch.setattr(strategy, "_load", lambda *_arguments: None)  # nothing is cached
    monkeypatch.setattr(strategy, "chart", lambda _rules: None)
    assert list(strategy.prepare(Rules(), "ko")) == [max(usual, 10) if is_guest else usual]
    assert os.nice(0) == usual
