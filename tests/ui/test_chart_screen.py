"""The strategy chart, in small and large windows."""

import re

from bj_tui.ui.messages import SettingsChanged
from tests.support.pilot import at_table, run_async

UP_CARDS = "2 3 4 5 6 7 8 9 T A"


def marked_row(player):
    """Return the marked row of the chart, and check that the dealer's cards are above it."""
    lines = [" ".join(re.sub("[▁-█]", "", line).split()) for line in player.lines]
    [y] = [y for y, line in enumerate(lines) if "◀" in line]
    assert any(UP_CARDS in line for line in lines[:y]), player.text
    return lines[y]


@run_async
async def test_the_hand_in_play_is_in_view_however_the_window_changes():
    async with at_table("T 6 9 T T A 2 7 T T A 6 A T", (40, 18)) as player:
        await player.press("enter g")
        assert marked_row(player) == "19 S S S S S◀ S S S S S"
        await player.press("escape s enter g")
        assert marked_row(player) == "A,7 S◀ Ds Ds Ds Ds S S H H H"
        await player.press("escape s enter g")
        assert marked_row(player) == "A,A P P P P P◀ P P P P P"
        await player.press("home")
        assert "◀" not in player.text
        for size in ((100, 18), (60, 40), (200, 50), (40, 18)):
            await player.resize(*size)
            assert "A,A P P P P P◀" in marked_row(player)

        await player.resize(80, 24)
        player.squeeze()
        for rank in "23456789":  # each stands clear of the soft hands, and is no total
            assert re.search(rf"[A-Z]  +{rank},{rank} [A-Z]", player.text), player.text
        player.app.post_message(SettingsChanged({"language": "es"}))
        await player.see("◀")
        await player.press("right")
        await player.see("Hi-Lo")
