"""Drill progress in saves.db."""

from collections.abc import Callable

from bj_tui.storage.database import Connection
from bj_tui.storage.rows import validating
from bj_tui.storage.saves import Saves
from bj_tui.training.schedule import Progress


def load_progress(saves: Saves, name: str) -> Progress:
    return saves.run(lambda database: _read(database, name))


def update_progress(saves: Saves, name: str, change: Callable[[Progress], Progress]) -> Progress:
    """Reads and writes in one transaction, so that two logins can drill side by side."""

    def write(database: Connection) -> Progress:
        progress = change(_read(database, name))
        database.execute("REPLACE INTO drills VALUES (?, ?)", (name, progress.model_dump_json()))
        return progress

    progress = saves.run(write, write=True)
    saves.last_good.keep_drill(name, progress.model_dump_json())
    return progress


def _read(database: Connection, name: str) -> Progress:
    row = database.execute("SELECT progress FROM drills WHERE name = ?", (name,)).fetchone()
    with validating():
        return Progress.model_validate_json(row[0]) if row else Progress()
