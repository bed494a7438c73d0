"""The commands of line mode by which the host runs a shared table."""

from bj_tui.cli.line.commands import Command
from bj_tui.parsing.fields import number_within
from bj_tui.services.context import Context
from bj_tui.services.sessions import Sessions
from bj_tui.services.table import TableService
from bj_tui.storage.records import MAX_CLOCK
from bj_tui.wording import friends
from bj_tui.wording.plain_text import wants_ascii


def run_host_command(command: Command, context: Context, table: TableService) -> list[str]:
    """Carry out `clock`, `remove` or `invite`. Return what to say besides the table's own news."""
    view, words = table.view, " ".join(command.words)
    hosting = Sessions(context).hosting(view.session)
    assert view.shared
    if command.name == "invite":
        lines = friends.how_to_invite(view.session, ascii_only=wants_ascii(table.settings.ascii))
        return [line.strip() for line in lines if line]
    if command.name == "remove":
        hosting.remove(words)
        table.sync()
        return [friends.removal_is_not_a_ban()]
    seconds = number_within("clock", words, 0, MAX_CLOCK) if words else view.shared.clock_seconds
    if seconds == view.shared.clock_seconds:
        return [friends.clock_rule(seconds)]
    hosting.set_clock(seconds)
    table.sync()
    return []
