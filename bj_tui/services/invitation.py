"""The authorized_keys lines that seat a friend at a shared table, and let them do nothing else."""

import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from bj_tui.parsing.names import checked_name, is_control, login_name, look_alike
from bj_tui.parsing.public_key import MAX_BYTES, read_public_keys
from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.services.context import Context
from bj_tui.services.seating import check_name
from bj_tui.storage.files import file_errors, text_of


class Invitation(NamedTuple):
    """An authorized_keys line for each key, with the facts that the host should be warned about."""

    lines: list[str]
    table_exists: bool
    has_played: bool  # the name is known there, so the keys get that seat and bankroll


def invite(
    context: Context, name: str, keys: Sequence[str], table: str, language: str = "auto"
) -> Invitation:
    """Return the invitation for a friend, who starts in `language` until they choose another."""
    name, table = checked_name(name), checked_name(table)
    if look_alike(name, host := login_name()):
        raise Refusal(Reason.NAME_TAKEN, taken=host)
    saved = context.saves.find(table)
    if saved and not saved.state.is_shared:
        raise Refusal(Reason.NOT_SHARED, table=table)
    check_name(saved.state if saved else None, name)
    # The names are percent-encoded, so that no shell can find syntax in them.
    names = [quote(each, safe="") for each in (table, name)]
    options = f'restrict,pty,command="{_forced_command(context.home, names, language)}"'
    lines = [f"{options} {key} bj-tui:{':'.join(names)}" for key in keys]
    return Invitation(lines, saved is not None, saved is not None and name in saved.state.names)


def load_keys(path: Path | None, label: str) -> list[str]:
    """Return the public keys in a file, or on standard input. Messages call it `label`."""
    with file_errors(path or Path(label)), path.open("rb") if path else sys.stdin.buffer as source:
        data = source.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise Refusal(Reason.BAD_PUBLIC_KEY, Cause.KEYS_TOO_LARGE, file=label, limit=MAX_BYTES)
    read = text_of(data)
    return read_public_keys(read.text if read else "", label)


def _forced_command(home: Path, names: Sequence[str], language: str) -> str:
    """Return the command that sshd gives to the host's shell, as authorized_keys quotes it."""
    if any(map(is_control, str(home))):
        raise Refusal(Reason.BAD_VALUE, key="BJ_TUI_HOME", value=home)
    if any(map(is_control, sys.executable)) or "=" in sys.executable:  # `env` would not run it
        raise Refusal(Reason.BAD_VALUE, key="Python", value=sys.executable)
    # LANGUAGE outranks whatever locale ssh and PAM set, and gives way to a choice in Settings.
    variables = [f"BJ_TUI_HOME={home}", *([] if language == "auto" else [f"LANGUAGE={language}"])]
    python = [sys.executable, "-E", "-P"]  # ignore PYTHON* variables and the current directory
    words = ["exec", "env", *variables, *python, "-m", "bj_tui", "guest", "--", *names]
    return " ".join(map(_quoted_for_any_shell, words)).replace('"', '\\"')


def _quoted_for_any_shell(word: str) -> str:
    """Quote a word so that sh, tcsh and fish all read it the same."""
    # Even in single quotes, tcsh expands "!" and fish reads backslashes. Outside quotes, all
    # three take a backslash to mean the next character itself.
    special = ("!", "\\", "'")
    parts = filter(None, re.split(r"([!\\'])", word))
    return "".join(f"\\{part}" if part in special else shlex.quote(part) for part in parts)
