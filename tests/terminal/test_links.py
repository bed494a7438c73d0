"""The real program in a pty: drops, signals, second logins and bad disks."""

import os
import signal
import sys

import pytest

from tests.support import words
from tests.support.hands import SPLIT_CARDS, mid_split, save_mid_split, saved_totals
from tests.support.kills import OrdinaryGame, TournamentGame, cards_in, kill_again_and_again
from tests.support.systems import needed
from tests.support.terminal import (
    PROGRAM,
    Terminal,
    eventually,
    is_running,
    needs_pty,
    process_state,
)

if sys.platform != "win32":
    import resource
    import termios

pytestmark = needs_pty
ON_11, ON_20 = words.hand_of(11), words.hand_of(20)


def after(code):
    """Return the arguments with which Python runs this code, and then the game."""
    return "-c", f"{code}\nfrom bj_tui.__main__ import start; raise SystemExit(start())"


def test_a_round_by_key_and_click_with_animation():
    with Terminal("--cards", SPLIT_CARDS) as terminal:
        terminal.await_table().press("\r", words.hand_of(16)).press("P", ON_11)
        terminal.click(words.DOUBLE_BUTTON).see(words.SECOND_HAND).press("s", words.won(15))
        # The alternate screen, the mouse with hover, focus and marked pastes; and nothing else.
        assert terminal.modes == {1049, 1000, 1003, 1006, 1004, 2004}
        assert (terminal.send("q").ended(), terminal.is_restored) == (0, True)
    assert b"\x1b[>" not in terminal.output  # the kitty protocol stays off
    assert b"\x1b[?2048" not in terminal.output  # and so do reports of the window's size


def test_killed_mid_split_it_resumes_on_the_same_card():
    with Terminal("--no-animation", "--cards", SPLIT_CARDS) as terminal:
        terminal.await_table().press("\r", words.hand_of(16)).press("p", ON_11)
        cards = cards_in(terminal.repaint())
        terminal.child.kill(signal.SIGKILL)
    with Terminal("--no-animation") as terminal:
        assert cards_in(terminal.await_table(ON_11).repaint()) == cards != []
        terminal.press("h", ON_20).child.kill(signal.SIGHUP)
        assert terminal.ended() == -signal.SIGHUP
    assert saved_totals() == [20, 8]


def test_a_terminal_that_goes_without_a_signal_leaves_no_process():
    # In a session of its own the game has no controlling terminal, so no SIGHUP reaches it.
    code = (
        "import subprocess, sys; child = subprocess.Popen(sys.argv[1:], start_new_session=True);"
        "print(child.pid, flush=True); child.wait()"
    )
    terminal = mid_split("-c", code, PROGRAM, program=sys.executable)
    pid = int(terminal.output.split()[0])
    terminal.child.ptyproc.fileobj.close()
    assert eventually(lambda: not (is_running(pid) or terminal.child.isalive()))
    assert saved_totals() == [11, 8]


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGTERM, 143), (signal.SIGINT, 130)])
def test_a_signal_restores_the_terminal_on_the_way_out(stop, status):
    with mid_split() as terminal:
        terminal.child.kill(stop)
        assert (terminal.ended(), terminal.is_restored) == (status, True)


def test_sigterm_ends_it_even_when_nobody_reads_its_output():
    code = "import os, bj_tui.ui.app; bj_tui.ui.app._EXIT_SECONDS = 1; print(os.ttyname(1))"
    with mid_split(*after(code), program=sys.executable) as terminal:
        device = os.open(terminal.output.split()[0], os.O_RDWR | os.O_NOCTTY)
        termios.tcflow(device, termios.TCOOFF)  # as when the buffers of a dead link have filled
        terminal.child.kill(signal.SIGTERM)
        assert eventually(lambda: not terminal.child.isalive())
        os.close(device)
        assert terminal.child.exitstatus == 1


def test_ctrl_c_ends_it_tidily_however_long_a_busy_machine_takes():
    code = (
        "import signal; from bj_tui.ui.app import BlackjackApp;"
        "BlackjackApp.on_unmount = lambda _app: signal.raise_signal(signal.SIGALRM)"
    )
    with mid_split(*after(code), program=sys.executable) as terminal:
        assert (terminal.send("\x03").ended(), terminal.is_restored) == (0, True)


