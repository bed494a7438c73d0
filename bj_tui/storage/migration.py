"""Moves saves.db on to the present format.

Rows stay as they were written, and an older one is upgraded as it is read. So only the file's
number and its list of tables change, in one transaction, when something is first to be written.
That shuts out older releases, which could not read what comes next.
"""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from bj_tui.storage.database import Connection, connection, format_of, raise_format
from bj_tui.storage.files import draft_of, file_errors

_PAGES_A_STEP = 1000

ProgressCallback = Callable[[float], None]
"""Is called with the share of the work that is done, from 0 to 1."""


def migrate(path: Path, database: Connection, progress: ProgressCallback) -> None:
    """Keep a copy of the old file, and raise its format.

    `database` is a transaction that writes to `path`, and has written nothing yet.
    """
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
    raise_format(database)
