"""Poor terminals, the settings that concern a terminal, and what is sent to one."""

import os
import re
import subprocess
import sys

import pytest

from bj_tui.ui.environment import correct_environment
from bj_tui.ui.option_text import option_name, value_name
from tests.support import words
from tests.support.hands import mid_split, save_mid_split
from tests.support.systems import needed, posix_only
from tests.support.terminal import PROGRAM, Terminal, eventually, needs_pty

MOUSE_MODES = {1000, 1002, 1003, 1006}


def colours(output):
    return {code for codes in re.findall(rb"\x1b\[([\d;]*)m", output) for code in codes.split(b";")}


def open_a_dialog_with_a_text_field(terminal):
    terminal.press("s", words.SECOND_HAND).press("s", words.won(10)).press("b", words.DIALOG_IS_UP)


def switch_off(terminal, setting):
    title = f"{option_name(setting)}: {value_name('off', setting)}"
    terminal.press("\x10", words.PALETTE_IS_UP).send(f"\x1b[200~{title.lower()}\x1b[201~")
    terminal.see(title).repaint().send("\r")


@needs_pty
def test_ascii_is_whole():
    arguments = "--lang", "es", "--session", "año 牌", "--no-animation", "--cards", "2h 9s 3c Td"
    with Terminal(*arguments, env={"LANG": "C"}) as terminal:
        terminal.await_table(words.TABLE_IS_UP_IN_SPANISH).press("\r", "> 5").see("ano ??")
        terminal.press("g", words.CHART_IS_UP_IN_SPANISH).press("\x1b", "> 5").repaint().send("m")
        terminal.until(lambda: words.TABLE_IS_UP_IN_SPANISH not in terminal.text, "the menu")
        assert terminal.repaint().output.isascii()


@needs_pty
def test_ascii_and_hover_can_be_changed_in_play():
    with mid_split("--ascii") as terminal:
        assert terminal.repaint().output.isascii()
        switch_off(terminal, "ascii")
        terminal.see("♠")
        switch_off(terminal, "hover")
        terminal.until(lambda: terminal.modes & MOUSE_MODES == {1000, 1002, 1006}, "no hover")


@needs_pty
def test_at_256_colours_there_is_felt_and_no_true_colour_and_the_pointer_is_followed():
    with mid_split(env={"TERM": "xterm-ghostty", "NO_COLOR": ""}) as terminal:
        position = terminal.repaint().position_of(words.DOUBLE_BUTTON)
        x, y = (int(number) - 1 for number in position.split(";"))
        before = terminal.screen.buffer[y][x].bg
        terminal.send(f"\x1b[<35;{position}M")
        terminal.until(lambda: terminal.screen.buffer[y][x].bg != before, "a lit button")
        assert b"48;5;22" in terminal.output
        assert not re.search(rb"[34]8;2;", terminal.output)


@pytest.mark.parametrize(
    "name", ["xterm-256color", "alacritty", "xterm-ghostty", "foot", "wezterm"]
)
def test_a_terminal_that_terminfo_may_lack_is_known_to_have_256_colours(name, monkeypatch):
    monkeypatch.setenv("TERM", name)
    correct_environment()
    assert os.environ["TERM"] == "xterm-256color"


@needs_pty
def test_at_16_colours_only_those_are_used_and_a_theme_is_spoken_of():
    save_mid_split()
    with Terminal("--theme", "dark", env={"TERM": "xterm"}) as terminal:
        terminal.see(words.FEW_COLOURS).see("▶ 11")
        assert {b"31", b"30"} <= colours(terminal.output)  # red suits and black
        assert not {b"38", b"48"} & colours(terminal.output)


@needs_pty
def test_with_no_colour_and_no_mouse_neither_is_used_and_nothing_is_sent_while_idle():
    with mid_split("--no-mouse", env={"NO_COLOR": "1"}) as terminal:
        open_a_dialog_with_a_text_field(terminal.see("▶ 11"))
        # That is longer than the cursor's blink and than every poll, so either would break it.
        assert eventually(lambda: terminal.read(1.1) == b"")
        assert colours(terminal.output) <= {b"0", b"1", b"2", b"4", b"7", b"39", b"49"}
        assert not re.search(rb"\x1b\[\?100[0236]h", terminal.output)


@posix_only("locale variables")
@pytest.mark.parametrize(
    ("env", "is_utf8"),
    [
        ({"LC_CTYPE": "UTF-8"}, True),
        ({"LC_CTYPE": "C.UTF-8", "PYTHONUTF8": "1"}, True),
        ({"LANG": "xx_XX.utf8"}, True),
        ({"LANG": "en_US.UTF-8", "LC_CTYPE": "C"}, False),
        ({"LANG": "C.UTF-8", "LC_ALL": "POSIX"}, False),
        ({"PYTHONUTF8": "1"}, False),
        ({}, False),
    ],
)
def test_the_locale_is_read_as_it_was_given(env, is_utf8):
    code = "from bj_tui.wording.plain_text import wants_ascii; print(wants_ascii('auto'))"
    said = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert said.strip() == str(not is_utf8)


@needs_pty
def test_it_paints_the_whole_window_on_standard_output_and_a_note_without_the_cards():
    errors_discarded = ("-c", 'exec "$0" "$@" 2>/dev/null', PROGRAM)
    with mid_split(*errors_discarded, program="sh", env={"COLUMNS": "70", "LINES": "20"}) as shown:
        shown.repaint().screen.reset()
        shown.send("\x0c").see(words.hand_of(11)).see(words.TABLE_IS_UP)
        assert words.TABLE_IS_UP in shown.text.splitlines()[-1]
        sent = len(shown.send("é").see("é").output)
        shown.send("ü").see("ü")
        assert "♠".encode() not in shown.output[sent:]


@needs_pty
def test_a_dumb_terminal_gets_line_mode():
    with Terminal(env={"TERM": "dumb"}) as terminal:
        terminal.see(words.LINE_MODE_IS_UP).send("quit\n")
        assert terminal.ended() == 0
        assert b"\x1b" not in terminal.output


@needs_pty
def test_inside_tmux(tmp_path):
    command = [needed("tmux"), "-u", "-f", "/dev/null", "-S", str(tmp_path / "t")]

    def tmux(*arguments):
        return subprocess.check_output([*command, *arguments], text=True)

    def shows(text):
        return eventually(lambda: text in tmux("capture-pane", "-p"))

    save_mid_split()
    tmux("new-session", "-d", "-x", "80", "-y", "24", PROGRAM, "--no-animation")
    try:
        assert shows(words.hand_of(11))
        tmux("send-keys", words.UNUSED_KEY)
        assert shows(words.UNUSED_KEY)
        tmux("send-keys", "é")  # its answer shows that the game has noted the frame before
        assert shows("é")
        tmux("send-keys", "h")
        assert shows(words.hand_of(20))
    finally:
        tmux("kill-server")
