"""Exporting a session to a file, and importing one."""

import io
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from bj_tui.parsing.names import checked_name
from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.services.context import Context
from bj_tui.services.sessions import Sessions
from bj_tui.storage.archive import MAX_BYTES, archive_lines, opened_archive
from bj_tui.storage.files import draft_of, file_errors, is_missing
from bj_tui.storage.round_records import Round

ProgressReporter = Callable[[Iterable[Round], int], Iterator[Round]]
"""Passes the rounds through, given how many there are, so that a front can show progress."""


def export_lines(context: Context, name: str, watch: ProgressReporter) -> Iterator[str]:
    """Return the text of a session's export, a piece at a time."""
    entry = Sessions(context).find(name)
    history = watch(context.saves.history(entry), entry.state.rounds)
    return archive_lines(entry.name, entry.state, history)


def export_session(context: Context, name: str, path: Path, watch: ProgressReporter) -> None:
    """Write a session's export to a new file, whole or not at all."""
    lines = export_lines(context, name, watch)
    with file_errors(path):
        if not is_missing(path):
            raise Refusal(Reason.FILE_EXISTS, path=path)
        path.parent.stat()  # a mistyped folder is an error, not one to create
        with draft_of(path) as draft, draft.open("w", encoding="utf-8") as file:
            file.writelines(lines)


def import_session(
    context: Context, file: io.BufferedReader, path: Path, name: str | None, watch: ProgressReporter
) -> str:
    """Check an export, add its session under `name` or else its own, and return that name.

    `path` is what the file is called in a refusal.
    """
    with file_errors(path), opened_archive(file, path) as archive:
        name = archive.name if name is None else checked_name(name)
        if name in context.saves.names():
            raise Refusal(Reason.SESSION_EXISTS, Cause.IMPORT_NAME_TAKEN, name=name)
        deque(watch(archive.checked_history(), archive.rounds), maxlen=0)
        context.saves.create(name, archive.session, archive.round_rows)
    while context.saves.back_up():
        pass
    return name


def import_file(context: Context, path: Path, name: str | None, watch: ProgressReporter) -> str:
    """Import the export at `path`, and return the name of the new session."""
    with file_errors(path), path.open("rb") as file:
        if path.stat().st_size > MAX_BYTES:
            raise Refusal(Reason.BAD_IMPORT, Cause.IMPORT_TOO_LARGE, path=path, limit=MAX_BYTES)
        return import_session(context, file, path, name, watch)
