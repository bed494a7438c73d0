"""A whole session as one JSON file, to carry to another machine."""

import io
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Annotated, Any, Literal

from pydantic import Field, ValidationError

from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.storage import format_1, rows
from bj_tui.storage.json_stream import TooLarge, members
from bj_tui.storage.records import FORMAT, UNREADABLE, Name, Record, require
from bj_tui.storage.round_records import Round
from bj_tui.storage.session_records import Session

MAX_BYTES = 256 * 1024 * 1024  # about half a million rounds
_HIGHEST_COUNT = 2**52  # half of what a record can hold


class _Heading(Record):
    """Everything in an export but its history."""

    application: Literal["bj-tui"]
    format: Literal[1, 2, 3]
    name: Name
    session: dict[str, Any]
    lost_rounds: Annotated[int, Field(ge=0, le=500_000)]  # to an earlier repair


def archive_lines(name: str, session: Session, history: Iterable[Round]) -> Iterator[str]:
    """Yield the text of an export, a round at a time, so that memory does not grow with it."""
    yield f'{{"application": "bj-tui", "format": {FORMAT}, "name": {json.dumps(name)},\n'
    yield f'"session": {session.model_dump_json()},\n"history": ['
    written = 0
    for written, round in enumerate(history, start=1):
        yield (",\n" if written > 1 else "\n") + round.model_dump_json(exclude_defaults=True)
    yield f'\n],\n"lost_rounds": {session.rounds - written}}}\n'


@contextmanager
def opened_archive(file: io.BufferedReader, path: Path) -> Iterator["Archive"]:
    """Read an export. Its rounds wait in a temporary file, so that they take no memory."""
    with TemporaryFile("w+", encoding="utf-8") as waiting:
        yield Archive(file, path, waiting)


class Archive:
    """An export that has been read, with a valid session. `checked_history` checks the rest."""

    def __init__(self, file: io.BufferedReader, path: Path, waiting: IO[str]) -> None:
        self._path, self._waiting, self.rounds = path, waiting, 0
        text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)))
        with self._blaming(None):
            fields = self._read(text)
        with self._blaming(""):
            heading = _Heading.model_validate(fields)
            self.name, self._lost = heading.name, heading.lost_rounds
            self.session = rows.parse_record(
                json.dumps(heading.session), Session, format_1.read_session
            )
            self.session.game()
            _check_counts(self.session)
            if self.session.rounds != self.rounds + self._lost:
                raise ValueError("history")

    def checked_history(self) -> Iterator[Round]:
        """Yield each round. Refuse one that does not replay, or whose money does not follow on."""
        setup, number = self.session.setup, 0
        bankrolls = dict.fromkeys(self.session.player_ids, setup.buy_in_cents)
        nets = dict.fromkeys(self.session.player_ids, 0)
        for _number, facts, _checksum in self.round_rows():
            round = Round.model_validate_json(facts)
            with self._blaming(f"history.{round.number}."):
                round.replay(setup.rules)
                if not number < round.number <= self.session.rounds:
                    raise ValueError("number")
                if round.number > number + 1:  # a repair left a gap, so nobody's money is known
                    bankrolls.clear()
                for owner, person in enumerate(round.people):
                    if person.player is not None and person.player not in nets:
                        raise ValueError("player")
                    if person.player is None or round.is_tournament:  # no bankroll was at stake
                        continue
                    rebuy = setup.buy_in_cents if person.rebuy_at else 0
                    before = bankrolls.get(person.player)
                    if before is not None and person.bankroll_cents != before + rebuy:
                        raise ValueError("bankroll_cents")
                    share = round.share(owner)
                    bankrolls[person.player] = share.bankroll_cents
                    nets[person.player] += share.net_cents
                number = round.number
            yield round
        if not self._lost and [*nets.values()] != [each.net_cents for each in self.session.players]:
            raise Refusal(
                Reason.BAD_IMPORT, Cause.DAMAGED_IMPORT, path=self._path, where="net_cents"
            )

    def round_rows(self) -> Iterator[rows.Row]:
        """Yield the rounds as rows for saves.db."""
        self._waiting.seek(0)
        for line in self._waiting:
            number, _space, facts = line.rstrip("\n").partition(" ")
            yield int(number), *rows.with_checksum(facts)

    def _read(self, text: IO[str]) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for key, value in members(text, spread="history", limit=MAX_BYTES):
            if key == "history":
                self.rounds += 1
                with self._blaming(f"history.{self.rounds}."):
                    round = rows.parse_record(json.dumps(value), Round, format_1.read_round)
                print(*rows.round_row(round)[:2], file=self._waiting)
            elif key == "format" and isinstance(value, int) and value > FORMAT:
                raise Refusal(Reason.SAVES_TOO_NEW, path=self._path)
            elif key in _Heading.model_fields:
                fields[key] = value
            else:
                with self._blaming("" if fields.get("application") == "bj-tui" else None):
                    raise ValueError(key)
        if fields.get("application") != "bj-tui":
            raise ValueError("application")
        return fields

    @contextmanager
    def _blaming(self, part: str | None) -> Iterator[None]:
        """Refuse an error as damage in this part of the file or, with None, as no export at all."""
        try:
            yield
        except TooLarge:
            raise Refusal(
                Reason.BAD_IMPORT, Cause.IMPORT_TOO_LARGE, path=self._path, limit=MAX_BYTES
            ) from None
        except (*UNREADABLE, RecursionError) as error:
            if part is not None:
                raise Refusal(
                    Reason.BAD_IMPORT,
                    Cause.DAMAGED_IMPORT,
                    path=self._path,
                    where=part + _where(error),
                ) from None
            if isinstance(error, Refusal):
                raise
            raise Refusal(Reason.BAD_IMPORT, path=self._path) from None


def _check_counts(session: Session) -> None:
    """Raise a ValueError for a count so high that more play would take it past what is stored."""
    members = [player.membership for player in session.players if player.membership]
    counts = {
        "shuffles": [session.shuffles],
        "messages": [message.number for message in session.messages],
        "bankroll_cents": [player.bankroll_cents for player in session.players],
        "rebuys": [player.rebuys for player in session.players],
        "misses": [member.misses for member in members],
        "tournaments_won": [member.tournaments_won for member in members],
    }
    for name, values in counts.items():
        require(all(value <= _HIGHEST_COUNT for value in values), name)


def _where(error: Exception) -> str:
    if isinstance(error, ValidationError):
        return ".".join(map(str, error.errors()[0]["loc"]))
    if isinstance(error, Refusal):
        return "name" if error.reason is Reason.BAD_NAME else error.reason
    return str(error)
