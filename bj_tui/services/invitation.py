"""The authorized_keys line that seats a friend at a shared table, and lets them do nothing else."""

import shlex
import sys
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from bj_tui.parsing.names import checked_name, is_control, login_name, look_alike
from bj_tui.parsing.public_key import MAX_BYTES, read_public_key
from bj_tui.refusal import Reason, Refusal
from bj_tui.services.context import Context
from bj_tui.services.seating import check_name
from bj_tui.storage.files import file_errors, text_of


class Invitation(NamedTuple):
    line: str
    is_open: bool  # the table
    has_played: bool  # someone of that name, whose seat and bankroll the key will have


def invite(context: Context, name: str, key_file: str, table: str) -> Invitation:
    name, table = checked_name(name), checked_name(table)
    if look_alike(name, host := login_name()):
        raise Refusal(Reason.NAME_TAKEN, taken=host)
    if entry := context.saves.find(table):
        if not entry.state.is_shared:
            raise Refusal(Reason.NOT_SHARED, table=table)
        check_name(entry.state, name)
    key = _key_in(key_file)
    # The names are percent-encoded, so that no shell, whichever the host's is, sees syntax in them.
    names = [quote(each, safe="") for each in (table, name)]
    python = [sys.executable, "-E", "-P"]  # heeding neither PYTHON* variables nor the directory
    words = ["env", f"BJ_TUI_HOME={context.home}", *python, "-m", "bj_tui", "guest", "--", *names]
    command = shlex.join(words).replace('"', '\\"')
    if any(map(is_control, command)):
        raise Refusal(Reason.BAD_VALUE, key="BJ_TUI_HOME", value=context.home)
    line = f'restrict,pty,command="exec {command}" {key} bj-tui:{":".join(names)}'
    return Invitation(line, entry is not None, entry is not None and name in entry.state.names)


def _key_in(file: str) -> str:
    with (
        file_errors(Path(file)),
        sys.stdin.buffer if file == "-" else Path(file).open("rb") as source,
    ):
        data = source.read(MAX_BYTES + 1)
    read = text_of(data) if len(data) <= MAX_BYTES else None
    return read_public_key(read.text if read else "", file)
