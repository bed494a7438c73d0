"""Moving saves.db on to the present format.

Rows stay as they were written, and an older one is upgraded as it is read. So all that changes is
the file's number, in one transaction, and only when something is first to be written. That shuts
out older releases, which could not read what comes next.
"""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from bj_tui.storage.database import Connection, connection, format_of
from bj_tui.storage.files import draft_of, file_errors
from bj_tui.storage.records import FORMAT

_PAGES_A_STEP = 1000

Progress = Callable[[float], None]
"""It is told the share that is done."""


def migrate(path: Path, database: Connection, progress: Progress) -> None:
    """Within a transaction that writes to `path`, and has written nothing yet."""
    with file_errors(path):
        # Named by the file's last change, so that a second try replaces the first.
        changed = datetime.fromtimestamp(path.stat().st_mtime)
        kept = path.with_stem(f"{path.stem}-format-{format_of(database)}-{changed:%Y%m%d-%H%M%S}")
        for leftover in path.parent.glob(f".{path.stem}-format-*"):  # of a try that was killed
            leftover.unlink()
        with draft_of(kept) as draft, connection(path) as old, connection(draft) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            old.backup(
                copy,
                pages=_PAGES_A_STEP,
                progress=lambda _status, left, pages: progress(1 - left / pages),
            )
    database.execute(f"PRAGMA user_version = {FORMAT}")
