"""`bj-tui sessions`: list, rename, delete, export and import them, or remove a player."""

import io
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, cast

from bj_tui.cli.output import print_columns, print_json, warn, with_progress
from bj_tui.services import transfer
from bj_tui.services.context import Context
from bj_tui.services.sessions import Sessions, SessionSummary, summary_of
from bj_tui.wording.friends import removal_is_not_a_ban
from bj_tui.wording.language import _
from bj_tui.wording.rules import rules_json
from bj_tui.wording.sessions import deletion_question, session_headings, session_row


def run(context: Context, arguments: Any) -> int:
    """Carry out the task, which by default is to list the sessions. Return the exit status."""
    sessions, name, confirmation = Sessions(context), arguments.name, None
    match arguments.task:
        case "rename":
            sessions.rename(name, arguments.new_name)
            confirmation = _("Renamed “{name}” to “{new_name}”.")
        case "delete":
            session = summary_of(sessions.find(name))
            if not (arguments.yes or _user_confirms_deletion(session)):
                warn(_("Nothing was deleted. Add --yes to delete without being asked."))
                return 2
            sessions.delete(name)
            confirmation = _("Deleted “{name}”.")
        case "remove":
            arguments.player = sessions.hosting(name).remove(arguments.player)
            confirmation = f"{_('Removed {player} from “{name}”.')} {removal_is_not_a_ban()}"
        case "export" if arguments.file in (None, "-"):
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8")
            sys.stdout.writelines(transfer.export_lines(context, name, with_progress))
            return 0
        case "export":
            transfer.export_session(context, name, Path(arguments.file), with_progress)
            confirmation = _("Exported “{name}” to {file}.")
        case "import" if arguments.file == "-":
            piped = cast(io.BufferedReader, sys.stdin.buffer)
            name = transfer.import_session(
                context, piped, Path("-"), arguments.new_name, with_progress
            )
            confirmation = _("Imported “{name}”.")
        case "import":
            name = transfer.import_file(
                context, Path(arguments.file), arguments.new_name, with_progress
            )
            confirmation = _("Imported “{name}”.")
    if arguments.json:
        print_json([_as_json(session) for session in sessions.summaries()])
    elif confirmation:
        print(confirmation.format_map(vars(arguments) | {"name": name}))
    elif summaries := sessions.summaries():
        rows = [session_row(summary, context.clock.time()) for summary in summaries]
        print_columns([session_headings(), *rows], "<<>><<")
    else:
        print(_("No sessions yet. Run bj-tui to play."))
    return 0


def _user_confirms_deletion(session: SessionSummary) -> bool:
    if not sys.stdin.isatty():
        return False
    print(f"{deletion_question(session)} {_('[y/N]')} ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes", "s", "si", "sí")


def _as_json(session: SessionSummary) -> dict[str, object]:
    return {
        "name": session.name,
        "table": session.table,
        "bankroll_cents": session.bankroll,
        "rounds": session.rounds,
        "net_cents": session.net,
        "rebuys": session.rebuys,
        "mid_hand": session.mid_hand,
        "last_played": datetime.fromtimestamp(session.played_at, UTC).isoformat(timespec="seconds"),
        "computers": session.computers,
        "rules": rules_json(session.rules),
        "players": session.players,
    }
