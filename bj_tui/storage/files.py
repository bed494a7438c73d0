"""Where the files live, how their bytes become text, and how one is written whole or not at all."""

import json
import logging
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from traceback import format_exception
from typing import NamedTuple

from platformdirs import user_config_dir

from bj_tui.refusal import Cause, Reason, Refusal

if sys.platform == "darwin":
    import fcntl

_REPLACE_RETRIES, _REPLACE_PAUSE_SECONDS = 40, 0.05


class DecodedText(NamedTuple):
    """The text of a file, and how sure its encoding is."""

    text: str
    is_unicode: bool  # or else Windows-1252 was assumed, which nearly any bytes would pass for


def text_of(data: bytes) -> DecodedText | None:
    """Decode UTF-8, UTF-16 or Windows-1252. Return None if the bytes are none of these."""
    from bs4.dammit import UnicodeDammit  # noqa: PLC0415 - slow, and most players have no file

    logging.getLogger("bs4.dammit").disabled = True  # it would warn about an empty file
    # Any bytes pass for Latin-1, so the library never goes on to ask whichever detector happens
    # to be installed.
    read = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "cp1252", "latin-1"])
    if read.original_encoding == "latin-1":
        return None
    return DecodedText(read.unicode_markup or "", read.original_encoding != "cp1252")


def home_folder() -> Path:
    """Return the folder that holds config.toml, the saves and the cache."""
    if chosen := os.environ.get("BJ_TUI_HOME"):
        return Path(chosen).expanduser().absolute()
    return Path(user_config_dir("bj-tui", appauthor=False))


def is_missing(path: Path) -> bool:
    """Return whether nothing is at `path`. Raise OSError if that cannot be found out.

    `Path.exists` will not do: from Python 3.14 it answers False where permission is denied.
    """
    try:
        path.stat()
    except FileNotFoundError:
        return True
    return False


@contextmanager
def file_errors(path: Path) -> Iterator[None]:
    """Turn any OSError in the block into a refusal that names `path` and the cause."""
    try:
        yield
    except OSError as error:
        link = next((each for each in path.parents if _is_dead_link(each)), None)
        if link:
            raise Refusal(Reason.FILE_ERROR, Cause.DEAD_LINK, path=path, dead_link=link) from error
        raise Refusal(Reason.FILE_ERROR, path=path, cause=error.strerror) from error


def _is_dead_link(path: Path) -> bool:
    with suppress(OSError):
        return path.is_symlink() and is_missing(path)
    return False


def touch_privately(path: Path) -> None:
    """Make sure that a file exists, and that a new one is its owner's alone."""
    if is_missing(path):  # merely opening a database would drop this process's locks on it
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """Yield an empty private file, which takes the place of `path` if the block succeeds."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        touch_privately(draft)
        yield draft
        _flush(draft)
        replace_file(draft, path)
    finally:
        with suppress(OSError):  # mostly it has been moved, and otherwise the first error matters
            draft.unlink()


def replace_file(source: Path, target: Path) -> None:
    """Move `source` over `target`, in one step.

    Windows refuses while another program, such as a virus scanner, has either file open, so
    there it is tried for two seconds.
    """
    for _retry in range(_REPLACE_RETRIES if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(_REPLACE_PAUSE_SECONDS)
    source.replace(target)


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())
        if sys.platform == "darwin":  # where fsync leaves the data in the drive's own cache
            with suppress(OSError):  # not every file system has it
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def log_crash(error: BaseException) -> Path | None:
    """Write the traceback to crash.log, and return that path, or None if it cannot be written."""
    path = home_folder() / "crash.log"
    try:
        touch_privately(path)
        # Local variables are left out, since one might be the hole card.
        path.write_text("".join(format_exception(error)), encoding="utf-8", errors="replace")
    except OSError:
        return None
    return path
