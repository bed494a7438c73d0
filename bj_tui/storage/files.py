"""Where the files live, and how one is written whole or not at all."""

import json
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import format_exception
from typing import NamedTuple

from platformdirs import user_config_dir

from bj_tui.refusal import Cause, Reason, Refusal


class Text(NamedTuple):
    text: str
    is_unicode: bool  # or else Windows-1252 was assumed, which nearly any bytes would pass for


def text_of(data: bytes) -> Text | None:
    """UTF-8 or UTF-16, with a byte order mark or without, or Windows-1252. None is not text."""
    from bs4.dammit import UnicodeDammit  # noqa: PLC0415 - slow, and most players have no file

    logging.getLogger("bs4.dammit").disabled = True  # it would warn in English, over our refusal
    read = UnicodeDammit(data, [json.detect_encoding(data), "cp1252"])
    if read.unicode_markup and read.contains_replacement_characters:  # it says so of "" too
        return None
    return Text(read.unicode_markup or "", read.original_encoding != "cp1252")


def home_folder() -> Path:
    if chosen := os.environ.get("BJ_TUI_HOME"):
        return Path(chosen).expanduser().absolute()
    return Path(user_config_dir("bj-tui", appauthor=False))


@contextmanager
def file_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        link = next((each for each in path.parents if _leads_nowhere(each)), None)
        if link:
            raise Refusal(Reason.FILE_ERROR, Cause.DEAD_LINK, path=path, dead_link=link) from error
        raise Refusal(Reason.FILE_ERROR, path=path, cause=error.strerror) from error


def _leads_nowhere(path: Path) -> bool:
    return os.path.islink(path) and not os.path.exists(path)  # noqa: PTH110, PTH114 - never raise


def touch_privately(path: Path) -> None:
    """Make sure that a file exists, and that a new one is its owner's alone."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():  # merely opening a database would drop this process's locks on it
        path.touch(mode=0o600)


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """An empty private file that takes the place of `path` once it is complete."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        touch_privately(draft)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        if draft.exists():
            draft.unlink()


def log_crash(error: BaseException) -> Path | None:
    """The traceback goes to a file, and without local variables: one might be the hole card."""
    path = home_folder() / "crash.log"
    try:
        touch_privately(path)
        path.write_text("".join(format_exception(error)), encoding="utf-8", errors="replace")
    except OSError:
        return None
    return path
