"""Poor terminals, and input that nobody typed."""

import re
import subprocess
import sys
import time
from random import Random

import pytest

from tests.support.terminal import PAST_THE_GUARD, PROGRAM, Terminal, eventually, needed, state

HAND = ("--no-animation", "--cards", "2h 9s 3c Td 4d")
PAGE = "she hits, doubles and splits; press q to quit\r" * 200


def in_a_hand(*arguments, **options):
    return Terminal(*HAND, *arguments, **options).see("Q ").press("\r", "5 ")


def colours(output):
    return {code for codes in re.findall(rb"\x1b\[([\d;]*)m", output) for code in codes.split(b";")}


@pytest.mark.parametrize(
    ("arguments", "env"), [((), {"LANG": "C"}), ((), {"LC_ALL": "POSIX"}), (("--ascii",), {})]
)
def test_ascii_is_whole(arguments, env):
    with in_a_hand("--lang", "es", "--session", "año 牌", *arguments, env=env) as terminal:
        terminal.see("> 5").press("g", "Manos duras").press("\x1b", "> 5").press("m", "Menu")
        assert terminal.output.isascii()
        assert "ano ??" in terminal.text


@pytest.mark.parametrize(
    "name", ["xterm-256color", "alacritty", "xterm-ghostty", "foot", "wezterm"]
)
def test_at_256_colours_there_is_felt_and_no_true_colour(name):
    with in_a_hand(env={"TERM": name, "NO_COLOR": ""}) as terminal:
        assert b"48;5;22" in terminal.output
        assert not re.search(rb"[34]8;2;", terminal.output)


def test_at_16_colours_only_those_are_used():
    with in_a_hand(env={"TERM": "xterm"}) as terminal:
        terminal.see("▶ 5")
        assert {b"31", b"30"} <= colours(terminal.output)  # red suits and black
        assert not {b"38", b"48"} & colours(terminal.output)


def test_a_theme_that_cannot_be_shown_is_spoken_of():
    with Terminal("--theme", "dark", env={"TERM": "xterm"}) as terminal:
        assert terminal.see("only 16 colours")


@pytest.mark.parametrize(
    ("env", "is_utf8"),
    [
        ({"LC_CTYPE": "UTF-8"}, True),
        ({"LC_CTYPE": "C.UTF-8", "PYTHONUTF8": "1"}, True),
        ({"LANG": "xx_XX.utf8"}, True),
        ({"LANG": "en_US.UTF-8", "LC_CTYPE": "C"}, False),
        ({"PYTHONUTF8": "1"}, False),
        ({}, False),
    ],
)
def test_the_locale_is_read_as_it_was_given(env, is_utf8):
    code = "from bj_tui.wording.plain_text import wants_ascii; print(wants_ascii('auto'))"
    said = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert said.strip() == str(not is_utf8)


def test_the_windows_size_wins_over_an_exported_one_and_ctrl_l_repaints():
    with in_a_hand(env={"COLUMNS": "70", "LINES": "20"}) as terminal:
        terminal.watch(0.2)
        terminal.screen.reset()
        assert terminal.send("\x0c").see("5 against a nine").see("Q Quit")


@pytest.mark.parametrize(("env", "follows"), [({}, True), ({"SSH_TTY": "/dev/pts/0"}, False)])
def test_the_pointer_is_followed_unless_over_ssh(env, follows):
    with in_a_hand(env=env) as terminal:
        assert (b"\x1b[?1003h" in terminal.output) is follows
        terminal.watch(0.2)
        before = terminal.screen.buffer[21][3].bg
        terminal.send("\x1b[<35;4;22M")
        assert eventually(
            lambda: terminal.read() is not None and terminal.screen.buffer[21][3].bg != before
        )


def test_with_no_colour_none_is_used():
    with in_a_hand(env={"NO_COLOR": "1"}) as terminal:
        terminal.see("▶ 5").press("m", "Sessions").send("\x1b[B" * 3).press("\r", "Rename").press(
            "r", "A new name"
        )
        assert colours(terminal.output) <= {b"0", b"1", b"2", b"4", b"7", b"39", b"49"}


def test_a_dumb_terminal_gets_line_mode():
    with Terminal(env={"TERM": "dumb"}) as terminal:
        terminal.see("Type deal").send("quit\n")
        assert terminal.ended() == 0
        assert b"\x1b" not in terminal.output


def test_no_mouse_leaves_the_mouse_alone():
    with in_a_hand("--no-mouse") as terminal:
        assert b"\x1b[?1000h" not in terminal.output


def test_keys_typed_before_the_first_frame_do_not_play():
    with Terminal(*HAND) as terminal:
        terminal.send("\r").see("Place your bet").watch(0.3)
    assert state()["round"] == 0


def test_stray_bytes_and_pastes_neither_crash_it_nor_play():
    noises = [
        b"\x1b[M \xe8s",  # an old mouse report
        b"\xffh",
        b"\x1b[?62;h;s",
        b"\x1b[<0;;M",
        f"\x1b[200~{PAGE}\x1b[201~".encode(),
        PAGE.encode(),
        Random(1).randbytes(3000),
    ]
    with in_a_hand() as terminal:
        for noise in noises:
            terminal.send(noise).watch(0.3)
        terminal.watch(1.3)  # the noise may have ended within a sequence
        terminal.press("h", "9 against a nine")


def test_nothing_is_sent_while_idle():
    with in_a_hand() as terminal:
        terminal.press("m", "Sessions").send("\x1b[B" * 3).press("\r", "Rename").press(
            "r", "A new name"
        ).watch(0.5)
        assert terminal.read(1.3) == b""


def test_inside_tmux(tmp_path):
    command = [needed("tmux"), "-u", "-f", "/dev/null", "-S", str(tmp_path / "t")]

    def tmux(*arguments):
        return subprocess.check_output([*command, *arguments], text=True)

    def shows(text):
        return eventually(lambda: text in tmux("capture-pane", "-p"))

    def press(key):
        time.sleep(PAST_THE_GUARD)
        tmux("send-keys", key)

    tmux("new-session", "-d", "-x", "80", "-y", "24", PROGRAM, *HAND)
    try:
        assert shows("Place your bet")
        press("Enter")
        assert shows("5 against a nine")
        press("h")
        assert shows("9 against a nine")
    finally:
        tmux("kill-server")


def test_a_note_is_painted_without_the_cards_being_sent_again():
    with in_a_hand() as terminal:
        terminal.watch(0.3)
        sent = len(terminal.output)
        terminal.press("é", "does nothing here").watch(0.3)
        assert "♠".encode() not in terminal.output[sent:]