def test_a_crash_restores_the_terminal_and_shows_no_card(home):
    code = (
        "from unittest.mock import patch;"
        "patch('bj_tui.game.round._RoundDealer._finish', lambda self: 1 / 0).start()"
    )
    with mid_split(*after(code), program=sys.executable) as terminal:
        terminal.press("s", words.SECOND_HAND).repaint().send("s")
        assert (terminal.ended(), terminal.is_restored) == (1, True)
    log = (home / "crash.log").read_text()
    assert "ZeroDivisionError" in log
    assert not any(secret in log + terminal.output.decode() for secret in ("rank=", "Tc"))
    assert (b"crash.log" in terminal.output, b"Traceback" in terminal.output) == (True, False)


def test_it_comes_back_from_ctrl_z_and_from_a_bare_stop(home):
    with mid_split() as terminal:
        modes, pid = terminal.repaint().modes, terminal.child.pid
        terminal.send("\x1a").until(lambda: terminal.is_restored, "the shell's terminal")
        eventually(lambda: process_state(pid) == "T")
        for total in (ON_11, ON_20):
            terminal.screen.reset()
            terminal.child.kill(signal.SIGCONT)
            terminal.see(total).press("h", ON_20 if total == ON_11 else words.SECOND_HAND)
            assert terminal.repaint().modes == modes
            terminal.freeze(home)
        terminal.child.kill(signal.SIGCONT)
        assert (terminal.send("q").ended(), terminal.is_restored) == (0, True)


def test_a_second_login_takes_over_and_the_first_says_why_when_it_wakes(home):
    with mid_split() as old:
        old.freeze(home)
        with Terminal("--no-animation") as new:
            new.await_table(ON_11).press("h", ON_20)
            old.send("s").child.kill(signal.SIGCONT)
            assert (old.ended(), old.is_restored) == (1, True)
            assert words.TAKEN_OVER.encode() in old.output
            new.press("s", words.SECOND_HAND)
    assert saved_totals() == [20, 15]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process")
def test_a_failed_write_reveals_no_card_and_play_goes_on_once_there_is_room():
    with mid_split() as terminal:
        limit = resource.prlimit(terminal.child.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(terminal.child.pid, resource.RLIMIT_FSIZE, (0, limit[1]))
        terminal.press("h", words.NOT_SAVED).repaint()
        assert ON_20.encode() not in terminal.output
        resource.prlimit(terminal.child.pid, resource.RLIMIT_FSIZE, limit)
        terminal.press("h", ON_20)
    assert saved_totals() == [20, 8]


def test_in_a_read_only_folder_the_table_opens_and_waits(home):
    save_mid_split()
    home.chmod(0o500)
    command = [PROGRAM, "--no-animation"]
    if os.geteuid() == 0:  # root would write there regardless
        command = [needed("setpriv"), "--bounding-set=-dac_override", "--inh-caps=-all", *command]
    with Terminal(*command[1:], program=command[0]) as terminal:
        terminal.await_table(ON_11).press("h", words.NOT_SAVED)
        home.chmod(0o700)
        terminal.press("h", ON_20)
    assert saved_totals() == [20, 8]


def test_damaged_saves_are_reported_before_play_goes_on(home):
    save_mid_split()
    (home / "saves.db").write_bytes(b"")
    with Terminal("--no-animation") as terminal:
        terminal.see(words.DAMAGED).repaint().send("\r")
        terminal.until(lambda: words.DAMAGED not in terminal.text, "the table")
        terminal.await_table(ON_11).press("h", ON_20)
    assert saved_totals() == [20, 8]


@pytest.mark.parametrize("kind", [OrdinaryGame, TournamentGame])
def test_seeded_kills_against_an_unbroken_game(tmp_path, kind):
    _stages, instants = kill_again_and_again(tmp_path, kills=2, seed=1, kind=kind)
    assert instants.total() == 2
