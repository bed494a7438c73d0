"""Through a real OpenSSH server, started on a loopback port with its own keys and config."""

import os
import shlex
import signal
import socket
import subprocess
from pathlib import Path

import pytest

from tests.support.terminal import PROGRAM, Terminal, eventually, is_running, needed, state

MID_SPLIT = "Hand 1 of 2: 11 against a six."


@pytest.fixture
def login(tmp_path, home):
    sshd, ssh, keygen = map(needed, ("sshd", "ssh", "ssh-keygen"))
    for key in ("host", "user"):
        subprocess.run([keygen, "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / key], check=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (tmp_path / "known").write_text(f"[127.0.0.1]:{port} {(tmp_path / 'host.pub').read_text()}")
    (tmp_path / "sshd_config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {tmp_path}/host\nPidFile {tmp_path}/sshd.pid\n"
        f"AuthorizedKeysFile {tmp_path}/user.pub\nStrictModes no\nUsePAM no\n"
        "PasswordAuthentication no\nKbdInteractiveAuthentication no\n"
    )
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)  # its service would have made this

    def start(*arguments):
        game = shlex.join(["env", f"BJ_TUI_HOME={home}", "LANG=C.UTF-8", PROGRAM, *arguments])
        options = [
            f"UserKnownHostsFile={tmp_path}/known",
            "IdentitiesOnly=yes",
            "IdentityAgent=none",
        ]
        return Terminal(
            *("-tt", "-F", "/dev/null", "-p", str(port), "-i", str(tmp_path / "user")),
            *(f"-o{option}" for option in options),
            *("127.0.0.1", f"echo $$ > {tmp_path}/game.pid; exec {game}"),
            program=ssh,
        )

    start.pid = lambda: int((tmp_path / "game.pid").read_text())
    with subprocess.Popen([sshd, "-D", "-e", "-f", tmp_path / "sshd_config"]) as server:
        try:
            eventually((tmp_path / "sshd.pid").exists)
            yield start
        finally:
            server.terminate()


def test_a_killed_client_and_a_frozen_one(login):
    with login("--cards", "8s 6h 8d Tc 3h 9d 7c Ks") as first:
        first.see("Place your bet").press("\r", "16 against").press("p", MID_SPLIT)
        first.child.kill(signal.SIGKILL)
        assert eventually(lambda: not is_running(login.pid()))
    with login() as frozen:
        frozen.see(MID_SPLIT).child.kill(signal.SIGSTOP)
        behind_the_dead_link = login.pid()
        with login() as newest:
            newest.see(MID_SPLIT).press("h", "20 against")
            assert eventually(lambda: not is_running(behind_the_dead_link))
            frozen.send("s").child.kill(signal.SIGCONT)
            assert (frozen.ended(), frozen.is_restored) == (1, True)
            assert b"opened in another terminal" in frozen.output
            newest.press("s", "Hand 2 of 2").press("s", "You win $10.").send("q")
            assert newest.ended() == 0
    assert [hand["total"] for hand in state()["hands"]] == [20, 15]
