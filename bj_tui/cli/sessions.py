"""`bj-tui sessions`: list, rename, delete, export and import."""

import io
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from bj_tui.cli.output import print_columns, print_json, warn, with_progress
from bj_tui.services import sessions, transfer
from bj_tui.services.casino import Casino
from bj_tui.storage.rows import Entry
from bj_tui.wording.language import _
from bj_tui.wording.sessions import deletion_question, session_headings, session_row


def run(casino: Casino, arguments: Any) -> int:
    name, done = arguments.name, None
    match arguments.task:
        case "rename":
            sessions.rename(casino, sessions.find(casino, name), arguments.new_name)
            done = _("Renamed “{name}” to “{new_name}”.")
        case "delete":
            entry = sessions.find(casino, name)
            if not (arguments.yes or _confirmed(entry)):
                warn(_("Nothing was deleted. Add --yes to delete without being asked."))
                return 2
            sessions.delete(casino, entry)
            done = _("Deleted “{name}”.")
        case "export" if arguments.file in (None, "-"):
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8")
            sys.stdout.writelines(transfer.export_lines(casino, name, with_progress))
            return 0
        case "export":
            transfer.export_session(casino, name, Path(arguments.file), with_progress)
            done = _("Exported “{name}” to {file}.")
        case "import":
            path = Path(arguments.file)
            name = transfer.import_session(casino, path, arguments.new_name, with_progress)
            done = _("Imported “{name}”.")
    if arguments.json:
        print_json([_as_json(entry) for entry in casino.saves.entries()])
    elif done:
        print(done.format(name=name, new_name=arguments.new_name, file=arguments.file))
    elif entries := casino.saves.entries():
        print_columns([session_headings(), *map(session_row, entries)], "<<>><<")
    else:
        print(_("No sessions yet. Run bj-tui to play."))
    return 0


def _confirmed(entry: Entry) -> bool:
    if not sys.stdin.isatty():
        return False
    print(f"{deletion_question(entry)} {_('[y/N]')} ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes", "s", "si", "sí")


def _as_json(entry: Entry) -> dict[str, object]:
    state = entry.state
    return {
        "name": entry.name,
        "table": state.setup.table,
        "bankroll_cents": state.bankroll_cents,
        "rounds": state.rounds,
        "net_cents": state.net_cents,
        "rebuys": state.rebuys,
        "mid_hand": state.mid_hand,
        "last_played": datetime.fromtimestamp(entry.played_at, UTC).isoformat(timespec="seconds"),
        "computers": state.setup.computers,
        "rules": state.setup.rules.model_dump(),
    }
