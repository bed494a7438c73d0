"""The real program in a pty: drops, signals, second logins and bad disks."""

import os
import resource
import signal
import sys
import time

import pytest

from tests.support.kills import kill_again_and_again
from tests.support.terminal import PROGRAM, Terminal, eventually, is_running, needed, run, state

SPLIT = ("--session", "main", "--no-animation", "--cards", "8s 6h 8d Tc 3h 9d 7c Ks")
MID_SPLIT = "Hand 1 of 2: 11 against a six."


def mid_split(*before, **options):
    terminal = Terminal(*before, *SPLIT, **options).see("Place your bet")
    return terminal.press("\r", "16 against").press("p", MID_SPLIT)


def test_a_round_by_key_and_click_with_animation():
    with Terminal(*SPLIT[3:]) as terminal:
        terminal.see("Place your bet").press("\r", "16 against").press("P", MID_SPLIT)
        terminal.watch(0.3)
        terminal.click("Double").see("Hand 2 of 2")
        terminal.press("s", "You win $15.").send("q")
        assert (terminal.ended(), terminal.is_restored) == (0, True)
        assert b"\x1b[>" not in terminal.output  # the kitty protocol stays off


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGHUP])
def test_killed_mid_split_it_resumes_on_the_same_card(how):
    with mid_split() as terminal:
        terminal.watch(0.1)
        felt = terminal.screen.display[1:17]
        terminal.child.kill(how)
        assert terminal.ended() == -how
    with Terminal() as terminal:
        terminal.see("Welcome back.").see(MID_SPLIT).see("Q Quit")
        assert terminal.screen.display[1:17] == felt


def test_a_terminal_that_goes_without_a_signal_leaves_no_process():
    # In a session of its own the game has no controlling terminal, so no SIGHUP reaches it.
    code = (
        "import subprocess, sys; child = subprocess.Popen(sys.argv[1:], start_new_session=True);"
        "print(child.pid, flush=True); child.wait()"
    )
    with mid_split("-c", code, PROGRAM, program=sys.executable) as terminal:
        pid = int(terminal.output.split()[0])
    assert eventually(lambda: not is_running(pid))
    assert len(state()["hands"]) == 2


@pytest.mark.parametrize(
    ("stop", "status"), [(signal.SIGTERM, 143), (signal.SIGINT, 130), ("\x03", 0)]
)
def test_it_restores_the_terminal_on_the_way_out(stop, status):
    with mid_split() as terminal:
        (terminal.send if stop == "\x03" else terminal.child.kill)(stop)
        assert (terminal.ended(), terminal.is_restored) == (status, True)


def test_sigterm_ends_it_even_when_nobody_reads_its_output():
    with mid_split() as terminal:
        for step in range(60):  # each is a whole repaint, into a pty that fills up
            terminal.child.setwinsize(50, 150 + step % 2)
            time.sleep(0.03)
        terminal.child.kill(signal.SIGTERM)
        assert eventually(lambda: not terminal.child.isalive())


def test_a_crash_restores_the_terminal_and_shows_no_card(home):
    code = (
        "import sys; from bj_tui.game import round; from bj_tui.cli.main import main;"
        "round._Round._finish = lambda self: 1 / 0; sys.exit(main())"
    )
    with mid_split("-c", code, program=sys.executable) as terminal:
        terminal.press("s", "Hand 2 of 2").press("s", "crash.log")
        assert (terminal.ended(), terminal.is_restored) == (1, True)
    log = (home / "crash.log").read_text()
    assert "ZeroDivisionError" in log
    assert not any(secret in log + terminal.output.decode() for secret in ("rank=", "Tc"))
    assert b"Traceback" not in terminal.output


def test_ctrl_z_suspends_and_it_comes_back():
    with mid_split() as terminal:
        terminal.send("\x1a")
        assert eventually(lambda: terminal.read() == b"" and terminal.is_restored)
        os.waitpid(terminal.child.pid, os.WUNTRACED)
        terminal.screen.reset()
        terminal.child.kill(signal.SIGCONT)
        terminal.see(MID_SPLIT).press("h", "20 against")


def test_a_second_login_takes_over_and_the_first_says_why_when_it_wakes():
    with mid_split() as old:
        old.watch(0.1)
        old.child.kill(signal.SIGSTOP)
        with Terminal() as new:
            new.see(MID_SPLIT).press("h", "20 against")
            old.send("s").child.kill(signal.SIGCONT)
            assert (old.ended(), old.is_restored) == (1, True)
            assert b"opened in another terminal" in old.output
            new.press("s", "Hand 2 of 2: 15 against")


def test_a_failed_write_reveals_no_card_and_play_goes_on_once_there_is_room():
    if not hasattr(resource, "prlimit"):
        pytest.skip("limiting another process needs Linux")
    with mid_split() as terminal:
        limit = resource.prlimit(terminal.child.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(terminal.child.pid, resource.RLIMIT_FSIZE, (0, limit[1]))
        terminal.press("h", "Could not save")
        assert b"20 against" not in terminal.output
        resource.prlimit(terminal.child.pid, resource.RLIMIT_FSIZE, limit)
        terminal.press("h", "20 against")
    assert state()["hands"][0]["cards"] == ["8s", "3h", "9d"]


def test_in_a_read_only_folder_the_table_opens_and_waits(home):
    run(*SPLIT, input="deal\nsplit\n")
    home.chmod(0o500)
    command = [PROGRAM]
    if os.geteuid() == 0:  # root would write there regardless
        command = [needed("setpriv"), "--bounding-set=-dac_override", "--inh-caps=-all", PROGRAM]
    with Terminal(*command[1:], program=command[0]) as terminal:
        terminal.see(MID_SPLIT).press("h", "Could not save")
        home.chmod(0o700)
        terminal.press("h", "20 against")


def test_damaged_saves_are_reported_before_play_goes_on(home):
    run(*SPLIT, input="deal\nsplit\n")
    (home / "saves.db").write_bytes(b"")
    with Terminal() as terminal:
        terminal.see("Your saves were damaged").see("last good copy")
        terminal.press("\r", MID_SPLIT).press("h", "20 against")


def test_seeded_kills_against_an_unbroken_game(tmp_path):
    outcomes, _rounds = kill_again_and_again(tmp_path, kills=10, seed=1)
    assert outcomes.total() == 10
