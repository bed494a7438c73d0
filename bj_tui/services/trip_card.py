"""Saves a trip card. It replaces an earlier card, and never any other file."""

from os.path import expanduser
from pathlib import Path

from bj_tui.refusal import Reason, Refusal
from bj_tui.storage.files import draft_of, file_errors, is_missing

CARD_START = "<!DOCTYPE html>\n<!-- bj-tui trip card -->\n"


def card_path(typed: str) -> Path:
    """Return the full path for a card, or refuse it if a card may not be written there."""
    path = Path(expanduser(typed.strip())).absolute()  # noqa: PTH111 - Path's raises for ~nobody
    with file_errors(path):
        path.parent.stat()  # a mistyped folder is an error, not one to create
        if not (is_missing(path) or _holds_a_card_or_nothing(path)):
            raise Refusal(Reason.FILE_EXISTS, path=path)
    return path


def save_card(typed: str, page: str) -> Path:
    """Write the page whole or not at all, and return its path."""
    path = card_path(typed)
    with file_errors(path), draft_of(path.resolve()) as draft:
        draft.write_text(page, encoding="utf-8", errors="replace", newline="\n")
    return path


def _holds_a_card_or_nothing(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(CARD_START)) in (b"", CARD_START.encode())
