"""Every key and report that Textual knows, cut at each byte, on a clock of the test's own."""

from threading import Event
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS

from bj_tui.ui.input.keyboard import Keyboard
from bj_tui.ui.input.terminal import MOUSE_OFF, TerminalOutput, listen
from tests.support.pilot import at_table, run_async

REPORTS = [
    *(f"\x1b[<{button};12;7{end}" for button in (0, 2, 32, 35, 64, 65) for end in "Mm"),
    *("\x1b[32;12;7M", "\x1b[M Ds", "\x1b[<0;-3;7M", "\x1b[I", "\x1b[O", "\x1b[12;40R"),
    *("\x1b[?2026;2$y", "\x1b[?62;22c", "\x1b[104;5u", "\x1b[48;24;80;0;0t"),
    "\x1b[200~hit\r\x1b[D and double\x1b[201~",
]
# Alt and a character cannot be told from Escape and that character: the table sets those aside.
SEQUENCES = [
    sequence
    for sequence in (*ANSI_SEQUENCES_KEYS, *REPORTS)
    if len(sequence) > 2 or sequence in ("\x1b\x7f", "\x1b\t")
]


def heard(*pieces, pause=0.0):
    """What comes of these reads, with the driver's idle turns between and after them."""
    keyboard, messages, now = Keyboard(), [], 100.0
    for piece, silence in zip(pieces, [*[pause] * (len(pieces) - 1), 2], strict=True):
        messages += keyboard.feed(piece, now)
        for tick in range(1, int(silence / 0.05) + 1):
            messages += keyboard.feed(b"", now + 0.05 * tick)
        now += silence
    return messages


def names(messages):
    return [getattr(message, "key", type(message).__name__) for message in messages]


@pytest.mark.parametrize("pause", [0.01, 0.12, 0.5, 1.0])
def test_a_cut_sequence_is_itself_or_nothing(pause):
    for sequence in map(str.encode, SEQUENCES):
        whole = names(heard(sequence))
        for cut in range(1, len(sequence)):
            got = names(heard(sequence[:cut], sequence[cut:], pause=pause))
            if cut == 1 and pause > 0.05:
                assert got == ["escape", "Paste"], (sequence, cut)
            else:
                assert got == whole, (sequence, cut)


def test_a_sequence_that_comes_byte_by_byte():
    assert names(heard(*(bytes([byte]) for byte in b"\x1b[1;5D"), pause=0.04)) == ["ctrl+left"]


def test_whole_sequences_are_textuals_keys():
    assert names(heard(b"\x1b[D\x1bOP\x1b[<0;3;4M")) == ["left", "f1", "MouseDown"]


def test_escape_answers_promptly_and_the_next_key_is_kept():
    keyboard = Keyboard()
    assert names([*keyboard.feed(b"\x1b", 0), *keyboard.feed(b"", 0.05)]) == ["escape"]
    assert names(keyboard.feed(b"h", 0.2)) == ["h"]
    assert names(heard(b"\x1b", b"\x1b", b"\x1b[D", pause=0.2)) == ["escape", "escape", "left"]


def test_chips_typed_at_once_are_kept():
    assert names(heard(b"222222222", b"\r", pause=0.01)) == [*"222222222", "enter"]


@pytest.mark.parametrize("text", [b"hi", b"d\r", b"500\r", b"\r\r", b"\xffh", b"she hits\r" * 600])
def test_a_paste_that_is_not_marked_is_still_no_keys(text):
    assert set(names(heard(text, b"s", pause=0.02))) == {"Paste"}


def test_a_paste_keeps_its_text_and_one_that_never_ends_lets_go():
    [paste] = heard("\x1b[200~Añ".encode()[:-1], b"\xb1o\x1b[201~", pause=0.5)
    assert paste.text == "Año"
    assert names(heard(b"\x1b[200~abc", b"h", pause=1.5)) == ["Paste", "h"]


@given(st.lists(st.binary(max_size=40) | st.sampled_from(REPORTS).map(str.encode), max_size=8))
def test_after_any_noise_a_key_is_heard(noise):
    last = heard(b"".join(noise), b"h", pause=1.5)[-1]
    assert isinstance(last, events.Key)
    assert last.key == "h"


def test_windows_text_is_read_whole_even_if_a_character_is_cut_in_half():
    keyboard, text = Keyboard("utf-16-le"), "🂡".encode("utf-16-le")
    [key] = [*keyboard.feed(text[:2], 0), *keyboard.feed(text[2:], 0.01)]
    assert key.character == "🂡"


def test_a_driver_hears_escape_in_the_silence_and_no_key_in_the_tail_of_a_cut_one(clock):
    reads, stop, messages = [b"\x1b", b"", b"", b"[D", b"\x1b[", *[b""] * 20, b"D"], Event(), []

    def read(seconds):
        clock.run(seconds)
        if len(reads) == 1:
            stop.set()
        return reads.pop(0)

    with patch("time.perf_counter", clock.monotonic):
        listen(read, "utf-8", messages.append, stop)
    assert names(messages) == ["escape", "Paste", "left"]


def test_the_mouse_is_switched_as_the_settings_change_and_only_then():
    sent = []
    output = TerminalOutput(sent.append)
    for mouse, hover in [(False, True), (True, True), (True, True), (True, False), (False, False)]:
        output.adapt(mouse=mouse, hover=hover, ascii_only=False)
    output.stop_mouse(), output.start_mouse()
    on = "\x1b[?1000h\x1b[?{}h\x1b[?1006h".format
    assert sent == [on(1003), MOUSE_OFF, on(1002), MOUSE_OFF]


@run_async
async def test_the_pointers_last_move_counts_even_if_it_came_behind_waiting_keys():
    async with at_table() as player:
        x, y = map(int, player.find("#deal").region.center)
        for key in "222":
            player.send(key)
        for place in ((0, 0), (x, y)):
            move = events.MouseMove(None, *place, 0, 0, 0, False, False, False, *place)
            player.app.post_message(move)
        await player.settle()
        assert player.find("#deal").mouse_hover


@run_async
async def test_tapping_five_times_a_second_plays_once_the_cards_have_landed():
    cards = "2 6 2 T A A 2 A 2 A 2 A 2"
    async with at_table(cards, settings={"dealing_speed": "normal"}) as player:
        for key in ["enter", *"hhhhh"]:
            player.send(key)
            await player.wait(0.2)
        await player.settle()
        assert len(player.view.position.hand.cards) == 2 + 4  # the first tap hurries the dealer


@run_async
async def test_a_late_second_click_on_hit_plays_nothing_and_says_why():
    async with at_table("T 9 6 8 T") as player:
        await player.press("enter")
        await player.click("#hit")
        await player.click("#hit")
        assert ("deal first" in player.text, player.view.round) == (True, 1)
