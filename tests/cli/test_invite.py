"""`invite`: the keys that it reads, the names that it takes, and the lines that it prints."""

import os
import re
import shlex
import subprocess
import sys
from base64 import b64encode
from pathlib import Path

import pytest

from bj_tui.parsing.names import login_name
from bj_tui.ui.steady_text import steady
from bj_tui.wording.friends import how_to_invite
from bj_tui.wording.language import LANGUAGES, _, using_language
from bj_tui.wording.plain_text import to_ascii
from tests.support.friends import join, stored
from tests.support.systems import needed
from tests.support.tables import sit

AWKWARD = ['O\'Neil "Jr"', "$(touch pwned)", "`id`; a\\", "-x", "[/]Zoë %41 {name}", "a b"]


def wire(*strings):
    return b64encode(b"".join(len(each).to_bytes(4) + each for each in strings)).decode()


KEY = f"ssh-ed25519 {wire(b'ssh-ed25519', bytes(range(32)))}"


@pytest.fixture
def invite(cli, tmp_path):
    if sys.platform == "win32":
        pytest.skip("needs POSIX: only such a host can invite")

    def run(name="Ben", key=KEY, table="friday", flags=()):
        (file := tmp_path / "key.pub").write_bytes(key if isinstance(key, bytes) else key.encode())
        return cli("invite", f"--to={table}", *flags, "--", name, file)

    return run


def forced_command(line):
    """As sshd reads it: up to the first quote that has no backslash before it."""
    return re.match(r'restrict,pty,command="((?:\\"|[^"])*)" ', line)[1].replace('\\"', '"')


