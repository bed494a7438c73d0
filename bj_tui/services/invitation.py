"""The authorized_keys line that seats a friend at a shared table, and lets them do nothing else."""

import shlex
import sys
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from bj_tui.parsing.names import checked_name, is_control, login_name, look_alike
from bj_tui.parsing.public_key import MAX_BYTES, read_public_key
from bj_tui.refusal import Reason, Refusal
from bj_tui.services.seating import check_name
from bj_tui.storage.files import file_errors, text_of
from bj_tui.storage.saves import Saves


class Invitation(NamedTuple):
    """An authorized_keys line, with the facts that the host should be warned about."""

    line: str
    table_exists: bool
    has_played: bool  # the name is known there, so the key gets that seat and bankroll


def invite(saves: Saves, home: Path, name: str, key_file: str, table: str) -> Invitation:
    """Return the invitation for the friend whose public key is in `key_file` ("-" for stdin)."""
    name, table = checked_name(name), checked_name(table)
    if look_alike(name, host := login_name()):
        raise Refusal(Reason.NAME_TAKEN, taken=host)
    if saved := saves.find(table):
        if not saved.state.is_shared:
            raise Refusal(Reason.NOT_SHARED, table=table)
        check_name(saved.state, name)
    key = _read_key(key_file)
    # The names are percent-encoded, so that no shell can find syntax in them.
    names = [quote(each, safe="") for each in (table, name)]
    python = [sys.executable, "-E", "-P"]  # ignore PYTHON* variables and the current directory
    words = ["env", f"BJ_TUI_HOME={home}", *python, "-m", "bj_tui", "guest", "--", *names]
    command = shlex.join(words).replace('"', '\\"')
    if any(map(is_control, command)):
        raise Refusal(Reason.BAD_VALUE, key="BJ_TUI_HOME", value=home)
    line = f'restrict,pty,command="exec {command}" {key} bj-tui:{":".join(names)}'
    return Invitation(line, saved is not None, saved is not None and name in saved.state.names)


def _read_key(file: str) -> str:
    with (
        file_errors(Path(file)),
        sys.stdin.buffer if file == "-" else Path(file).open("rb") as source,
    ):
        data = source.read(MAX_BYTES + 1)
    read = text_of(data) if len(data) <= MAX_BYTES else None
    return read_public_key(read.text if read else "", file)
