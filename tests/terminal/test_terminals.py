"""Poor terminals, and input that nobody typed."""

import re
import subprocess
from random import Random

import pytest

from tests.support.terminal import PROGRAM, Terminal, eventually, needed, state

HAND = ("--no-animation", "--cards", "2h 9s 3c Td 4d")
PAGE = "she hits, doubles and splits; press q to quit\r" * 200


def in_a_hand(*arguments, **options):
    return Terminal(*HAND, *arguments, **options).see("q ").press("\r", "H ")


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


def test_at_256_colours_no_true_colour_is_sent():
    with in_a_hand() as terminal:
        assert b"48;5;22" in terminal.output
        assert not re.search(rb"[34]8;2;", terminal.output)


def test_at_16_colours_only_those_are_used():
    with in_a_hand(env={"TERM": "xterm"}) as terminal:
        terminal.see("▶ 5")
        assert {b"31", b"30"} <= colours(terminal.output)  # red suits and black
        assert not {b"38", b"48"} & colours(terminal.output)


def test_with_no_colour_none_is_used():
    with in_a_hand(env={"NO_COLOR": "1"}) as terminal:
        terminal.see("▶ 5").press("m", "Sessions").press("\r", "Rename").press("r", "A new name")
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
            terminal.send(noise).watch(0.45)
        terminal.press("h", "9 against a nine")


def test_nothing_is_sent_while_idle():
    with in_a_hand() as terminal:
        terminal.press("m", "Sessions").press("\r", "Rename").press("r", "A new name").watch(0.5)
        assert terminal.read(1.3) == b""


def test_inside_tmux(tmp_path):
    command = [needed("tmux"), "-u", "-f", "/dev/null", "-S", str(tmp_path / "t")]

    def tmux(*arguments):
        return subprocess.check_output([*command, *arguments], text=True)

    def shows(text):
        return eventually(lambda: text in tmux("capture-pane", "-p"))

    tmux("new-session", "-d", "-x", "80", "-y", "24", PROGRAM, *HAND)
    try:
        assert shows("Place your bet")
        tmux("send-keys", "Enter")
        assert shows("5 against a nine")
        tmux("send-keys", "h")
        assert shows("9 against a nine")
    finally:
        tmux("kill-server")
