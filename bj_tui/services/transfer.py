"""Exporting a session to a file, and importing one."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from bj_tui.reading.names import checked_name
from bj_tui.refusal import Reason, Refusal
from bj_tui.services.casino import Casino
from bj_tui.services.sessions import Sessions
from bj_tui.storage.archive import archive_lines, checked_history, read_archive
from bj_tui.storage.files import draft_of, file_errors
from bj_tui.storage.records import Round

Watcher = Callable[[Iterable[Round], int], Iterator[Round]]
"""Passes the rounds through, given how many there are, so that a front can show progress."""


def export_lines(casino: Casino, name: str, watch: Watcher) -> Iterator[str]:
    entry = Sessions(casino).find(name)
    history = watch(casino.saves.history(entry), entry.state.rounds)
    return archive_lines(entry.name, entry.state, history)


def export_session(casino: Casino, name: str, path: Path, watch: Watcher) -> None:
    lines = export_lines(casino, name, watch)
    with file_errors(path):
        if path.exists():
            raise Refusal(Reason.FILE_EXISTS, path=path)
        path.parent.stat()  # a mistyped folder is an error, not one to create
        with draft_of(path) as draft, draft.open("w", encoding="utf-8") as file:
            file.writelines(lines)


def import_session(casino: Casino, path: Path, name: str | None, watch: Watcher) -> str:
    archive = read_archive(path)
    name = archive.name if name is None else checked_name(name)
    if name in casino.saves.names():
        raise Refusal(Reason.SESSION_EXISTS, name=name, importing=True)
    history = list(watch(checked_history(archive, path), len(archive.history)))
    casino.saves.create(name, archive.session, history)
    while casino.saves.back_up():
        pass
    return name
