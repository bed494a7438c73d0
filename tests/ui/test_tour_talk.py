"""Talk, the turn's banner and the host's controls, at every size and in both languages."""

import pytest

from bj_tui.parsing.talk import Phrase
from tests.support.friends import join
from tests.support.layout import LONG_NAME, SIZES
from tests.support.pilot import among_friends, run_async
from tests.support.tables import perform

TIGHT_ARCS = [(118, 36), (150, 44), (160, 46)]


@pytest.mark.parametrize("language", ["en", "es"])
@run_async
async def test_talk_and_hosting(tour, language):
    names = LONG_NAME, "山田太郎さん", "👩‍👩‍👧 דָּנִי", "wren"
    friends = [join(name, "T T T T 9 6 9 9 9 9 3 T", clock=600) for name in names]
    async with among_friends("Ed", settings={"language": language}) as player:
        await player.press("enter")
        for friend, words in zip(
            friends, (Phrase.GOOD_LUCK, "牌" * 200, "שלום 👩‍👩‍👧 " * 15, "long " * 40), strict=True
        ):
            perform(friend, "deal").say(words)
        for friend in friends:
            friend.poll()
            perform(friend, "stand")
        await player.wait(1)
        await tour.visit(player, "at the table", [*SIZES[:3], *TIGHT_ARCS, SIZES[3]])
        await player.press("/")
        await tour.visit(player, "the line")
        await player.click("#toggle-keypad")
        player.app.screen.show_message("word " * 12)
        await player.settle()
        await tour.visit(player, "its keypad, and a refusal")
        await player.press("escape m")
        await tour.visit(player, "the host's lobby")
        await player.click("#to-host")
        await tour.visit(player, "the host's controls")
        await player.click(".remove")
        await tour.visit(player, "removing")
    tour.check()
