"""`bj-tui invite`: print the lines that seat a friend. It never edits authorized_keys."""

import os
import sys
from pathlib import Path
from typing import Any

from bj_tui.cli.output import print_json, warn
from bj_tui.parsing.names import login_name
from bj_tui.services.context import Context
from bj_tui.services.invitation import invite, load_keys
from bj_tui.wording.language import _, ngettext


def run(context: Context, arguments: Any) -> int:
    """Print the invitation's lines, with instructions on standard error."""
    if sys.platform == "win32":  # the line needs a POSIX shell and `env`
        warn(
            _("To invite friends over SSH, the host needs a POSIX system, such as Linux or macOS.")
        )
        return 2
    if arguments.key == "-":
        keys = load_keys(None, _("standard input"))
    else:
        keys = load_keys(Path(arguments.key), arguments.key)
    # The host's own language, from config.toml, says nothing about the friend's.
    language = context.preferences.settings.language if arguments.language else "auto"
    invitation = invite(context, arguments.name, keys, arguments.shared_table, language)
    text = "\n".join(invitation.lines)
    if arguments.json:
        print_json({"line": text})
    else:
        # The paths go out as bytes, because an ASCII locale would print /home/josé as /home/jose.
        sys.stdout.buffer.write(os.fsencode(f"{text}\n"))
        sys.stdout.buffer.flush()
    instructions = ngettext(
        "Once this line is in ~/.ssh/authorized_keys on this computer, {name} can play with"
        " “ssh {user}@HOST”. Delete the line to withdraw the invitation.",
        "Once these {count} lines are in ~/.ssh/authorized_keys on this computer, {name} can play"
        " with “ssh {user}@HOST”. Delete the lines to withdraw the invitation.",
        len(keys),
    )
    warn(instructions.format(count=len(keys), name=arguments.name, user=login_name()))
    if not invitation.table_exists:
        closed = _(
            "There is no table “{table}” yet."
            " Open it with “bj-tui join” before your friend connects."
        )
        warn(closed.format(table=arguments.shared_table))
    if invitation.has_played:
        known = _(
            "“{name}” has played at this table before."
            " Whoever has this key gets that seat and bankroll."
        )
        warn(known.format(name=arguments.name))
    return 0
