"""Through a real OpenSSH server, started on a loopback port with its own keys and config."""

import os
import shlex
import signal
import socket
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from tests.support import words
from tests.support.friends import join, stored
from tests.support.hands import SPLIT_CARDS, saved_totals
from tests.support.systems import needed
from tests.support.terminal import PATIENCE, PROGRAM, Terminal, eventually, is_running, needs_pty

pytestmark = needs_pty
ROOT = Path(__file__).parents[2]


class Server:
    """An sshd that lets in only the keys of its own authorized_keys."""

    def __init__(self, folder, settings=""):
        self.folder, self.authorized_keys = folder, folder / "authorized_keys"
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        (folder / "known").write_text(f"[127.0.0.1]:{self.port} {self.new_key('host').read_text()}")
        (folder / "sshd_config").write_text(
            f"{settings}\n"  # sshd takes the first value that it finds
            f"ListenAddress 127.0.0.1:{self.port}\nHostKey {folder}/host\n"
            f"PidFile {folder}/sshd.pid\nAuthorizedKeysFile {self.authorized_keys}\n"
            "StrictModes no\nUsePAM no\nPasswordAuthentication no\n"
            "KexAlgorithms curve25519-sha256\n"  # the default takes ten times as long
            "KbdInteractiveAuthentication no\nAcceptEnv LANG\nSubsystem sftp internal-sftp\n"
        )

    def new_key(self, name):
        keygen = [needed("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", self.folder / name]
        subprocess.run(keygen, check=True)
        return self.folder / f"{name}.pub"

    def allow(self, line):
        with self.authorized_keys.open("a") as file:
            file.write(line)

    def ssh(self, key, *flags, command=()):
        """Return a client's command line."""
        options = [
            f"UserKnownHostsFile={self.folder}/known",
            *("IdentitiesOnly=yes", "IdentityAgent=none", "SendEnv=LANG", "BatchMode=yes"),
        ]
        return [
            *(needed("ssh"), *flags, "-F", "/dev/null", "-p", str(self.port)),
            *("-i", str(self.folder / key), *(f"-o{each}" for each in options)),
            *("127.0.0.1", *command),
        ]

    def terminal(self, key, *command, size=(80, 24)):
        program, *arguments = self.ssh(key, "-tt", command=command)
        return Terminal(*arguments, program=program, size=size)


@pytest.fixture
def server(tmp_path, request):
    sshd, server = needed("sshd"), Server(tmp_path, getattr(request, "param", ""))
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)  # its service would have made this
    with subprocess.Popen([sshd, "-D", "-e", "-f", tmp_path / "sshd_config"]) as process:
        try:
            eventually((tmp_path / "sshd.pid").exists)
            yield server
        finally:
            process.terminate()


@pytest.fixture
def login(server, tmp_path, home):
    server.allow(server.new_key("user").read_text())

    def start(*arguments):
        game = shlex.join(["env", f"BJ_TUI_HOME={home}", PROGRAM, *arguments])
        return server.terminal("user", f"echo $$ > {tmp_path}/game.pid; exec {game}")

    start.pid = lambda: int((tmp_path / "game.pid").read_text())
    return start


@pytest.fixture
def invitation(server, cli):
    """Return a function that makes a key, and returns the line that seats it at the table."""
    return lambda key, name: cli("invite", name, server.new_key(key), "--to", "friday").out


def with_still_clock(line):
    """Return an invitation's line, changed to run the game on a clock that stands."""
    assert " -E -P -m bj_tui " in line
    line = line.replace(" -E -P -m bj_tui ", " -m tests.support.still_game ")
    return line.replace("exec env ", f"exec env PYTHONPATH={shlex.quote(str(ROOT))} ")


def end_the_turn(clock):
    """Bring the deadline forward to now, since the guests' clocks cannot be moved."""
    with closing(join("host")) as host:
        store = host._store
        store.run_with_retry(lambda: store.commit(store.state.with_deadline(clock.now())))


