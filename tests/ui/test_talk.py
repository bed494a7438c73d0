"""Talk on the full screen: nothing typed there plays, and nothing said there is more than text."""

import pytest
from textual import events

from bj_tui.parsing.talk import Phrase
from bj_tui.ui.messages import SettingsChanged
from tests.support.friends import join, stored
from tests.support.pilot import among_friends, at_table, run_async
from tests.support.tables import perform

CARDS = "Ts 9h 6d 9c 3d Tc 2s 2h 2d"  # Ana has 19, and Ben 12


def said():
    return [each.phrase or each.text for each in stored().messages]


@run_async
async def test_nothing_typed_plays_even_if_the_turn_arrives_meanwhile():
    ana = join("Ana", CARDS)
    async with among_friends("Ben") as player:
        await player.press("enter")
        perform(ana, "deal")
        await player.see("▶ Ana")
        await player.press("/ s")
        perform(ana, "stand")
        await player.see("Your turn. 29 seconds left.")
        await player.press("h space d r q escape")
        assert "Your turn. 12 against a six. 0:2" in player.read("#prompt")
        for key in ("/", "s", "p", "enter"):  # faster than the line can open
            player.send(key)
        await player.see("Ben: sh drqsp")
        assert len(stored().round.moves) == 1
        await player.press("h")
        assert (said(), len(stored().round.moves)) == (["sh drqsp"], 2)


@run_async
async def test_the_key_and_the_first_letters_may_arrive_together():
    perform(join("Ben", "T 6 2 T"), "deal").close()
    async with among_friends("Ben") as player:
        player.app.post_message(events.Paste("/oh"))
        player.send("s")
        player.app.post_message(events.Paste("o\rclose\x1b"))
        await player.press("enter")
        player.app.post_message(events.Paste("/stand\r"))
        await player.see("Ben: stand")
    assert (said(), stored().round.moves) == (["ohso close", "stand"], ())


@run_async
async def test_a_refused_message_stays_in_the_line():
    async with among_friends("Ben") as player:
        await player.press("/")
        player.app.post_message(events.Paste("x" * 201))
        await player.press("enter")
        assert "200 characters at most" in player.read("#error")
        await player.press("backspace enter")
        for _message in range(4):
            player.app.table.say("hi")
        await player.press("/ h enter")
        assert "Too many messages" in player.read("#error")
        await player.wait(10)
        await player.press("enter")
    assert said() == ["x" * 200, *["hi"] * 4, "h"]


@run_async
async def test_by_thumb_on_the_smallest_phone_and_in_ones_own_language():
    ana = join("Ana")
    async with among_friends("Ben", (40, 18), {"language": "es"}) as player:
        await player.click_words("Hablar")
        await player.click_words("¡Buena suerte!")
        ana.say(Phrase.THANKS)
        await player.see("Ana: ¡Gracias!")
        await player.click("#note")
        assert "Ben: ¡Buena suerte!" in player.text
        await player.click_words("Teclado")
        await player.click_keys("sí!")
        await player.click_words("Enviar")
        ana.say("word " * 40)
        await player.see("Ana: word word")
        assert player.find("#note").size.height == 2
        assert player.read("#note").endswith("…")
        await player.wait(9)
        assert "word" not in player.text
    assert said()[:3] == [Phrase.GOOD_LUCK, Phrase.THANKS, "sí!"]


@pytest.mark.parametrize("size", [(60, 20), (80, 24)])
@run_async
async def test_markup_is_shown_as_it_was_typed(size):
    ana, text = join("Ana"), "[@click=app.quit][/]$a"
    async with among_friends("Ben", size) as player:
        ana.say(f"{text}\x1b")
        await player.see(f"Ana: {text}")
        await player.press("m /")
        assert player.read("#history") == f"Ana: {text}"


@run_async
async def test_talk_clears_no_cards_and_holds_back_no_move():
    ana = perform(join("Ana", CARDS), "5")
    async with among_friends("Ben") as player:
        await player.press("enter")
        perform(ana, "deal stand")
        await player.see("Your turn")
        ana.say("stand!")
        await player.see("Ana: stand!")
        ana.say("now!")
        player.send("s")
        await player.see("You lose $5.")
        await player.press("/ down enter")
        assert "Ben: Hello!" in player.text
        assert "You lose $5." in player.text


@run_async
async def test_the_setting_hides_it_and_the_line_still_takes_the_keys():
    ana = join("Ana")
    async with among_friends("Ben") as player:
        ana.say("boo")
        await player.see("Ana: boo")
        await player.settle()
        assert not player.find("#players").show_vertical_scrollbar
        player.app.post_message(SettingsChanged({"show_talk": False}))
        await player.resize(44, 22)
        ana.say("boo again")
        await player.press("/ w")
        assert "boo" not in player.text
        await player.press("enter")
        await player.resize(80, 24)
        assert "boo" not in player.text
    assert (said()[-1], stored().member(1).ready) == ("w", None)


@run_async
async def test_alone_there_is_no_line():
    async with at_table() as player:
        assert "Say" not in player.text
        await player.press("/")
        assert "nobody to talk to" in player.text


@pytest.mark.parametrize("language", ["en", "es"])
@run_async
async def test_the_narrowest_footer_keeps_both_talk_and_help(language):
    join("Ana", table_name="side-bets")
    async with among_friends("Ben", size=(40, 18), settings={"language": language}) as player:
        assert {"/", "?", "M"} <= set(player.lines[-1].split())
