"""`bj-tui invite`: print the line that seats a friend. It never edits authorized_keys."""

import sys
from typing import Any

from bj_tui.cli.output import print_json, warn
from bj_tui.services.context import Context
from bj_tui.services.invitation import invite
from bj_tui.wording.language import _


def run(context: Context, arguments: Any) -> int:
    """Print the invitation's line, with instructions on standard error."""
    if sys.platform == "win32":  # the line needs a POSIX shell and `env`
        warn(
            _("To invite friends over SSH, the host needs a POSIX system, such as Linux or macOS.")
        )
        return 2
    invitation = invite(
        context.saves, context.home, arguments.name, arguments.key, arguments.shared_table
    )
    if arguments.json:
        print_json({"line": invitation.line})
    else:
        print(invitation.line, flush=True)
    instructions = _(
        "Add that line to ~/.ssh/authorized_keys on this computer. {name} can then play"
        " with “ssh USER@HOST”, logged in as you. Delete the line to withdraw the"
        " invitation."
    )
    warn(instructions.format(name=arguments.name))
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