def test_a_killed_client_and_a_frozen_one(login):
    with login("--no-animation", "--cards", SPLIT_CARDS) as first:
        first.await_table().press("\r", words.hand_of(16)).press("p", words.hand_of(11))
        assert (1002 in first.modes, 1003 in first.modes) == (True, False)  # clicks, but no hover
        first.child.kill(signal.SIGKILL)
        assert eventually(lambda: not is_running(login.pid()))
    with login("--no-animation") as frozen:
        frozen.see(words.hand_of(11)).child.kill(signal.SIGSTOP)
        behind_the_dead_link = login.pid()
        with login("--no-animation") as newest:
            newest.await_table(words.hand_of(11)).press("h", words.hand_of(20))
            assert eventually(lambda: not is_running(behind_the_dead_link))
            frozen.send("s").child.kill(signal.SIGCONT)
            assert (frozen.ended(), frozen.is_restored) == (1, True)
            assert words.TAKEN_OVER.encode() in frozen.output
            newest.press("s", words.SECOND_HAND).press("s", words.won(10)).send("q")
            assert newest.ended() == 0
    assert saved_totals() == [20, 15]


def test_three_guests_one_killed_mid_split_and_one_frozen(server, invitation, clock, home):
    for key, name in {"ana": "Ana", "ben": 'B "$(id)"', "cy": "Cy"}.items():
        server.allow(with_still_clock(invitation(key, name)))
    join("host", "8s Th 9c 6h 8d Td 9s Tc 3h 9d 7c Ks", clock=12).close()
    (home / "config.toml").write_text('dealing_speed = "none"')

    def get_ready(guest, player_id):
        guest.repaint().send("\r").until(lambda: stored().member(player_id).ready, "ready")

    with (
        server.terminal("ana").await_table() as ana,
        server.terminal("ben").await_table() as ben,
        server.terminal("cy").await_table() as cy,
    ):
        ana.see('B "$(id)"').see("Cy")
        get_ready(ana, 1)
        get_ready(ben, 2)
        cy.repaint().send("\r")
        ana.see(words.hand_of(16)).press("p", words.hand_of(11)).child.kill(signal.SIGKILL)
        cy.see(words.AWAY)
        with server.terminal("ana") as ana:
            ana.await_table(words.hand_of(11)).press("h", words.hand_of(20))
            ana.press("s", words.SECOND_HAND)
            ben.child.kill(signal.SIGSTOP)
            ana.repaint().send("s")
            ana.until(lambda: stored().game().position.hand.owner == 1, "the next player's turn")
            end_the_turn(clock)
            cy.see(words.hand_of(18)).press("s", words.won(5))
            ana.see(words.won(10))
            ben.child.kill(signal.SIGCONT)
            ben.see(words.won(5))
    bankrolls = [player.bankroll_cents for player in stored().players]
    assert bankrolls == [1000_00, 1010_00, 1005_00, 1005_00]


# SetEnv replaces the client's LANG, as PAM does with the one in /etc/default/locale.
@pytest.mark.parametrize("server", ["SetEnv LANG=en_US.UTF-8"], indirect=True, ids=["English"])
def test_each_of_a_friends_keys_gets_their_seat_and_language_by_its_first_line(server, cli):
    join("host")
    page = "".join(server.new_key(key).read_text() for key in ("laptop", "phone"))
    server.allow(cli("invite", "Ana", "-", "--to", "friday", "--lang", "es", input=page).out)
    server.allow(cli("invite", "Ben", "-", "--to", "friday", input=page).out)
    for key in ("laptop", "phone"):
        said = subprocess.run(server.ssh(key, "-T"), input=b"", stdout=-1, timeout=PATIENCE).stdout
        assert "Eres Ana" in said.decode()


