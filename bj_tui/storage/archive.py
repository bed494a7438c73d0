"""A whole session as one JSON file, to carry to another machine."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from bj_tui.refusal import Reason, Refusal
from bj_tui.storage.files import file_errors
from bj_tui.storage.records import FORMAT, UNREADABLE, Name, Record, Round, Session

MAX_BYTES = 256 * 1024 * 1024  # about half a million rounds


class _Header(BaseModel):
    application: Literal["bj-tui"]
    format: int


class Archive(Record):
    application: Literal["bj-tui"]
    format: Literal[1]
    name: Name
    session: Session
    history: list[Round]
    lost_rounds: Annotated[int, Field(ge=0, le=500_000)]  # to an earlier repair


def archive_lines(name: str, session: Session, history: Iterable[Round]) -> Iterator[str]:
    """A round a line, so that memory does not grow with the history."""
    yield f'{{"application": "bj-tui", "format": {FORMAT}, "name": {json.dumps(name)},\n'
    yield f'"session": {session.model_dump_json()},\n"history": ['
    written = 0
    for written, round in enumerate(history, start=1):
        yield ("," if written > 1 else "") + "\n" + round.model_dump_json()
    yield f'\n],\n"lost_rounds": {session.rounds - written}}}\n'


def read_archive(path: Path) -> Archive:
    """Checks the session, but not yet its history: see `checked_history`."""
    with file_errors(path), path.open("rb") as file:
        if path.stat().st_size > MAX_BYTES:
            raise Refusal(Reason.BAD_IMPORT, path=path, limit=MAX_BYTES)
        data = file.read(MAX_BYTES)
    try:
        text = data.decode(json.detect_encoding(data))
        if _Header.model_validate_json(text).format > FORMAT:
            raise Refusal(Reason.SAVES_TOO_NEW, path=path)
    except ValueError:
        raise Refusal(Reason.BAD_IMPORT, path=path) from None
    try:
        archive = Archive.model_validate_json(text)
        archive.session.game()
        if archive.session.rounds != len(archive.history) + archive.lost_rounds:
            raise ValueError("history")
    except UNREADABLE as error:
        raise Refusal(Reason.BAD_IMPORT, path=path, where=_where(error)) from None
    return archive


def checked_history(archive: Archive, path: Path) -> Iterator[Round]:
    """Each round must replay, and begin with the money that the one before left."""
    session = archive.session
    number, bankroll = 0, session.setup.buy_in_cents
    for round in archive.history:
        try:
            round.replay(session.setup.rules)
            expected = bankroll + (session.setup.buy_in_cents if round.rebuy_at else 0)
            if not number < round.number <= session.rounds:
                raise ValueError("number")
            if round.number == number + 1 and round.bankroll_cents != expected:
                raise ValueError("bankroll_cents")  # a repair may have left gaps, but no jumps
            number, bankroll = round.number, round.settled.bankroll_cents
        except UNREADABLE as error:
            where = f"history.{round.number}.{_where(error)}"
            raise Refusal(Reason.BAD_IMPORT, path=path, where=where) from None
        yield round
    net = sum(round.settled.net_cents for round in archive.history)
    if not archive.lost_rounds and net != session.net_cents:
        raise Refusal(Reason.BAD_IMPORT, path=path, where="net_cents")


def _where(error: Exception) -> str:
    if isinstance(error, ValidationError):
        return ".".join(map(str, error.errors()[0]["loc"]))
    return error.reason if isinstance(error, Refusal) else str(error)