def rsa(bits):
    modulus = (1 << bits - 1 | 1).to_bytes(bits // 8 + 1)
    return f"ssh-rsa {wire(b'ssh-rsa', (65537).to_bytes(3), modulus)}"


def keys_in(lines):
    return [" ".join(line.split()[-3:-1]) for line in lines.splitlines()]


def connect(line, typed="", shell="sh", **environment):
    """Run an invitation's command as sshd would, and return what the guest reads."""
    environment |= {"PATH": os.environ["PATH"], "HOME": str(Path.cwd())}
    command = [needed(shell), "-c", forced_command(line)]
    return subprocess.run(command, input=typed.encode(), stdout=-1, env=environment).stdout.decode()


def keygen(*arguments):
    command = [needed("ssh-keygen"), "-q", *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("shell", "table", "name"),
    list(zip(["sh", "tcsh", "fish"], AWKWARD[1::2], AWKWARD[::2], strict=True)),
)
def test_names_and_folders_stay_whole_through_each_shell(
    invite, monkeypatch, tmp_path, shell, table, name
):
    monkeypatch.setenv("BJ_TUI_HOME", str(tmp_path / 'é "host\'s" $HOME !a \\\\ \\"`*{,}~\\'))
    monkeypatch.setenv("LC_ALL", "C")  # in which the host's other output is ASCII
    join("Ana", table=table)
    said = connect(invite(name, table=table).out, shell=shell, LANG="C.UTF-8")
    assert f"You are {name}, at the shared table {table} " in said
    assert stored(table).names == ["Ana", name]
    assert not (tmp_path / "pwned").exists()


@pytest.mark.parametrize(
    "saved",
    [
        f"{KEY} my ssh-ed25519 key, not the PRIVATE KEY\n".encode(),
        f'# mine\r\n\r\n  {KEY}\tcommand="sh"\r\n'.encode("utf-8-sig"),
        f"{KEY} Beñat\r\n".encode("utf-16"),
        f"{KEY} laptop\n".encode("utf-8-sig") * 2,
        # RFC 4716 lets lines end in CR alone, and a header go on after a backslash.
        f'---- BEGIN SSH2 PUBLIC KEY ----\rComment: "my \\\rkey"\rx-a: b\r'
        f"{KEY[12:50]}\r{KEY[50:]}\r---- END SSH2 PUBLIC KEY ----",
    ],
    ids=range(5),
)
def test_a_key_as_people_save_it(invite, saved):
    result = invite(key=saved)
    [line] = result.out.splitlines()
    assert line.endswith(f'" {KEY} bj-tui:friday:Ben')
    assert shlex.split(forced_command(line))[3] == sys.executable
    assert "authorized_keys" in result.err
    assert "no table “friday” yet" in result.err


def test_what_ssh_keygen_writes_in_both_formats(invite, tmp_path):
    kinds = [("ed25519", "256"), ("rsa", "1024"), *(("ecdsa", n) for n in ("256", "384", "521"))]
    plain, exported = "", ""
    for number, (kind, bits) in enumerate(kinds):
        keygen("-t", kind, "-b", bits, "-N", "", "-C", "", "-f", f"key{number}")
        plain += (tmp_path / f"key{number}.pub").read_text()
        exported += keygen("-e", "-f", f"key{number}.pub")
    expected = [line.strip() for line in plain.splitlines()]
    for text in (plain, exported, exported + plain):
        assert keys_in(invite(key=text).out) == expected
    keygen("-s", "key1", "-I", "ben", "key0.pub")
    for certificate in (
        (tmp_path / "key0-cert.pub").read_text(),
        keygen("-e", "-f", "key0-cert.pub"),
    ):
        assert "is a certificate" in invite(key=certificate).err
    assert "private key" in invite(key=plain + (tmp_path / "key0").read_text()).err


def test_several_keys_on_standard_input_and_in_json(invite, cli, monkeypatch):
    on_a_token = "sk-ssh-ed25519@openssh.com"
    keys = [KEY, rsa(2048), f"{on_a_token} {wire(on_a_token.encode(), bytes(32), b'ssh:')}"]
    page = "".join(f"{key}\n" for key in keys)
    piped = cli("invite", "Ben", "-", "--to", "friday", input=page)
    assert (keys_in(piped.out), "these 3 lines" in piped.err) == (keys, True)
    assert invite(key=page, flags=["--json"]).last == {"line": piped.out.removesuffix("\n")}
    assert "no public key in standard input" in cli("invite", "Ben", "-", "--to", "friday").err


@pytest.mark.parametrize(
    ("key", "said"),
    [
        ("", "no public key"),
        ("Not Found", "not an OpenSSH public key"),
        (f'command="sh" {KEY}', "not an OpenSSH public key"),
        (f"{KEY}\n\n<html>", "Line 3 of"),
        (f"{KEY} {'x' * 70_000}", "up to 65,536 bytes"),
        (f"{KEY} {KEY}", "more than one"),
        (f"{KEY} ben@laptop{rsa(2048)}", "more than one"),
        (KEY[:-4], "cut short"),
        ("ssh-ed25519", "cut short"),
        (f"{KEY[:40]}\n{KEY[40:]}", "broken over lines"),
        (KEY.replace("ssh-ed25519", "ssh-rsa"), "damaged"),
        (f"ssh-ed25519 {wire(b'ssh-ed25519', bytes(31))}", "damaged"),
        (f"ssh-ed25519 {wire(b'ssh-ed25519', bytes(33))}", "damaged"),
        (rsa(512), "too weak"),
        (rsa(1023), "too weak"),
        (rsa(16385), "damaged"),
        ("ssh-dss AAAA", "too weak"),
        ("PuTTY-User-Key-File-3: ssh-ed25519\n", "private key"),
        ("---- BEGIN SSH2 PUBLIC KEY ----\nAAAA\n", "cut short"),
    ],
    ids=lambda each: each[:20],
)
def test_one_bad_key_refuses_the_file_and_says_why(invite, key, said):
    result = invite(key=key)
    assert (result.status, result.out) == (2, "")
    assert said in result.err


def test_the_invitations_language_outranks_the_locale_until_the_guest_chooses(invite, home):
    join("Ana")
    line = invite(flags=["--lang", "ES"]).out
    first = connect(line, "english\n", LANG="en_US.UTF-8", LC_ALL="en_US.UTF-8")
    assert ("Eres Ben" in first, "Type deal" in first) == (True, True)
    assert "You are Ben" in connect(line, LANG="es_ES.UTF-8")
    (home / "config.toml").write_text('language = "es"')
    assert "LANGUAGE" not in invite().out
    assert invite(flags=["--lang", "fr"])[:2] == (2, "")


def test_a_guest_with_no_locale_gets_utf_8_and_one_who_asks_gets_ascii(invite):
    join("Zoë")
    line = invite().out
    assert "Zoë" in connect(line, "scores\n")
    assert "Zoe" in connect(line, "scores\n", LANG="C")


@pytest.mark.parametrize("language", LANGUAGES)
def test_nobody_new_takes_the_tables_word_for_the_viewer_or_the_dealer(invite, cli, language):
    join("Ana")
    with using_language(language):
        names = _("You"), _("Dealer").upper()
    for name in names:
        for table in ("friday", "new"):
            for result in (invite(name, table=table), cli("join", table, "--as", name)):
                assert (result.status, result.out, "uses “" in result.err) == (2, "", True)
    assert [each["players"] for each in cli("sessions", "--json").last] == [["Ana"]]


def test_a_seat_that_already_has_such_a_name_still_opens(invite, cli, monkeypatch):
    with monkeypatch.context() as release_2:
        release_2.setattr("bj_tui.parsing.names._RESERVED", ())
        join("Dealer").close()
    assert invite("Dealer").status == 0
    assert "You are Dealer" in cli("guest", "friday", "Dealer").out


@pytest.mark.parametrize(
    "table", ["👨\u200d👩\u200d👧 o'clock \\a", "♠\ufe0fa1", "🇪🇸", "שבת", "José's", "🎲 $HOME"]
)
def test_a_command_copied_from_the_screen_names_the_same_table(table):
    for ascii_only in (False, True):
        lines = map(steady, how_to_invite(table, ascii_only=ascii_only))
        shown = [to_ascii(line) if ascii_only else line for line in lines if "bj-tui" in line]
        script = "\n".join(["bj-tui() { printf '%s\\n' \"$@\"; }", *shown])
        words = subprocess.run([needed("bash"), "-c", script], stdout=-1).stdout.decode()
        assert words.splitlines().count(table) == 2


def test_a_folder_cannot_start_a_second_line(invite, monkeypatch, tmp_path):
    monkeypatch.setenv("BJ_TUI_HOME", f"{tmp_path}/two\nlines")
    assert invite()[:2] == (2, "")


def test_a_windows_host_is_told_that_it_cannot_invite(cli, monkeypatch):
    cli("invite", "--to=friday", "Ben", "-")  # load its modules before the platform changes
    monkeypatch.setattr(sys, "platform", "win32")
    result = cli("invite", "--to=friday", "Ben", "-")
    assert (result.status, result.out, "needs a POSIX system" in result.err) == (2, "", True)


def test_an_invitation_takes_nobodys_name(invite):
    join("Ana")
    sit("mine")
    assert "this key gets that seat" in invite("Ana").err
    for name, table in [("ANA", "friday"), (login_name(), "friday"), ("a\nb", "x"), ("B", "mine")]:
        assert invite(name, table=table)[:2] == (2, "")