@pytest.mark.parametrize(
    "server", ["ClientAliveInterval 1\nClientAliveCountMax 1"], indirect=True, ids=["alive"]
)
def test_client_alive_interval_ends_the_login_of_a_frozen_guest(server, invitation):
    server.allow(invitation("ana", "Ana"))
    host = join("host")

    def is_ana_present():
        host.sync()
        return host.view.shared.players[1].is_present

    program, *arguments = server.ssh("ana", "-T")
    with Terminal(*arguments, program=program) as ana:
        ana.see(words.you_are("Ana")).child.kill(signal.SIGSTOP)
        assert is_ana_present()
        assert eventually(lambda: not is_ana_present())


def test_three_guests_play_a_tournament_one_on_a_phone_and_one_killed_at_the_last_bet(
    server, invitation, home
):
    for key, name in {"ana": "Ana", "ben": "Ben", "cy": "Cy"}.items():
        server.allow(with_still_clock(invitation(key, name)))
    # The dealer has 18 in both rounds. First Ana, Ben and Cy get 20, 19 and 17. Then Ben, Cy and
    # Ana get 17, 19 and 20.
    join("host", "T T T 9 T 9 7 9  K K K 9 7 9 K 9").close()
    (home / "config.toml").write_text('dealing_speed = "none"')

    with (
        server.terminal("ana").await_table() as ana,
        server.terminal("ben").await_table() as ben,
        server.terminal("cy", size=(44, 22)).await_table() as cy,
    ):
        with closing(join("host")) as host:
            host.propose_tournament(2)
            host.give_up_seat()
        ana.see(words.PROPOSED).repaint().send("!")
        ben.see(words.PROPOSED).repaint().send("!")
        cy.see(words.CLICK_HERE).click(words.CLICK_HERE)
        ana.see(words.TO_BET).press("4", "Bet $100").repaint().send("\r")
        ben.see(words.TO_BET).repaint().send("\r")
        cy.see(words.TO_BET).click("Bet $5")
        ana.see(words.hand_of(20)).repaint().send("s")
        ben.see(words.hand_of(19)).repaint().send("s")
        cy.see(words.hand_of(17)).click("Stand")
        ben.see(words.LAST_ROUND).repaint().send("\r")
        cy.until(lambda: stored().to_bet == 2, "the next bet").see(words.TO_BET).click("Bet $5")
        ana.until(lambda: stored().to_bet == 0, "the last bet").child.kill(signal.SIGKILL)
        ana.ended()
        with server.terminal("ana").await_table() as ana:
            ana.see("$1,100").see("Bet $100").repaint().send("\r")
            ben.see(words.hand_of(17)).repaint().send("s")
            cy.see(words.hand_of(19)).click("Stand")
            ana.see(words.hand_of(20)).press("s", "You win the cup!")
            ben.see("Ana wins the cup.")
            cy.see("Ana wins the cup.")
    state = stored()
    assert state.tournament.history[1:] == ((1100_00, 1005_00, 995_00), (1200_00, 1000_00, 1000_00))
    assert {player.bankroll_cents for player in state.players} == {1000_00}
    assert [player.membership.tournaments_won for player in state.players] == [0, 1, 0, 0]


def test_a_guest_gets_no_command_no_file_and_no_port(server, invitation, tmp_path):
    server.allow(invitation("ana", "Ana"))
    join("host")

    def ask(*flags, command=()):
        client = server.ssh("ana", *flags, command=command)
        return subprocess.run(client, input="", capture_output=True, text=True, timeout=PATIENCE)

    assert words.you_are("Ana") in ask(command=[f"touch {tmp_path}/ran"]).stdout
    assert not (tmp_path / "ran").exists()
    assert words.you_are("Ana") in ask("-s", command=["sftp"]).stdout
    with socket.create_server(("127.0.0.1", 0)) as ours:
        ours.settimeout(0)
        port = f"127.0.0.1:{ours.getsockname()[1]}"
        assert "administratively prohibited" in ask("-W", port).stderr
        assert ask("-oExitOnForwardFailure=yes", "-R", f"127.0.0.1:0:{port}").returncode == 255
        with pytest.raises(BlockingIOError):
            ours.accept()
