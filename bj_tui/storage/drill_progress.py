"""Drill progress in saves.db."""

from collections.abc import Callable

from bj_tui.storage import rows
from bj_tui.storage.database import Connection
from bj_tui.storage.saves import Saves
from bj_tui.training.schedule import Progress


def load_progress(saves: Saves, name: str) -> Progress:
    """Return the progress in the drill of this name, which is empty if it was never played."""
    return saves.run(lambda database: _read(database, name))


def update_progress(saves: Saves, name: str, change: Callable[[Progress], Progress]) -> None:
    """Change a drill's progress in one transaction, so that two logins can drill side by side."""

    def write(database: Connection) -> None:
        text = change(_read(database, name)).model_dump_json()
        rows.put_drills(database, [(name, *rows.with_checksum(text))])

    saves.run(write, write=True)
    saves.back_up()


def _read(database: Connection, name: str) -> Progress:
    row = database.execute(f"{rows.DRILLS} WHERE name = ?", (name,)).fetchone()
    return rows.progress_from(row) if row else Progress()
